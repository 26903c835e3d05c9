// Past rounds, and their export.

import { get } from "/shared/api.js";
import { smallSplit } from "./cards.js";
import { attempt, openDialog } from "./dialog.js";
import { html, put, tableOf } from "/shared/dom.js";
import { showTime, t } from "./language.js";
import { cents, dollars } from "./money.js";

const net = (amount) => html("b", { class: cents(amount) < 0n ? "bad" : cents(amount) ? "good" : "" }, dollars(amount));

function played({ key, title, ruleset, rounds, net: amount }) {
  const link = (kind, label) => html("a", { href: `/api/rulesets/${key}/${kind}`, download: "" }, t(label));
  return html(
    "section",
    { class: "entry" },
    html("div", { class: "row" }, html("h3", {}, title), html("span", { class: "muted" }, `${ruleset.id} ${ruleset.version}`)),
    html("div", { class: "row" }, t("roundsPlayed", { rounds }), net(amount), link("log", "exportLog"), link("yaml", "exportRules")),
  );
}

function row(round) {
  return html(
    "tr",
    {},
    html("td", {}, String(round.number), html("small", {}, round.title), html("small", { class: "roomy" }, showTime(round.time))),
    html("td", {}, t(round.outcome), " ", net(round.net), html("small", {}, `${t("bet")} ${dollars(round.bet)}`)),
    html("td", {}, smallSplit(round.player_front, round.player_back)),
    html("td", {}, smallSplit(round.dealer_front, round.dealer_back)),
  );
}

export function openHistory() {
  const place = openDialog(t("history"), t("working"));
  attempt(place, async () => {
    const { rulesets, rounds } = await get("history");
    if (!rounds.length) return put(place, t("noHistory"));
    const headings = ["round", "result", "you", "dealer"].map((name) => html("th", {}, t(name)));
    put(place, rulesets.map(played), html("h3", {}, t("latestRounds")), tableOf(headings, rounds.map(row)));
  });
}
