// The chips and buttons in front of the table.

import { chip } from "./chips.js";
import { byId, html, put } from "/shared/dom.js";
import { t } from "./language.js";
import { cents, dollars } from "./money.js";
import * as moves from "./moves.js";
import { phase, seat } from "./seat.js";

const MOVES = {
  "new-game": moves.newGame,
  rebet: moves.rebet,
  "house-way": moves.houseWay,
  bankroll: moves.newBankroll,
  deal: moves.deal,
  done: moves.done,
  clear: moves.clearBet,
};

const onRightClick = (move) => (event) => {
  event.preventDefault();
  move();
};

function drawChips() {
  const values = seat.state.table.chips.map(cents);
  const rail = byId("chips");
  if (rail.dataset.shows !== values.join()) {
    rail.dataset.shows = values.join();
    const button = (value) =>
      html("button", { onclick: () => moves.addChip(value), oncontextmenu: onRightClick(() => moves.removeChip(value)) }, chip(value));
    put(rail, values.map(button));
  }
  values.forEach((value, at) => {
    const button = rail.children[at];
    button.ariaLabel = t("chip", { amount: dollars(value, true) });
    button.ariaPressed = value === seat.chip;
    button.disabled = phase() === "setting";
  });
}

export function drawControls() {
  if (phase() === "loading") return;
  const [betting, setting, settled] = ["betting", "setting", "settled"].map((name) => phase() === name);
  const { round, run_out: runOut } = seat.state;
  const shown = {
    "take-off": betting && seat.bet > 0n,
    clear: betting && seat.bet > 0n,
    "new-game": settled && !runOut,
    rebet: !setting && !runOut && round && !seat.bet,
    "house-way": setting,
    "open-hint": setting,
    bankroll: runOut,
    deal: betting && !runOut,
    done: setting,
  };
  for (const [id, show] of Object.entries(shown)) byId(id).hidden = !show;
  byId("rebet").classList.toggle("primary", settled);
  byId("bet-circle").disabled = setting;
  drawChips();
}

export function startControls() {
  // The second half of a double click would land on whichever button has just taken the first one's place.
  for (const [id, move] of Object.entries(MOVES)) byId(id).addEventListener("click", (event) => event.detail < 2 && move());
  byId("take-off").addEventListener("click", () => moves.removeChip());
  byId("bet-circle").addEventListener("click", () => moves.addChip());
  byId("bet-circle").addEventListener("contextmenu", onRightClick(moves.removeChip));

  // The mouse never leaves focus on a button, so Enter still means Deal or Done after a click.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("button, summary") && !event.target.closest("dialog")) {
      event.preventDefault();
      byId("table").focus({ preventScroll: true });
    }
  });
  document.addEventListener("click", (event) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(event.target)) menu.open = false;
    }
  });
}
