// A table as someone at it sees it, folded from its events as engine/view.py folds them.

export const DEALER = 0;

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} [bot]
 * @property {number} [balance] Unknown in a stored round.
 * @property {Wire.BetPlaced} [nextBet] The other fields show the last round until the next starts.
 * @property {Wire.Wager} [wager]
 * @property {Wire.ShownHand[]} hands
 * @property {Wire.Result[]} results
 * @property {string[]} [reasons] For results that the cards alone do not explain.
 * @property {boolean} [out] Whether it sits the coming round out.
 * @property {Wire.Card[]} [discards]
 * @property {number} [insurance]
 * @property {Wire.Action} [lastAction]
 */

/** @returns {Wire.ShownHand} */
const emptyHand = (stake = 0) => ({ cards: [], total: 0, stake });

/** @param {Pick<Seat, "name" | "bot" | "balance">} sitter @returns {Seat} */
const emptySeat = ({ name, bot, balance }) => ({ name, bot, balance, hands: [], results: [] });

export class View {
  /** @type {Map<number, Seat>} */
  seats = new Map();
  /** The open questions, by seat. @type {Map<number, Wire.Turn>} */
  turns = new Map();
  /** What actions cost, by decision. @type {Map<number, Record<string, number>>} */
  costs = new Map();
  /** The decision that a bet answers, while bets are open. @type {number | null} */
  betting = null;
  /** A tournament's order, for the coming round or the one in play. @type {Wire.InTurn | null} */
  inTurn = null;
  /** @type {Wire.Room} */
  room = { type: "room" };
  dealer = emptyHand();
  /** Whether the dealer has a card face down. */
  hole = false;
  /** How many cards of the shoe have gone. */
  dealt = 0;

  /** @param {Wire.Message[]} events */
  constructor(events = []) {
    for (const event of events) this.apply(event);
  }

  /** The numbers of a player's seats, in order. @param {string} name */
  seatsOf(name) {
    return [...this.seats.keys()].filter((number) => this.seats.get(number)?.name === name).sort();
  }

  /** Those seats themselves. @param {string} name */
  heldBy(name) {
    return this.seatsOf(name).flatMap((number) => this.seats.get(number) ?? []);
  }

  /** @param {string} name */
  resultsOf(name) {
    return this.heldBy(name).flatMap((seat) => seat.results);
  }

  /** The seat whose bet a tournament's table waits for. */
  get toBet() {
    if (this.betting === null) return undefined;
    return this.inTurn?.order.find((seat) => !this.seats.get(seat)?.nextBet);
  }

  /** A house bot, and only its name has a #, makes way for a person. @param {number} seats */
  hasRoom(seats) {
    return [...this.seats.values()].filter(({ name }) => !name.includes("#")).length < seats;
  }

  /** Anything that is no table event is passed over. @param {Wire.Message} event */
  apply(event) {
    if ("place" in event) this.dealt = Math.max(this.dealt, event.place + 1);
    const seat = "seat" in event && this.seats.get(event.seat);
    if (seat) this.#applyToSeat(seat, event);
    switch (event.type) {
      case "sat":
        this.seats.set(event.seat, emptySeat(event));
        break;
      case "vacated":
        this.seats.delete(event.seat);
        break;
      case "betting_opened":
        this.betting = event.decision;
        this.inTurn = null;
        this.turns.clear();
        this.costs.clear();
        for (const each of this.seats.values()) each.out = false;
        break;
      case "in_turn":
        this.inTurn = event;
        break;
      case "room":
        this.room = event;
        break;
      case "costs":
        this.costs.set(event.decision, event.costs);
        break;
      case "round_started":
        this.#start(event.wagers);
        break;
      case "dealt":
        if (event.seat !== DEALER) break;
        this.dealer = withCard(this.dealer, event);
        this.hole = false;
        break;
      case "hole_dealt":
        this.hole = true;
        break;
      case "balances":
        for (const [name, balance] of Object.entries(event.balances)) this.#credit(name, balance);
        break;
      case "shoe_started":
        this.dealt = event.dealt ?? 0;
        break;
      case "shoe_retired":
        this.dealt = 0;
    }
  }

  /** @param {Seat} seat @param {Wire.Message} event */
  #applyToSeat(seat, event) {
    switch (event.type) {
      case "bet_placed":
        seat.nextBet = event;
        seat.out = false;
        this.#credit(seat.name, event.balance);
        break;
      case "dealt":
        seat.hands[event.hand ?? 0] = withCard(seat.hands[event.hand ?? 0] ?? emptyHand(), event);
        break;
      case "turn":
        this.turns.set(event.seat, event);
        break;
      case "acted":
        this.turns.delete(event.seat);
        act(seat, event);
        break;
      case "sat_out":
        seat.out = true;
        break;
      case "reason":
        seat.reasons = [...(seat.reasons ?? []), event.text];
        break;
      case "settled":
        seat.results = event.results;
    }
  }

  /** @param {Wire.Wager[]} wagers */
  #start(wagers) {
    this.betting = null;
    this.dealer = emptyHand();
    this.hole = false;
    for (const [number, seat] of this.seats) this.seats.set(number, emptySeat(seat));
    for (const wager of wagers) {
      const seat = emptySeat({ ...this.seats.get(wager.seat), name: wager.name });
      const hands = Array.from({ length: wager.hands ?? 1 }, () => emptyHand(wager.bet));
      this.seats.set(wager.seat, { ...seat, wager, hands });
    }
  }

  /** @param {string} name @param {number} balance */
  #credit(name, balance) {
    for (const seat of this.seats.values()) if (seat.name === name) seat.balance = balance;
  }
}

/** @param {Wire.ShownHand} hand @param {Wire.Dealt} dealt @returns {Wire.ShownHand} */
function withCard(hand, { card, total, soft }) {
  return { ...hand, cards: [...hand.cards, card], total, soft };
}

/** @param {Seat} seat @param {Wire.Acted} acted */
function act(seat, { action, staked, hand = 0, hands = [] }) {
  seat.lastAction = action;
  if (action === "insure") seat.insurance = staked;
  if (action === "redraw") seat.discards = seat.hands[hand]?.cards;
  if (action === "switch") seat.hands = [...hands];
  else if (hands.length) seat.hands.splice(hand, 1, ...hands);
}
