// Building and updating elements. Strings only ever become text nodes, never markup.

import { oneAtATime } from "./taps.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(event: any) => void} Handler */
/** @typedef {Record<string, string | number | boolean | undefined | Handler>} Props */

/**
 * `onclick` adds a listener, `--name` sets a CSS variable, and anything else is an attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} props
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child != null));
}

/** @param {string} label @param {() => unknown} press @param {Props} props */
export function button(label, press, props = {}) {
  return h("button", { type: "button", onclick: oneAtATime(press), ...props }, label);
}

/** @param {Props} props @param {() => unknown} submit @param {Child[]} children */
export function form(props, submit, ...children) {
  const element = h("form", props, ...children);
  element.addEventListener("submit", (event) => event.preventDefault());
  element.addEventListener("submit", oneAtATime(submit));
  return element;
}

/** A link that leaves the table open behind it. @param {string} label @param {string} href */
export function outLink(label, href) {
  return h("a", { href, target: "_blank" }, label);
}

/** One of the drawings at the top of index.html. @param {string} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS(svg.namespaceURI, "use");
  use.setAttribute("href", `#icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @param {(string | false | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Makes an element's children like the given ones, keeping the nodes that are there, so that focus
 * and running animations survive. A kept node keeps its old listeners.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof HTMLElement && node instanceof HTMLElement && alike(old, node)) {
      copyAttributes(node, old);
      patch(old, [...node.childNodes]);
    } else old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {HTMLElement} one @param {HTMLElement} other */
function alike(one, other) {
  /** @param {HTMLElement} each */
  const kind = (each) => `${each.tagName} ${each.classList[0]} ${each.dataset.seat}`;
  return kind(one) === kind(other);
}

/** @param {HTMLElement} from @param {HTMLElement} to */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    // The Content-Security-Policy forbids setting `style` as an attribute.
    if (name === "style") to.style.cssText = value;
    else if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}
