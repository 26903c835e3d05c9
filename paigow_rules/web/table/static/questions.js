// How the drill shows a question about a dealt round, and how it explains each answer.

import { html } from "/shared/dom.js";
import { namedSplit } from "./cards.js";
import { localName, t } from "./language.js";
import { dollars, signed } from "./money.js";
import { payoutOf, seatName, stakeInWords } from "./payout.js";
import { payTable } from "./placards.js";
import { isCardRoom, opponentOf } from "./seat.js";

export const OUTCOMES = ["win", "push", "lose"];

export function dealtRound({ kind, dealer, seats, co_bank: coBank, dealer_bet: dealers, stake, action }, table) {
  const hand = (name, split, ...bets) => html("div", {}, html("p", {}, [name, ...bets].filter(Boolean).join(" · ")), namedSplit(split));
  const ownName = t(kind !== "bank" ? "player" : coBank ? "coBanker" : isCardRoom(table) ? "playerDealer" : "banker");
  const seat = ({ seat: number, split, bet, side_bets: sides }) =>
    hand(seatName(number, ownName), split, bet && kind !== "side" && `${t("bet")} ${dollars(bet)}`, ...sides.map((side) => `${localName(side.title)} ${dollars(side.bet)}`));
  const pays = ({ id }) => html("details", {}, html("summary", {}, t("payTable")), payTable(table.side_bets.find((bet) => bet.id === id)));
  const opponent = !(kind === "bank" && isCardRoom(table)) && hand(t(opponentOf(table)), dealer, dealers && `${t("bet")} ${dollars(dealers)}`);
  return [stake && html("p", {}, html("b", {}, stakeInWords(stake, action, ownName))), html("div", { class: "dealt" }, opponent, seats.map(seat)), seats[0].side_bets.map(pays)];
}

function whyNotThatSplit({ reason, split, house_way: way }) {
  const side = reason === "lower-back" ? "back" : "front";
  const [yours, better] = [split, way].map((each) => `${localName(each[`${side}_name`])} ${each[`${side}_ranks`]}`);
  return t(`reason.${reason}`, { yours, better });
}

export function explanation(kind, marked, table) {
  const shown = kind === "outcome" ? t(marked.answer) : kind === "bank" ? signed(marked.answer) : kind !== "set" && dollars(marked.answer);
  const words = marked.right ? t("drillRight") : kind === "set" ? t("drillWrong") : t("drillAnswer", { answer: shown });
  const verdict = html("h3", { class: marked.right ? "good" : "bad" }, words);
  if (kind !== "set") {
    const steps = marked.payout.steps.filter((paid) => ({ side: paid.kind === "side", fee: paid.kind === "fees" })[kind] ?? true);
    const [against, list] = payoutOf({ ...marked.payout, steps }, table, t("player"));
    return [verdict, kind !== "side" && marked.payout.push_reason && against, list];
  }
  const second = marked.second_split && [html("p", {}, t("alsoAllowed")), namedSplit(marked.second_split)];
  return html("section", { class: "entry" }, verdict, namedSplit(marked.house_way), second, marked.reason && html("p", {}, html("b", {}, whyNotThatSplit(marked))), html("p", {}, marked.house_way.words));
}
