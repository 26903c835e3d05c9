// What has changed on disk under the open draft, and the choices that take it in.

import { html, rowOf, tableOf } from "/shared/dom.js";
import { open, step } from "./draft.js";
import { faultNote } from "./forms.js";
import { button, note, p, row, soft } from "./parts.js";
import { confirmed, redraw } from "./view.js";

/**
 * @typedef {{ place: string, before: string, after: string }} Difference
 * @typedef {{ key: string, place: string, base: string, mine: string, theirs: string }} Collision
 * @typedef {{ name: string, differences: Difference[], obstacle: string | null }} ParentChange
 * @typedef {object} FileChange
 * @property {string | null} digest
 * @property {Difference[]} differences
 * @property {Collision[]} collisions
 * @property {string | null} obstacle
 */

/**
 * The choices that have been made, and the draft and file that they are about.
 * @type {{ about: string, choices: Record<string, string> }}
 */
let chosen = { about: "", choices: {} };

/**
 * @param {string[]} headings
 * @param {unknown[][]} rows
 */
export function partsTable(headings, rows) {
  const lines = rows.map(([place, ...cells]) => rowOf(place, cells));
  return html("div", { class: "parts" }, tableOf(headings, lines));
}

/** @param {Difference[]} differences */
export const differenceTable = (differences) =>
  partsTable(
    ["What changed", "Before", "Now"],
    differences.map(({ place, before, after }) => [place, before, after]),
  );

/** @param {{ differences: Difference[], obstacle: string | null }} change */
function listed({ differences, obstacle }) {
  if (differences.length > 0) return differenceTable(differences);
  return !obstacle && p("Only its layout is different.");
}

/**
 * @param {Collision} collision
 * @param {"mine" | "theirs"} side
 */
function choice(collision, side) {
  const { key, place } = collision;
  const onchange = () => {
    chosen.choices[key] = side;
    redraw();
  };
  const label = `${place}: ${side === "mine" ? "your draft's" : "the file's"}, ${collision[side]}`;
  const checked = chosen.choices[key] === side;
  const box = html("input", { type: "radio", name: key, "aria-label": label, checked, onchange });
  return html("label", { class: "tick" }, box, collision[side]);
}

/** @param {Collision[]} collisions */
const collisionTable = (collisions) => [
  html("h3", {}, "Your draft changes the same things. Choose which to keep."),
  partsTable(
    ["Where", "Before", "Your draft", "The file"],
    collisions.map((found) => [found.place, found.base, choice(found, "mine"), choice(found, "theirs")]),
  ),
];

/**
 * @param {string} title
 * @param {unknown[]} children
 */
const alert = (title, ...children) =>
  html(
    "section",
    { class: "panel stack on-disk", key: title, "aria-label": title },
    html("h2", {}, title),
    children,
  );

/**
 * @param {FileChange} change
 * @param {string} revision
 */
function ownFile(change, revision) {
  const { digest, collisions, obstacle } = change;
  if (!digest) {
    const words = "The file was removed after this draft began, or can't be opened.";
    return note("warn", p(`${words} Save the draft as a new version, or discard it.`));
  }
  const about = `${revision} ${digest}`;
  if (chosen.about !== about) chosen = { about, choices: {} };
  const merge = () => step("merge", { digest, choices: chosen.choices });
  const leaveOut = async () => {
    const loss = "What you save will then undo it. The panel beside the forms will list what that undoes.";
    if (await confirmed("Leave the file's change out?", loss, "Leave it out")) step("leave-out", { digest });
  };
  const isOpen = collisions.some(({ key }) => !chosen.choices[key]);
  return alert(
    "The file was changed after this draft began",
    listed(change),
    obstacle && faultNote(`The two can't be merged. ${obstacle} Mend it, or leave the change out.`),
    collisions.length > 0 && collisionTable(collisions),
    row(
      !obstacle && button("Merge into my draft", merge, { class: "primary", disabled: isOpen }),
      button("Leave it out", leaveOut),
    ),
    soft("Nothing is saved until you choose. Afterwards, Undo takes back all your edits in one step."),
  );
}

/** @param {ParentChange[]} changes */
const parents = (changes) =>
  alert(
    "A ruleset that this one builds on has changed",
    changes.map((change) => [
      html("h3", {}, change.name),
      listed(change),
      change.obstacle && p(change.obstacle),
    ]),
    soft("The draft takes these changes already, except where it has a rule or a setting of its own."),
    row(button("I have seen this", () => step("parents-seen"))),
  );

export function changesOnDisk() {
  const { moved_on: change, changed_parents: changes, revision } = open.draft;
  return [change && ownFile(change, revision), changes.length > 0 && parents(changes)];
}
