// Sends a seed for each shoe, notes what the server says of it, and checks that in the end.

import { randomHex } from "../connection/account.js";
import { server } from "../connection/server.js";
import { post, toast } from "../page/notices.js";
import { inTab } from "../page/storage.js";
import { counted } from "../page/words.js";
import { DEALER } from "../table/view.js";

const MOST_CHECKS = 20;

/** It is fetched at the first card, so as to be here even if the server goes with the shoe. */
const shuffler = () => import("./proof.js");

/**
 * @typedef {object} Notes
 * @property {string} commitment
 * @property {Record<number, string>} seen The cards dealt, by place.
 * @property {string} [seed] Ours, once the server has taken it.
 * @property {string[]} [seeds] Everyone's, once the shoe has started.
 * @property {number} [discards]
 * @property {string} [fault]
 *
 * @typedef {object} Check
 * @property {Wire.ShoeRetired} retired
 * @property {string | null} fault
 * @property {number} cards
 * @property {boolean} seeded
 */

/** @typedef {{id: number, name: string, rules: string}} Venue One opening of a table. */

/** @param {Venue} venue */
const keyOf = ({ id, name }) => `shoes.${id}.${name}`;

/** The tables that have dealt cards here from a shoe that is not yet checked. */
const owing = () => inTab.get("owing", /** @type {Record<string, Venue>} */ ({}));

/** @param {Check} check */
export function describeCheck({ retired, fault, cards, seeded }) {
  if (fault) return `Shoe ${retired.shoe} failed its check: ${fault}.`;
  const seed = seeded ? "with your seed" : "without a seed of yours";
  return `Shoe ${retired.shoe} verified: ${counted(cards, "card")} seen, shuffled ${seed}.`;
}

/**
 * Checks the shoes that were still in play when the player left their tables.
 * @param {Venue} [here] The table that the player is at, which sees to its own.
 */
export function checkLeftShoes(here) {
  for (const [key, venue] of Object.entries(owing())) {
    if (here && key === keyOf(here)) continue;
    const checked = (/** @type {Check} */ check) => tellOfLeftShoe(venue.name, check);
    new Shoes(venue, { checked, lost() {} }).askAfterMissed();
  }
}

/** @param {string} table @param {Check} check */
export function tellOfLeftShoe(table, check) {
  (check.fault ? post : toast)(`At ${table}: ${describeCheck(check)}`);
}

export class Shoes {
  /** Newest first, with every failure kept. @type {Check[]} */
  checks;
  /** The shoes not yet retired, by number. @type {Record<number, Notes>} */
  open;
  /** @type {Notes | undefined} */
  #inPlay;
  /** @type {number | undefined} */
  #coming;
  /** @type {number | undefined} */
  #offered;
  /** @type {number | undefined} */
  #nextPlace;
  /** @type {number | undefined} */
  #holePlace;
  /** Notes from an earlier visit that the server has not yet borne out. @type {Set<Notes>} */
  #old;
  #venue;
  #tell;

  /**
   * @param {Venue} venue
   * @param {{checked: (check: Check) => void, lost: (shoe: number) => void}} tell
   */
  constructor(venue, tell) {
    this.#venue = venue;
    this.#tell = tell;
    const saved = inTab.get(keyOf(venue), { open: {}, checks: [] });
    this.open = saved.open;
    this.checks = saved.checks;
    this.#old = new Set(Object.values(this.open));
  }

  /** @param {Wire.Message[]} frame @param {boolean} seated */
  receive(frame, seated) {
    for (const event of frame) this.#note(event);
    if (seated) this.#offerSeed();
    this.#save();
  }

  /** @param {Wire.Message} event */
  #note(event) {
    switch (event.type) {
      case "shoe_committed":
        this.#notesOn(event);
        this.#coming = event.shoe;
        // Checks of later shoes can only be another database's.
        this.checks = this.checks.filter((each) => each.fault || each.retired.shoe < event.shoe);
        break;
      case "shoe_started":
        this.#inPlay = this.#notesOn(event);
        // One who arrives in mid-round is sent that round's cards again.
        this.#nextPlace = event.dealt ? undefined : 0;
        break;
      case "dealt":
      case "hole_dealt":
        shuffler().catch(() => {});
        if (this.#inPlay) this.#noteCard(this.#inPlay, event);
        break;
      case "reshuffled":
        if (this.#inPlay) this.#inPlay.discards = event.cards;
        break;
      case "shoe_retired":
        this.#check(event);
    }
  }

  /** @param {Wire.ShoeCommitted | Wire.ShoeStarted | Wire.ShoeRetired} event */
  #notesOn(event) {
    const earlier = this.open[event.shoe];
    // A server with another database gives out the same numbers again.
    if (earlier && this.#old.delete(earlier) && earlier.commitment !== event.commitment) {
      delete this.open[event.shoe];
      if (earlier.seed || earlier.seeds) this.#tell.lost(event.shoe);
    }
    const notes = this.open[event.shoe] ?? { commitment: event.commitment, seen: {} };
    this.open[event.shoe] = notes;
    if (notes.commitment !== event.commitment) notes.fault ??= "its commitment was changed";
    if (event.type === "shoe_started") notes.seeds ??= event.seeds;
    if ("seeds" in event && notes.seeds && `${notes.seeds}` !== `${event.seeds}`) {
      notes.fault ??= "its seeds were changed";
    }
    return notes;
  }

  /**
   * Places must come in order, since a dealer who could skip one could choose cards.
   * @param {Notes} notes
   * @param {Wire.Dealt | Wire.HoleDealt} event
   */
  #noteCard(notes, event) {
    const { place } = event;
    if (event.type === "hole_dealt") this.#holePlace = place;
    else if ((notes.seen[place] ?? event.card) === event.card) notes.seen[place] = event.card;
    else notes.fault ??= `two cards were dealt from place ${place}`;

    if (event.type === "dealt" && event.seat === DEALER && this.#holePlace !== undefined) {
      if (place !== this.#holePlace) notes.fault ??= "the hole card was swapped";
      this.#holePlace = undefined;
    } else {
      if (place !== (this.#nextPlace ?? place))
        notes.fault ??= `place ${place} was dealt out of turn`;
      this.#nextPlace = place + 1;
    }
  }

  #offerSeed() {
    const shoe = this.#coming;
    const notes = shoe === undefined ? undefined : this.open[shoe];
    if (shoe === undefined || shoe === this.#offered || !notes || notes.seed) return;
    this.#offered = shoe;
    const seed = randomHex();
    server.send({ type: "seed", shoe, seed }).then(
      () => {
        notes.seed = seed;
        this.#save();
      },
      // Too late for this shoe, whose check will say that it had no seed of ours.
      () => {},
    );
  }

  askAfterMissed() {
    for (const [number, notes] of Object.entries(this.open)) {
      const shoe = Number(number);
      if (notes === this.#inPlay || shoe === this.#coming) continue;
      // Away from the table, only a shoe that dealt cards here is worth a request.
      if (this.#coming === undefined && !notes.seeds) continue;
      server.get("revealed_shoe", { type: "get_shoe", shoe, table: this.#venue.id }).then(
        (reply) => this.#check(reply.shoe),
        // The notes are kept, and it is asked for again later.
        () => {},
      );
    }
  }

  /** @param {Wire.ShoeRetired} retired */
  async #check(retired) {
    const { seen, seed, discards = 0, ...notes } = this.#notesOn(retired);
    const { checkShoe } = await shuffler().catch(() => ({ checkShoe: null }));
    // Without it the notes are kept, for after a reload.
    if (!checkShoe) return post("The shoe check did not load. Reload the page.");
    delete this.open[retired.shoe];
    const cards = Object.keys(seen).length;
    const seeded = seed !== undefined && retired.seeds.includes(seed);
    const fault =
      notes.fault ??
      (seed && cards && !seeded ? "your seed was left out" : null) ??
      checkShoe(retired, this.#venue.name, this.#venue.rules, seen, discards);
    if (cards || fault) {
      const check = { retired, fault, cards, seeded };
      this.checks = [check, ...this.checks].filter((each, age) => each.fault || age < MOST_CHECKS);
      this.#tell.checked(check);
    }
    this.#save();
  }

  #save() {
    const key = keyOf(this.#venue);
    inTab.set(key, { open: this.open, checks: this.checks });
    const owes = Object.values(this.open).some((notes) => notes.seeds);
    const { [key]: listed, ...others } = owing();
    if (owes === Boolean(listed)) return;
    inTab.set("owing", owes ? { ...others, [key]: this.#venue } : others);
  }
}
