// The controls that the sheets' forms are made of.

import { h } from "../page/dom.js";

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {HTMLElement[]} fields */
export function row(...fields) {
  return h("div", { class: "row" }, ...fields);
}

/** @param {string} label @param {HTMLInputElement} box */
export function check(label, box) {
  return h("label", { class: "check" }, box, label);
}

/**
 * @param {string} name @param {string[]} options @param {string} chosen
 * @param {(option: string) => void} choose
 */
export function toggle(name, options, chosen, choose) {
  const labels = options.map((option) => {
    const props = { type: "radio", name, checked: option === chosen };
    return h("label", {}, h("input", { ...props, onchange: () => choose(option) }), option);
  });
  return h("div", { class: "toggle", role: "radiogroup", "aria-label": name }, ...labels);
}

/** @param {string[]} options */
export function select(options) {
  return h("select", {}, ...options.map((value) => h("option", { value }, value)));
}

/** @param {number} value @param {number} min */
export function wholeNumber(value, min) {
  return h("input", { type: "number", inputmode: "numeric", required: true, value, min, max: 1e6 });
}
