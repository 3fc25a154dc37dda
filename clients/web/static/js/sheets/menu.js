// Everything that is not needed for the hand in play.

import { me } from "../connection/account.js";
import { server } from "../connection/server.js";
import { button, h, outLink } from "../page/dom.js";
import { withLearning, withTournaments } from "../page/load.js";
import { complain, toast } from "../page/notices.js";
import { askFirst, openSheet, sheet } from "../page/sheet.js";
import { inBrowser } from "../page/storage.js";
import { showLastingLink, showSignInLink, showSignOut } from "./account.js";
import { showShoes } from "./fairness.js";
import { check } from "./fields.js";
import { showHistory } from "./history.js";
import { showTableHost } from "./host.js";
import { showLeaderboard } from "./leaderboard.js";
import { showBasics, showRules } from "./rules.js";
import { showInvite, showServerInvite } from "./share.js";

/** @typedef {import("../table/table.js").Table} Table */

/** @param {Table | undefined} table @param {() => void} switchPlayer */
export function showMenu(table, switchPlayer) {
  const coach = h("input", {
    type: "checkbox",
    checked: inBrowser.get("coach", false),
    onchange: () => inBrowser.set("coach", coach.checked),
  });
  const hints = !table?.about.no_hints;
  openSheet(
    me.name,
    h(
      "nav",
      { class: "menu", "aria-label": "Menu" },
      ...(table
        ? tableItems(table)
        : [button("How to play", showBasics), button("Invite friends", showServerInvite)]),
      hints && check("Coach: comment on my plays", coach),
      ...(hints ? learningItems(table) : []),
      button("Your rounds", () => showHistory()),
      button("Leaderboard", () => showLeaderboard(table)),
      hints && outLink("Strategy charts", "charts"),
      outLink("Odds and fairness", "fairness"),
      button("Play on another device", () => showSignInLink().catch(complain)),
      button("Keep my account", () => showLastingLink().catch(complain)),
      !table && button("Change player", switchPlayer),
      button("Sign out", () => showSignOut(table).catch(complain)),
    ),
  );
}

/** @param {Table | undefined} table */
function learningItems(table) {
  const chart = h("input", {
    type: "checkbox",
    checked: Boolean(table?.aids?.chart),
    onchange: () => withLearning((part) => table && part.chooseChart(table, chart.checked)),
  });
  return [
    table && check("Chart: show where my hand is", chart),
    button("Get better", () => withLearning((part) => part.showLearning())),
    table?.about.shoe_size != null &&
      button("Count practice", () => withLearning((part) => part.showPractice(table))),
  ];
}

/** @param {Table} table */
function tableItems(table) {
  const { tournament, host } = table.about;
  const seated = table.latest.seatsOf(me.name).length > 0;
  const away = table.latest.room.away?.includes(me.name);

  function stepAway() {
    sheet.close();
    server.send({ type: "step_away", away: !away }).catch(complain);
  }

  const hosting = () =>
    tournament ? withTournaments((part) => part.showHost(tournament)) : showTableHost(table);
  return [
    button("How to play", () => showRules(table.about)),
    button("Invite friends", () => showInvite(table)),
    host && button("Host's controls", hosting),
    ...(tournament
      ? [button("Standings", () => withTournaments((part) => part.showStandings(tournament)))]
      : seatItems(table)),
    seated && button(away ? "I'm back" : "Step away", stepAway),
    button("Shoe checks", () => showShoes(table)),
  ];
}

/** @param {Table} table */
function seatItems(table) {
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

  /** @param {number} seat */
  function giveUp(seat) {
    if (!table.seatsInRound.includes(seat)) return vacate(seat);
    const text = "Its bet stays in play, and its hand stands as it is.";
    const labels = { no: "Keep it", yes: "Give it up" };
    askFirst(`Give up seat ${seat} in mid-round?`, text, labels, () => vacate(seat));
  }

  return [
    table.latest.hasRoom(table.about.table.seats) &&
      button(mine.length ? "Take another seat" : "Take a seat", sit),
    ...mine.map((seat) => button(`Give up seat ${seat}`, () => giveUp(seat))),
  ];
}
