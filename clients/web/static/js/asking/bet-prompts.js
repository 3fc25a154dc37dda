// While bets are open: which seat is asked, and the way on for one that cannot bet.

import { me } from "../connection/account.js";
import { go } from "../connection/links.js";
import { button, h } from "../page/dom.js";
import { chips, limits } from "../page/words.js";
import { bettingForm, leastAt } from "./betting.js";
import { answer } from "./dock.js";

/** @typedef {import("./dock.js").Prompt} Prompt */
/** @typedef {import("../table/table.js").Table} Table */

/** @param {Table} table @param {number} decision @param {number[]} mine @returns {Prompt} */
export function betPrompt(table, decision, mine) {
  const open = mine.filter((each) => !table.shown.seats.get(each)?.nextBet);
  const seat = open.find((each) => table.isAskedToBet(each)) ?? open[0];
  if (seat === undefined) return { key: "waiting", text: "Waiting for the other bets" };
  const short = me.balance < leastAt(table.about.table);
  if (short && !topUpHelps(table)) return cannotBet(table, seat, mine);
  if (!table.isAskedToBet(seat)) return sittingOut(table, open, mine);

  const sitOut = () =>
    button("Sit out", () => table.sitOut(decision, seat), { class: "sit-out", "data-key": "o" });
  if (short) return topUpPrompt(sitOut);
  const text = mine.length > 1 ? `Place your bet for seat ${seat}` : "Place your bet";
  return askForBet(table, decision, seat, text, sitOut);
}

/**
 * @param {Table} table @param {number} decision @param {number} seat @param {string} text
 * @param {() => Element} [extra]
 * @returns {Prompt}
 */
export function askForBet(table, decision, seat, text, extra) {
  return {
    key: `bet ${decision} ${seat}`,
    text,
    spoken: `${text}. ${limits(table.about.table)}. You have ${chips(table.chips)}.`,
    controls: () => [
      bettingForm(table, seat, (stakes) =>
        answer({ type: "bet", decision, seat, ...stakes, ...table.aids?.asks }),
      ),
      extra?.(),
    ],
  };
}

export function anotherTable() {
  return button("Find another table", () => go({}));
}

/** @param {Table} table */
function topUpHelps({ about, shown, elsewhere }) {
  // A bet that is down here is at least the minimum already.
  if (shown.heldBy(me.name).some((seat) => seat.nextBet)) return false;
  return me.balance + elsewhere < leastAt(about.table) && leastAt(about.table) <= me.topUp;
}

/** @param {() => Element} sitOut @returns {Prompt} */
function topUpPrompt(sitOut) {
  const text = "You have too few chips";
  const topUp = () => answer({ type: "top_up" });
  return {
    key: "top-up",
    text,
    spoken: `${text}. Top up for free.`,
    controls: () => [
      button("Top up", topUp, { class: "primary", "data-key": "enter" }),
      h("p", { class: "aside" }, "It is play money, so more is free. It never counts as winnings."),
      sitOut(),
    ],
  };
}

/** @param {Table} table @param {number} seat @param {number[]} mine @returns {Prompt} */
function cannotBet({ about, shown, elsewhere }, seat, mine) {
  const betting = mine.filter((each) => shown.seats.get(each)?.nextBet);
  const text = betting.length ? `Seat ${seat} sits this round out` : "You have too few chips";
  const rest = betting.length
    ? `The rest of your chips are on seat ${betting.join(" and seat ")}.`
    : elsewhere
      ? `Another ${chips(elsewhere)} are riding at another table.`
      : `A top-up gives no more than ${chips(me.topUp)}.`;
  const why = `The minimum is ${chips(leastAt(about.table))}, and you have ${chips(me.balance)}. ${rest}`;
  const giveUp = () => button(`Give up seat ${seat}`, () => answer({ type: "vacate", seat }));
  return {
    key: `short ${seat} ${why}`,
    text,
    spoken: `${text}. ${why}`,
    controls: () => [h("p", { class: "aside" }, why), betting.length ? giveUp() : anotherTable()],
  };
}

/** @param {Table} table @param {number[]} out @param {number[]} mine @returns {Prompt} */
function sittingOut(table, out, mine) {
  const several = mine.length > 1;
  const again = (/** @type {number} */ seat) =>
    button(`Bet after all${several ? ` on seat ${seat}` : ""}`, () => table.reconsider(seat));
  return {
    key: `out ${out}`,
    text: `You sit this round out${several ? ` at seat ${out.join(" and ")}` : ""}`,
    controls: () => [h("div", { class: "choices" }, ...out.map(again))],
  };
}
