// The forms that open a new table, and that find a private one.

import { go } from "../connection/links.js";
import { server } from "../connection/server.js";
import { form, h } from "../page/dom.js";
import { complain } from "../page/notices.js";
import { openSheet, sheet } from "../page/sheet.js";
import { enter } from "../screens.js";
import { check, field, row } from "./fields.js";
import { gameFields } from "./game-fields.js";

export async function showNewTable() {
  const game = await gameFields({ fewestSeats: 1, bots: 2, minBet: 1 });

  async function create() {
    const { table, code } = await server.get("created", { type: "create_table", ...game.read() });
    sheet.close();
    go({ table: table.name, code });
  }

  game.fit();
  openSheet(
    "New table",
    form(
      { class: "fields", onchange: game.fit },
      () => create().catch(complain),
      row(field("Table name", game.name), field("Variant", game.variant)),
      game.description,
      row(field("Seats", game.seats), field("Bots", game.bots), field("Strategy", game.strategy)),
      row(field("Minimum bet", game.least), field("Maximum bet", game.most)),
      check("Private: only those with its link or code can come in", game.hidden),
      h("button", { class: "primary" }, "Open the table"),
    ),
  );
}

export function showJoinByCode() {
  const typed = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const props = { required: true, maxlength: 100, ...typed };
  const name = h("input", props);
  const code = h("input", props);

  /** A table and a tournament may share a name, so a code that one refuses may open the other. */
  async function join() {
    const [place, key] = [name.value.trim(), code.value.trim()];
    const asked = server.send({ type: "get_tournament", tournament: place, code: key });
    const refusal = await asked.then(
      () => null,
      (error) => error,
    );
    if (!refusal) return go({ tournament: place, code: key });
    await enter(place, key).catch((error) => {
      throw error.code === "no_such_table" && refusal.code === "wrong_code" ? refusal : error;
    });
    go({ table: place, code: key });
  }

  openSheet(
    "Join by code",
    form(
      { class: "fields" },
      () => join().catch(complain),
      h(
        "p",
        {},
        "For a private table or tournament. Anyone there finds both under “Invite friends”.",
      ),
      row(field("Table or tournament", name), field("Join code", code)),
      h("button", { class: "primary" }, "Join"),
    ),
  );
}
