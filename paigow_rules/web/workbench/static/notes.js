// The notes that edits may have outdated. Each is rewritten, dropped or confirmed before anything is saved.

import { html } from "/shared/dom.js";
import { at, confirmButton } from "./boxes.js";
import { open, step, textAt, valueAt } from "./draft.js";
import { button, capital, field, p, panel, row, soft } from "./parts.js";
import { ruleWords } from "./words.js";

/**
 * @typedef {object} Mark
 * @property {string} seal
 * @property {"text" | "reading" | "assumed" | "source" | "notes"} kind
 * @property {(string | number)[]} path
 * @property {string} about
 * @property {string} words
 * @property {string | null} stated
 * @property {string} why
 * @property {boolean} may_stand
 */

const LABELS = {
  text: "The casino's own wording",
  reading: "How an unclear line is read",
  assumed: "What was assumed",
  source: "Where the rules come from",
  notes: "The note",
};

/** @returns {Mark[]} */
const marks = () => open.draft.marks;

/**
 * The generated words for what a note speaks of, once they are known to be of the draft as it is.
 * @param {Mark} mark
 * @returns {string | null | undefined}
 */
function generated({ path, stated }) {
  if (path[0] !== "house_way") return stated;
  const { answer, isStale } = ruleWords();
  return isStale ? undefined : answer.rules?.[textAt([...path.slice(0, 2), "id"])]?.words;
}

/**
 * Rewrite a note, or with null drop it. An earlier step may have moved it, so it is found when its turn comes.
 * @param {Mark} mark
 * @param {string | null} value
 */
const rewrite = (mark, value) =>
  step("set", () => {
    const moved = marks().find(({ seal }) => seal === mark.seal);
    if (moved) return { path: moved.path, value };
    // It is no longer marked. Unless it was just rewritten in its place, nothing is changed.
    return { path: mark.path, value: mark.kind === "notes" ? (valueAt(mark.path) ?? null) : value };
  });

/** @param {Mark} mark */
function doubt(mark) {
  const label = LABELS[mark.kind];
  const name = `${mark.about}, ${label}`;
  const words = generated(mark);
  /** @type {(text: string, value: string | null) => Element} */
  const choice = (text, value) =>
    button(text, () => rewrite(mark, value), { "aria-label": `${text}: ${name}` });
  const attributes = at(mark.path, mark.words, (text) => rewrite(mark, text));
  const box = html("textarea", { ...attributes, rows: 3, "aria-label": name });
  const hasWords = !["source", "notes"].includes(mark.kind);
  return html(
    "li",
    { key: `${mark.kind} ${mark.seal}`, class: "doubted stack" },
    html("h3", {}, mark.about),
    html(
      "div",
      { class: "beside" },
      field(label, box, mark.why),
      hasWords && html("div", {}, html("b", {}, "The generated words"), p(capital(words ?? "Writing…"))),
    ),
    row(
      mark.kind === "text" && words && words !== mark.words && choice("Use the generated words", words),
      confirmButton(mark, name),
      choice("Drop it", null),
    ),
  );
}

export const notesPanel = () =>
  marks().length > 0 &&
  panel(
    "Check the notes before saving",
    soft("The manual prints these, and they may be out of date. Rewrite, drop or confirm each."),
    html("ul", { class: "doubts stack" }, marks().map(doubt)),
  );
