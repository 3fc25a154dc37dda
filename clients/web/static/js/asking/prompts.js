// What the player is asked now, from the table as it has been shown so far.

import { me } from "../connection/account.js";
import { server } from "../connection/server.js";
import { button, byId, h } from "../page/dom.js";
import { announce, complain } from "../page/notices.js";
import { inBrowser } from "../page/storage.js";
import { chips, limits, rankAndSuit, signedEv, total } from "../page/words.js";
import { bettingForm } from "./betting.js";
import { actionButtons, markPrices } from "./choices.js";
import { answer } from "./dock.js";
import { describeTurn } from "./narrator.js";

/** @typedef {import("./dock.js").Prompt} Prompt */
/** @typedef {import("../table/table.js").Table} Table */

/** @param {Table} table @returns {Prompt} */
export function currentPrompt(table) {
  const { shown, latest } = table;
  const mine = shown.seatsOf(me.name);
  if (!table.connected) return waiting("Waiting for the server…");
  if (!mine.length) return watching(table);

  // A question that the server has closed meanwhile is not put.
  for (const seat of mine) {
    const turn = shown.turns.get(seat);
    if (turn && turn.decision === latest.turns.get(seat)?.decision) {
      return turnPrompt(turn, mine.length > 1);
    }
  }
  if (shown.betting !== null && shown.betting === latest.betting) {
    return betPrompt(table, shown.betting, mine);
  }
  const asked = [...shown.turns.keys()].map((seat) => shown.seats.get(seat)?.name);
  if (asked.length) return waiting(`Waiting for ${[...new Set(asked)].join(", ")}`);
  const playing = mine.some((seat) => shown.seats.get(seat)?.wager);
  return waiting(playing ? "Dealing…" : "You are in from the next round");
}

/** @param {string} text @returns {Prompt} */
function waiting(text) {
  return { key: "waiting", text };
}

/** @param {Table} table @returns {Prompt} */
function watching(table) {
  if (table.seatPromised) return waiting("A seat is yours when this round ends");
  return {
    key: "watching",
    text: "You are watching",
    controls: () => [button("Take a seat", () => table.sit(), { class: "primary" })],
  };
}

/** @param {Table} table @param {number} decision @param {number[]} mine @returns {Prompt} */
function betPrompt(table, decision, mine) {
  const open = mine.filter((each) => !table.shown.seats.get(each)?.nextBet);
  const seat = open[0];
  if (seat === undefined) return waiting("Waiting for the other bets");
  if (me.balance < table.about.table.min_bet) {
    if (open.length === mine.length) return topUpPrompt();
    return waiting(`You have too few chips left for seat ${seat}`);
  }
  const text = mine.length > 1 ? `Place your bet for seat ${seat}` : "Place your bet";
  return {
    key: `bet ${decision} ${seat}`,
    text,
    spoken: `${text}. ${limits(table.about.table)}. You have ${chips(me.balance)}.`,
    controls: () => [
      bettingForm(table.about, seat, (stakes) =>
        answer({ type: "bet", decision, seat, ...stakes }),
      ),
    ],
  };
}

/** @returns {Prompt} */
function topUpPrompt() {
  const text = "You have too few chips for this table";
  const topUp = () => answer({ type: "top_up" });
  return {
    key: "top-up",
    text,
    spoken: `${text}. Top up for free.`,
    controls: () => [
      button("Top up", topUp, { class: "primary", "data-key": "enter" }),
      h("p", { class: "aside" }, "It is play money, so more is free. It never counts as winnings."),
    ],
  };
}

/** @param {Wire.Turn} turn @param {boolean} several @returns {Prompt} */
function turnPrompt(turn, several) {
  const { decision, hands = 1, hand = 0 } = turn;
  const where = [
    turn.actions.includes("insure") ? "Insurance?" : "Your turn:",
    several && `seat ${turn.seat},`,
    hands > 1 && `hand ${hand + 1} of ${hands},`,
  ].filter(Boolean);
  return {
    key: `turn ${decision}`,
    text: `${where.join(" ")} ${total(turn)} against ${rankAndSuit(turn.up).rank}`,
    spoken: `${where.join(" ")} ${describeTurn(turn)}`,
    urgent: true,
    controls() {
      const buttons = actionButtons(turn.actions, (action) =>
        answer({ type: "act", decision, action, coach: inBrowser.get("coach", false) }),
      );
      return [buttons, hintLine(decision, buttons)];
    },
  };
}

/** @param {number} decision @param {Element} buttons */
function hintLine(decision, buttons) {
  const ask = button("Hint", () => show().catch(fail), { class: "quiet", "data-key": "?" });
  const line = h("p", { class: "hint" }, ask);

  async function show() {
    ask.textContent = "Thinking…";
    const hint = await server.get("hint", { type: "get_hint", decision });
    if (!line.isConnected) return;
    markPrices(buttons, hint);
    if (document.activeElement === ask) byId("dock").focus();
    line.replaceChildren(
      h("b", {}, `Best: ${hint.best}. `),
      "EV is the average gain per chip bet.",
    );
    const evs = Object.entries(hint.evs).map(([action, ev]) => `${action} ${signedEv(ev)}`);
    announce(`Best: ${hint.best}. Expected values: ${evs.join(", ")}.`);
  }

  /** @param {Error} error */
  function fail(error) {
    ask.textContent = "Hint";
    if (line.isConnected) complain(error);
  }

  ask.append(h("kbd", { "aria-hidden": "true" }, "?"));
  return line;
}
