// The tournaments and the tables, which keep themselves up to date without moving any table.

import { me } from "../connection/account.js";
import { go, makeLink } from "../connection/links.js";
import { server } from "../connection/server.js";
import { button, byId, classes, h, patch } from "../page/dom.js";
import { withLearning } from "../page/load.js";
import { complain } from "../page/notices.js";
import { oneAtATime } from "../page/taps.js";
import { counted, limits } from "../page/words.js";
import { checkLeftShoes } from "../proof/shoes.js";
import { isOn } from "../screens.js";

const POLL_MS = 5000;
const POLLS_BETWEEN_SHOE_CHECKS = 4;

/** @typedef {Wire.TableInfo & {closed?: boolean, under?: string}} Listed */

/**
 * One stay in the lobby. Its tables are by name, in the order in which they were first shown.
 * @type {{tables: Map<string, Listed>, pages: number, polls: number} | undefined}
 */
let stay;
/** In the order of the variants, which begin with the usual game. @type {unknown[] | undefined} */
let groups;

/** @param {boolean} again Whether it is on show already, as after a reconnect. */
export function showLobby(again) {
  if (!stay || !again) {
    stay = { tables: new Map(), pages: 1, polls: 0 };
    byId("tables").replaceChildren();
    byId("keep").hidden = byId("more-tables").hidden = true;
    delete byId("tables").dataset.loaded;
  }
  byId("greeting").textContent = `Pick a table, ${me.name}`;
  if (server.online) refresh().catch(complain);
}

async function refresh() {
  const now = stay;
  if (!now || !isOn("lobby")) return;
  if (now.polls++ % POLLS_BETWEEN_SHOE_CHECKS === 0) checkLeftShoes();
  const first = !now.tables.size;
  const [{ found, more }, cups, account] = await Promise.all([
    fetchTables(now.pages),
    server.get("tournaments", { type: "get_tournaments" }),
    first && server.get("account", { type: "get_account" }).catch(() => null),
  ]);
  if (now !== stay) return;
  if (account) byId("keep").hidden = Boolean(account.lasting);
  for (const table of now.tables.values()) table.closed = true;
  for (const table of found) {
    const under = now.tables.get(table.name)?.under ?? (table.mine ? "Your tables" : table.group);
    now.tables.set(table.name, { ...table, under });
  }
  const items = [...now.tables.values()].flatMap((table, index, all) =>
    table.under === all[index - 1]?.under
      ? drawTable(table)
      : [h("li", { class: "group" }, h("h2", {}, table.under)), drawTable(table)],
  );
  patch(byId("tables"), items);
  patch(
    byId("tournaments"),
    cups.tournaments.map((each) => drawTournament(each, cups.mine)),
  );
  byId("tables").dataset.loaded = "";
  byId("more-tables").hidden = !more;
}

/** The player's own come first. In each group of games, those with company do. @param {number} pages */
async function fetchTables(pages) {
  groups ??= (await server.get("variants", { type: "get_variants" })).variants.map(
    (each) => each.group,
  );
  const found = [];
  let cursor;
  do {
    /** @type {Wire.Tables} */
    const page = await server.get("tables", { type: "get_tables", cursor });
    found.push(...page.tables);
    cursor = page.cursor;
  } while (--pages && cursor != null);
  return { found: found.sort((one, other) => rank(one) - rank(other)), more: cursor != null };
}

/** @param {Wire.TableInfo} table */
function rank({ mine, group, people }) {
  return mine ? -1 : 2 * [...(groups ?? []), group].indexOf(group) + Number(!people);
}

/** @param {Wire.TournamentInfo} info @param {string[]} [mine] */
function drawTournament({ name, status, entrants }, mine) {
  const entered = mine?.includes(name) && status !== "finished";
  const open = status === "waiting";
  const does = entered ? "You are in" : open ? "Join" : status === "playing" ? "Watch" : "Results";
  return h(
    "a",
    { href: makeLink({ tournament: name, watch: !open && "1" }) },
    h("b", {}, name),
    h("small", {}, `${does} · ${counted(entrants, "player")}`),
  );
}

/** @param {Listed} table */
function drawTable(table) {
  const { name, people, seats, closed } = table;
  const mine = table.mine && !closed;
  const tags = [table.private && "private", table.variant !== name && table.variant, limits(table)];
  const full = people >= seats && !mine;
  const label = closed ? "Closed" : mine ? "Return" : full ? "Full" : "Play";
  return h(
    "li",
    { class: classes("listed", mine && "mine") },
    h("h3", {}, name),
    h("small", {}, tags.filter(Boolean).join(" · ")),
    h("p", {}, table.description),
    h(
      "footer",
      {},
      drawCompany(closed ? { ...table, people: 0, bots: 0 } : table),
      button("Watch", () => go({ table: name, watch: "1" }), {
        class: "quiet",
        "aria-label": `Watch ${name}`,
        disabled: closed,
        hidden: mine,
      }),
      button(label, () => go({ table: name }), {
        class: "primary",
        "aria-label": `${label}: ${name}`,
        // Not `disabled`, which would drop the focus when the table fills.
        "aria-disabled": `${Boolean(closed || full)}`,
      }),
    ),
  );
}

/** @param {Wire.TableInfo} table */
function drawCompany({ people, bots, seats }) {
  const dots = Array.from({ length: seats }, (_, index) =>
    h("i", { class: classes(index < people ? "person" : index < people + bots && "bot") }),
  );
  const company = [people && counted(people, "player"), bots && counted(bots, "bot")];
  const text = company.filter(Boolean).join(", ") || "Empty";
  return h("span", { class: "company" }, h("span", {}, ...dots), text);
}

// A poll that fails is made good by the next.
const poll = oneAtATime(() => document.hidden || !server.online || refresh().catch(() => {}));
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);

byId("learn").onclick = oneAtATime(() => withLearning((part) => part.showLearning()));
byId("learn").removeAttribute("disabled");

byId("more-tables").onclick = oneAtATime(() => {
  if (stay) stay.pages++;
  return refresh().catch(complain);
});
