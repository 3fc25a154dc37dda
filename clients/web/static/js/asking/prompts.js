// What the player is asked now, from the table as it has been shown so far.

import { me } from "../connection/account.js";
import { server } from "../connection/server.js";
import { button, byId, h } from "../page/dom.js";
import { announce, complain } from "../page/notices.js";
import { inBrowser } from "../page/storage.js";
import { rankAndSuit, signedChips, signedEv, total } from "../page/words.js";
import { anotherTable, betPrompt } from "./bet-prompts.js";
import { actionButtons, markPrices } from "./choices.js";
import { answer } from "./dock.js";
import { describeTurn } from "./narrator.js";

/** @typedef {import("./dock.js").Prompt} Prompt */
/** @typedef {import("../table/table.js").Table} Table */

/** @param {Table} table @returns {Prompt} */
export function currentPrompt(table) {
  const prompt = promptAt(table);
  return table.shown.room.paused ? { ...prompt, text: `Paused. ${prompt.text}` } : prompt;
}

/** @param {Table} table @returns {Prompt} */
function promptAt(table) {
  const { shown, latest, about } = table;
  const mine = shown.seatsOf(me.name);
  if (!table.connected) return waiting("Waiting for the server…");

  // A question that the server has closed meanwhile is not put.
  for (const seat of mine) {
    const turn = shown.turns.get(seat);
    if (turn && turn.decision === latest.turns.get(seat)?.decision) {
      return turnPrompt(turn, table, mine.length > 1);
    }
  }
  if (about.tournament) return table.heat?.prompt() ?? waiting("Dealing…");
  if (!mine.length) return watching(table);
  if (shown.room.away?.includes(me.name)) {
    const bet = table.hasStake ? "Your bet is down, so you still play this round. " : "";
    return away(`${bet}Your seat is kept for ten minutes.`);
  }
  if (shown.betting !== null && shown.betting === latest.betting) {
    return betPrompt(table, shown.betting, mine);
  }
  const asked = [...shown.turns.keys()].map((seat) => shown.seats.get(seat)?.name);
  if (asked.length) return waiting(`Waiting for ${[...new Set(asked)].join(", ")}`);
  const playing = shown.heldBy(me.name).some((seat) => seat.wager);
  return waiting(playing ? "Dealing…" : "You are in from the next round");
}

/** @param {string} text @returns {Prompt} */
function waiting(text) {
  return { key: "waiting", text };
}

/** @param {string} note @returns {Prompt} */
export function away(note) {
  const back = () => answer({ type: "step_away", away: false });
  return {
    key: `away ${note}`,
    text: "You are away",
    controls: () => [
      button("I'm back", back, { class: "primary", "data-key": "enter" }),
      h("p", { class: "aside" }, note),
    ],
  };
}

/** @param {number} place In the line, or 0. @returns {Prompt} */
function full(place) {
  const queue = () => answer(place ? { type: "unqueue" } : { type: "sit", queue: true });
  const choice = () =>
    place ? button("Leave the line", queue) : button("Get in line", queue, { class: "primary" });
  return {
    key: `full ${place > 0}`,
    text: place ? `You are number ${place} in line` : "You are watching: every seat is taken",
    controls: () => [h("div", { class: "choices" }, choice(), anotherTable())],
  };
}

/** @param {Table} table @returns {Prompt} */
function watching(table) {
  if (table.latest.seatsOf(me.name).length) return waiting("Taking your seat…");
  if (table.seatPromised) return waiting("A seat is yours when this round ends");
  const place = (table.latest.room.queue ?? []).indexOf(me.name) + 1;
  if (place || !table.latest.hasRoom(table.about.table.seats)) return full(place);
  const sit = () => table.sit();
  return {
    key: "watching",
    text: "You are watching",
    controls: () => [button("Take a seat", sit, { class: "primary", "data-key": "enter" })],
  };
}

/** @param {Wire.Turn} turn @param {Table} table @param {boolean} several @returns {Prompt} */
function turnPrompt(turn, { shown: view, about, aids }, several) {
  const { decision, hand = 0 } = turn;
  const { hands = [], wager } = view.seats.get(turn.seat) ?? {};
  const question = turn.if_switched ? "Switch" : turn.actions.includes("insure") && "Insurance";
  const where = [
    question ? `${question}${several ? ` at seat ${turn.seat}` : ""}?` : "Your turn:",
    !question && several && `seat ${turn.seat},`,
    !question && hands.length > 1 && `hand ${hand + 1} of ${hands.length},`,
  ].filter(Boolean);
  const held = question ? hands.map(total).join(" and ") : total(turn);
  const against = turn.exposed ? total(view.dealer) : rankAndSuit(turn.up).rank;
  return {
    key: `turn ${decision}`,
    text: `${where.join(" ")} ${turn.free ? "free " : ""}${held} against ${against}`,
    spoken: `${where.join(" ")} ${describeTurn(turn)}`,
    urgent: true,
    controls() {
      const costs = view.costs.get(decision) ?? {};
      const buttons = actionButtons(turn, hands, costs, (action) =>
        answer({
          type: "act",
          decision,
          action,
          coach: inBrowser.get("coach", false),
          ...aids?.asks,
        }),
      );
      return [buttons, !about.no_hints && hintLine(decision, buttons, wager?.bet ?? 0)];
    },
  };
}

/** @param {number} decision @param {Element} buttons @param {number} bet */
function hintLine(decision, buttons, bet) {
  const ask = button("Hint", () => show().catch(fail), { class: "quiet", "data-key": "?" });
  const line = h("p", { class: "hint" }, ask);

  async function show() {
    ask.textContent = "Thinking…";
    const hint = await server.get("hint", { type: "get_hint", decision });
    if (!line.isConnected) return;
    markPrices(buttons, hint);
    if (document.activeElement === ask) byId("dock").focus();
    const average = signedChips(Math.round((hint.evs[hint.best] ?? 0) * bet));
    line.replaceChildren(
      h("b", {}, `Best: ${hint.best}. `),
      `EV is the average result, in bets: here ${average} chips.`,
    );
    const evs = Object.entries(hint.evs).map(([action, ev]) => `${action} ${signedEv(ev)}`);
    announce(`Best: ${hint.best}. Expected values, in bets: ${evs.join(", ")}.`);
  }

  /** @param {Error} error */
  function fail(error) {
    ask.textContent = "Hint";
    if (line.isConnected) complain(error);
  }

  ask.append(h("kbd", { "aria-hidden": "true" }, "?"));
  return line;
}
