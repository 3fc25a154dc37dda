// The buttons of a turn, and what the solver makes of each.

import { classes, h } from "../page/dom.js";
import { signedEv, title, tone } from "../page/words.js";

/**
 * Each action's key and what it does, in the order of the buttons.
 * @type {Record<Wire.Action, [string, string]>}
 */
export const ACTIONS = {
  hit: ["h", "Take a card"],
  stand: ["s", "Keep this hand"],
  double: ["d", "2× bet, one card"],
  triple: ["t", "3× bet, one card"],
  quadruple: ["u", "4× bet, one card"],
  split: ["p", "Play two hands"],
  redraw: ["w", "Two new cards"],
  surrender: ["r", "Give up the hand"],
  rescue: ["e", "Take the raise back"],
  decline: ["n", "No insurance"],
  insure: ["i", "Bet on a dealer blackjack"],
};

const ORDER = Object.keys(ACTIONS);

/** @param {Wire.Action[]} actions @param {(action: Wire.Action) => void} choose */
export function actionButtons(actions, choose) {
  const ordered = [...actions].sort((one, other) => ORDER.indexOf(one) - ORDER.indexOf(other));
  const buttons = ordered.map((action) => {
    const [key, meaning] = ACTIONS[action] ?? [];
    return h(
      "button",
      {
        type: "button",
        class: `action ${action}`,
        "data-key": key,
        "aria-keyshortcuts": key,
        onclick: () => choose(action),
      },
      h("b", {}, title(action)),
      h("small", {}, meaning),
      h("kbd", { "aria-hidden": "true" }, key),
    );
  });
  return h("div", { class: "actions" }, ...buttons);
}

/** Writes each EV on its button. @param {Element} buttons @param {Wire.Prices} prices */
export function markPrices(buttons, { best, evs }) {
  for (const [action, ev] of Object.entries(evs)) {
    const button = buttons.querySelector(`.${action}`);
    button?.classList.toggle("best", action === best);
    button?.querySelector("small")?.replaceChildren(`EV ${signedEv(ev)}`);
  }
}

/** @param {Wire.Prices} prices @param {Wire.Action} chosen */
export function priceBars({ best, evs }, chosen) {
  const widest = Math.max(1, ...Object.values(evs).map(Math.abs));
  const rows = Object.entries(evs).map(([action, ev]) =>
    h(
      "li",
      { class: classes(action === chosen && "chosen") },
      h("span", {}, title(action)),
      h("span", { class: `bar ${tone(ev)}`, "--size": Math.abs(ev) / widest }),
      h("span", {}, signedEv(ev)),
      h(
        "small",
        {},
        [action === best && "best", action === chosen && "played"].filter(Boolean).join(", "),
      ),
    ),
  );
  return h(
    "ul",
    { class: "prices", "aria-label": "Expected value of each choice, in bets" },
    ...rows,
  );
}
