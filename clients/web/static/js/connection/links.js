// Links keep their details after the `#`, which no server or proxy logs.

/** @param {string} link */
export function parseLink(link) {
  const parts = new URLSearchParams(link.trim().split("#")[1]);
  return {
    table: parts.get("table"),
    code: parts.get("code"),
    name: parts.get("name"),
    signIn: parts.get("signin"),
  };
}

/** @param {Record<string, string | null | undefined>} parts */
export function makeLink(parts) {
  const pairs = Object.entries(parts).flatMap(([key, value]) =>
    value ? `${key}=${encodeURIComponent(value)}` : [],
  );
  return `${location.origin}/${pairs.length ? "#" : ""}${pairs.join("&")}`;
}

/**
 * Goes to a table, or with none to the lobby. A link takes a seat unless its history entry is
 * marked `watching`, as it is once opened, so that a reload takes no second one.
 * @param {{table?: string, code?: string | null}} where
 */
export function go(where, watching = false) {
  history.pushState({ watching }, "", makeLink(where));
  dispatchEvent(new PopStateEvent("popstate"));
}
