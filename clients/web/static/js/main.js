// Follows the address bar between the name form, the lobby and a table.

import { followBalance, lastName, me, setBalance } from "./connection/account.js";
import { makeLink, parseLink } from "./connection/links.js";
import { Refusal, server } from "./connection/server.js";
import { askName, signIn, watchSignInForms } from "./connection/sign-in.js";
import { showLobby } from "./lobby/lobby.js";
import { showJoinByCode, showNewTable } from "./lobby/new-table.js";
import { byId } from "./page/dom.js";
import { complain, toast } from "./page/notices.js";
import { sheet } from "./page/sheet.js";
import { limits } from "./page/words.js";
import { showShoes } from "./sheets/fairness.js";
import { showHistory } from "./sheets/history.js";
import { showLeaderboard } from "./sheets/leaderboard.js";
import { leaveTable, showMenu } from "./sheets/menu.js";
import { showRules } from "./sheets/rules.js";
import { showInvite } from "./sheets/share.js";
import { clearChat, showChat } from "./table/chat.js";
import { Table } from "./table/table.js";

/** @type {Table | undefined} */
let table;
/** One move at a time, however fast Back and Forward are pressed. */
let moving = Promise.resolve();

/** @type {import("./connection/server.js").Listener} */
const listener = {
  welcomed(welcome) {
    me.name = welcome.name;
    setBalance(welcome.balance);
    byId("connection").textContent = "";
    follow();
  },

  received(frame) {
    const start = frame.findIndex((message) => message.type === "entered");
    const entered = frame[start];
    if (entered?.type === "entered") showTable(entered, frame.slice(start));
    else if (table?.connected) table.receive(frame);
    else frame.forEach(followBalance);
    for (const message of frame) {
      if (message.type === "notice" || message.type === "left") toast(message.message);
      if (message.type === "left") backToLobby();
    }
  },

  dropped(reason) {
    const text = `${reason} Trying again…`;
    // A screen reader would read it out again at each try.
    if (byId("connection").textContent !== text) byId("connection").textContent = text;
    table?.close();
  },

  ended: showNameForm,
};

/** @param {"sign-in" | "lobby" | "table"} screen */
function showScreen(screen) {
  if (screen !== "table") {
    table?.close();
    table = undefined;
  }
  if (document.body.dataset.screen === screen) return;
  document.body.dataset.screen = screen;
  sheet.close();
  byId(screen).focus();
}

/** @param {Refusal} [refusal] */
function showNameForm(refusal) {
  server.disconnect();
  byId("connection").textContent = "";
  showScreen("sign-in");
  askName(refusal);
}

/** @param {Wire.Entered} about @param {Wire.Message[]} frame */
function showTable(about, frame) {
  if (table?.about.table.name !== about.table.name) clearChat();
  table?.close();
  showScreen("table");
  byId("table-name").textContent = about.table.name;
  byId("limits").textContent = limits(about.table);
  table = new Table(about, frame);
}

function backToLobby() {
  history.replaceState(null, "", makeLink({}));
  showScreen("lobby");
  showLobby();
}

function follow() {
  const { name, signIn: code, ...where } = parseLink(location.href);
  if (name && code) {
    // The code is a secret, so it leaves the address bar and the history at once.
    history.replaceState(null, "", makeLink(where));
    table?.close();
    signIn(listener, name, code);
  } else if (server.online) moving = moving.then(move).catch(failToMove);
}

async function move() {
  const { table: name, code } = parseLink(location.href);
  if (table?.connected) {
    if (table.about.table.name === name) return;
    await server.send({ type: "leave" });
  }
  if (!name) return backToLobby();
  await server.send({ type: "enter", table: name, code });
  if (!history.state?.watching && !table?.latest.seatsOf(me.name).length) table?.sit();
  history.replaceState({ watching: true }, "");
}

/** @param {Error} error */
function failToMove(error) {
  // The next welcome tries again.
  if (error instanceof Refusal && error.code === "offline") return;
  backToLobby();
  complain(error);
}

const buttons = {
  "new-table": () => showNewTable().catch(complain),
  "join-by-code": showJoinByCode,
  "refresh-tables": showLobby,
  "show-history": showHistory,
  "show-leaderboard": showLeaderboard,
  "show-menu": () => showMenu(table, () => showNameForm()),
  leave: () => leaveTable(table),
  invite: () => table && showInvite(table.about),
  placard: () => table && showRules(table.about),
  shoe: () => table && showShoes(table),
};
for (const [id, press] of Object.entries(buttons)) byId(id).addEventListener("click", press);

byId("felt").addEventListener("click", ({ target }) => {
  const place = target instanceof HTMLButtonElement && target.closest(".vacancy");
  if (place instanceof HTMLElement) table?.sit(Number(place.dataset.seat));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || !table || sheet.open || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  showChat(true);
});

addEventListener("popstate", follow);
watchSignInForms(listener);

const link = parseLink(location.href);
if (link.name && link.signIn) follow();
else if (lastName()) signIn(listener, lastName());
else showNameForm();
