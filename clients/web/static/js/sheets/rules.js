// How to play at this table. The server words the rules.

import { ACTIONS } from "../asking/choices.js";
import { h, outLink } from "../page/dom.js";
import { openSheet } from "../page/sheet.js";
import { limits, title } from "../page/words.js";

/** @param {Wire.Entered} about */
export function showRules({ table, summary, how_to_play, side_bets }) {
  const keys = [
    ...Object.entries(ACTIONS).map(([action, [key]]) => [key, title(action)]),
    ["?", "Hint"],
    ["0–9", "Type a bet"],
    ["Enter", "Place it"],
    ["/", "Chat"],
    ["Esc", "Back to the table"],
  ];
  openSheet(
    "How to play",
    h("ol", {}, ...how_to_play.map((line) => h("li", {}, line))),
    h("h3", {}, `The rules of ${table.variant}`),
    h("ul", {}, ...[...summary, limits(table)].map((line) => h("li", {}, line))),
    h("p", {}, outLink("Its strategy chart", `/charts/${encodeURIComponent(table.variant)}`)),
    ...side_bets.flatMap(payTable),
    h(
      "section",
      { class: "keys" },
      h("h3", {}, "Keys"),
      h("ul", {}, ...keys.map(([key, does]) => h("li", {}, h("kbd", {}, key), ` ${does}`))),
    ),
  );
}

/** @param {Wire.SideBetInfo} bet */
function payTable(bet) {
  const rows = Object.entries(bet.pays).map(([line, pays]) =>
    h("tr", {}, h("th", { scope: "row" }, title(line)), h("td", {}, pays)),
  );
  return [
    h("h3", {}, `Side bet: ${bet.title}`),
    h("table", {}, h("caption", {}, title(bet.summary)), h("tbody", {}, ...rows)),
  ];
}
