// Each choice's EV, as bars.

import { classes, h } from "../page/dom.js";
import { signedEv, title, tone } from "../page/words.js";

/** @param {Wire.Prices} prices @param {Wire.Action} [chosen] */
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
