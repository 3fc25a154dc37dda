// The table's chart beside it, with the present hand marked. A phone has room for that row alone.

import { me } from "../connection/account.js";
import { server } from "../connection/server.js";
import { button, byId, fill, h } from "../page/dom.js";
import { openSheet } from "../page/sheet.js";
import { drawLegend, drawPart, isAmong } from "./chart.js";

const POINTS = "Choose the two hands with more points.";

const aside = h("aside", { id: "chart", class: "at-table", "aria-label": "Chart", hidden: true });
byId("table").before(aside);

export class ChartAside {
  /** @type {Wire.Chart | undefined} */
  #chart;
  /** @type {import("./chart.js").Cells} */
  #cells = [];
  /** The rows on show where there is little room. They stay between hands, so nothing jumps. */
  #rows = h("div", { class: "rows" });
  #whole = h("div", {
    class: "whole",
    tabindex: 0,
    role: "group",
    "aria-label": "The whole chart",
  });
  #decision = 0;
  #table;

  /** @param {import("../table/table.js").Table} table */
  constructor(table) {
    this.#table = table;
    fill(this.#rows, h("p", { class: "aside" }, "Your hand's row of the chart will show here."));
    const open = button("Whole chart", () => this.#openWhole(), { class: "link" });
    fill(aside, this.#rows, open, this.#whole);
    server.get("chart", { type: "get_chart" }).then(
      (chart) => {
        this.#chart = chart;
        this.#mark(this.#cells);
      },
      (error) => fill(this.#rows, h("p", { class: "problem" }, error.message)),
    );
  }

  /** @param {boolean} on */
  static show(on) {
    aside.hidden = !on;
  }

  async draw() {
    const { shown, latest, connected } = this.#table;
    if (!connected) return ChartAside.show(false);
    const seat = shown.seatsOf(me.name).find((each) => shown.turns.has(each)) ?? 0;
    const decision = shown.turns.get(seat)?.decision ?? 0;
    if (decision === this.#decision) return;
    this.#decision = decision;
    this.#mark([]);
    if (!decision || decision !== latest.turns.get(seat)?.decision) return;
    // It is refused if the hand has been played meanwhile.
    const hint = await server
      .get("hint", { type: "get_hint", decision, cells: true })
      .catch(() => null);
    if (hint && decision === this.#decision) this.#mark(hint.cells ?? []);
  }

  /** @param {import("./chart.js").Cells} cells */
  #mark(cells) {
    this.#cells = cells;
    if (!this.#chart) return;
    const { parts = [], legend } = this.#chart;
    const near = parts.flatMap((part) => {
      const rows = part.rows.filter(({ label }) =>
        part.ups.some((up) => isAmong(part, label, up, cells)),
      );
      return rows.length ? drawPart({ ...part, rows, title: "", note: "" }, legend, cells) : [];
    });
    const points = cells.some(([key]) => key === "points") && h("p", { class: "aside" }, POINTS);
    if (near.length) fill(this.#rows, ...near, points);
    this.#rows.classList.toggle("past", !near.length);
    const top = this.#whole.scrollTop;
    fill(this.#whole, ...this.#drawWhole());
    this.#whole.scrollTop = top;
    for (const here of aside.querySelectorAll(".here")) {
      here.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  #drawWhole() {
    const { parts = [], legend = {}, exceptions = [], notes = [] } = this.#chart ?? {};
    return [
      ...parts.map((part) => drawPart(part, legend, this.#cells)),
      drawLegend(legend),
      ...[...exceptions, ...notes].map((line) => h("p", { class: "aside" }, line)),
    ];
  }

  #openWhole() {
    openSheet(`The chart of ${this.#table.about.table.variant}`, ...this.#drawWhole());
    byId("sheet-body").querySelector(".here")?.scrollIntoView({ block: "center" });
  }
}
