// The list of tables.

import { me } from "../connection/account.js";
import { go } from "../connection/links.js";
import { server } from "../connection/server.js";
import { button, byId, classes, fill, h } from "../page/dom.js";
import { paged } from "../page/paged.js";
import { counted, limits } from "../page/words.js";

export function showLobby() {
  const list = h("ul", { class: "tables", "data-empty": "No table is open. Start one." });
  const more = paged(list, "More tables", async (cursor) => {
    const page = await server.get("tables", { type: "get_tables", cursor });
    return { items: page.tables.map(drawTable), cursor: page.cursor };
  });
  byId("greeting").textContent = `Pick a table, ${me.name}`;
  fill(byId("tables"), list, more);
}

/** @param {Wire.TableInfo} table */
function drawTable(table) {
  const { name, people, bots, seats, mine } = table;
  const dots = Array.from({ length: seats }, (_, index) =>
    h("i", { class: classes(index < people ? "person" : index < people + bots && "bot") }),
  );
  const company = [people && counted(people, "player"), bots && counted(bots, "bot")].filter(
    Boolean,
  );
  const tags = [table.private && "private", table.variant !== name && table.variant, limits(table)];
  const full = people >= seats && !mine;
  const label = mine ? "Return" : full ? "Full" : "Play";
  return h(
    "li",
    { class: classes(mine && "mine", people > 0 && "busy") },
    h("h3", {}, name),
    h("small", {}, tags.filter(Boolean).join(" · ")),
    h("p", {}, table.description),
    h(
      "footer",
      {},
      h("span", { class: "company" }, h("span", {}, ...dots), company.join(", ") || "Empty"),
      button("Watch", () => go({ table: name }, true), {
        class: "quiet",
        "aria-label": `Watch ${name}`,
        hidden: mine,
      }),
      button(label, () => go({ table: name }), {
        class: "primary",
        "aria-label": `${label}: ${name}`,
        disabled: full,
      }),
    ),
  );
}
