// The one dialog, which shows whatever is asked for on top of the lobby or the table.

import { byId, fill } from "./dom.js";

export const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @param {string} title @param {import("./dom.js").Child[]} content */
export function openSheet(title, ...content) {
  byId("sheet-title").textContent = title;
  byId("sheet-problem").textContent = "";
  fill(byId("sheet-body"), ...content);
  if (!sheet.open) sheet.showModal();
  byId("sheet-body").scrollTop = 0;
  byId("sheet-body").focus();
}

byId("sheet-close").addEventListener("click", () => sheet.close());
// Only the backdrop is the dialog itself: its children cover the rest.
sheet.addEventListener("mousedown", (event) => event.target === sheet && sheet.close());
