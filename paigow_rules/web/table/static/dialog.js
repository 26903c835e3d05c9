// The one dialog that every tool opens.

import { Refusal } from "/shared/api.js";
import { byId, html, put } from "/shared/dom.js";
import { refusalText } from "./seat.js";

/** Returns the element that holds the content, which stays this tool's even after the dialog closes. */
export function openDialog(title, content, { narrow = false } = {}) {
  const [dialog, holder] = [byId("dialog"), html("div", { class: "column" }, content)];
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  }
  put(byId("dialog-title"), title);
  put(byId("dialog-body"), holder);
  dialog.classList.toggle("narrow", narrow);
  dialog.onkeydown = null;
  // Focus returns to where it was. With nowhere to return to, it would stay on a hidden button.
  if (document.activeElement === document.body) byId("table").focus({ preventScroll: true });
  if (!dialog.open) dialog.showModal();
  return holder;
}

export const closeDialog = () => byId("dialog").close();

/** Run a tool's requests, and show a refusal in `place`. */
export async function attempt(place, work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    put(place, html("p", { role: "alert" }, refusalText(error)));
  }
}
