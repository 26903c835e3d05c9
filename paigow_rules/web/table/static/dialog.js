// The one dialog that every tool opens.

import { byId, html, put } from "/shared/dom.js";
import { focusIsByPointer, focusTheGame } from "./presses.js";
import { refusalText } from "./seat.js";
import { Refusal, whenBack } from "./server.js";

let keysInUse = {};
export const dialogKeys = () => keysInUse;

export function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (except && menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) (focusIsByPointer() ? byId("table") : menu.firstElementChild).focus({ preventScroll: true });
    menu.open = false;
  }
}

/** Returns the element that holds the content, which stays this tool's even after the dialog closes. */
export function openDialog(title, content, { narrow = false, keys = {} } = {}) {
  const [dialog, holder] = [byId("dialog"), html("div", { class: "column" }, content)];
  closeMenus();
  put(byId("dialog-title"), title);
  put(byId("dialog-body"), holder);
  dialog.classList.toggle("narrow", narrow);
  keysInUse = keys;
  if (!dialog.open) {
    // Focus returns to where it was. On the tool's own button, Enter would open the tool again, and not play on.
    focusTheGame();
    dialog.showModal();
  }
  // All that is outside an open dialog is silent to a screen reader.
  dialog.append(byId("announcer"));
  return holder;
}

function closed() {
  if (!byId("dialog").open) document.body.append(byId("announcer"));
}

export function closeDialog() {
  byId("dialog").close();
  closed();
}

export function startDialog() {
  byId("dialog").addEventListener("close", closed);
  byId("dialog-close").addEventListener("click", closeDialog);
  document.addEventListener("click", ({ target }) => closeMenus(target));
}

export const isOnShow = (place) => byId("dialog").open && place.isConnected;

/** Say why in `place`. That the server does not answer is said only for as long as it is so. */
export function showRefusal(place, error, onceBack = () => {}) {
  const alert = html("p", { role: "alert" }, refusalText(error));
  put(place, alert);
  alert.scrollIntoView({ block: "nearest" });
  if (error.code !== "offline") return;
  whenBack().then(() => {
    if (!isOnShow(alert)) return;
    alert.remove();
    onceBack();
  });
}

/** Run requests that are safe to repeat. A refusal is shown in `place`. */
export async function attempt(place, work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(place, error, () => attempt(place, work));
  }
}
