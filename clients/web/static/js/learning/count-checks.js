// Has the coach check a counter at a table: the count every few rounds, each bet, and each play.

import { me } from "../connection/account.js";
import { server } from "../connection/server.js";
import { clearNews, complain, post } from "../page/notices.js";
import { inTab } from "../page/storage.js";
import { keypad } from "./keypad.js";
import { counting } from "./settings.js";

const ROUNDS_BETWEEN_QUIZZES = 3;

export class CountChecks {
  #rounds = 0;
  #refused = false;
  #table;

  /** @param {import("../table/table.js").Table} table */
  constructor(table) {
    this.#table = table;
    this.#check(null).catch((error) => {
      this.#refused = true;
      if (table.connected) post(`Your count is not checked here. ${error.message}`);
    });
  }

  /** The unit outlasts a reload. */
  get #unitKey() {
    return `unit.${me.name}.${this.#table.about.table.id}`;
  }

  get #method() {
    return { ...counting(), unit: inTab.get(this.#unitKey, null) };
  }

  get asks() {
    return this.#refused ? undefined : { coach: true, method: this.#method };
  }

  forgetUnit() {
    inTab.set(this.#unitKey, null);
  }

  /** @param {Wire.Message} message */
  hear(message) {
    if (message.type === "round_ended") this.#rounds++;
    if (message.type === "shoe_retired" && !this.#refused) {
      this.#rounds = 0;
      post("The shoe is shuffled. Start the count again.");
    }
    if (message.type !== "checked" || !message.unit) return;
    inTab.set(this.#unitKey, message.unit);
    if (!message.right) post(`Coach: ${message.text}`);
  }

  /** @param {import("../asking/dock.js").Prompt} prompt @returns {typeof prompt | undefined} */
  quiz(prompt) {
    if (this.#refused || this.#rounds < ROUNDS_BETWEEN_QUIZZES) return;
    if (!prompt.key.startsWith("bet ")) return;
    const text = "What is the running count?";
    /** @param {number | null} guess */
    const give = (guess) => {
      this.#rounds = 0;
      this.#table.draw();
      return this.#check(guess).catch(complain);
    };
    return {
      key: `quiz ${prompt.key}`,
      text,
      spoken: text,
      controls: () => [keypad("Count", give)],
    };
  }

  /** @param {number | null} guess */
  async #check(guess) {
    const { text } = await server.get("checked", {
      type: "check_count",
      method: this.#method,
      guess,
    });
    if (guess !== null) clearNews();
    post(`Coach: ${text}`);
  }
}
