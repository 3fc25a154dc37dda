// The player's rounds summed up: luck apart from mistakes, and each mistake with its replay.

import { server } from "../connection/server.js";
import { button, h } from "../page/dom.js";
import { chips, counted, signedChips, title, tone } from "../page/words.js";
import { toggle } from "../sheets/fields.js";
import { openReplay, stepOf } from "../sheets/replay.js";
import { startDrill } from "./drill.js";
import { drawCurve } from "./plots.js";
import { chosen } from "./settings.js";
import { openTab, when, whenReady } from "./tabs.js";

const DAY_MS = 86_400_000;
const MISTAKES_AT_ONCE = 20;

/** @type {Record<string, () => number | undefined>} */
const PERIODS = {
  Today: () => new Date().setHours(0, 0, 0, 0),
  "7 days": () => Date.now() - 7 * DAY_MS,
  "All time": () => undefined,
};

let period = "All time";

export function showReview() {
  const body = h("div", { class: "stack-up" });
  const periods = toggle("When", Object.keys(PERIODS), period, ask);
  const show = () => openTab("Review", periods, body);

  /** @param {string} name */
  function ask(name) {
    period = name;
    const reply = server.get("summary", { type: "get_summary", since: PERIODS[name]?.() });
    whenReady(body, reply, (summary) => drawSummary(summary, show));
  }

  ask(period);
  show();
}

/** @param {Wire.Summary} summary @param {() => void} show */
function drawSummary(summary, show) {
  const { play, habits, mistakes, curve, kinds } = summary;
  if (!play.rounds) return [h("p", {}, "No round to review yet. A tournament's are left out.")];
  /** @param {HTMLElement} entry @param {Wire.Mistake} mistake */
  const open = (entry, mistake) => {
    const back = () => {
      show();
      entry.focus();
    };
    openReplay(mistake.round, { label: "Review", back, own: true, mistakes: all }, stepOf(mistake));
  };
  const all = [...new Set([...mistakes, ...habits.map((each) => each.latest)])].sort(
    (one, other) => other.round - one.round || stepOf(other) - stepOf(one),
  );
  const counts = [counted(play.rounds, "round"), counted(play.decisions, "decision")].join(", ");
  const byKind = Object.entries(kinds)
    .filter(([, [decisions]]) => decisions)
    .map(([kind, [decisions, wrong]]) => `${kind} ${wrong} of ${decisions}`);
  const worst = habits[0]?.latest;
  return [
    h(
      "p",
      {},
      summary.cut && "Your latest ",
      `${counts}, `,
      h("b", {}, counted(play.mistakes, "mistake")),
      ".",
    ),
    drawParts(summary),
    play.rounds > 1 && drawCurve(curve),
    ...(worst
      ? [
          h("h3", {}, "Costliest mistakes"),
          h("p", { class: "aside" }, `Mistakes by hand: ${byKind.join(", ")}.`),
          h("ol", {}, ...habits.map((each) => drawMistake(each.latest, open, each))),
          button("Drill my mistakes", () => drill(worst), { class: "primary" }),
          h("h3", {}, "Latest mistakes"),
          ...drawLatest(mistakes, open),
        ]
      : [h("p", { class: "gain" }, "No mistakes. Well played.")]),
  ];
}

/** @param {Wire.Mistake} worst */
function drill({ variant, verdict }) {
  chosen.variant = variant;
  return startDrill({ drill: verdict.count ? "indices" : "strategy", only: "mistakes" });
}

/** @param {Wire.Summary} summary */
function drawParts({ play, spread }) {
  const [edge, lost] = [Math.round(play.edge), -Math.round(play.ev_lost)];
  const usual = spread && `Seldom over ${chips(100 * Math.round(spread / 100))} either way`;
  /** @type {[string, number, string][]} */
  const rows = [
    ["The game's edge", edge, "What your bets were worth at best play"],
    ["Mistakes", lost, "What they gave up, on average"],
    // It takes up the rounding, so that the column adds up.
    ["Luck", play.net - edge - lost, usual || "How the cards fell"],
    ["Net", play.net, ""],
  ];
  const cells = rows.map(([name, amount, note]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name, h("small", {}, note)),
      h("td", { class: tone(amount) }, signedChips(amount)),
    ),
  );
  return h(
    "table",
    { class: "parts", "aria-label": "Your result, in chips" },
    h("tbody", {}, ...cells),
  );
}

/** @typedef {(entry: HTMLElement, mistake: Wire.Mistake) => void} Open */

/** @param {Wire.Mistake[]} mistakes @param {Open} open */
function drawLatest(mistakes, open) {
  const list = h("ol");
  const more = button("Earlier mistakes", add, { class: "more" });

  function add() {
    const from = list.children.length;
    const some = mistakes.slice(from, from + MISTAKES_AT_ONCE);
    list.append(...some.map((each) => drawMistake(each, open)));
    more.hidden = list.children.length === mistakes.length;
    if (from) list.children[from]?.querySelector("button")?.focus();
  }

  add();
  return [list, more];
}

/** @param {Wire.Mistake} mistake @param {Open} open @param {Wire.Habit} [habit] */
function drawMistake(mistake, open, habit) {
  const { hand, action, best, cost, count } = mistake.verdict;
  const by = count ? ` by ${count}` : "";
  const entry = h(
    "button",
    { type: "button", class: "entry", onclick: () => open(entry, mistake) },
    h(
      "span",
      { class: "what" },
      title(hand),
      h("small", {}, `You chose ${action}. Best${by}: ${best}.`),
      h(
        "small",
        {},
        `${mistake.variant}, ${habit ? counted(habit.times, "time") : when(mistake.at)}`,
      ),
    ),
    h(
      "b",
      { class: "loss" },
      signedChips(-Math.round(habit?.cost ?? cost)),
      h("span", { class: "unseen" }, " chips. Open its replay"),
    ),
  );
  return h("li", {}, entry);
}
