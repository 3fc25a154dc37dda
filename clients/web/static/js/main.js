// Joins the server, the screens and the page's buttons.

import { followBalance, lastName, me, setBalance } from "./connection/account.js";
import { go, makeLink, parseLink } from "./connection/links.js";
import { server } from "./connection/server.js";
import { askName, signIn, watchSignInForms } from "./connection/sign-in.js";
import { byId } from "./page/dom.js";
import { withSheets, withTournaments } from "./page/load.js";
import { clearNews, post, showOutage, toast } from "./page/notices.js";
import { sheet } from "./page/sheet.js";
import { oneAtATime } from "./page/taps.js";
import * as screens from "./screens.js";

/** Notices that soon stop being true. Any other stays on show. */
const PASSING = ["seat_next_round", "seat_free", "resumed"];

/** @type {import("./connection/server.js").Listener} */
const listener = {
  welcomed(welcome) {
    me.name = welcome.name;
    me.topUp = welcome.top_up ?? 0;
    me.register = welcome.registration ?? "";
    byId("new-table").hidden = byId("new-tournament").hidden = Boolean(welcome.guest_only);
    setBalance(welcome.balance);
    showOutage("");
    screens.travel();
  },

  received(frame) {
    const wasPaused = screens.table?.latest.room.paused;
    const start = frame.findIndex((message) => message.type === "entered");
    const entered = frame[start];
    if (entered?.type === "entered") screens.showTable(entered, frame.slice(start));
    else if (screens.table?.connected) screens.table.receive(frame);
    else frame.forEach(followBalance);
    const goesOn = wasPaused && !screens.table?.latest.room.paused;
    for (const message of frame) {
      if (message.type === "notice" && message.code === "moderated" && goesOn)
        toast(message.message);
      else if (message.type === "notice" || message.type === "left") tell(message);
      if (message.type === "left") screens.showOut(message);
      if (message.type === "tournament") withTournaments((part) => part.hear(message));
    }
    screens.settle();
  },

  dropped(reason) {
    showOutage(`${reason} Trying again…`);
    screens.table?.close();
  },

  ended: showNameForm,
};

/** @param {Wire.Notice | Wire.Left} notice */
function tell({ code, message }) {
  if (code === "paused") return showOutage(message);
  if (code === "resumed") showOutage("");
  if (PASSING.includes(code)) toast(message);
  else if (code !== "stage_over") post(message);
}

/** @param {import("./connection/server.js").Refusal} [refusal] */
function showNameForm(refusal) {
  server.disconnect();
  // The next person at this browser is not led to the last one's table.
  if (!screens.isOn("sign-in") && !screens.isOn("loading"))
    history.replaceState(null, "", makeLink({}));
  showOutage("");
  screens.showScreen("sign-in");
  clearNews();
  askName(refusal);
}

/** Returns whether the address is a sign-in link for someone new. */
function followSignInLink() {
  const { name, signIn: code, ...where } = parseLink(location.href);
  if (!name || !code) return false;
  // The code is a secret, so it leaves the address bar and the history at once.
  if (where.table || where.tournament) history.replaceState(null, "", makeLink(where));
  else history.replaceState(screens.OPENED, "", screens.addressOfTable());
  if (server.online && name === me.name) return false;
  screens.whenFreeToLeave(() => {
    screens.table?.close();
    signIn(listener, name, code);
  });
  return true;
}

/** @type {Record<string, Parameters<typeof withSheets>[0]>} */
const openers = {
  "new-table": (sheets) => sheets.showNewTable(),
  "join-by-code": (sheets) => sheets.showJoinByCode(),
  "keep-account": (sheets) => sheets.showLastingLink(),
  "show-basics": (sheets) => sheets.showBasics(),
  "show-history": (sheets) => sheets.showHistory(),
  "show-leaderboard": (sheets) => sheets.showLeaderboard(screens.table),
  "show-menu": (sheets) => sheets.showMenu(screens.table, () => showNameForm()),
  invite: (sheets) => screens.table && sheets.showInvite(screens.table),
  placard: (sheets) => screens.table && sheets.showRules(screens.table.about),
  shoe: (sheets) => screens.table && sheets.showShoes(screens.table),
};
for (const [id, open] of Object.entries(openers)) {
  byId(id).onclick = oneAtATime(() => withSheets(open));
}

byId("new-tournament").onclick = oneAtATime(() => withTournaments((part) => part.showNew()));
byId("leave").addEventListener("click", () => {
  const tournament = screens.table?.about.tournament;
  go(tournament ? { tournament, watch: "1" } : {});
});

byId("felt").addEventListener("click", ({ target }) => {
  const place = target instanceof Element && target.closest("button")?.closest(".vacancy");
  if (place instanceof HTMLElement) screens.table?.sit(Number(place.dataset.seat));
});

addEventListener("popstate", ({ isTrusted, state }) => {
  if (server.online && !(isTrusted && sheet.open)) clearNews();
  if (!followSignInLink()) screens.followAddress(isTrusted && (state || !location.hash));
});
watchSignInForms(listener);

if (!followSignInLink()) {
  const address = location.href;
  const { table, tournament } = parseLink(address);
  if ((table || tournament) && !history.state) {
    // With the lobby behind an invitation, the browser's Back stays in the page, which can ask.
    history.replaceState(null, "", makeLink({}));
    history.pushState({}, "", address);
  }
  if (lastName()) signIn(listener, lastName());
  else showNameForm();
}
