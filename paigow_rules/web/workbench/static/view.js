// The page is drawn afresh from what is known, after everything that happens.

import * as api from "/shared/api.js";
import { byId, html, patch, put } from "/shared/dom.js";

export const get = (path, query) => api.get(`workbench/${path}${query ? `?${new URLSearchParams(query)}` : ""}`);
export const post = (path, body, options) => api.post(`workbench/${path}`, body, options);

let draw, isDrawing, isPressed, isDue;
export const isBeingDrawn = () => isDrawing;
export const drawWith = (listener) => (draw = listener);

export function redraw() {
  // Leaving a box by a click makes an edit. If the page moved under the pointer, the click would be lost.
  isDue = isPressed || isDrawing;
  if (isDue) return;
  const focused = document.activeElement;
  const { dataset, selectionStart, selectionEnd } = focused;
  const name = dataset.box;
  isDrawing = true;
  try {
    draw();
  } finally {
    isDrawing = false;
  }
  // A box that was drawn as another element takes the focus and the caret with it.
  const box = name && document.querySelector(`[data-box="${CSS.escape(name)}"]`);
  if (box && box !== document.activeElement) {
    box.focus({ preventScroll: true });
    if (selectionStart != null) box.setSelectionRange(selectionStart, selectionEnd);
  } else if (document.activeElement === document.body && focused !== document.body) {
    (focused.isConnected ? focused : byId("page")).focus({ preventScroll: true });
  }
  if (isDue) redraw();
}

function release() {
  isPressed = false;
  setTimeout(() => isDue && redraw());
}
addEventListener("pointerdown", (event) => (isPressed = !event.button && Boolean(event.target.closest("button, a, summary"))), true);
for (const name of ["pointerup", "pointercancel", "click", "blur"]) addEventListener(name, (event) => (name !== "blur" || event.target === window) && release(), true);

export function notify(text, kind = "good") {
  const close = html("button", { class: "quiet", onclick: () => notify(null) }, "Close");
  const shown = text && html("div", { class: `note ${kind}` }, html("p", {}, text), close);
  put(byId("notice"), shown);
  if (text && kind === "good") setTimeout(() => shown.remove(), 8000);
}

/** Run requests. A refusal is shown, and gives false. */
export async function attempt(work, onRefusal = (error) => notify(error.message, "bad")) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof api.Refusal)) throw error;
    await onRefusal(error);
    return false;
  } finally {
    redraw();
  }
}

export function confirmed(title, text, verb) {
  const dialog = byId("dialog");
  const buttons = [html("button", {}, "Cancel"), html("button", { class: "danger", value: "yes" }, verb)];
  patch(dialog, html("form", { method: "dialog", class: "stack" }, html("h2", { id: "dialog-title" }, title), html("p", {}, text), html("div", { class: "row end" }, buttons)));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

export const bringIntoView = (id) => requestAnimationFrame(() => byId(id)?.scrollIntoView({ block: "nearest" }));

export const addressOf = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;
export const go = (...parts) => (location.hash = addressOf(...parts));

const held = new Map();

/** An object that outlives a reload of this tab. */
export function kept(name, initial) {
  if (!held.has(name)) {
    let stored;
    try {
      stored = JSON.parse(sessionStorage.getItem(name));
    } catch {
      // With storage switched off, it lasts until the reload.
    }
    held.set(name, { ...initial, ...stored });
  }
  return held.get(name);
}

function store() {
  for (const [name, value] of held) {
    try {
      sessionStorage.setItem(name, JSON.stringify(value));
    } catch {
      // As above, or this one is too large.
    }
  }
}

addEventListener("pagehide", store);
// A browser may put a hidden tab to sleep with no further word.
document.addEventListener("visibilitychange", store);
