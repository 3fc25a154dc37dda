// Puts into words what the felt does not show.

import { me } from "../connection/account.js";
import { byId } from "../page/dom.js";
import { withSheets } from "../page/load.js";
import { clearNews, post, toast } from "../page/notices.js";
import { inBrowser } from "../page/storage.js";
import { dealerTotal, total, verdict } from "../page/words.js";
import { addNote } from "./chat.js";

const ROUNDS_BEFORE_OFFER = 3;

/** @type {Partial<Record<Wire.Action, string>>} */
const CHOSEN = { decline: "insurance was declined for you", keep: "your cards were not switched" };

/** @param {Wire.Message} message @param {import("./view.js").View} view Before the message. */
export function tellOf(message, view) {
  const seat = "seat" in message ? view.seats.get(message.seat) : undefined;
  switch (message.type) {
    case "sat":
      return message.bot || addNote(`${message.name} takes seat ${message.seat}.`);
    case "vacated":
      return !seat || seat.bot || addNote(`${seat.name} leaves seat ${message.seat}.`);
    case "acted":
      return seat?.name === me.name && tellOfChoice(message);
    case "room":
      return view.room.paused && !message.paused && clearNews();
    case "reshuffled":
      return toast("The shoe ran out. The discards are shuffled to finish the round.");
    case "round_started":
      return byId("coach").replaceChildren();
    case "round_ended":
      return view.seatsOf(me.name).length && offerLastingLink();
    case "coached":
      byId("coach").dataset.grade = message.verdict.grade;
      return byId("coach").replaceChildren(message.verdict.comment);
  }
}

/** The player's part in the round that has just ended, if any. @param {import("./view.js").View} view */
export function recap(view) {
  const results = view.resultsOf(me.name);
  if (!results.length) return;
  const hands = view.heldBy(me.name).flatMap((seat) => seat.hands);
  const held = hands.map(total).join(" and ");
  return `Your last round was ${held} against ${dealerTotal(view.dealer)}. ${verdict(results)}.`;
}

/** Of one that was made for the player. @param {Wire.Acted} acted */
function tellOfChoice({ seat, action, source, left, unaffordable = [] }) {
  const so = `so ${CHOSEN[action] ?? "your hand stood"}`;
  if (left) toast(`You gave up seat ${seat}, ${so}.`);
  else if (source === "timer") post(`Time ran out, ${so}.`);
  else if (source === "table")
    toast(`You had too few chips to ${unaffordable.join(" or ")}, ${so}.`);
}

/** Once ever, since someone who comes by an invitation may never see the lobby's offer. */
function offerLastingLink() {
  const key = `rounds.${me.name}`;
  const rounds = inBrowser.get(key, 0) + 1;
  if (rounds > ROUNDS_BEFORE_OFFER || !inBrowser.set(key, rounds)) return;
  if (rounds === ROUNDS_BEFORE_OFFER)
    withSheets(
      (sheets) => sheets.offerLastingLink(),
      () => {},
    );
}
