// How to play, and the keys.

import { openDialog } from "./dialog.js";
import { html, tableOf } from "/shared/dom.js";
import { t } from "./language.js";

const KEYS = {
  0: "rebet",
  Enter: "key.enter",
  "1 – 7": "key.cards",
  H: "houseWay",
  "Backspace, Delete, .": "key.clear",
  "↑, ↓": "key.one",
  "Shift+↑, Shift+↓": "key.ten",
  "←, →": "key.circle",
};

export function openHelp() {
  const rows = Object.entries(KEYS).map(([key, text]) => html("tr", {}, html("th", { scope: "row" }, key), html("td", {}, t(text))));
  const paragraphs = ["help.game", "help.chips", "help.seats", "help.cardRoom", "help.money"].map((text) => html("p", {}, t(text)));
  const headings = [html("th", {}, t("key")), html("th", {}, t("effect"))];
  openDialog(t("howToPlay"), [paragraphs, tableOf(headings, rows), html("p", { class: "muted" }, t("help.keys"))]);
}
