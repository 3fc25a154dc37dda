// What this browser remembers of how its player learns.

import { me } from "../connection/account.js";
import { server } from "../connection/server.js";
import { h } from "../page/dom.js";
import { inBrowser } from "../page/storage.js";
import { field, row, select, wholeNumber } from "../sheets/fields.js";

/** @typedef {{count: string, indices: number, ramp?: [number, number][]}} Counting */

/** The game that the drills and the progress are for, once one is known. */
export const chosen = { variant: /** @type {string | undefined} */ (undefined) };

export function askProgress() {
  return server.get("progress", { type: "get_progress", variant: chosen.variant });
}

/** @returns {Counting} */
export const counting = () => inBrowser.get(`counting.${me.name}`, { count: "hilo", indices: 18 });

/** @param {Partial<Counting>} changes */
const saveCounting = (changes) =>
  inBrowser.set(`counting.${me.name}`, { ...counting(), ...changes });

/** @param {Wire.Progress} progress @param {() => void} changed */
export function gameField({ variant, variants = [] }, changed) {
  const games = select(variants);
  games.value = chosen.variant = variant;
  games.onchange = () => {
    chosen.variant = games.value;
    changed();
  };
  return field("Game", games);
}

/** Each is saved as it changes. @param {Record<string, string>} counts Their titles, by name. */
export function countFields(counts) {
  const options = Object.entries(counts).map(([value, name]) => h("option", { value }, name));
  const count = h("select", {}, ...options);
  const indices = wholeNumber(counting().indices, 1);
  const ramp = h("input", {
    value: counting()
      .ramp?.map((step) => step.join(":"))
      .join(" "),
    placeholder: "The usual, or 2:2 3:4 5:8",
    autocomplete: "off",
    maxlength: 200,
  });
  const problem = h("span", { class: "problem", role: "alert" });
  count.value = counting().count;
  count.onchange = () => {
    // One count's ramp means nothing in another's units.
    ramp.value = problem.textContent = "";
    saveCounting({ count: count.value, ramp: undefined });
  };
  indices.max = "500";
  indices.onchange = () => {
    if (indices.checkValidity()) saveCounting({ indices: indices.valueAsNumber });
    indices.value = `${counting().indices}`;
  };
  // Not as the field is left, which would move the button that is being pressed.
  ramp.oninput = () => {
    const steps = readRamp(ramp.value);
    if (!steps) return;
    problem.textContent = "";
    saveCounting({ ramp: steps.length ? steps : undefined });
  };

  function check() {
    if (readRamp(ramp.value)) return true;
    problem.textContent = "Write whole counts, each once, with units from 1: 2:2 3:4 5:8.";
    ramp.focus();
    return false;
  }

  const element = h(
    "div",
    { class: "fields" },
    row(field("Count", count), field("Departures to learn", indices)),
    h("div", {}, field("Your ramp: each count and its units", ramp), problem),
  );
  return { element, check };
}

/** Nothing if it cannot be read. @param {string} text */
function readRamp(text) {
  const words = text
    .replaceAll("−", "-")
    .replace(/\s*[:=]\s*/g, ":")
    .split(/[\s,;]+/)
    .filter(Boolean);
  /** @type {Map<number, number>} */
  const steps = new Map();
  for (const word of words) {
    const [, count, units] = word.match(/^([+-]?1?\d{1,2}):([1-9]\d{0,2})$/) ?? [];
    if (!units) return;
    steps.set(Number(count), Number(units));
  }
  return steps.size === words.length ? [...steps] : undefined;
}
