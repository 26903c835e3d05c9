// The result of the player's round, in words.

import { byId, html, patch } from "/shared/dom.js";
import { cardNames } from "./cards.js";
import { localName, t } from "./language.js";
import { cents, dollars, signed } from "./money.js";
import { isCardRoom, opponentOf, phase, seat, textAt } from "./seat.js";

export const SIDES = ["front", "back"];

/** Whether the main bet was neither won nor lost, and the fee is all that the round cost. */
const costsOnlyTheFee = ({ net, main_net: main, fee }) => cents(fee) > 0n && !cents(main) && cents(net) === -cents(fee);

/** How the round went for the player, over all the bets. */
export function feelOf(result) {
  if (costsOnlyTheFee(result) || !cents(result.net)) return "push";
  return cents(result.net) > 0n ? "win" : "lose";
}

export const splitInWords = (who, split) =>
  SIDES.map((side) => `${t(who)}, ${t(side)}: ${localName(split[`${side}_name`])}, ${cardNames(split[side])}`).join(". ");

function headline(result) {
  if (costsOnlyTheFee(result)) return t(result.in_action === "0.00" ? "outcome.backLessFee" : "outcome.pushLessFee", { amount: dollars(result.fee) });
  const isEven = feelOf(result) === "push" && result.outcome !== "push";
  return t(`outcome.${isEven ? "even" : feelOf(result)}`, { amount: dollars(result.net.replace("-", "")) });
}

/** Whose front and whose back is higher, as the player sees it. */
export const comparedInWords = (result, table) =>
  SIDES.map((side) => textAt(table, result[side] === "copy" ? `copy.${table.copies}` : `higher.${result[side]}`, { side: t(side) })).join("  ·  ");

/** The seats whose hands earned some envy, each with its pay line. */
export const enviedInWords = (envied) => envied.map(({ seat: number, line }) => `${t("seat", { number })}: ${localName(line)}`).join(", ");

/** What the stake left of a bet, where it did not reach all of it. */
export function cameBack({ bet, in_action: played, outcome }) {
  if (!played || played === bet || (outcome === "push" && cents(played))) return null;
  return cents(played) ? t("partInAction", { played: dollars(played), rest: dollars(cents(bet) - cents(played)) }) : t("comesBack", { bet: dollars(bet) });
}

export const feeInWords = (fee) => fee && cents(fee) > 0n && t("feePaid", { fee: dollars(fee) });

function why({ table, bank, result }) {
  if (result.automatic_push) return t("automaticPush", { reason: result.push_reason });
  if (bank) return null;
  if (result.foul) return t("foulLoses");
  return comparedInWords(result, table);
}

function lines(round) {
  const { bet, commission, returned, main_net: net, side_bets: sides } = round.result;
  const money = { bet: dollars(bet), commission: dollars(commission), returned: dollars(returned), net: signed(net) };
  const envied = (id) => enviedInWords(round.result.payout.steps.find((paid) => paid.kind === "envy" && paid.id === id)?.envied ?? []);
  const side = ({ id, title, bet: stake, returned: back, envy }) =>
    `${localName(title)} ${signed(cents(back) - cents(stake))}${cents(envy) ? `, ${t("envy")} ${signed(envy)} (${envied(id)})` : ""}`;
  const isCharged = round.table.commission;
  const main = t(round.bank ? (isCharged ? "bankLine" : "freeBankLine") : isCharged ? "moneyLine" : "freeMoneyLine", money);
  return [why(round), cameBack(round.result), [main, feeInWords(round.fee)].filter(Boolean).join(" · "), sides.map(side).join("  ·  ")].filter(Boolean);
}

export function resultInWords() {
  const { round } = seat.state;
  const { player, dealer } = round.result;
  return [headline(round.result), splitInWords("you", player), !(round.bank && isCardRoom(round.table)) && splitInWords(opponentOf(round.table), dealer), ...lines(round), t(isCardRoom(round.table) ? "houseWay" : "dealerRule"), dealer.words].filter(Boolean).join(". ");
}

export function drawVerdict() {
  const { round } = seat.state;
  byId("verdict").hidden = phase() !== "settled";
  if (phase() !== "settled") return;
  byId("verdict").className = `verdict ${feelOf(round.result)}`;
  patch(byId("verdict"), html("h2", {}, headline(round.result)), lines(round).map((line) => html("p", {}, line)));
}
