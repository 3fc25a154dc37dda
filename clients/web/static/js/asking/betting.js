// Choosing a bet: chips go on whichever spot was touched last, or an amount is typed.

import { me } from "../connection/account.js";
import { button, form, h } from "../page/dom.js";
import { inTab } from "../page/storage.js";
import { CHIP, chips } from "../page/words.js";
import { DENOMINATIONS } from "../table/pieces.js";

const FIRST_BET = 10 * CHIP;
const CHIPS_IN_RACK = 5;

/** @typedef {{bet: number, side_bets: Record<string, number>}} Stakes */

/** @param {Wire.TableInfo} table @param {number} seat */
const keyOf = (table, seat) => `bet.${me.name}.${table.name}.${seat}`;

/** What the smallest bet takes, since one goes on each hand. @param {Wire.TableInfo} table */
export const leastAt = ({ min_bet, hands = 1 }) => min_bet * hands;

/**
 * Only a bet that the table took is offered again.
 * @param {Wire.TableInfo} table
 * @param {Wire.BetPlaced} placed
 */
export function rememberBet(table, { seat, bet, side_bets = {} }) {
  inTab.set(keyOf(table, seat), { bet, side_bets });
}

/**
 * @param {import("../table/table.js").Table} at
 * @param {number} seat
 * @param {(stakes: Stakes) => void} place
 */
export function bettingForm(at, seat, place) {
  const { table, side_bets } = at.about;
  const { hands = 1 } = table;
  const last = inTab.get(keyOf(table, seat), /** @type {Stakes | null} */ (null));
  const start = startingStakes(table, last, at.chips);
  const main = amountInput("bet", start.bet);
  const sides = side_bets.map(({ name }) => amountInput(name, start.side_bets[name] ?? 0));
  const confirm = h("button", { class: "primary", "data-key": "enter" });
  let target = main;

  const read = () => ({
    bet: amountIn(main),
    side_bets: Object.fromEntries(
      sides.filter((each) => amountIn(each) !== 0).map((each) => [each.name, amountIn(each)]),
    ),
  });

  function refresh() {
    for (const input of [main, ...sides]) input.classList.toggle("target", input === target);
    const again = JSON.stringify(read()) === JSON.stringify(last);
    const fault = faultOf(read(), table, at.chips);
    const amount = hands > 1 ? `${hands} × ${chips(read().bet)}` : chips(sum(read()));
    confirm.textContent = fault ?? `Bet ${amount}${again ? " again" : ""}`;
    confirm.disabled = Boolean(fault);
  }

  /** @param {number} amount */
  function add(amount) {
    for (const input of [main, ...sides]) if (Number.isNaN(amountIn(input))) input.value = "";
    const spare = Math.max(0, wholeChips((at.chips - sum(read(), hands)) / hands));
    const raised = Math.min(amountIn(target) + Math.min(amount, spare), table.max_bet);
    target.value = `${raised / CHIP || ""}`;
    refresh();
  }

  function clear() {
    for (const input of [main, ...sides]) input.value = "";
    target = main;
    refresh();
  }

  /** @param {string} label @param {HTMLInputElement} input */
  function spot(label, input) {
    input.addEventListener("focus", () => {
      target = input;
      input.select();
      refresh();
    });
    return h("label", {}, input, h("span", {}, label));
  }

  const spots = sides.map((input, index) => spot(side_bets[index]?.title ?? "", input));
  refresh();
  return form(
    { class: "betting", oninput: refresh },
    () => place(read()),
    h("div", { class: "spots" }, spot(hands > 1 ? "Each hand" : "Main bet", main), ...spots),
    h("div", { class: "rack" }, ...rack(table, add), button("Clear", clear, { class: "quiet" })),
    confirm,
  );
}

/** Why it would be refused. @param {Stakes} stakes @param {Wire.TableInfo} table @param {number} held */
function faultOf(stakes, { min_bet, max_bet, hands }, held) {
  if (Number.isNaN(sum(stakes))) return "Whole chips only";
  if (stakes.bet < min_bet) return `Minimum ${chips(min_bet)}`;
  const largest = Math.max(stakes.bet, ...Object.values(stakes.side_bets));
  if (largest > max_bet) return `Maximum ${chips(max_bet)}`;
  return sum(stakes, hands) > held ? `You have only ${chips(held)}` : null;
}

/** @param {Wire.TableInfo} table @param {Stakes | null} last @param {number} held @returns {Stakes} */
function startingStakes(table, last, held) {
  if (last && !faultOf(last, table, held)) return last;
  const most = wholeChips(held / (table.hands ?? 1));
  const wanted = Math.min(last?.bet ?? FIRST_BET, table.max_bet, most);
  return { bet: Math.max(wanted, table.min_bet), side_bets: {} };
}

/** @param {Wire.TableInfo} table @param {(amount: number) => void} add */
function rack(table, add) {
  const usable = DENOMINATIONS.filter((value) => value * CHIP <= table.max_bet);
  const lowest = usable.filter((value) => value * CHIP * 25 <= table.min_bet).length;
  return usable.slice(lowest, lowest + CHIPS_IN_RACK).map((value) =>
    button(value < 1000 ? `${value}` : `${value / 1000}K`, () => add(value * CHIP), {
      class: `chip worth-${value}`,
      "aria-label": `Add ${value}`,
      "data-repeats": true,
    }),
  );
}

/** @param {string} name @param {number} amount */
function amountInput(name, amount) {
  return h("input", {
    name,
    value: amount / CHIP || "",
    placeholder: "0",
    maxlength: 9,
    title: "A whole number of chips",
    autocomplete: "off",
    // On a phone the chips are the keyboard.
    inputmode: "none",
  });
}

/** NaN for anything but whole chips. @param {HTMLInputElement} input */
function amountIn(input) {
  const typed = input.value.trim().replace(/,(?=\d{3}\b)/g, "");
  return /^\d*$/.test(typed) ? Number(typed) * CHIP : Number.NaN;
}

/** @param {number} amount */
function wholeChips(amount) {
  return amount - (amount % CHIP);
}

/** @param {Stakes} stakes */
function sum({ bet, side_bets }, hands = 1) {
  return Object.values(side_bets).reduce((total, stake) => total + stake, bet * hands);
}
