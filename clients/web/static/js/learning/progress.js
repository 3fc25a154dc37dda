// The chart coloured by what the player knows, the cost of their mistakes, and their drills.

import { button, h } from "../page/dom.js";
import { drawLegend, drawPart, MARKS } from "./chart.js";
import { startDrill } from "./drill.js";
import { drawCosts } from "./plots.js";
import { askProgress, gameField } from "./settings.js";
import { openTab, when, whenReady } from "./tabs.js";

const NAMED = 6;

export function showProgress() {
  const body = h("div", { class: "stack-up" });
  whenReady(body, askProgress(), drawProgress);
  openTab("Progress", body);
}

/** @param {Wire.Progress} progress */
function drawProgress(progress) {
  const { parts, legend, missed, departures, stretches, skills } = progress;
  const marks = parts.flatMap((part) => part.rows.flatMap((row) => row.marks ?? []));
  const key = Object.entries(MARKS).map(([mark, [sign, words]]) =>
    h("li", { class: mark }, `${sign} ${marks.filter((each) => each === mark).length} ${words}`),
  );
  return [
    gameField(progress, showProgress),
    h("ul", { class: "marks" }, ...key),
    missed.length > 0 && h("p", {}, `To practise: ${some(missed)}.`),
    missed.length > 0 &&
      button("Drill my mistakes", () => startDrill({ only: "mistakes" }), { class: "primary" }),
    ...Object.entries(departures).map(([count, hands]) =>
      h("p", {}, `Departures by ${count} to practise: ${some(hands)}.`),
    ),
    ...parts.map((part) => drawPart(part, legend)),
    drawLegend(legend),
    h("h3", {}, "What your mistakes cost at the table"),
    stretches.length ? drawCosts(stretches) : h("p", { class: "aside" }, "No round yet."),
    skills.length > 0 && h("h3", {}, "Drills"),
    h("ul", {}, ...skills.map(drawSkill)),
  ];
}

/** @param {string[]} hands */
function some(hands) {
  const more = hands.length > NAMED ? ` and ${hands.length - NAMED} more` : "";
  return hands.slice(0, NAMED).join("; ") + more;
}

/** @param {Wire.Skill} skill */
function drawSkill({ name, asked, right, lately, at, fastest }) {
  const notes = [at && when(at), fastest && `fastest ${fastest.toFixed(2)} s a card`];
  return h(
    "li",
    { class: "entry" },
    h(
      "span",
      { class: "what" },
      name[0]?.toUpperCase() + name.slice(1),
      h("small", {}, notes.filter(Boolean).join(", ")),
    ),
    h(
      "span",
      {},
      h("b", {}, `${right} of ${asked}`),
      asked > lately.length &&
        lately.length > 0 &&
        h("small", {}, `lately ${lately.filter(Boolean).length} of ${lately.length}`),
    ),
  );
}
