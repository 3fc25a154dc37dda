// Steps through a round with the EVs at each decision, and on to the next round or mistake.

import { me } from "../connection/account.js";
import { server } from "../connection/server.js";
import { button, fill, h } from "../page/dom.js";
import { complain } from "../page/notices.js";
import { openSheet, sheet } from "../page/sheet.js";
import { dealerTotal, total } from "../page/words.js";
import { drawFelt, revealTurn } from "../table/felt.js";
import { View } from "../table/view.js";
import { priceBars } from "./prices.js";

/**
 * Where a replay was opened from.
 * @typedef {object} Trail
 * @property {string} label
 * @property {() => void} back
 * @property {boolean} own Whether the rounds are the player's.
 * @property {Wire.Mistake[]} [mistakes] The latest first. Fetched when one is first wanted.
 */

/**
 * @param {number} round
 * @param {Trail} trail
 * @param {number} [step] By default, the player's own first decision.
 * @param {string} [keep] The button to keep the focus.
 */
export function openReplay(round, trail, step, keep = "Next") {
  const from = sheet.querySelector("#sheet-body > *");
  return server.get("round_record", { type: "get_round", round }).then((record) => {
    if (sheet.open && from?.isConnected) showReplay(record, trail, step ?? firstOwn(record), keep);
  }, complain);
}

/** @param {Wire.RoundRecord} record @param {Trail} trail @param {number} step @param {string} keep */
function showReplay(record, trail, step, keep) {
  const { id, table, events, prices, reasons = [] } = record;
  // A step stops short of each action, and the last one shows the end.
  const stops = [...events.keys()].filter((index) => events[index]?.type === "acted");
  const felt = h("div", { class: "felt" });
  const story = h("div", { class: "story", "aria-live": "polite" });
  const previous = button("Previous", () => show(step - 1), { "data-repeats": true });
  const next = button("Next", () => show(step + 1), { class: "primary", "data-repeats": true });
  const counter = h("span");

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.max(0, Math.min(wanted, stops.length));
    const stop = stops[step] ?? events.length;
    const view = new View([...events.slice(0, stop), ...reasons]);
    const acted = events[stop];
    const asked = acted?.type === "acted" ? [{ ...acted, if_switched: isOfBoth(acted) }] : [];
    const mistake = trail.mistakes?.find((each) => each.round === id && stepOf(each) === step);
    drawFelt(felt, view, { numbers: [...view.seats.keys()], viewer: me.name, asked });
    revealTurn(felt);
    fill(story, ...tellStep(view, asked[0], mistake?.verdict ?? prices[step]));
    counter.textContent = `${step + 1} of ${stops.length + 1}`;
    previous.setAttribute("aria-disabled", `${step === 0}`);
    next.setAttribute("aria-disabled", `${step === stops.length}`);
  }

  const jumps = trail.own ? jumpButtons(record, trail, () => step) : [];
  // On the document, since a click can leave the focus anywhere.
  document.onkeydown = ({ key, altKey, ctrlKey, metaKey }) => {
    if (!sheet.open || !felt.isConnected || altKey || ctrlKey || metaKey) return;
    if (key === "ArrowLeft") show(step - 1);
    if (key === "ArrowRight") show(step + 1);
    jumps.find((each) => each.ariaKeyShortcuts === key.toLowerCase())?.click();
  };

  const steps = h(
    "div",
    { class: "steps" },
    button(trail.label, trail.back),
    counter,
    previous,
    next,
  );
  const room = h("div", { class: "room" }, felt);
  const more = trail.own && h("div", { class: "jumps" }, ...jumps);
  show(step);
  openSheet(`Round ${id} at ${table}`, h("div", { class: "replay" }, room, story, more, steps));
  (jumps.find((each) => each.textContent === keep && !each.disabled) ?? next).focus();
}

/** @param {Wire.RoundRecord} record */
function firstOwn({ events }) {
  const mine = new View(events).seatsOf(me.name);
  const acts = events.filter((event) => event.type === "acted");
  return Math.max(
    0,
    acts.findIndex(({ seat }) => mine.includes(seat)),
  );
}

/** @param {Wire.Mistake} mistake */
export const stepOf = (mistake) => mistake.verdict.step ?? 0;

/** @param {Wire.RoundRecord} record @param {Trail} trail @param {() => number} step */
function jumpButtons({ id, next }, trail, step) {
  /** After the latest comes the earliest, so that any start leads through them all. */
  async function toMistake() {
    trail.mistakes ??= (await server.get("summary", { type: "get_summary" })).mistakes;
    const inOrder = [...trail.mistakes].reverse();
    const later = inOrder.find((each) => (each.round - id || stepOf(each) - step()) > 0);
    const found = later ?? inOrder[0];
    if (!found) throw new Error("You have made no mistake.");
    if (found.round === id && stepOf(found) === step()) throw new Error("That is the only one.");
    await openReplay(found.round, trail, stepOf(found), "Next mistake");
  }

  const toRound = () => next && openReplay(next, trail, undefined, "Next round");
  return [
    button("Next mistake", () => toMistake().catch(complain), { "aria-keyshortcuts": "m" }),
    button("Next round", toRound, { "aria-keyshortcuts": "n", disabled: !next }),
  ];
}

/** @param {View} view @param {Wire.Acted} [acted] @param {Wire.Prices | Wire.Verdict} [prices] */
function tellStep(view, acted, prices) {
  const seat = acted && view.seats.get(acted.seat);
  const hand = seat?.hands[acted?.hand ?? 0];
  if (!acted || !seat || !hand) {
    return [h("p", {}, `The round ended with the dealer on ${dealerTotal(view.dealer)}.`)];
  }
  const who = seat.name === me.name ? "You" : seat.name;
  const held = isOfBoth(acted) ? seat.hands.map(total).join(" and ") : total(hand);
  return [
    h(
      "p",
      {},
      `${who} had ${held}${chooser(acted)} to `,
      h("b", {}, choice(acted, hand, seat.wager)),
      ".",
    ),
    prices && priceBars(prices, acted.action),
    prices && "comment" in prices
      ? h("p", { class: "loss" }, `Mistake. ${prices.comment}`)
      : prices && h("p", { class: "aside" }, "EV: the average result of each choice, in bets."),
  ];
}

/** Whether it was a choice for both of a seat's hands. @param {Wire.Acted} acted */
function isOfBoth({ action }) {
  return action === "keep" || action === "switch";
}

/** @param {Wire.Acted} acted @param {Wire.ShownHand} hand @param {Wire.Wager} [wager] */
function choice({ action, free }, hand, wager) {
  if (free) return `${action} for free`;
  if (action === "double" && wager && hand.stake > wager.bet) return "redouble";
  return action === "decline" ? "decline insurance" : action;
}

/** @param {Wire.Acted} acted */
function chooser({ source, left, unaffordable = [] }) {
  if (source === "table") return `, with too few chips to ${unaffordable.join(" or ")}, and had`;
  if (left) return " and left the seat, so the table chose";
  return source === "timer" ? " and the timer chose" : " and chose";
}
