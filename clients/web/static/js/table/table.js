// One stay at a table, from `entered` until the player leaves or the connection drops.

import { rememberBet } from "../asking/betting.js";
import { answer, setClock, showPrompt } from "../asking/dock.js";
import { describeEvent } from "../asking/narrator.js";
import { currentPrompt } from "../asking/prompts.js";
import { followBalance, me, setBalance } from "../connection/account.js";
import { server } from "../connection/server.js";
import { byId } from "../page/dom.js";
import { announce, complain, post, toast } from "../page/notices.js";
import { checkLeftShoes, describeCheck, Shoes, tellOfLeftShoe } from "../proof/shoes.js";
import { addNote, addSaid } from "./chat.js";
import { animateCard, drawFelt, revealTurn } from "./felt.js";
import { recap, tellOf } from "./news.js";
import { Playback } from "./playback.js";
import { drawShoe } from "./shoe.js";
import { DEALER, View } from "./view.js";

const REMARK_MS = 6000;

export class Table {
  /** The table as the server last told it. */
  latest = new View();
  /** The table as the player has seen it, which trails while cards are dealt. */
  shown = new View();
  connected = true;
  /** The player's open stakes at other tables. */
  elsewhere = 0;
  /** At a tournament's table. @type {import("../tournaments/heat.js").Heat | undefined} */
  heat;
  /** @type {import("../learning/aids.js").Aids=} */
  aids;
  /** How the player's latest round here ended, in words. */
  lastRound = "";
  #sitting = false;
  #leaving = false;
  #reconsidered = 0;
  /** @type {Map<string, string>} */
  #remarks = new Map();
  #playback;

  /** @param {Wire.Entered} about @param {Wire.Message[]} frame The one that holds `about`. */
  constructor(about, frame) {
    this.about = about;
    const venue = { id: about.table.id ?? 0, name: about.table.name, rules: about.rules };
    this.shoes = new Shoes(venue, {
      checked: (check) => this.#report(check),
      lost: (shoe) => toast(`Shoe ${shoe} was replaced while you were away, so it went unchecked.`),
    });
    this.seatPromised = Boolean(about.table.mine);
    this.#playback = new Playback(about.pace, (batch) => this.#play(batch));
    setClock(null, 0);
    byId("coach").textContent = "";
    this.#track(frame);
    this.shoes.askAfterMissed();
    checkLeftShoes(venue);
    for (const message of frame) this.#show(message, performance.now());
    this.draw();
    revealTurn(byId("felt"));
  }

  /** @param {Wire.Message[]} frame */
  receive(frame) {
    this.#track(frame);
    this.#playback.add(frame);
  }

  async leave() {
    this.#leaving = true;
    await server.send({ type: "leave" });
  }

  /** Nothing more will come, so nothing more is asked. */
  close() {
    if (!this.connected) return;
    this.#playback.finish();
    this.connected = false;
    setClock(null, 0);
    this.draw();
  }

  /** Whether the player holds a seat, or has been promised one. */
  get hasSeat() {
    return this.seatPromised || this.latest.seatsOf(me.name).length > 0;
  }

  /** What the player can bet here: the account's balance, or a tournament's stack. */
  get chips() {
    return this.about.tournament ? (this.shown.heldBy(me.name)[0]?.balance ?? 0) : me.balance;
  }

  /** The player's seats whose hands are not settled. */
  get seatsInRound() {
    const { latest } = this;
    if (latest.betting !== null) return [];
    return latest.seatsOf(me.name).filter((seat) => latest.seats.get(seat)?.wager);
  }

  /** Whether the player has chips on the coming round, or on the one in play. */
  get hasStake() {
    return this.seatsInRound.length > 0 || this.latest.heldBy(me.name).some((seat) => seat.nextBet);
  }

  /** @param {number} [seat] Left out, the free one nearest the middle, or else any. */
  async sit(seat) {
    if (this.#sitting) return;
    this.#sitting = true;
    const reply = server.send({ type: "sit", seat: seat ?? this.#middleSeat() }).catch((error) => {
      if (seat || error.code !== "seat_taken") throw error;
      return server.send({ type: "sit" });
    });
    const granted = await reply.catch(complain);
    this.#sitting = false;
    if (!granted || !this.connected) return;
    this.seatPromised = !this.latest.seatsOf(me.name).length;
    this.draw();
  }

  /** @param {number} seat */
  isAskedToBet(seat) {
    return !this.shown.seats.get(seat)?.out || this.#reconsidered === seat;
  }

  /** @param {number} decision @param {number} seat */
  sitOut(decision, seat) {
    if (this.shown.seats.get(seat)?.out) this.reconsider(0);
    else answer({ type: "sit_out", decision, seat });
  }

  /** Asks again for the bet of a seat that sat out, or with 0 stops asking. @param {number} seat */
  reconsider(seat) {
    this.#reconsidered = seat;
    this.draw();
  }

  #middleSeat() {
    const middle = (this.#numbers.length + 1) / 2;
    const free = this.#numbers.filter((number) => !this.latest.seats.has(number));
    return free.sort((one, other) => Math.abs(one - middle) - Math.abs(other - middle))[0];
  }

  get #numbers() {
    if (this.about.tournament) return [...this.shown.seats.keys()].sort();
    return Array.from({ length: this.about.table.seats }, (_, index) => index + 1);
  }

  /** @param {Wire.Message[]} frame */
  #track(frame) {
    for (const message of frame) {
      this.latest.apply(message);
      if (message.type === "round_ended") this.lastRound = recap(this.latest) ?? this.lastRound;
    }
    this.about.code = this.latest.room.code ?? this.about.code;
    this.shoes.receive(frame, this.latest.seatsOf(me.name).length > 0);
  }

  /** @param {{message: Wire.Message, arrived: number}[]} batch */
  #play(batch) {
    const cards = [];
    for (const { message, arrived } of batch) {
      const turned = this.shown.hole;
      if (message.type === "said") this.#hear(message);
      else tellOf(message, this.shown);
      this.#show(message, arrived);
      this.aids?.hear(message);
      const spoken = describeEvent(message, this.shown, me.name);
      if (spoken) announce(spoken);
      if ("place" in message) cards.push(this.#locate(message, turned));
    }
    this.draw();
    if (batch.some(({ message }) => message.type === "turn")) revealTurn(byId("felt"));
    for (const card of cards) animateCard(byId("felt"), byId("shoe"), card);
  }

  /** @param {Wire.Dealt | Wire.HoleDealt} event @param {boolean} hadHole */
  #locate(event, hadHole) {
    const { seat, hand = 0 } = event.type === "dealt" ? event : { seat: DEALER };
    const held = seat === DEALER ? this.shown.dealer : this.shown.seats.get(seat)?.hands[hand];
    const index = (held?.cards.length ?? 0) - (event.type === "dealt" ? 1 : 0);
    return { seat, hand, index, turned: hadHole && seat === DEALER };
  }

  /** @param {Wire.Message} message @param {number} arrived */
  #show(message, arrived) {
    this.shown.apply(message);
    if (message.type === "left") this.#leaving = true;
    // A tournament's balances are stacks, but for the one that is sent on the way out.
    if (!this.about.tournament || this.#leaving) followBalance(message);
    if (message.type === "clock") setClock(message.seconds, arrived);
    if (message.type === "staked") this.elsewhere = message.elsewhere;
    if (message.type === "betting_opened") this.#reconsidered = 0;
    if (message.type === "bet_placed" && this.shown.seats.get(message.seat)?.name === me.name) {
      if (!this.about.tournament) setBalance(message.balance);
      rememberBet(this.about.table, message);
    }
    if (message.type === "sat" && message.name === me.name) this.seatPromised = false;
  }

  /** @param {Wire.Said} said */
  #hear(said) {
    addSaid(said);
    // Last in the map, as the latest.
    this.#remarks.delete(said.name);
    this.#remarks.set(said.name, said.text);
    setTimeout(() => {
      if (this.#remarks.get(said.name) === said.text) this.#remarks.delete(said.name);
      if (this.connected) this.draw();
    }, REMARK_MS);
  }

  /** @param {import("../proof/shoes.js").Check} check */
  #report(check) {
    const { name } = this.about.table;
    // The last shoe is retired as the last player goes, who by then cannot see the table's notes.
    if (!this.connected || this.#leaving) tellOfLeftShoe(name, check);
    else if (check.fault) post(describeCheck(check));
    // An infinite deck retires a shoe after every round.
    if (check.fault || this.about.shoe_size) addNote(describeCheck(check));
    if (this.connected) drawShoe(this);
  }

  draw() {
    const { toBet } = this.shown;
    drawFelt(byId("felt"), this.shown, {
      numbers: this.#numbers,
      viewer: me.name,
      asked: toBet ? [{ seat: toBet, hand: -1 }] : [...this.shown.turns.values()],
      stacks: Boolean(this.about.tournament),
      motto: this.about.table.description,
      remarks: this.#remarks,
    });
    drawShoe(this);
    this.heat?.draw();
    const prompt = currentPrompt(this);
    showPrompt(this.aids?.draw(prompt) ?? prompt);
  }
}
