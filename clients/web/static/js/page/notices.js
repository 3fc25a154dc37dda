// Telling the player things, on the screen and through a screen reader.

import { byId, h } from "./dom.js";

const TOAST_MS = 7000;
const MOST_TOASTS = 3;
const MOST_ANNOUNCEMENTS = 20;

/** Spoken, and not shown. @param {string} text */
export function announce(text) {
  appendTo(byId("announcer"), h("p", {}, text), MOST_ANNOUNCEMENTS);
}

/** @param {string} text */
export function toast(text, kind = "") {
  const toasts = byId("toasts");
  const element = h("p", { class: kind }, text);
  [...toasts.children].find((old) => old.textContent === text)?.remove();
  appendTo(toasts, element, MOST_TOASTS);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** Shows why something failed, wherever the player is looking. @param {Error} error */
export function complain(error) {
  const inSheet = document.querySelector("#sheet[open] .problem");
  if (inSheet) inSheet.textContent = error.message;
  else toast(error.message, "problem");
}

/** @param {Element} list @param {Element} item @param {number} most */
export function appendTo(list, item, most) {
  list.append(item);
  if (list.children.length > most) list.firstElementChild?.remove();
}
