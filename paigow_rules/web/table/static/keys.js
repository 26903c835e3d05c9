// The table's keys. Keypad keys go by their position, so Num Lock makes no difference.

import { byId } from "/shared/dom.js";
import * as moves from "./moves.js";
import { phase } from "./seat.js";

const KEYPAD = { Numpad0: "0", NumpadDecimal: "Delete", NumpadComma: "Delete", Numpad8: "ArrowUp", Numpad2: "ArrowDown" };

/** The position from the left that a top-row 1 to 7 stands for; otherwise -1. */
export const cardKey = (event) => (/^Digit[1-7]$/.test(event.code) ? Number(event.code.at(-1)) - 1 : -1);

/** Whether Enter belongs to the focused control. Cards and chips take Space, and leave Enter to the game. */
export const keepsEnter = (target) => Boolean(target.closest("button, summary, a, select, input") && !target.closest(".hand, .chips, .spot"));

function moveFor(event) {
  if (cardKey(event) >= 0) return () => moves.lift(cardKey(event));
  const key = KEYPAD[event.code] ?? (event.code === "Digit0" ? "0" : event.key);
  // With Num Lock on, Windows hides Shift from keypad keys and sends them as arrows.
  const hiddenShift = event.code in KEYPAD && event.key === key && event.getModifierState("NumLock");
  const amount = event.shiftKey || hiddenShift ? 1000n : 100n;
  return {
    0: moves.rebet,
    ".": moves.clearBet,
    Delete: moves.clearBet,
    ArrowUp: () => moves.changeBet(amount),
    ArrowDown: () => moves.changeBet(-amount),
    Enter: !keepsEnter(event.target) && (phase() === "setting" ? moves.done : moves.deal),
  }[key];
}

export function startKeys() {
  document.addEventListener("keydown", (event) => {
    if (byId("dialog").open || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select")) return;
    if (event.key === "Escape") for (const menu of document.querySelectorAll(".menu")) menu.open = false;
    const move = moveFor(event);
    if (!move) return;
    event.preventDefault();
    const repeats = /^(Arrow(Up|Down)|Numpad[28])$/.test(event.code);
    if (repeats || !event.repeat) move();
  });
}
