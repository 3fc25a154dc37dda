// Who is up and who is down, and how much of that was play and how much luck.

import { me } from "../connection/account.js";
import { server } from "../connection/server.js";
import { button, classes, fill, h } from "../page/dom.js";
import { complain } from "../page/notices.js";
import { openSheet, sheet } from "../page/sheet.js";
import { CHIP, counted, signedChips, tone } from "../page/words.js";
import { toggle } from "./fields.js";

const ENDS = 10;
const TONIGHT_HOURS = 12;

const NOTE =
  "People's winnings. Bots, top-ups and tournaments do not count. Play is what mistakes cost, " +
  "and luck is what the cards gave beyond the odds.";

/** @param {import("../table/table.js").Table} [table] */
export function showLeaderboard(table) {
  const atTable = Boolean(table && !table.about.tournament);
  const board = h("div");
  let here = atTable;
  let tonight = true;
  const where = toggle("Where", ["This table", "Server"], "This table", (option) => {
    here = option === "This table";
    ask();
  });
  const when = toggle("When", ["Tonight", "All time"], "Tonight", (option) => {
    tonight = option === "Tonight";
    ask();
  });

  function ask() {
    const since = tonight ? Date.now() - TONIGHT_HOURS * 3_600_000 : undefined;
    fill(board, drawBoard({ type: "get_leaderboard", here, since }));
  }

  ask();
  openSheet(
    "Leaderboard",
    h("div", { class: "choices" }, atTable && where, when),
    board,
    h("p", { class: "aside" }, NOTE),
  );
}

/** The top and the bottom first, and those between on request. @param {Wire.GetLeaderboard} asked */
function drawBoard(asked) {
  const when = asked.since ? `in the last ${TONIGHT_HOURS} hours` : "yet";
  const list = h("ol", { class: "listing", "data-empty": `Nobody has played a round ${when}.` });
  /** @type {Map<string, Wire.Leader>} */
  const leaders = new Map();
  /** @type {number | null | undefined} */
  let cursor;

  /** Grading takes seconds, so the bare figures come first. @param {object} page */
  async function load(page) {
    const plain = await server.get("leaderboard", { ...asked, ...page });
    cursor = plain.cursor;
    show(plain);
    if (!list.isConnected || !plain.leaders.length) return;
    show(await server.get("leaderboard", { ...asked, ...page, graded: true }));
  }

  /** @param {Wire.Leaderboard} page */
  function show(page) {
    for (const each of page.leaders) leaders.set(each.name, { ...leaders.get(each.name), ...each });
    const rows = [...leaders.values()].sort((one, other) => one.rank - other.rank);
    const gap = rows.findIndex((row, index) => row.rank > index + 1);
    const items = rows.map(drawLeader);
    const more = button("More players", () => load({ cursor }).catch(fail), { class: "more" });
    if (gap >= 0 && cursor != null) items.splice(gap, 0, h("li", {}, more));
    fill(list, ...items);
    list.dataset.loaded = "";
  }

  /** An answer may fail long after the board was put away. @param {Error} error */
  function fail(error) {
    if (list.isConnected && sheet.open) complain(error);
  }

  load({ ends: ENDS }).catch(fail);
  return list;
}

/** @param {Wire.Leader} leader */
function drawLeader({ rank, name, rounds, winnings, play }) {
  return h(
    "li",
    { class: classes("entry leader", name === me.name && "mine") },
    h("span", { class: "rank" }, `${rank}`),
    h("span", { class: "what" }, h("bdi", {}, name), h("small", {}, counted(rounds, "round"))),
    h("b", { class: tone(winnings) }, signedChips(winnings)),
    play && h("small", { class: "play" }, describePlay(play, rounds)),
  );
}

/** @param {Wire.Play} play @param {number} played */
function describePlay({ rounds, decisions, mistakes, ev_lost, luck }, played) {
  const whole = (/** @type {number} */ amount) =>
    signedChips(Math.round(amount / CHIP) * CHIP || 0);
  const errors = `${counted(mistakes, "mistake")} in ${counted(decisions, "choice")}`;
  const span = rounds < played ? ` · last ${counted(rounds, "round")}` : "";
  return `Play ${whole(-ev_lost)} · luck ${whole(luck)} · ${errors}${span}`;
}
