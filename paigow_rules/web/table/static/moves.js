// What the player can do at the table, by mouse, touch or key.

import { post } from "/shared/api.js";
import { cardName, cardNames } from "./cards.js";
import { closeDialog, openDialog } from "./dialog.js";
import { announce, html } from "/shared/dom.js";
import { toggled } from "./hand.js";
import { handName, t } from "./language.js";
import { cents, decimal, dollars } from "./money.js";
import { chosenSplit, resultInWords } from "./scene.js";
import { complain, phase, seat, step, update } from "./seat.js";
import { play } from "./sound.js";

const mayBet = () => !seat.busy && ["betting", "settled"].includes(phase());

/** The checks here only save a trip: the server makes its own at the deal. */
function placeBet(amount, chip = seat.chip) {
  if (!mayBet()) return;
  const { table, limit, balance } = seat.state;
  const ceilings = { "bet-refused": table.maximum, "personal-limit": limit.maximum, "no-funds": balance };
  const passed = Object.keys(ceilings).find((code) => ceilings[code] && amount > cents(ceilings[code]));
  const refused = passed && amount > seat.bet;
  update({ bet: refused ? seat.bet : amount < 0n ? 0n : amount, chip, cleared: true });
  if (refused) return complain(passed);
  announce(t("betIs", { amount: dollars(seat.bet) }));
  play("chip");
}

export const changeBet = (amount) => placeBet(seat.bet + amount);
export const addChip = (chip = seat.chip) => placeBet(seat.bet + chip, chip);
export const removeChip = (chip = seat.chip) => changeBet(-chip);
export const clearBet = () => placeBet(0n);

export function rebet() {
  if (seat.state?.round) placeBet(cents(seat.state.round.bet));
}

export function newGame() {
  if (mayBet()) update({ bet: 0n, cleared: true });
}

export const newBankroll = () => step(() => post("bankroll")).then((started) => started && newGame());

export async function deal() {
  if (!mayBet()) return;
  if (!seat.bet) return complain("no-bet");
  const { next_round: number, table } = seat.state;
  if (await step(() => post(`rounds/${number}/deal`, { bet: decimal(seat.bet), ruleset: table.key }))) {
    announce(`${t("yourCards", { cards: cardNames(seat.state.round.cards) })} ${t("prompt.setting")}`);
    play("deal");
  }
}

export function lift(position) {
  if (phase() !== "setting" || seat.busy) return;
  setFront(toggled(seat.lifted, seat.state.round.cards[position]));
}

export function setFront(lifted) {
  update({ lifted });
  const split = chosenSplit();
  const back = split ? ` ${t("back")}: ${handName(split.back_name)}.` : "";
  announce(`${t("front")}: ${lifted.map(cardName).join(", ") || t("empty")}.${back}`);
  play("card");
}

async function finish(choice) {
  if (phase() !== "setting") return;
  const onRefusal = (error) => (error.code === "foul" ? promptFoul() : complain(error.code, error.message));
  if (await step(() => post(`rounds/${seat.state.round.number}/split`, choice), onRefusal)) {
    announce(resultInWords());
    if (seat.state.round.result) play(seat.state.round.result.outcome);
  }
}

export const houseWay = () => finish({ house_way: true });

export function done() {
  if (phase() === "setting" && seat.lifted.length !== 2) return complain("two-cards");
  return finish({ front: seat.lifted });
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
  const loses = seat.state.round.table.foul === "loses";
  const again = html("button", { class: "primary", "aria-describedby": "foul-text", onclick: setAgain }, t("setAgain"));
  const buttons = html("div", { class: "row" }, again, loses && html("button", { onclick: playAnyway }, t("playFoul")));
  openDialog(t("foul"), [html("p", { id: "foul-text" }, t("foulText"), loses && ` ${t("foulLoses")}`), buttons], { narrow: true });
  again.focus();
  play("refused");
}
