// The form that takes a manual: its text or its file, a name, and the ruleset that lends the rest.

import { byId, html } from "/shared/dom.js";
import { folder, onOffer, rulesetChoices } from "./folder.js";
import { faultNote, formTo, menu, needed, warningsNote } from "./forms.js";
import { progressOf } from "./job.js";
import { fileJob, manual, takeFile, typed } from "./manual.js";
import { bound, field, fields, row, soft } from "./parts.js";

const EXAMPLE = "No pair: put the second and third highest cards in the low hand.\nOne pair: …";

function fileChooser() {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = async ({ target }) => {
    await takeFile(target.files?.[0]);
    target.value = "";
  };
  const control = html("input", { type: "file", class: "unseen", accept: ".txt,.md,.docx,.pdf", onchange });
  return html("label", { class: "button file-button" }, control, "Choose a file");
}

/**
 * @param {string} verb
 * @param {() => void} action
 */
export function manualForm(verb, action) {
  const state = typed();
  state.ruleset = onOffer(rulesetChoices(), state.ruleset || folder.usual_lender);
  const forgetAnEmptiedFile = () => {
    if (!state.text.trim()) state.file = "";
  };
  const box = {
    ...bound(state, "text", forgetAnEmptiedFile),
    id: "manual-text",
    rows: 8,
    placeholder: EXAMPLE,
  };
  const fromFile = state.file ? `From ${state.file}.` : "Or drop one here: .txt, .md, .docx or PDF.";
  return formTo(
    verb,
    action,
    field("The house way, in English", html("textarea", { ...box, required: true })),
    row(fileChooser(), soft(`${fromFile} It stays on this computer.`)),
    html(
      "div",
      { class: "stack file-notes", "aria-live": "polite" },
      progressOf(fileJob(), "Opening the file"),
      faultNote(manual.fileFault),
      warningsNote(manual.fileWarnings),
    ),
    fields(
      needed("The casino's name", state, "title", { maxlength: 100 }),
      menu("Ranking and wagers as in", state, "ruleset", rulesetChoices(), "You can edit them later."),
    ),
  );
}

/**
 * Select a line in the box, ready to be retyped.
 * @param {number} number
 */
export function selectLine(number) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("manual-text"));
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  // A box scrolls to its caret as it takes the focus, but not to a selection.
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
}
