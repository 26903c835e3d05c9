// Every key comes here first, wherever focus is. Keypad keys go by their position, so Num Lock makes no difference.

import { byId } from "/shared/dom.js";
import * as betting from "./betting.js";
import { closeMenus, dialogKeys } from "./dialog.js";
import * as moves from "./moves.js";
import { focusIsByPointer, focusTheGame } from "./presses.js";
import { phase } from "./seat.js";

const KEYPAD = { Numpad0: "0", NumpadDecimal: "Delete", NumpadComma: "Delete", Numpad8: "ArrowUp", Numpad2: "ArrowDown", Numpad4: "ArrowLeft", Numpad6: "ArrowRight" };

/** Cards and chips take Space, and leave Enter to the game. */
const takesEnter = (control) => control.matches("button, summary, a") && !control.matches(".card, .chips button, .spot");

/** Whether the focused control has a use for the key. */
function isTaken({ target, key }) {
  if (target.matches("input:not([type=checkbox])")) return key !== "Enter";
  if (focusIsByPointer()) return false;
  if (target.matches("select")) return key.startsWith("Arrow");
  return key === "Enter" && takesEnter(target);
}

/** `digit` is given the position from the left that a top-row 1 to 7 stands for. */
function tableKeys(amount) {
  return {
    digit: moves.lift,
    0: betting.rebet,
    ".": betting.clearBets,
    Delete: betting.clearBets,
    Backspace: betting.clearBets,
    ArrowUp: () => betting.changeBet(amount),
    ArrowDown: () => betting.changeBet(-amount),
    ArrowLeft: () => betting.moveSpot(-1),
    ArrowRight: () => betting.moveSpot(1),
    h: moves.houseWay,
    Enter: phase() === "setting" ? moves.done : moves.deal,
  };
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || phase() === "loading" || isTaken(event)) return;
  if (event.key === "Escape") return closeMenus();
  const digit = /^Digit[1-7]$/.test(event.code) && "digit";
  const letter = /^[a-z]$/i.test(event.key) && event.key.toLowerCase();
  const key = digit || letter || (KEYPAD[event.code] ?? { Digit0: "0", KeyH: "h" }[event.code] ?? event.key);
  // With Num Lock on, Windows hides Shift from keypad keys and sends them as arrows.
  const hiddenShift = event.code in KEYPAD && event.key === key && event.getModifierState("NumLock");
  const move = (byId("dialog").open ? dialogKeys() : tableKeys(event.shiftKey || hiddenShift ? 1000n : 100n))[key];
  if (!move) return;
  event.preventDefault();
  // Once a key has gone to the game, so does the Enter that follows it.
  if (event.target.matches("select, [type=checkbox]") || takesEnter(event.target)) focusTheGame();
  closeMenus();
  if (!event.repeat || /^Arrow(Up|Down)$/.test(key)) digit ? move(event.code.at(-1) - 1) : move();
}

export const startKeys = () => document.addEventListener("keydown", onKey);
