// A sitting of any drill. The server asks and marks, so the page holds no rule and no count.

import { server } from "../connection/server.js";
import { button, byId, fill, h } from "../page/dom.js";
import { complain, toast } from "../page/notices.js";
import { openSheet, sheet } from "../page/sheet.js";
import { priceBars } from "../sheets/prices.js";
import { drawPart } from "./chart.js";
import { drawQuestion } from "./question.js";
import { askProgress, chosen, counting } from "./settings.js";
import { tabs } from "./tabs.js";

/** @typedef {Omit<Wire.StartDrill, "type">} Wanted */

/** Each drill's title, and the questions in a sitting. @type {Record<string, [string, number]>} */
const DRILLS = {
  strategy: ["Strategy", 20],
  indices: ["Departures", 20],
  count: ["Through a shoe", 20],
  flash: ["Against the clock", 10],
  deck: ["A deck counted down", 3],
  tray: ["Decks left", 20],
};
/** A key pressed twice must not answer the next question. */
const ARMING_MS = 250;
const NOTICING_MS = 1500;
const ROOM_FOR_NOTES = 620;

/** @param {Wanted} wanted */
export function startDrill(wanted) {
  return new Sitting(wanted).start();
}

// A turn closes the sheet, and puts buttons just like the drill's under the finger.
sheet.addEventListener("close", () => {
  const controls = byId("controls");
  if (!sheet.querySelector(".drill") || !controls.querySelector(".action:enabled")) return;
  toast("The drill has stopped: this hand is your real one.");
  controls.setAttribute("aria-busy", "true");
  setTimeout(() => controls.removeAttribute("aria-busy"), NOTICING_MS);
});

/**
 * A drill is of one game's chart or departures, and a review is of them all.
 * @param {boolean} ofDepartures
 */
async function otherMistakes(ofDepartures) {
  const found = await askProgress().catch(() => null);
  const here = ofDepartures && found?.missed.length ? [found.variant] : [];
  return [...here, ...(found?.missed_in ?? [])].map((variant) =>
    button(`Drill my mistakes in ${variant}`, () => {
      chosen.variant = variant;
      return startDrill({ only: "mistakes" });
    }),
  );
}

class Sitting {
  #score = { asked: 0, right: 0 };
  #place = h("span");
  #about = h("details", { class: "aside", hidden: true });
  #told = h("p", { class: "told" });
  #stage = h("div", { class: "stage", tabindex: -1 }, h("p", { class: "aside" }, "Getting ready…"));
  #speech = h("p", { class: "unseen", role: "status" });
  #busy = false;
  #shownAt = 0;
  #wanted;
  #length;

  /** @param {Wanted} wanted */
  constructor(wanted) {
    const [name, length] = DRILLS[wanted.drill ?? "strategy"] ?? ["", 0];
    this.#wanted = wanted;
    this.#length = length;
    const back = button("All drills", () => tabs.Drills?.(), { class: "link" });
    const head = h("header", {}, back, this.#place);
    const parts = [head, this.#about, this.#told, this.#stage, this.#speech];
    openSheet(
      [name, chosen.variant].filter(Boolean).join(": "),
      h("div", { class: "drill" }, ...parts),
    );
    // On the document, since a click can leave the focus anywhere.
    document.onkeydown = (event) => this.#pressKey(event);
  }

  async start() {
    const asked = { variant: chosen.variant, method: counting(), ...this.#wanted };
    try {
      const first = await server.get("drilled", { type: "start_drill", ...asked });
      const lines = (first.about ?? []).map((line) => h("p", {}, line));
      fill(this.#about, h("summary", {}, "How it goes"), ...lines);
      this.#about.hidden = !lines.length;
      this.#about.open = !this.#score.asked && innerHeight > ROOM_FOR_NOTES;
      this.#ask(first, "");
    } catch (error) {
      if (!this.#isOn) return;
      this.#show([button("Try again", () => this.start(), { "data-key": "enter" })]);
      complain(/** @type {Error} */ (error));
    }
  }

  get #isOn() {
    return sheet.open && this.#stage.isConnected;
  }

  /** @param {Wire.Drilled} drilled @param {string} before To be spoken first. */
  #ask({ number, question }, before) {
    if (!this.#isOn) return;
    if (!question || this.#score.asked >= this.#length) return this.#finish(!question);
    const upTo = this.#wanted.only === "mistakes" ? "up to " : "";
    this.#place.textContent = `${this.#score.asked + 1} of ${upTo}${this.#length}`;
    const { shown, controls } = drawQuestion(
      question,
      (given) => this.#answer({ type: "answer", number, ...given }, shown),
      (text) => {
        this.#speech.textContent = `${before} ${text}`;
        before = "";
      },
    );
    this.#show([...shown, controls]);
  }

  /** @param {Wire.Answer} answer @param {HTMLElement[]} shown */
  async #answer(answer, shown) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      const drilled = await server.get("drilled", answer);
      if (this.#isOn) this.#mark(drilled, answer, shown);
    } catch (error) {
      const refusal = /** @type {import("../connection/server.js").Refusal} */ (error);
      if (refusal.code === "stale_decision") {
        // The server keeps a drill for as long as its connection, which a sleeping phone loses.
        this.#tell("The connection was lost, so this question is a new one.", "");
        await this.start();
      } else if (this.#isOn) complain(refusal);
    }
    this.#busy = false;
  }

  /** @param {Wire.Drilled} drilled @param {Wire.Answer} answer @param {HTMLElement[]} shown */
  #mark(drilled, { action, guess }, shown) {
    const { right = false, text = "", verdict, lesson } = drilled.mark ?? {};
    const word = right ? "Right." : action || guess != null ? "No." : "";
    this.#score.asked++;
    this.#score.right += Number(right);
    this.#about.open = false;
    this.#tell(`${word} ${text}`, right ? "gain" : "loss");
    if (right) return this.#ask(drilled, `${word} ${text}`);
    const [, up = ""] = verdict?.hand.split(" v ") ?? [];
    const next = () => {
      this.#tell("", "");
      this.#ask(drilled, "");
    };
    this.#speech.textContent = `${word} ${text}`;
    this.#show([
      ...shown,
      verdict && priceBars(verdict, action ?? undefined),
      lesson &&
        drawPart(
          lesson,
          {},
          lesson.rows.map((row) => [lesson.key ?? "", row.label, up]),
        ),
      button("Next", next, { class: "primary", "data-key": "enter" }),
    ]);
    this.#stage.classList.add("marked");
  }

  /** @param {boolean} noneLeft */
  async #finish(noneLeft) {
    const { asked, right } = this.#score;
    const ofDepartures = this.#wanted.drill === "indices";
    const lines = [
      asked && `You had ${right} of ${asked} right.`,
      noneLeft && `No missed ${ofDepartures ? "departure" : "hand"} is left in ${chosen.variant}.`,
    ];
    const text = lines.filter(Boolean).join(" ");
    const again = button("Again", () => startDrill(this.#wanted));
    const progress = button("See my progress", () => tabs.Progress?.(), {
      class: "primary",
      "data-key": "enter",
    });
    this.#place.textContent = "";
    this.#speech.textContent = text;
    const choices = h("div", { class: "choices" }, !noneLeft && again, progress);
    this.#show([h("h3", {}, text), choices]);
    if (noneLeft) choices.after(...(await otherMistakes(ofDepartures)));
  }

  /** @param {string} text @param {string} tone */
  #tell(text, tone) {
    this.#told.textContent = text.trim();
    this.#told.className = `told ${tone}`;
  }

  /** @param {import("../page/dom.js").Child[]} content */
  #show(content) {
    byId("sheet-problem").textContent = "";
    fill(this.#stage, ...content);
    this.#stage.classList.remove("marked");
    this.#shownAt = performance.now();
    (this.#stage.querySelector("input") ?? this.#stage).focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    if (!this.#isOn || event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
    const key = event.key.toLowerCase().replace(/^ $/, "enter");
    const { target } = event;
    if (key === "enter" && target instanceof Element && target.matches("button, input, summary"))
      return;
    if (/^[\d.+-]$/.test(key)) this.#stage.querySelector("input")?.focus();
    const pressed = [...this.#stage.querySelectorAll("button")].find(
      (each) => each.dataset.key === key,
    );
    if (!pressed) return;
    event.preventDefault();
    if (!event.repeat && performance.now() - this.#shownAt > ARMING_MS) pressed.click();
  }
}
