// The ways back into an account, and the way out of it.

import { forget, me } from "../connection/account.js";
import { makeLink } from "../connection/links.js";
import { server } from "../connection/server.js";
import { button, byId, h } from "../page/dom.js";
import { clearNews, complain, post } from "../page/notices.js";
import { askFirst, openSheet } from "../page/sheet.js";
import { counted } from "../page/words.js";
import { copyable, duration } from "./share.js";

const account = () => server.get("account", { type: "get_account" });

export async function showSignInLink() {
  const { code, seconds } = await server.get("sign_in_code", { type: "get_sign_in_code" });
  const life = `It works once, for ${duration(seconds)}.`;
  openSheet(
    "Play on another device",
    h("p", {}, `This link signs in as ${me.name}, so keep it to yourself. ${life}`),
    ...copyable("Sign-in link", makeLink({ name: me.name, signin: code })),
  );
}

export async function showLastingLink() {
  if (!(await account()).lasting) return makeLastingLink();
  askFirst(
    "You have a lasting link",
    "It cannot be shown again. If you have lost it, or someone else has seen it, make a new one. " +
      "The old one then stops working.",
    { no: "Keep the old one", yes: "Make a new one" },
    () => makeLastingLink().catch(complain),
  );
}

/** @param {import("../page/dom.js").Child} [next] What the player was about to do. */
async function makeLastingLink(next) {
  const { code } = await server.get("sign_in_code", { type: "get_sign_in_code", lasting: true });
  byId("keep").hidden = true;
  clearNews();
  openSheet(
    "Keep your account",
    h(
      "p",
      {},
      `This link signs in as ${me.name} on any device, as often as you like. Save it now, in ` +
        "your notes or a password manager, and keep it to yourself. It is shown only once.",
    ),
    ...copyable("Lasting link", makeLink({ name: me.name, signin: code })),
    next,
  );
}

/** @param {import("../table/table.js").Table | undefined} table */
export async function showSignOut(table) {
  const { devices, lasting } = await account();
  const title = `Sign out of ${me.name}?`;
  const hand = table?.seatsInRound.length ? " Your bet stays in play, and your hand stands." : "";
  if (lasting) {
    const text = `Your lasting link will bring you back, if you still have it.${hand}`;
    return askFirst(title, text, { no: "Stay", yes: "Sign out" }, signOut);
  }
  const others =
    devices > 1
      ? `It was opened on ${counted(devices - 1, "other device")}, which may have forgotten it.`
      : "This browser is the only way into it.";
  const keep = () => makeLastingLink(button("Sign out", signOut)).catch(complain);
  openSheet(
    title,
    h("p", { class: "problem" }, `You could lose this account and its chips. ${others}`),
    h("p", {}, `Without a lasting link, only the host can let you back in.${hand}`),
    h(
      "div",
      { class: "choices" },
      button("Make a lasting link", keep, { class: "primary" }),
      button("Sign out anyway", signOut),
    ),
  );
}

function signOut() {
  const { name } = me;
  return server.send({ type: "sign_out" }).then(() => forget(name), complain);
}

export async function offerLastingLink() {
  const told = await account().catch(() => null);
  if (!told || told.lasting) return;
  const keep = () => showLastingLink().catch(complain);
  const offer = button("Keep my account", keep, { class: "link" });
  post("A browser may forget you after a week away.", offer);
}
