// The dealer and the seats, drawn from a view. A live table and a replay share it.

import { classes, h, icon, patch } from "../page/dom.js";
import {
  betTitle,
  chips,
  lineTitle,
  netOf,
  signedChips,
  title,
  tone,
  verdict,
} from "../page/words.js";
import { drawCard, drawHand, drawStake } from "./pieces.js";
import { DEALER } from "./view.js";

/** @typedef {import("./view.js").Seat} Seat */
/** @typedef {import("./view.js").View} View */

/**
 * @typedef {object} Scene
 * @property {number[]} numbers The seats to draw, empty ones too.
 * @property {string} viewer
 * @property {{seat: number, hand?: number, if_switched?: unknown}[]} asked What the table waits on.
 * @property {boolean} [stacks] Whether bets and stacks are the game, as in a tournament.
 * @property {string} [motto] Printed on the cloth.
 * @property {Map<string, string>} [remarks] What players have just said, by name.
 */

const FLIGHT = { duration: 280, easing: "cubic-bezier(.2, .7, .3, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} felt @param {View} view @param {Scene} scene */
export function drawFelt(felt, view, scene) {
  const dealer = h(
    "section",
    { class: "dealer", "aria-label": "Dealer", "data-seat": DEALER },
    drawHand(view.dealer, { dealer: true, hole: view.hole }),
  );
  const seats = scene.numbers.map((number, index) => {
    const seat = view.seats.get(number);
    const element = seat ? drawSeat(number, seat, view, scene) : drawEmptySeat(number);
    // How far up the table's round edge this seat lies.
    const across = (2 * index + 1) / scene.numbers.length - 1;
    element.style.setProperty("--lift", (1 - Math.sqrt(1 - across ** 2)).toFixed(3));
    element.style.order = element.dataset.seat = `${number}`;
    return element;
  });
  const own = seats.filter((seat) => seat.classList.contains("mine"));
  const others = seats.filter((seat) => !own.includes(seat));
  const hands = view.heldBy(scene.viewer).flatMap((seat) => seat.hands);
  const packed = (own.length > 1 && hands.length > own.length) || hands.length > 4;
  felt.classList.toggle("crowded", view.seats.size > 4);
  felt.classList.toggle("stacks", Boolean(scene.stacks));
  felt.classList.toggle("bidding", Boolean(view.toBet));
  patch(felt, [
    dealer,
    drawMiddle(view, scene),
    h(
      "div",
      { class: "seats" },
      h("div", { class: "others packed" }, ...others),
      h("div", { class: classes("own", packed && "packed") }, ...own),
    ),
  ]);
}

/** On a small screen there may be more hands than room. @param {HTMLElement} felt */
export function revealTurn(felt) {
  const hand = felt.querySelector(".mine .hand.active") ?? felt.querySelector(".seat.asked");
  hand?.scrollIntoView({ block: "nearest" });
}

/** @param {View} view @param {Scene} scene */
function drawMiddle(view, { viewer, motto, remarks }) {
  const results = view.resultsOf(viewer);
  const net = netOf(results);
  const reasons = explain(view, viewer);
  const [name, text] = [...(remarks ?? [])].at(-1) ?? [];
  return h(
    "div",
    { class: "middle" },
    results.length
      ? h("p", { class: `outcome ${tone(net)}` }, verdict(results))
      : !reasons.length && h("p", { class: "motto" }, motto),
    reasons.length > 0 && h("p", { class: "reasons" }, reasons.join(" ")),
    name && h("p", { class: "remark", "aria-hidden": "true" }, h("bdi", {}, name), ` ${text}`),
  );
}

/** Each reason once, and the viewer's first. @param {View} view @param {string} viewer */
function explain(view, viewer) {
  /** @type {Map<string, number[]>} */
  const seatsOf = new Map();
  const mine = view.seatsOf(viewer);
  for (const number of new Set([...mine, ...view.seats.keys()])) {
    const { reasons = [], results = [] } = view.seats.get(number) ?? {};
    for (const text of results.length ? new Set(reasons) : []) {
      seatsOf.set(text, [...(seatsOf.get(text) ?? []), number]);
    }
  }
  return [...seatsOf].map(([text, [first = 0, ...more]]) =>
    more.length || `${mine}` === `${first}` ? `${title(text)}.` : `Seat ${first}: ${text}.`,
  );
}

/** @param {number} number */
function drawEmptySeat(number) {
  return h(
    "div",
    { class: "vacancy" },
    h("button", { type: "button", "aria-label": `Sit in seat ${number}` }, `Sit ${number}`),
  );
}

/** @param {number} number @param {Seat} seat @param {View} view @param {Scene} scene */
function drawSeat(number, seat, view, scene) {
  const asked = scene.asked.find((each) => each.seat === number);
  const mains = seat.results.filter((result) => (result.bet ?? "main") === "main");
  const hands = seat.hands.map((hand, index) =>
    drawHand(hand, {
      active: asked && ((asked.hand ?? 0) === index || Boolean(asked.if_switched)),
      bets: (hand.stake + (hand.free ?? 0)) / (seat.wager?.bet ?? hand.stake),
      result: mains[index],
    }),
  );
  const waiting = !asked && !seat.results.length && hands.length > 0;
  const settled = seat.results.length > 0 && !(scene.stacks && seat.nextBet);
  const remark = scene.remarks?.get(seat.name);
  const mine = seat.name === scene.viewer;
  const net = netOf(seat.results);
  return h(
    "section",
    {
      class: classes("seat", mine && "mine", asked && "asked", hands.length > 1 && "split"),
      "aria-label": `Seat ${number}: ${mine ? "you" : seat.name}`,
      "--hands": hands.length || 1,
    },
    h("div", { class: "hands" }, ...hands),
    h("div", { class: "extras" }, ...drawExtras(seat)),
    drawSpot(seat),
    settled && h("strong", { class: tone(net) }, net ? signedChips(net) : "Even"),
    drawPlate(number, seat, view, scene, waiting),
    remark !== undefined && h("p", { class: "remark", "aria-hidden": "true" }, remark),
  );
}

/** The seat's own chips, and beside them the house's. @param {Seat} seat */
function drawSpot({ nextBet, hands, results }) {
  const riding = results.length || nextBet ? [] : hands;
  const placed = nextBet ? nextBet.bet * (nextBet.hands ?? 1) : 0;
  const stake = riding.reduce((sum, hand) => sum + hand.stake, placed);
  const free = riding.reduce((sum, hand) => sum + (hand.free ?? 0), 0);
  return h(
    "div",
    { class: "spot" },
    stake > 0 && drawStake(stake),
    free > 0 && h("span", { class: "free" }, `+${chips(free)} house's`),
  );
}

/**
 * @param {number} number @param {Seat} seat @param {View} view @param {Scene} scene
 * @param {boolean} waiting
 */
function drawPlate(number, { name, bot, balance, lastAction, out }, view, scene, waiting) {
  const several = name === scene.viewer && view.seatsOf(name).length > 1;
  const button = view.inTurn?.order[0] === number;
  const doing = !scene.stacks && (out ? "Sits out" : waiting && lastAction && title(lastAction));
  const amount = balance === undefined ? "" : chips(balance);
  return h(
    "div",
    { class: "plate" },
    h("i", { class: "number" }, `${number}`),
    h(
      "b",
      {},
      button && h("u", { class: "puck", role: "img", "aria-label": "Has the button" }, "B"),
      bot && icon("bot"),
      h("bdi", {}, several ? "You" : name),
      view.room.away?.includes(name) && h("small", {}, " away"),
    ),
    doing ? h("em", {}, doing) : h("span", {}, amount),
  );
}

/** Side bets, insurance and discards. @param {Seat} seat */
function drawExtras(seat) {
  const stakes = { ...(seat.nextBet ?? seat.wager)?.side_bets };
  if (seat.insurance && !seat.nextBet) stakes.insurance = seat.insurance;
  const extras = Object.entries(stakes).map(([name, stake]) => {
    const result = seat.nextBet ? undefined : seat.results.find((each) => each.bet === name);
    const lines = result?.lines?.map(lineTitle).join(", ");
    return h(
      "span",
      { class: classes("extra", result && tone(result.net)) },
      `${betTitle(name)}: ${lines ?? ""} `,
      h("b", {}, result ? signedChips(result.net) : chips(stake)),
    );
  });
  if (!seat.discards) return extras;
  return [...extras, h("span", { class: "discards" }, "Gave up", ...seat.discards.map(drawCard))];
}

/**
 * Slides a card that has just been drawn on the felt in from the shoe, or turns the hole card over.
 * @param {HTMLElement} felt
 * @param {Element} shoe
 * @param {{seat: number, hand: number, index: number, turned: boolean}} card
 */
export function animateCard(felt, shoe, { seat, hand, index, turned }) {
  const card = felt.querySelectorAll(`[data-seat="${seat}"] .cards`)[hand]?.children[index];
  if (!card || stillness.matches) return;
  const from = shoe.getBoundingClientRect();
  const to = card.getBoundingClientRect();
  const start = turned
    ? { transform: "rotateY(90deg)" }
    : { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-25deg) scale(.6)` };
  card.animate([start, { transform: "none" }], FLIGHT);
}
