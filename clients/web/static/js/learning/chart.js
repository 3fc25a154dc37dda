// One grid of a chart, coloured by its plays or by what the learner knows.

import { classes, h } from "../page/dom.js";

/** Each mark's sign, for those who cannot tell the colours apart, and its words. */
export const MARKS = {
  known: ["✓", "known"],
  learning: ["~", "getting there"],
  missed: ["✗", "missed"],
  "": ["", "not met yet"],
};

/** @typedef {NonNullable<Wire.Hint["cells"]>} Cells */

/** @param {Wire.ChartPart} part @param {string} row @param {string} up @param {Cells} cells */
export function isAmong({ key = "", dealer }, row, up, cells) {
  const column = dealer ? `${dealer} ${up}` : up;
  return cells.some((cell) => cell[0] === key && cell[1] === row && cell[2] === column);
}

/** @param {Wire.ChartPart} part @param {Record<string, string>} legend @param {Cells} here */
export function drawPart(part, legend, here = []) {
  /** @param {Wire.ChartRow} row @param {string} code @param {number} index */
  function drawCell({ label, marks }, code, index) {
    const [mark, present] = [marks?.[index], isAmong(part, label, part.ups[index] ?? "", here)];
    const [, letters = "", cards] = code.match(/^(\D+)(\d*)$/) ?? [];
    const play =
      legend[letters] && legend[letters] + (cards ? `, but hit with ${cards} cards` : "");
    const words = [play ?? code, mark !== undefined && MARKS[mark][1], present && "your hand"];
    return h(
      "td",
      {
        class: classes(mark === undefined ? `play-${code[0]}` : mark, present && "here"),
        "aria-current": present && "true",
      },
      h("span", { "aria-hidden": "true", "data-sign": mark && MARKS[mark][0] }, code),
      h("span", { class: "unseen" }, words.filter(Boolean).join(": ")),
    );
  }

  const kinds = new Set(part.rows.map(({ label }) => label.split(" ")[0]));
  const rows = part.rows.map((row) => {
    const [kind, total] = row.label.split(" ");
    const named = kinds.size === 1 && total && part.title.toLowerCase().includes(kind ?? "");
    const head = h("th", { scope: "row", "aria-label": row.label }, named ? total : row.label);
    return h("tr", {}, head, ...row.cells.map((code, index) => drawCell(row, code, index)));
  });
  const ups = part.ups.map((up) => h("th", { scope: "col" }, up));
  const corner = h(
    "th",
    { scope: "col" },
    h("span", { class: "unseen" }, `Your hand, and the ${part.across.toLowerCase()}`),
  );
  return h(
    "div",
    { class: classes("chart", ups.length > 10 && "wide") },
    h(
      "table",
      {},
      h("caption", {}, part.title || "The chart"),
      h("thead", {}, h("tr", {}, corner, ...ups)),
      h("tbody", {}, ...rows),
    ),
    Boolean(part.note) && h("p", { class: "aside" }, part.note),
  );
}

/** @param {Record<string, string>} legend */
export function drawLegend(legend) {
  const lines = Object.entries(legend).map(([code, words]) =>
    h("li", {}, h("b", {}, code), ` ${words}`),
  );
  return h("ul", { class: "legend aside" }, ...lines);
}
