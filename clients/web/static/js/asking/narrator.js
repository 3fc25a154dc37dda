// What a screen reader is told as a round goes on: the player's own part in it.

import {
  betTitle,
  cardName,
  dealerTotal,
  signedChips,
  title,
  total,
  verdict,
} from "../page/words.js";
import { DEALER } from "../table/view.js";

/** @param {Wire.Turn} turn */
export function describeTurn(turn) {
  const { if_switched, other = [], exposed, free_actions } = turn;
  const also = if_switched ? ` And ${other.map(cardName).join(", ")}.` : "";
  const made = if_switched ? ` A switch makes ${if_switched.map(total).join(" and ")}.` : "";
  const hand = `You have ${turn.cards.map(cardName).join(", ")}: ${total(turn)}.${also}${made}`;
  const shows = cardName(turn.up) + (exposed ? ` and ${cardName(exposed)}` : "");
  const choices = turn.actions.map((each) =>
    free_actions?.includes(each) ? `free ${each}` : each,
  );
  return `${hand} The dealer shows ${shows}. Choose ${choices.join(", ")}.`;
}

/**
 * @param {Wire.Message} event
 * @param {import("../table/view.js").View} view With the event applied.
 * @param {string} player
 */
export function describeEvent(event, view, player) {
  if (event.type === "dealt" && view.seatsOf(player).includes(event.seat)) {
    return `You get ${cardName(event.card)}: ${total(event)}.`;
  }
  if (event.type === "dealt" && event.seat === DEALER && view.dealer.cards.length > 1) {
    return `The dealer gets ${cardName(event.card)}: ${dealerTotal(view.dealer)}.`;
  }
  if (event.type !== "round_ended") return null;
  const results = view.resultsOf(player);
  const each = results.map(({ bet = "main", outcome, net }) => {
    return `${bet === "main" ? "Hand" : betTitle(bet)}: ${outcome.replace("_", " ")}, ${signedChips(net)}.`;
  });
  const reasons = view.heldBy(player).flatMap((seat) => seat.reasons ?? []);
  each.push(...[...new Set(reasons)].map((reason) => `${title(reason)}.`));
  return results.length ? `${each.join(" ")} ${verdict(results)}.` : null;
}
