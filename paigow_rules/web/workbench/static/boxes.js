// Controls that edit one value of the draft. Each makes its edit when it is left, or at Enter.

import { html } from "/shared/dom.js";
import { moved, open, problemsAt, set, step, textAt } from "./draft.js";
import { button, field, input, select, tag } from "./parts.js";
import { anchorOf } from "./places.js";
import { committing } from "./typing.js";

/** A name for a place in the draft, which stays with it when it is edited or moved. */
export const keyAt = (path) => `draft ${open.draft.key} ${JSON.stringify(anchorOf(open.draft, path))}`;

export const errorsAt = (path) => problemsAt(path).filter(({ severity }) => severity === "error");
export const errorText = (path) => errorsAt(path).map(({ message }) => html("span", { class: "wrong" }, message));

/** The attributes that tie a control to a place in the ruleset. */
export const at = (path, value = textAt(path), commit = (text) => set(path, text)) => ({
  ...committing(keyAt(path), value, commit),
  "data-path": path.join("/"),
  "aria-invalid": errorsAt(path).length > 0,
});

/** A box that adds something to the list or map at `path`, and is then empty again. */
export const addingBox = (path, add) => input(committing(`${keyAt(path)} new`, "", (text) => text.trim() && add(text)));

const defaultAt = (path) => open.draft.defaults[path.join(".")];
const hinted = (path, hint) => (errorsAt(path).length ? errorText(path) : hint);

export const textField = (label, path, hint) => field(label, input({ ...at(path), placeholder: defaultAt(path) }), hinted(path, hint));
export const longField = (label, path, hint) => field(label, html("textarea", { ...at(path), rows: 2 }), hinted(path, hint));

/** The marks on notes at a place, or anywhere within it. */
export const marksAt = (path) => open.draft.marks.filter((mark) => path.every((part, position) => mark.path[position] === part));
export const markTag = (path) => marksAt(path).length > 0 && tag("May be out of date", "warn");

export const confirmButton = ({ seal, may_stand: mayStand }, name) =>
  mayStand && button("It still holds", () => step("confirm-note", { seal }), { "aria-label": `It still holds: ${name}` });

/** A box for words that nothing checks. It says so when an edit may have outdated them. */
export function noteField(label, path, hint = "") {
  const marked = marksAt(path).map((mark) => html("span", { class: "mark" }, markTag(path), mark.why, confirmButton(mark, `${mark.about}, ${label}`)));
  return longField(label, path, marked.length ? marked : hint);
}

/** `choices` has the words for each value. One that the text has and they lack is shown as it is. */
export function choiceBox(path, choices, attributes = {}) {
  const value = textAt(path) || defaultAt(path) || Object.keys(choices)[0];
  return select(Object.entries({ ...choices, [value]: choices[value] ?? value }), { ...at(path, value), ...attributes });
}

export const choiceField = (label, path, choices, hint) => field(label, choiceBox(path, choices), hinted(path, hint));

/** Up, Down and Remove for one item of a list. */
export function listButtons(path, position, count, name) {
  const move = (label, sign, to) => {
    const isPossible = to >= 0 && to < count;
    const action = () => isPossible && set(path, (items) => moved(items, position, to));
    return button(sign, action, { class: "quiet", title: `Move ${label}`, "aria-label": `Move ${name} ${label}`, "aria-disabled": !isPossible });
  };
  const remove = button("✕", () => set([...path, position], null), { class: "quiet", title: "Remove", "aria-label": `Remove ${name}` });
  return html("span", { class: "tools" }, move("up", "↑", position - 1), move("down", "↓", position + 1), remove);
}
