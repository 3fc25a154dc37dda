// Typing a number by touch. A phone's own keypad may have no minus, and would cover the question.

import { button, form, h } from "../page/dom.js";

const KEYS = ["1", "2", "3", "4", "5", "−", "6", "7", "8", "9", "0", "."];
/** @type {Record<string, string>} */
const SPOKEN = { "−": "Minus", ".": "Point" };

/** @param {string} label @param {(number: number | null) => unknown} give Null asks to be told. */
export function keypad(label, give) {
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    inputmode: "none",
    autocomplete: "off",
    maxlength: 7,
  });
  const check = h("button", { class: "primary", "data-key": "enter" }, "Check");
  const read = () => input.value.trim().replace("−", "-").replace(",", ".");
  const isNumber = () => /^[+-]?(\d{1,4}\.?\d*|\.\d+)$/.test(read());
  const refresh = () => check.setAttribute("aria-disabled", `${!isNumber()}`);

  /** @param {string} key */
  function press(key) {
    const typed = read();
    if (key === "⌫") input.value = typed.slice(0, -1);
    else if (key === "−") input.value = typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
    else input.value = (typed + key).slice(0, input.maxLength);
    refresh();
  }

  /** @param {string} key */
  const keyButton = (key, spoken = SPOKEN[key]) =>
    // Out of the tab order, since whoever has a keyboard has these keys.
    button(key, () => press(key), { "data-repeats": true, "aria-label": spoken, tabindex: -1 });

  refresh();
  return form(
    { class: "keypad", oninput: refresh },
    () => isNumber() && give(Number(read())),
    input,
    check,
    button("Tell me", () => give(null), { class: "quiet", "data-key": "?" }),
    ...KEYS.map((key) => keyButton(key)),
    keyButton("⌫", "Delete"),
  );
}
