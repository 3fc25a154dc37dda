// Each screen, and the sheets, are fetched when they are first wanted.

import { offline, server } from "../connection/server.js";
import { h } from "./dom.js";
import { complain } from "./notices.js";

/** @type {Record<string, Promise<unknown>>} */
const styles = {};

/** @param {string} name */
function style(name) {
  styles[name] ??= new Promise((onload, onerror) => {
    const href = `static/css/${name}.css`;
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
  return styles[name];
}

/** @template Part @param {() => Promise<Part>} fetch @param {string[]} css */
function lazy(fetch, ...css) {
  /** @type {Promise<[Part, ...unknown[]]> | undefined} */
  let loading;
  /** @param {(part: Part) => unknown} use @param {(error: Error) => unknown} fail */
  return async (use, fail = complain) => {
    try {
      // A browser never tries a failed import again.
      if (!loading && !server.online) throw offline();
      loading ??= Promise.all([fetch(), ...css.map(style)]).catch(() => {
        throw new Error("That did not load. Reload the page, which keeps your seat.");
      });
      await use((await loading)[0]);
    } catch (error) {
      await fail(/** @type {Error} */ (error));
    }
  };
}

export const withLobby = lazy(() => import("../lobby/lobby.js"), "lobby-lists");
export const withTable = lazy(() => import("../table/all.js"));
export const withSheets = lazy(() => import("../sheets/all.js"), "sheet-contents");
export const withLearning = lazy(() => import("../learning/all.js"), "sheet-contents", "learning");
export const withTournaments = lazy(
  () => import("../tournaments/all.js"),
  "sheet-contents",
  "tournaments",
);
