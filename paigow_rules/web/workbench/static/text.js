// The file's own text, with each problem marked at its place.

import { byId, html } from "/shared/dom.js";
import { currentReview, open, step } from "./draft.js";
import { button, note, p, row, soft } from "./parts.js";
import { kept, redraw } from "./view.js";

const PAUSE = 400;

/** By draft: what has been typed and is not in it yet. If it is refused, it stays here. */
const typed = kept("unsent text", {});
for (const left of Object.values(typed)) left.isRefused = true;
let timer = null;

export const hasUnsentText = () => Object.keys(typed).length > 0;

export function sendText() {
  if (timer === null) return;
  clearTimeout(timer);
  [timer, open.unsent] = [null, open.unsent - 1];
  const [{ key }, sent] = [open.draft, own()];
  step("text", { text: sent.text }).then((isTaken) => {
    if (typed[key] === sent && isTaken) delete typed[key];
    sent.isRefused = !isTaken;
    redraw();
  });
}

function onTyping(text) {
  if (timer === null) open.unsent += 1;
  clearTimeout(timer);
  [typed[open.draft.key], timer] = [{ text }, setTimeout(sendText, PAUSE)];
  redraw();
}

const own = () => typed[open.draft.key];

export function showInText({ line, column, length }) {
  const box = byId("text");
  const lines = box.value.split("\n");
  const start = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start + length);
  byId("marks").children[line - 1]?.scrollIntoView({ block: "center" });
}

/** The same text lies under the box, unseen but for its marks and line numbers. */
function markedLine(text, problems) {
  const letters = [...text];
  const [first] = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  if (!first) return html("div", {}, text || " ");
  const [start, end] = [first.column - 1, first.column - 1 + first.length];
  const mark = html("mark", {}, letters.slice(start, end).join("") || " ");
  return html("div", { class: first.severity }, letters.slice(0, start).join(""), mark, letters.slice(end).join(""));
}

export function textTab() {
  const text = own()?.text ?? open.draft.text;
  const problems = (!own() && currentReview()?.problems.filter((problem) => problem.in_text)) || [];
  const lines = text.split("\n").map((line, at) => markedLine(line, problems.filter((problem) => problem.line === at + 1)));
  const choices = row(button("Put it in the draft", () => [onTyping(text), sendText()]), button("Show the draft instead", () => delete typed[open.draft.key]));
  return [
    own()?.isRefused ? note("bad", p("The text below is not in the draft yet."), choices) : soft("The forms edit this same text, and keep its comments and layout."),
    html(
      "div",
      { class: "editor", key: "editor" },
      html("div", { id: "marks", "aria-hidden": true }, lines),
      html("textarea", { id: "text", "aria-label": "The ruleset's text", spellcheck: "false", autocapitalize: "off", value: text, oninput: ({ target }) => onTyping(target.value), onblur: sendText }),
    ),
  ];
}
