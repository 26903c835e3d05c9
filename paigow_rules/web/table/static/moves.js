// Playing a round: deal, set and finish, by mouse, touch or key.

import { announce, html } from "/shared/dom.js";
import { bettingPrompt, mayBet, needsNoChips, needsStake, newGame, outsideLimits, spotsOf } from "./betting.js";
import { cardName, cardNames } from "./cards.js";
import { closeDialog, openDialog } from "./dialog.js";
import { toggled } from "./hand.js";
import { localName, t } from "./language.js";
import { cents, decimal } from "./money.js";
import { openPayout } from "./payout.js";
import { chosenSplit } from "./scene.js";
import { complain, MAIN, opponentOf, phase, STAKE, seat, step, textAt, update } from "./seat.js";
import { post } from "./server.js";
import { play } from "./sound.js";
import { feelOf, resultInWords, splitInWords } from "./verdict.js";

export const newBankroll = () => step(() => post("bankroll")).then((started) => started && newGame());

function startAgain() {
  newGame();
  announce(bettingPrompt());
}

export async function deal() {
  if (!mayBet()) return;
  const [{ next_round: number, table }, { bets, bank, others }] = [seat.state, seat];
  const main = bets.get(MAIN) ?? 0n;
  // A stray Enter must not deal again over the result, so where no chips are needed the first one clears it away.
  if (phase() === "settled" && needsNoChips()) return startAgain();
  if (phase() === "settled" || !(main || bank)) return complain({ code: "no-bet" });
  if (needsStake(table, bank) && !bets.get(STAKE)) return complain({ code: "no-stake" });
  const wrong = spotsOf(table, bank).find(({ id, minimum, step: unit }) => bets.get(id) && (bets.get(id) < cents(minimum) || bets.get(id) % cents(unit)));
  if (wrong) return complain(outsideLimits(wrong));
  const sides = [...bets].filter(([id, bet]) => id !== MAIN && id !== STAKE && bet).map(([id, bet]) => [id, decimal(bet)]);
  const body = { bet: decimal(main), ruleset: table.key, side_bets: Object.fromEntries(sides), other_seats: others, bank: bank || null, stake: bets.get(STAKE) ? decimal(bets.get(STAKE)) : null };
  if (await step(() => post(`rounds/${number}/deal`, body))) {
    const { cards, dealer, push_reason: reason, by_house_way: isSet } = seat.state.round;
    const next = textAt(table, isSet ? "error.co-banker-sets" : "prompt.setting");
    announce([dealer && `${splitInWords(opponentOf(table), dealer)}.`, t("yourCards", { cards: cardNames(cards) }), reason && t("automaticPush", { reason }), next].filter(Boolean).join(" "));
    play("deal");
  }
}

export function lift(position) {
  if (phase() !== "setting" || seat.busy) return;
  if (seat.state.round.by_house_way) return complain({ code: "co-banker-sets" });
  setFront(toggled(seat.lifted, seat.state.round.cards[position]));
}

export function setFront(lifted) {
  update({ lifted });
  const split = chosenSplit();
  const back = split ? ` ${t("back")}: ${localName(split.back_name)}.` : "";
  announce(`${t("front")}: ${lifted.map(cardName).join(", ") || t("empty")}.${back}`);
  play("card");
}

async function finish(choice) {
  if (phase() !== "setting") return;
  const onRefusal = (error) => (error.code === "foul" ? promptFoul() : complain(error));
  if (!(await step(() => post(`rounds/${seat.state.round.number}/split`, choice), onRefusal))) return;
  const { result, bank } = seat.state.round;
  if (!result) return;
  announce(resultInWords());
  play(feelOf(result));
  if (bank) openPayout();
}

export const houseWay = () => finish({ house_way: true });

export function done() {
  if (phase() !== "setting") return;
  if (seat.state.round.by_house_way) return houseWay();
  return seat.lifted.length === 2 ? finish({ front: seat.lifted }) : complain({ code: "two-cards" });
}

/** What playing a foul would do, and the label of the button that plays it. An automatic push stands over a foul. */
function costOfFoul({ table, dealer, push_reason: reason, side_bets: sides }) {
  if (table.foul === "house way") return [t("foulIsSetAgain"), t("houseWay")];
  const mayPush = table.push_when && !dealer;
  const main = reason ? t("foulPushes", { reason }) : mayPush ? t("foulLosesUnless", { reason: table.push_when }) : t("foulLoses");
  return [sides.length ? `${main} ${t("foulSparesSides")}` : main, t(reason || mayPush || sides.length ? "playAnyway" : "playFoul")];
}

function promptFoul() {
  const setAgain = () => {
    closeDialog();
    update({ lifted: [] });
  };
  const playAnyway = () => {
    closeDialog();
    finish({ front: seat.lifted, accept_foul: true });
  };
  const { round } = seat.state;
  const mayPlay = round.table.foul !== "refused" && !round.bank;
  const [cost, playIt] = mayPlay ? costOfFoul(round) : [];
  const again = html("button", { class: "primary", "aria-describedby": "foul-text", onclick: setAgain }, t("setAgain"));
  const buttons = html("div", { class: "row" }, again, mayPlay && html("button", { onclick: playAnyway }, playIt));
  openDialog(t("foul"), [html("p", { id: "foul-text" }, t("foulText"), mayPlay && ` ${cost}`), buttons], { narrow: true });
  again.focus();
  play("refused");
}
