// One round, as it was dealt beside what it should have been.

import { html, tableOf } from "/shared/dom.js";
import { capital, dollars, heading, p, soft, split } from "./parts.js";

const isSetAlike = (a, b) => !a?.split || !b?.split || a.split.front_ranks === b.split.front_ranks && a.split.back_name === b.split.back_name;

export function roundTable(rows) {
  const side = (found, differs) => html("td", { class: differs ? "differs" : undefined }, found ? [found.split && split(found.split), found.lines.map((line) => p(line))] : soft("Not known."));
  const line = ({ name, dealt, due }) => html("tr", {}, html("th", { scope: "row" }, name), side(dealt, !isSetAlike(dealt, due)), side(due));
  return html("div", { class: "round" }, tableOf([html("td"), heading("As it was dealt"), heading("As it should have been")], rows.map(line)));
}

export const kindOf = (code) => capital(code.replaceAll("-", " "));

/** A cost that is not known is never shown as nothing. */
export function costOf({ cost_to_house: house, cost_to_player: player, at_stake: stake }, houseBanks) {
  if (house === null || player === null) return `Not known${stake ? `; ${dollars(stake)} at stake` : ""}`;
  const [over, under] = houseBanks ? ["to the house", "to the player"] : ["overpaid", "underpaid"];
  const costs = [[over, house], [under, player]].filter(([, cost]) => cost !== "0.00");
  return costs.map(([words, cost]) => `${dollars(cost)} ${words}`).join(", ") || "Nothing";
}
