// The sheet that the review, the drills and the progress share.

import { button, fill, h } from "../page/dom.js";
import { openSheet } from "../page/sheet.js";

/** @typedef {import("../page/dom.js").Child} Child */

/** Filled in by all.js, so that they lead to each other and import no circle.
 * @type {Record<string, () => unknown>} */
export const tabs = {};

/** @param {string} current @param {Child[]} content */
export function openTab(current, ...content) {
  const each = Object.entries(tabs).map(([name, show]) =>
    button(name, () => show(), { "aria-current": name === current && "page" }),
  );
  const nav = h("nav", { class: "tabs", "aria-label": "Get better" }, ...each);
  openSheet("Get better", nav, ...content);
}

/**
 * Says that it is waiting, and then shows the reply or why there is none. Only the last call counts.
 * @template T
 * @param {HTMLElement} place
 * @param {Promise<T>} reply
 * @param {(reply: T) => Child[]} draw
 */
export async function whenReady(place, reply, draw) {
  const waiting = h("p", { class: "aside", role: "status" }, "Going through your rounds…");
  fill(place, waiting);
  const content = await reply
    .then((found) => (waiting.parentNode ? draw(found) : []))
    .catch((error) => [h("p", { class: "problem", role: "alert" }, error.message)]);
  if (waiting.parentNode) fill(place, ...content);
}

/** @param {number} at */
export function when(at) {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const time = /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
  return new Date(at).toLocaleString([], { year, month: "short", day: "numeric", ...time });
}
