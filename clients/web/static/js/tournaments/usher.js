// Takes an entrant to each of their tables, once. After that they come and go as they like.

import { me } from "../connection/account.js";
import { go } from "../connection/links.js";
import { server } from "../connection/server.js";
import { post } from "../page/notices.js";
import { verdict } from "../page/words.js";
import * as screens from "../screens.js";
import { forgetAnothers, known, ownTable } from "./following.js";

/** The tables that the player has been at, and those that they have been told are waiting. */
const reached = new Set();
const warned = new Set();

function usher() {
  if (screens.moves || !server.online) return;
  forgetAnothers();
  for (const told of known.values()) {
    const table = ownTable(told);
    const key = `${me.name} ${told.info.id} ${table}`;
    if (!table || reached.has(key)) continue;
    if (screens.table?.connected && screens.table.about.table.name === table) reached.add(key);
    else if (isBusy()) warn(key, told.info.name);
    else {
      reached.add(key);
      return lead(table, warned.has(key));
    }
  }
}

/** With chips on an ordinary table, or rounds to play in another tournament. */
function isBusy() {
  const { table } = screens;
  if (!table?.connected) return false;
  const other = known.get(table.about.tournament ?? "");
  return other ? ownTable(other) === table.about.table.name : table.hasStake;
}

/** @param {string} key @param {string} name */
function warn(key, name) {
  if (!warned.has(key)) post(`Your seat in ${name} is ready. You go there when you finish here.`);
  warned.add(key);
}

/** @param {string} table @param {boolean} waited For a round whose end there is no time to show. */
function lead(table, waited) {
  const { latest, about } = screens.table ?? {};
  const results = latest?.resultsOf(me.name);
  go({ table });
  if (waited && results?.length) post(`At ${about?.table.name}: ${verdict(results)}.`);
}

addEventListener("settled", usher);
addEventListener("standings", usher);
