// Shows one question of any drill, and takes its answer.

import { actionButtons } from "../asking/choices.js";
import { describeTurn } from "../asking/narrator.js";
import { button, fill, h } from "../page/dom.js";
import { cardName } from "../page/words.js";
import { drawCard, drawHand } from "../table/pieces.js";
import { keypad } from "./keypad.js";

const SETTLING_MS = 700;

/** @typedef {Omit<Wire.Answer, "type" | "number">} Given */

/**
 * @param {Wire.Question} question
 * @param {(given: Given) => unknown} give
 * @param {(text: string) => void} say To a screen reader.
 */
export function drawQuestion(question, give, say) {
  const { text = "", prompt = "", turn, hands = [], cards = [], tray, again } = question;
  const cloth = h("div", { class: "cloth" });
  const controls = h("div", { class: "answers" });
  const lead = [text, again && "You missed this before."].filter(Boolean).join(". ");

  function askNumber(seconds = 0) {
    fill(
      controls,
      keypad(prompt, (guess) => give({ guess, seconds })),
    );
  }

  if (turn) {
    const own = hands.slice(0, -1);
    fill(cloth, ...drawHeld("Dealer", hands.slice(-1)), ...drawHeld("You", own));
    const tell = button("Tell me", () => give({}), { class: "quiet", "data-key": "?" });
    fill(
      controls,
      actionButtons(turn, own, {}, (action) => give({ action })),
      tell,
    );
    say(`${lead} ${describeTurn(turn)}`);
  } else if (question.at_once) {
    const turning = turnCards(question, cloth, say, (seconds) => {
      askNumber(seconds);
      controls.querySelector("input")?.focus();
      say(`${prompt}?`);
    });
    fill(controls, turning);
    say(lead);
  } else {
    fill(
      cloth,
      tray == null ? h("div", { class: "spread" }, ...cards.map(drawCard)) : drawTray(tray),
    );
    cloth.hidden = tray == null && !cards.length;
    askNumber();
    say(`${lead} ${tray == null ? cards.map(cardName).join(", ") : trayWords(tray)} ${prompt}?`);
  }
  return { shown: [h("p", { class: "lead" }, lead), cloth], controls };
}

/** @param {string} whose @param {Wire.ShownHand[]} hands */
function drawHeld(whose, hands) {
  const drawn = hands.map((hand) =>
    drawHand(hand.cards.length > 1 ? hand : { ...hand, total: 0 }, {}),
  );
  return [h("small", {}, whose), h("div", { class: "held" }, ...drawn)];
}

/**
 * The button that starts the cards, and that turns them if they have no pace of their own.
 * @param {Wire.Question} question
 * @param {HTMLElement} cloth
 * @param {(text: string) => void} say
 * @param {(seconds: number) => void} done
 */
function turnCards({ cards = [], at_once = 1, pace }, cloth, say, done) {
  const back = () => fill(cloth, h("div", { class: "flashed" }, h("span", { class: "card back" })));
  const props = { class: "primary turn", "data-key": "enter", "data-repeats": true };
  const start = button("Start", () => (pace && turned) || turn(), props);
  let turned = 0;
  let began = 0;
  let seconds = 0;
  let settling = 0;

  function turn() {
    if (!cloth.isConnected) return;
    if (turned * at_once >= cards.length) return finish();
    const shown = cards.slice(turned * at_once, ++turned * at_once);
    began ||= performance.now();
    // It moves, or two cards alike in a row would look like one.
    fill(cloth, h("div", { class: "flashed", "--side": turned % 2 }, ...shown.map(drawCard)));
    say(shown.map(cardName).join(", "));
    start.textContent = pace ? "Counting…" : "Next card";
    if (!pace) return;
    start.setAttribute("aria-disabled", "true");
    setTimeout(turn, 1000 * pace);
  }

  /** The keypad waits until the tapping has stopped, or a tap too many would land on it. */
  function finish() {
    seconds ||= Math.min((performance.now() - began) / 1000, 86_400);
    back();
    start.textContent = "That was the last";
    clearTimeout(settling);
    settling = setTimeout(
      () => {
        cloth.onclick = null;
        if (cloth.isConnected) done(pace ? 0 : seconds);
      },
      pace ? 0 : SETTLING_MS,
    );
  }

  back();
  cloth.onclick = () => start.click();
  return start;
}

/** It has no scale, since a real one has none. @param {number} share */
function drawTray(share) {
  return h("div", { class: "tray", role: "img", "aria-label": trayWords(share), "--full": share });
}

/** @param {number} share */
function trayWords(share) {
  return `The tray is about ${5 * Math.round(20 * share)}% full.`;
}
