// The bankroll against its expectation, and the cost of mistakes over time.

import { h } from "../page/dom.js";
import { chips, counted, signedChips } from "../page/words.js";
import { when } from "./tabs.js";

const [WIDTH, HEIGHT] = [300, 100];

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Wire.Summary["curve"]} curve */
export function drawCurve(curve) {
  const values = curve.flatMap(([, net, worth]) => [net, worth]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const [rounds, net, worth] = curve.at(-1) ?? [1, 0, 0];
  const y = (/** @type {number} */ value) => (HEIGHT * (high - value)) / (high - low || 1);
  /** @param {string} name @param {(point: Wire.Summary["curve"][0]) => number} value */
  const line = (name, value) => {
    const points = curve.map((point) => `${(WIDTH * point[0]) / rounds},${y(value(point))}`);
    return svg("polyline", { class: name, points: points.join(" ") });
  };
  const told = `Your net went to ${signedChips(net)}, and your play was worth ${signedChips(worth)}.`;
  return h(
    "figure",
    { class: "curve" },
    h("small", { "aria-hidden": "true" }, signedChips(high)),
    svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": told,
      },
      line("zero", () => 0),
      line("worth", (point) => point[2]),
      line("net", (point) => point[1]),
    ),
    h("small", { "aria-hidden": "true" }, signedChips(low)),
    h(
      "figcaption",
      { class: "aside" },
      "Your net, and dashed what your play was worth. The gap is luck.",
    ),
  );
}

/** @param {Wire.Stretch[]} stretches */
export function drawCosts(stretches) {
  const share = (/** @type {Wire.Stretch} */ each) => each.cost / Math.max(1, each.bet);
  const most = Math.max(...stretches.map(share)) || 1;
  const rows = stretches.map((each) =>
    h(
      "li",
      { "--size": share(each) / most },
      h("span", {}, `To ${when(each.at)}`),
      h("b", {}, `${(100 * share(each)).toFixed(1)}% of bets`),
      h(
        "small",
        {},
        `${counted(each.mistakes, "mistake")} in ${counted(each.rounds, "round")}: ${chips(Math.round(each.cost))} chips`,
      ),
    ),
  );
  return h("ol", { class: "costs" }, ...rows);
}
