// Choosing a drill.

import { h } from "../page/dom.js";
import { oneAtATime } from "../page/taps.js";
import { counted } from "../page/words.js";
import { startDrill } from "./drill.js";
import { practiceTableButton } from "./practice.js";
import { askProgress, countFields, gameField } from "./settings.js";
import { openTab, whenReady } from "./tabs.js";

/** @typedef {[string, string, import("./drill.js").Wanted]} Choice */

/** @type {Choice[]} */
const CHART = [
  ["Every hand", "Most often where the dealer's card matters", {}],
  ["Hard totals", "No ace counts as 11", { only: "hard" }],
  ["Soft totals", "An ace counts as 11", { only: "soft" }],
  ["Pairs", "When to split", { only: "pairs" }],
];

/** @type {Choice[]} */
const COUNTING = [
  ["Single cards", "Flashed against the clock", { drill: "flash" }],
  ["Two at a time", "Flashed against the clock", { drill: "flash", pairs: true }],
  ["Count a deck down", "As fast as you can turn it", { drill: "deck" }],
  ["A deck in twos", "As fast as you can turn it", { drill: "deck", pairs: true }],
  ["Decks left", "Judged from the discard tray", { drill: "tray" }],
  ["Through a shoe", "Running count, true count and bet", { drill: "count" }],
  ["Departures", "When the count changes the play", { drill: "indices" }],
];

export function showDrills() {
  const body = h("div", { class: "stack-up" });
  whenReady(body, askProgress(), drawDrills);
  openTab("Drills", body);
}

/** @param {Wire.Progress} progress */
function drawDrills(progress) {
  const fields = countFields(progress.counts ?? {});
  /** @param {number} left @param {string} name @param {"strategy" | "indices"} drill @returns {Choice[]} */
  const missed = (left, name, drill) =>
    left ? [[name, `${counted(left, "hand")} to get right`, { drill, only: "mistakes" }]] : [];
  const departures = Object.values(progress.departures).flat().length;
  const splits = Object.keys(progress.legend).some((code) => /p/i.test(code));
  const chart = CHART.filter(([, , { only }]) => splits || only !== "pairs");
  const counts = [...COUNTING, ...missed(departures, "Missed departures", "indices")];
  const about = "The coach checks your count, your bets and your departures as you play.";
  const counting = [
    fields.element,
    drawChoices(counts, fields.check),
    h("h3", {}, "All of it at once"),
    h("p", { class: "aside" }, about),
    practiceTableButton(fields.check),
  ];
  const endless = "This game's deck is endless, so there is nothing to count. Choose another.";
  return [
    gameField(progress, showDrills),
    h("h3", {}, "The chart"),
    drawChoices([...missed(progress.missed.length, "My mistakes", "strategy"), ...chart]),
    h("h3", {}, "Counting"),
    ...(Object.keys(progress.counts ?? {}).length ? counting : [h("p", {}, endless)]),
  ];
}

/** @param {Choice[]} choices */
function drawChoices(choices, mayStart = () => true) {
  const buttons = choices.map(([name, about, wanted]) =>
    h(
      "button",
      { type: "button", onclick: oneAtATime(() => mayStart() && startDrill(wanted)) },
      name,
      h("small", {}, about),
    ),
  );
  return h("div", { class: "menu drills" }, ...buttons);
}
