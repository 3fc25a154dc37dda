// Turning count practice on at a table, and opening a table for it.

import { go } from "../connection/links.js";
import { server } from "../connection/server.js";
import { button, byId, h } from "../page/dom.js";
import { complain } from "../page/notices.js";
import { openSheet, sheet } from "../page/sheet.js";
import { attend, want } from "./aids.js";
import { chosen, countFields } from "./settings.js";
import { whenReady } from "./tabs.js";

const ABOUT =
  "Keep the count, and you are asked for it every few rounds. Your first bet sets your unit, and " +
  "each later one is held to your ramp. A missed departure counts as a mistake, in reviews too.";

/** @param {import("../table/table.js").Table} table */
export function showPractice(table) {
  const body = h("div", { class: "stack-up" });

  /** @param {boolean} on */
  function choose(on) {
    sheet.close();
    table.aids?.checks?.forgetUnit();
    if (table.aids) table.aids.checks = undefined;
    want({ counting: on ? table.about.table.name : undefined });
    attend(table);
  }

  whenReady(body, server.get("progress", { type: "get_progress" }), ({ counts = {} }) => {
    const fields = countFields(counts);
    const on = Boolean(table.aids?.checks);
    const start = button(on ? "Start again" : "Start", () => fields.check() && choose(true), {
      class: "primary",
    });
    const stop = on && button("Stop", () => choose(false));
    return [fields.element, h("div", { class: "choices" }, stop, start)];
  });
  openSheet("Count practice", h("p", {}, ABOUT), body);
}

/** @param {() => boolean} mayStart */
export function practiceTableButton(mayStart) {
  async function open() {
    if (!mayStart()) return;
    const asked = { variant: chosen.variant, bots: ["basic", "basic"], private: true };
    const { table, code } = await server.get("created", { type: "create_table", ...asked });
    want({ counting: table.name });
    go({ table: table.name, code });
  }

  // It is hidden for a guest who may make no table.
  if (byId("new-table").hidden) return h("p", {}, "Choose Count practice in any table's menu.");
  return button("Open a practice table", () => open().catch(complain));
}
