// The form for a new tournament, which one tap accepts as it stands.

import { go } from "../connection/links.js";
import { server } from "../connection/server.js";
import { form, h } from "../page/dom.js";
import { complain } from "../page/notices.js";
import { openSheet } from "../page/sheet.js";
import { CHIP } from "../page/words.js";
import { check, field, row, wholeNumber } from "../sheets/fields.js";
import { cap, gameFields } from "../sheets/game-fields.js";

export async function showNew() {
  const game = await gameFields({ fewestSeats: 2, bots: 0, minBet: 10 });
  const rounds = wholeNumber(10, 1);
  const stack = wholeNumber(1000, 1);
  const advance = wholeNumber(2, 1);
  const hints = h("input", { type: "checkbox" });
  const botsNote = h("p", { class: "aside" });

  function fit() {
    game.fit();
    cap(advance, Math.max(1, Number(game.seats.value) - 1));
    botsNote.textContent = `Bots only fill empty seats, so ${game.bots.max} is the most.`;
  }

  async function create() {
    const { info, code } = await server.get("tournament", {
      type: "create_tournament",
      ...game.read(),
      stack: stack.valueAsNumber * CHIP,
      rounds: rounds.valueAsNumber,
      advance: advance.valueAsNumber,
      hints: hints.checked,
    });
    go({ tournament: info.name, code });
  }

  fit();
  openSheet(
    "New tournament",
    form(
      { class: "fields", onchange: fit },
      () => create().catch(complain),
      row(field("Name", game.name), field("Variant", game.variant)),
      game.description,
      row(field("Rounds in a stage", rounds), field("Bots", game.bots)),
      botsNote,
      moreSettings(
        row(field("Stack", stack), field("Min. bet", game.least), field("Max. bet", game.most)),
        row(field("Seats at a table", game.seats), field("Go through", advance)),
        field("The bots' strategy", game.strategy),
        check("Allow hints", hints),
        check("Private: only with its link or code", game.hidden),
      ),
      h("button", { class: "primary" }, "Create"),
    ),
  );
}

/** @param {HTMLElement[]} fields */
function moreSettings(...fields) {
  const folded = h("div", { class: "fields" }, ...fields);
  const details = h("details", {}, h("summary", {}, "More settings"), folded);
  // A browser cannot point at a fault in a field that is folded away.
  details.addEventListener("invalid", () => details.toggleAttribute("open", true), true);
  return details;
}
