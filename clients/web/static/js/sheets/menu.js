// Everything that is not needed for the hand in play.

import { me } from "../connection/account.js";
import { go } from "../connection/links.js";
import { server } from "../connection/server.js";
import { button, h, outLink } from "../page/dom.js";
import { complain, toast } from "../page/notices.js";
import { openSheet, sheet } from "../page/sheet.js";
import { inBrowser } from "../page/storage.js";
import { showShoes } from "./fairness.js";
import { showHistory } from "./history.js";
import { showLeaderboard } from "./leaderboard.js";
import { showRules } from "./rules.js";
import { showInvite, showSignInLink } from "./share.js";

/** @typedef {import("../table/table.js").Table} Table */

/** @param {Table | undefined} table @param {() => void} switchPlayer */
export function showMenu(table, switchPlayer) {
  const coach = h("input", {
    type: "checkbox",
    checked: inBrowser.get("coach", false),
    onchange: () => inBrowser.set("coach", coach.checked),
  });
  openSheet(
    me.name,
    h(
      "nav",
      { class: "menu", "aria-label": "Menu" },
      ...(table ? tableItems(table) : []),
      h("label", { class: "check" }, coach, "Coach: comment on my plays"),
      button("Your rounds", showHistory),
      button("Leaderboard", showLeaderboard),
      outLink("Strategy charts", "/charts"),
      outLink("Odds and fairness", "/fairness"),
      button("Play on another device", () => showSignInLink().catch(complain)),
      !table && button("Change player", switchPlayer),
    ),
  );
}

/** @param {Table} table */
function tableItems(table) {
  const mine = table.latest.seatsOf(me.name);

  function sit() {
    sheet.close();
    table.sit();
  }

  /** @param {number} seat */
  function vacate(seat) {
    sheet.close();
    server.send({ type: "vacate", seat }).then(() => {
      if (table.latest.seatsOf(me.name).includes(seat)) toast("You get up when this round ends.");
    }, complain);
  }

  return [
    button("How to play", () => showRules(table.about)),
    button("Invite friends", () => showInvite(table.about)),
    button(mine.length ? "Take another seat" : "Take a seat", sit),
    ...mine.map((seat) => button(`Give up seat ${seat}`, () => vacate(seat))),
    button("Shoe checks", () => showShoes(table)),
  ];
}

/** @param {Table | undefined} table */
export function leaveTable(table) {
  if (!table?.inRound) return go({});
  openSheet(
    "Leave in mid-round?",
    h("p", {}, "Your bet stays in play, and your hand stands as it is."),
    h(
      "div",
      { class: "row" },
      button("Stay", () => sheet.close(), { class: "primary" }),
      button("Leave", () => go({})),
    ),
  );
}
