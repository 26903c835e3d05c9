// Draw the middle of the table from what the page knows: the print, the two hands and the circles.

import { byId, html, patch, put } from "/shared/dom.js";
import { addChip, atStake, betsOf, bettingPrompt, needsNoChips, removeChip, spotsOf } from "./betting.js";
import { chipColour, stack } from "./chips.js";
import { showFaceDown, showLine, showNothing, showSplit } from "./hand.js";
import { localName, t } from "./language.js";
import { cents, dollars } from "./money.js";
import { onRightClick } from "./presses.js";
import { isCardRoom, MAIN, opponentOf, phase, refusalText, seat, shownTable, tableInPlay, textAt } from "./seat.js";
import { SIDES } from "./verdict.js";

/** The server's description of the split that the lifted cards make. */
export const chosenSplit = () =>
  seat.state.round.splits.find(({ front }) => front.every((card) => seat.lifted.includes(card)));

const bankOnShow = () => (phase() === "betting" ? seat.bank : seat.state.round.bank);

/** The dealer has no hand where the player is the player-dealer. */
const hasOpponent = () => !(bankOnShow() && isCardRoom(shownTable()));

function drawPrint(table) {
  put(byId("dealer-name"), t(opponentOf(table)));
  byId("dealer-name").parentElement.style.visibility = hasOpponent() ? "" : "hidden";
  const [win, stake] = table.pays;
  put(byId("print-pays"), t(table.commission ? "paysLess" : "pays", { win, stake, rate: table.commission }));
  put(byId("print-copies"), textAt(table, `copiesTo.${(bankOnShow() || isCardRoom(table)) && table.copies === "banker" ? "bank" : table.copies}`));
  const columns = table.chips.flatMap((value) => [value, value]).map(cents);
  patch(byId("rack"), columns.map((value) => html("i", { "--colour": chipColour(value) })));
}

function drawSplit(who, split, result) {
  showSplit(byId(`${who}-hand`), split);
  const isCompared = result && !result.foul && !result.automatic_push && !seat.state.round.bank;
  const tag = (side) => isCompared && [who, "copy"].includes(result[side]) && html("span", { class: "tag" }, t(result[side] === who ? "higher" : "copy"));
  const caption = (side) => html("p", {}, html("b", {}, localName(split[`${side}_name`])), split[`${side}_ranks`], tag(side));
  put(byId(`${who}-captions`), SIDES.map(caption));
}

function drawHands(onPick) {
  const { round } = seat.state;
  if (phase() === "settled") {
    for (const who of ["dealer", "player"]) drawSplit(who, round.result[who], round.result);
  } else if (phase() === "setting") {
    if (round.dealer) drawSplit("dealer", round.dealer);
    else {
      showFaceDown(byId("dealer-hand"));
      put(byId("dealer-captions"), html("p", { class: "unseen" }, t("faceDown")));
    }
    showLine(byId("player-hand"), round.cards, seat.lifted, onPick);
    const split = chosenSplit();
    const names = split && SIDES.map((side) => `${t(side)}: ${localName(split[`${side}_name`])}`).join("  ·  ");
    put(byId("player-captions"), html("p", { class: "whole" }, names));
  } else {
    for (const who of ["dealer", "player"]) {
      showNothing(byId(`${who}-hand`));
      put(byId(`${who}-captions`), SIDES.map((side) => html("p", { class: "printed" }, t(side))));
    }
  }
}

/** Once a round is settled, its circles are empty, and are those of the next. */
function drawSpots() {
  const { round, balance } = seat.state;
  const [table, isDealt] = [tableInPlay(), phase() === "setting"];
  const [bets, spots] = isDealt ? [betsOf(round), spotsOf(table, round.bank)] : [seat.bets, spotsOf(table, seat.bank)];
  const chosen = spots.length > 1 && !isDealt && (spots.find(({ id }) => id === seat.spot) ?? spots[0]);
  const circle = (spot) => {
    const [amount, isMain] = [bets.get(spot.id) ?? 0n, spot.id === MAIN];
    return html(
      "button",
      {
        key: spot.id,
        id: isMain ? "bet-circle" : undefined,
        class: "spot",
        disabled: isDealt,
        "aria-current": spot === chosen,
        onclick: () => addChip(seat.chip, spot.id),
        oncontextmenu: onRightClick(() => removeChip(seat.chip, spot.id)),
      },
      html("span", { class: "circle", "aria-hidden": true }, html("span", { class: "stack" }, stack(amount, table.chips.map(cents)))),
      html("span", { class: "legend" }, html("span", {}, spot.title), " ", html("b", { id: isMain ? "bet-amount" : undefined }, amount > 0n && dollars(amount, true))),
      html("span", { class: "unseen" }, t("addChip", { chip: dollars(seat.chip, true) })),
    );
  };
  patch(byId("spots"), spots.map(circle));
  put(byId("balance"), dollars(balance));
  put(byId("at-stake"), dollars(isDealt ? round.at_stake : phase() === "settled" ? 0n : atStake(), true));
}

function prompt() {
  if (seat.slow) return t("waiting");
  if (seat.complaint || seat.offline) return refusalText(seat.complaint ?? { code: "offline" });
  if (phase() === "loading") return "";
  const { round, table, run_out: runOut } = seat.state;
  if (runOut) return t("prompt.runOut");
  if (phase() === "settled" && round.other_rules) return t("prompt.otherRules", { title: table.title });
  if (phase() === "settled" && needsNoChips()) return t("prompt.bankAgain");
  if (phase() === "setting" && round.push_reason && !round.by_house_way) return `${t("automaticPush", { reason: round.push_reason })} ${t("prompt.setting")}`;
  if (phase() === "betting") return bettingPrompt();
  return textAt(round.table, phase() === "setting" && round.by_house_way ? "error.co-banker-sets" : `prompt.${phase()}`);
}

export function drawScene(onPick) {
  Object.assign(byId("table"), { ariaBusy: seat.slow }).dataset.phase = phase();
  put(byId("message"), prompt()).className = !seat.slow && (seat.complaint || seat.offline) ? "bad" : "muted";
  if (phase() === "loading") return;
  drawPrint(shownTable());
  drawHands(onPick);
  drawSpots();
}
