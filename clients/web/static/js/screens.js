// Follows the address bar between the name form, the lobby, a tournament and a table.

import { makeLink, parseLink } from "./connection/links.js";
import { Refusal, server } from "./connection/server.js";
import { byId } from "./page/dom.js";
import { withLearning, withLobby, withTable, withTournaments } from "./page/load.js";
import { complain, post } from "./page/notices.js";
import { askFirst, sheet } from "./page/sheet.js";
import { inBrowser } from "./page/storage.js";
import { limits } from "./page/words.js";

/** Marks a history entry whose link has been acted on, so that a reload takes no seat. */
export const OPENED = { opened: true };

/** @type {import("./table/table.js").Table | undefined} */
export let table;
/** Here before any table is entered. @type {typeof import("./table/all.js")} */
let tables;
/** One move at a time, however fast Back and Forward are pressed. */
let moving = Promise.resolve();
export let moves = 0;

/** @param {string} screen */
export const isOn = (screen) => document.body.dataset.screen === screen;

/** @param {"sign-in" | "lobby" | "tournament" | "table"} screen */
export function showScreen(screen) {
  const again = isOn(screen);
  if (screen !== "table") {
    table?.close();
    table = undefined;
  }
  if (screen === "lobby") withLobby((lobby) => isOn("lobby") && lobby.showLobby(again));
  byId("heat").hidden = true;
  byId("purse").hidden = screen === "tournament";
  if (again) return;
  document.body.dataset.screen = screen;
  sheet.close();
  byId(screen).focus();
}

/** @param {Wire.Entered} about @param {Wire.Message[]} frame */
export function showTable(about, frame) {
  if (table?.about.table.name !== about.table.name) {
    tables.clearChat();
    sheet.close();
  }
  table?.close();
  showScreen("table");
  showTitle(about.table.name, about.tournament ? "standings" : "lobby");
  byId("limits").textContent = limits(about.table);
  const here = new tables.Table(about, frame);
  table = here;
  if (inBrowser.get("aids", null)) withLearning((part) => part.attend(here));
  if (!about.tournament) return;
  byId("purse").hidden = true;
  withTournaments((part) => part.attend(here));
}

/** @param {string} name @param {string} behind Where the back button leads. */
export function showTitle(name, behind) {
  byId("table-name").textContent = name;
  byId("table-name").style.setProperty("--letters", `${name.length}`);
  byId("leave").ariaLabel = `Back to the ${behind}`;
}

/** @param {Wire.Left} left */
export function showOut({ code }) {
  const tournament = code !== "removed" && table?.about.tournament;
  if (!tournament) {
    // A host's decision waits for the round, whose end there is then no time to show.
    if (table?.lastRound && code !== "replaced" && !table.about.tournament) post(table.lastRound);
    return backToLobby();
  }
  table?.close();
  history.replaceState(OPENED, "", makeLink({ tournament }));
  travel();
}

function backToLobby() {
  history.replaceState(null, "", makeLink({}));
  showScreen("lobby");
}

/** A watcher's is not the invitation: a browser may take a link to where it is for a reload. */
export function addressOfTable() {
  const watch = !table?.hasSeat && "1";
  return makeLink(table ? { table: table.about.table.name, code: table.about.code, watch } : {});
}

/** After each frame and each move. */
export function settle() {
  if (moves) return;
  if (table?.connected) markAddress(addressOfTable());
  dispatchEvent(new Event("settled"));
}

/** @param {string} address */
export function markAddress(address) {
  if (location.href !== address || !history.state?.opened)
    history.replaceState(OPENED, "", address);
}

const isInRound = () => table?.connected && table.seatsInRound.length > 0;

/** Asks first, if leaving would stand a hand. @param {() => void} leave */
export function whenFreeToLeave(leave) {
  if (!isInRound()) return leave();
  const text = "Your bet stays in play, and your hand stands as it is.";
  askFirst("Leave in mid-round?", text, { no: "Stay", yes: "Leave" }, () => {
    sheet.close();
    leave();
  });
}

/** The address has changed. @param {boolean} back By the browser, which first closes a sheet. */
export function followAddress(back) {
  const address = location.href;
  const closing = back && sheet.open && table?.connected;
  if (!closing && (!isInRound() || leadsHere(address))) return travel();
  history.pushState(OPENED, "", addressOfTable());
  if (closing) return sheet.close();
  whenFreeToLeave(() => {
    history.replaceState(null, "", address);
    travel();
  });
}

/** Goes where the address says. */
export function travel() {
  if (!server.online) {
    if (table && !parseLink(location.href).table) showScreen("lobby");
    return;
  }
  moves++;
  moving = moving
    .then(move)
    .catch(failToMove)
    .then(() => {
      moves--;
      settle();
    });
}

/** @param {string} address */
function leadsHere(address) {
  const name = parseLink(address).table?.toLowerCase();
  return Boolean(table?.connected) && table?.about.table.name.toLowerCase() === name;
}

/** @param {string} name @param {string | null} code */
export async function enter(name, code) {
  await withTable(
    (part) => (tables = part),
    (error) => Promise.reject(error),
  );
  await server.send({ type: "enter", table: name, code });
}

async function move() {
  const { table: name, tournament, code, watch } = parseLink(location.href);
  const wantsSeat = !watch && !history.state?.opened;
  if (tournament) {
    return withTournaments((part) => part.visit(tournament, code, wantsSeat), failToMove);
  }
  if (!name) {
    if (table?.connected) await table.leave();
    return backToLobby();
  }
  // Entering leaves the last table only if it succeeds, so a dead link costs no seat.
  if (!leadsHere(location.href)) await enter(name, code);
  if (wantsSeat && !table?.hasSeat && !table?.about.tournament) await table?.sit();
}

/** @param {Error} error */
function failToMove(error) {
  // The next welcome tries again.
  if (error instanceof Refusal && error.code === "offline") return;
  const { table: name, code } = parseLink(location.href);
  // A tournament's table, such as cup/1.2, lasts for only one stage.
  if (!table?.connected && name?.includes("/")) {
    history.replaceState(OPENED, "", makeLink({ tournament: name.split("/")[0], code }));
    return travel();
  }
  if (!table?.connected) backToLobby();
  complain(error);
}
