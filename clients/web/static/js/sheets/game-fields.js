// The settings that a new table and a new tournament share.

import { server } from "../connection/server.js";
import { h } from "../page/dom.js";
import { CHIP } from "../page/words.js";
import { select, wholeNumber } from "./fields.js";

/** @param {{fewestSeats: number, bots: number, minBet: number}} usual */
export async function gameFields(usual) {
  const { variants, strategies } = await offered();
  const game = {
    name: h("input", { placeholder: "Optional", maxlength: 100, autocomplete: "off" }),
    variant: selectVariant(variants),
    description: h("p", { class: "aside" }),
    seats: wholeNumber(7, usual.fewestSeats),
    bots: wholeNumber(usual.bots, 0),
    strategy: select(strategies),
    least: wholeNumber(usual.minBet, 1),
    most: wholeNumber(500, 1),
    hidden: h("input", { type: "checkbox" }),

    /** Keeps the seats within the variant's, and one of them for a person. */
    fit() {
      const chosen = variants.find((each) => each.name === game.variant.value);
      game.description.textContent = chosen?.description ?? "";
      cap(game.seats, chosen?.max_seats ?? usual.fewestSeats);
      cap(game.bots, Math.max(Number(game.seats.value), usual.fewestSeats) - 1);
    },

    read: () => ({
      name: game.name.value.trim() || undefined,
      variant: game.variant.value,
      seats: game.seats.valueAsNumber,
      min_bet: game.least.valueAsNumber * CHIP,
      max_bet: game.most.valueAsNumber * CHIP,
      bots: Array(game.bots.valueAsNumber).fill(game.strategy.value),
      private: game.hidden.checked,
    }),
  };
  return game;
}

/** @param {HTMLInputElement} input @param {number} max */
export function cap(input, max) {
  input.max = `${max}`;
  if (input.valueAsNumber > max) input.value = `${max}`;
}

async function offered() {
  let page = await server.get("variants", { type: "get_variants" });
  const variants = page.variants;
  while (page.cursor != null) {
    page = await server.get("variants", { type: "get_variants", cursor: page.cursor });
    variants.push(...page.variants);
  }
  return { variants, strategies: page.bots };
}

/** By group, each in the place of its first game. @param {Wire.VariantInfo[]} variants */
function selectVariant(variants) {
  const groups = [...new Set(variants.map(({ group }) => group))].map((label) => {
    const names = variants.filter(({ group }) => group === label).map(({ name }) => name);
    return h("optgroup", { label }, ...select(names).options);
  });
  const element = h("select", {}, ...groups);
  element.selectedIndex = 0;
  return element;
}
