// The player's past rounds.

import { server } from "../connection/server.js";
import { h } from "../page/dom.js";
import { openSheet } from "../page/sheet.js";
import { chips, signedChips, tone } from "../page/words.js";
import { paged } from "./paged.js";
import { openReplay } from "./replay.js";

/** @param {string} [tournament] For all of its rounds, in place of the player's own. */
export function showHistory(tournament) {
  const empty = tournament
    ? "No one has played a round yet."
    : "You have not played a round yet. A tournament's are on its own page.";
  const list = h("ol", { class: "listing", "data-empty": empty });
  const more = paged(list, "Older rounds", async (cursor) => {
    const page = await server.get("history", { type: "get_history", cursor, tournament });
    const items = page.rounds.map((round) => drawRound(round, trail));
    return { items, cursor: page.cursor };
  });
  const show = () => openSheet(tournament ? `Rounds of ${tournament}` : "Your rounds", list, more);
  const trail = { label: "All rounds", back: show, own: !tournament };
  show();
}

/** @param {Wire.PlayedRound} round @param {import("./replay.js").Trail} trail */
function drawRound({ id, at, table, net, balance }, trail) {
  const { own } = trail;
  const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const onclick = () => openReplay(id, trail, 0);
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", class: "entry", onclick },
      h("span", { class: "what" }, `Round ${id} at ${table}`, h("small", {}, when)),
      h(
        "span",
        {},
        (own || net !== 0) && h("b", { class: tone(net) }, signedChips(net)),
        own && h("small", {}, chips(balance)),
      ),
    ),
  );
}
