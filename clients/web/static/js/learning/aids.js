// What a learner can have at a table: its chart, and the coach's checks of their counting.

import { me } from "../connection/account.js";
import { inBrowser } from "../page/storage.js";
import { ChartAside } from "./chart-aside.js";
import { CountChecks } from "./count-checks.js";

/** @typedef {import("../table/table.js").Table} Table */
/** @typedef {{chart?: boolean, counting?: string}} Wanted Count practice is for one table. */

/** @returns {Record<string, Wanted | undefined>} */
const everyones = () => inBrowser.get("aids", null) ?? {};

/** @returns {Wanted} */
const wanted = () => everyones()[`@${me.name}`] ?? {};

/** @param {Wanted} changes */
export function want(changes) {
  const all = { ...everyones(), [`@${me.name}`]: { ...wanted(), ...changes } };
  const any = Object.values(all).some((each) => each?.chart || each?.counting);
  // With none, a table does not load these scripts.
  inBrowser.set("aids", any ? all : null);
}

export class Aids {
  /** @type {ChartAside | undefined} */
  chart;
  /** @type {CountChecks | undefined} */
  checks;

  /** What a bet or an action adds to its request. */
  get asks() {
    return this.checks?.asks;
  }

  /** @param {Wire.Message} message */
  hear(message) {
    this.checks?.hear(message);
  }

  /** Returns what to ask in place of the table's prompt. @param {import("../asking/dock.js").Prompt} prompt */
  draw(prompt) {
    this.chart?.draw();
    return this.checks?.quiz(prompt);
  }
}

/** Sets the table's aids to those that are wanted. @param {Table} table */
export function attend(table) {
  const allowed = !table.about.no_hints;
  const { chart, counting } = allowed ? wanted() : {};
  if (!table.connected) return;
  table.aids ??= new Aids();
  const { aids } = table;
  aids.chart = chart ? (aids.chart ?? new ChartAside(table)) : undefined;
  aids.checks =
    counting === table.about.table.name ? (aids.checks ?? new CountChecks(table)) : undefined;
  ChartAside.show(Boolean(chart));
  table.draw();
}

/** @param {Table} table @param {boolean} chart */
export function chooseChart(table, chart) {
  want({ chart });
  attend(table);
}
