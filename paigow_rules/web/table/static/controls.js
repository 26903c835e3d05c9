// The chips and buttons in front of the table.

import { byId, html, patch } from "/shared/dom.js";
import * as betting from "./betting.js";
import { chip } from "./chips.js";
import { t } from "./language.js";
import { cents, dollars } from "./money.js";
import * as moves from "./moves.js";
import { onRightClick } from "./presses.js";
import { phase, seat } from "./seat.js";

const MOVES = {
  "take-off": betting.removeChip,
  clear: betting.clearBets,
  "new-game": betting.newGame,
  rebet: betting.rebet,
  "house-way": moves.houseWay,
  bankroll: moves.newBankroll,
  deal: moves.deal,
  done: moves.done,
};

const chipButton = (value) =>
  html(
    "button",
    {
      "aria-pressed": value === seat.chip,
      disabled: phase() === "setting",
      onclick: () => betting.addChip(value),
      oncontextmenu: onRightClick(() => betting.removeChip(value)),
    },
    chip(value),
    html("span", { class: "unseen" }, t("chip", { amount: dollars(value, true) })),
  );

export function drawControls() {
  if (phase() === "loading") return;
  const [isBetting, isSetting, isSettled] = ["betting", "setting", "settled"].map((name) => phase() === name);
  const { round, table, run_out: runOut } = seat.state;
  const [hasChips, setsFreely] = [[...seat.bets.values()].some(Boolean), isSetting && !round.by_house_way];
  const shown = {
    "take-off": isBetting && hasChips,
    clear: isBetting && hasChips,
    "open-payout": isSettled && (round.bank || round.result.payout.steps.length > 1),
    "new-game": isSettled && !runOut,
    rebet: !isSetting && !runOut && round && !hasChips && (isSettled || betting.canRebet()),
    "house-way": isSetting,
    "open-hint": setsFreely,
    bankroll: runOut,
    deal: isBetting && !runOut,
    done: setsFreely,
  };
  for (const [id, show] of Object.entries(shown)) byId(id).hidden = !show;
  byId("rebet").classList.toggle("primary", isSettled);
  byId("house-way").classList.toggle("primary", !setsFreely);
  patch(byId("chips"), table.chips.map(cents).map(chipButton));
}

export function startControls() {
  for (const [id, move] of Object.entries(MOVES)) byId(id).addEventListener("click", () => move());
}
