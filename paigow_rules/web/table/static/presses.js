// One press does one thing. The rest of a double click, or of a held key, never lands on what appears next.

import { byId } from "/shared/dom.js";

const MAY_REPEAT = ".chips button, .spot, .card, .deck button, .repeats";
// Some touch screens count every tap as a first one.
const DOUBLE_TAP = { time: 350, distance: 24 };

let [last, isTouch, byPointer] = [{}, false, false];

/** Whether focus is where a pointer left it. Only a control that was reached by Tab keeps keys from the game. */
export const focusIsByPointer = () => byPointer;

export const onRightClick = (move) => (event) => {
  event.preventDefault();
  move();
};

/** Put focus where every key works. */
export const focusTheGame = () => byId(byId("dialog").open ? "dialog-body" : "table").focus({ preventScroll: true });

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(event) {
  const { detail, timeStamp, clientX: x, clientY: y } = event;
  const control = event.target.closest("button, a");
  const isSecondTap = isTouch && detail && timeStamp - last.timeStamp < DOUBLE_TAP.time && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.distance;
  if (control && (detail > 1 || isSecondTap) && !(control === last.control && control.matches(MAY_REPEAT))) return stop(event);
  last = { control, timeStamp, x, y };
}

export function startPresses() {
  let isStepping = false;
  const onKey = (event) => {
    if (event.key === "Tab") byPointer = false;
    isStepping = event.target.matches("select");
    if (event.repeat && ["Enter", " "].includes(event.key)) stop(event);
  };
  const onPointer = (event) => ([byPointer, isStepping, isTouch] = [true, false, event.pointerType === "touch"]);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", onPointer, true);
  // Arrow keys change a closed box at every step, so they leave focus on it.
  addEventListener("change", ({ target }) => target.matches("select") && !isStepping && focusTheGame());
  addEventListener("mousedown", (event) => {
    if (event.target.closest("button, summary") && !event.target.closest("dialog")) {
      event.preventDefault();
      focusTheGame();
    }
  });
}
