// Past rounds, and their export.

import { html, put } from "/shared/dom.js";
import { smallSplit } from "./cards.js";
import { attempt, openDialog } from "./dialog.js";
import { localName, showTime, t } from "./language.js";
import { cents, dollars, net, signed } from "./money.js";
import { standingInWords } from "./payout.js";
import { isCardRoom, opponentOf } from "./seat.js";
import { get } from "./server.js";
import { cameBack, comparedInWords, enviedInWords, feeInWords } from "./verdict.js";

const row = (...children) => html("div", { class: "row" }, children);

function played({ key, name, rounds, net: amount }) {
  const link = (kind, label) => html("a", { href: `/api/rulesets/${key}/${kind}`, download: "" }, t(label));
  return html("section", { class: "entry" }, html("h3", {}, name), row(t("roundsPlayed", { rounds }), net(amount), link("log", "exportLog"), link("yaml", "exportRules")));
}

function mainLine({ bank, dealer_bet: dealers, foul, outcome, bet, commission, returned, fee, in_action }) {
  const money = { bet: dollars(bet), commission: dollars(commission), returned: dollars(returned), net: signed(cents(returned) - cents(bet)) };
  const parts = bank ? [t(`role.${bank}`), cents(dealers) > 0n && `${t("dealersBet")} ${dollars(dealers)}`, t("bankLine", money)] : [foul && t("foul"), t(outcome), t("moneyLine", money)];
  return html("p", {}, [...parts, feeInWords(fee), cameBack({ bet, in_action, outcome })].filter(Boolean).join(" · "));
}

/** `compare` words a push that came from one hand each. A bank's has no such cause: its bets only cancelled out. */
function pushLine({ push, bank }, rules, compare) {
  const why = push?.push_reason ? t("automaticPush", { reason: push.push_reason }) : push && !bank && compare(push, rules);
  return why && html("p", {}, why);
}

function sideLine({ title, line, bet, returned, envy, envied }) {
  const parts = [localName(title), line === null ? t("lose") : localName(line), t("freeMoneyLine", { bet: dollars(bet), returned: dollars(returned) }), cents(envy) > 0n && `${t("envy")} ${dollars(envy)} (${enviedInWords(envied)})`];
  return html("p", {}, parts.filter(Boolean).join(" · "));
}

const hand = (label, front, back) => html("div", {}, html("small", {}, label), smallSplit(front, back));

function round(past) {
  const other = (at) => html("div", {}, hand(t("seat", { number: at.seat }), at.front, at.back), mainLine(at), pushLine(at, past, standingInWords));
  return html(
    "li",
    { class: "entry" },
    html("div", { class: "row spread" }, html("h3", {}, `${t("round")} ${past.number}`, html("small", {}, `${past.name} · ${showTime(past.time)}`)), net(past.net)),
    row(hand(t("you"), past.player_front, past.player_back), !(past.bank && isCardRoom(past)) && hand(t(opponentOf(past)), past.dealer_front, past.dealer_back)),
    mainLine(past),
    pushLine(past, past, comparedInWords),
    past.side_bets.map(sideLine),
    past.seats.length > 0 && html("details", {}, html("summary", {}, `${t("otherSeats")}: ${past.seats.length}`), html("div", { class: "column" }, past.seats.map(other))),
  );
}

export function openHistory() {
  const place = openDialog(t("history"), t("working"));
  attempt(place, async () => {
    const { rulesets, rounds } = await get("history");
    if (!rounds.length) return put(place, t("noHistory"));
    put(place, rulesets.map(played), html("h3", {}, t("latestRounds")), html("ol", { class: "steps" }, rounds.map(round)));
  });
}
