// Links to hand on: to a table, and to one's own account.

import { me } from "../connection/account.js";
import { makeLink } from "../connection/links.js";
import { server } from "../connection/server.js";
import { button, h } from "../page/dom.js";
import { openSheet } from "../page/sheet.js";
import { counted } from "../page/words.js";

/** @param {Wire.Entered} about */
export function showInvite({ table, code }) {
  openSheet(
    "Invite friends",
    h("p", {}, `This link leads straight to a seat at ${table.name}.`),
    Boolean(code) && h("p", {}, "The table is private: only those with the link can come in."),
    ...copyable("Table link", makeLink({ table: table.name, code })),
  );
}

export async function showSignInLink() {
  const { code, seconds } = await server.get("sign_in_code", { type: "get_sign_in_code" });
  const life = counted(Math.max(1, Math.floor(seconds / 60)), "minute");
  openSheet(
    "Play on another device",
    h(
      "p",
      {},
      `This link signs in as ${me.name}, so keep it to yourself. It works once, for ${life}.`,
    ),
    ...copyable("Sign-in link", makeLink({ name: me.name, signin: code })),
  );
}

/** @param {string} label @param {string} link */
function copyable(label, link) {
  const input = h("input", { readonly: true, value: link, "aria-label": label });
  const status = h("p", { class: "aside", role: "status" });
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

  async function copy() {
    input.select();
    // Plain-HTTP pages have no navigator.clipboard, but the older command still works there.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    status.textContent =
      copied || document.execCommand("copy")
        ? "Copied."
        : "The link is selected: copy it from there.";
  }

  return [
    h("div", { class: "row" }, input, button("Copy", copy, { class: "primary" })),
    status,
    h("p", {}, "In a terminal: ", h("code", {}, `upcard join "${link}"`)),
    local &&
      h(
        "p",
        { class: "aside" },
        "This address works on this computer only. For others, start the server with ",
        h("code", {}, "upcard serve --lan"),
        " and open the address that it prints.",
      ),
  ];
}
