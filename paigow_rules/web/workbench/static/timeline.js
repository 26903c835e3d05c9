// A ruleset's versions in order, and how the draft compares with those before and after it.

import { html, rowOf, tableOf } from "/shared/dom.js";
import { tickAmong } from "./forms.js";
import { counted, more, note, p, row, soft, tag, tick } from "./parts.js";
import { draft, state } from "./release-state.js";
import { standingOf } from "./start.js";
import { addressOf } from "./view.js";

/** @import { Later, Outlook, Version } from "./release-state.js" */

const MOST_PAST = 3;
const MOST_CHANGES = 8;

/** @param {Version} version */
function milestone(version) {
  const link = html(
    "a",
    { href: addressOf("ruleset", version.key, "release") },
    `Version ${version.version}`,
  );
  const marks = [
    standingOf(version),
    version.is_approved && tag("Approved", "good"),
    version.is_backdated && tag("Backdated", "warn"),
    version.is_altered && tag("Not as recorded", "bad"),
  ];
  return html(
    "li",
    { key: version.key, class: version.standing === "in force" ? "current" : "" },
    row(link, html("span", {}, `from ${version.effective}`), marks),
    version.withdrawn && html("small", {}, `Withdrawn from ${version.withdrawn}.`),
    version.reason && html("small", {}, version.reason),
  );
}

/**
 * With an outlook, the draft stands in its place. Versions from long ago are folded away.
 * @param {Version[]} versions
 * @param {{effective: string, place: number} | null} outlook
 * @param {string} name What the draft is called.
 */
export function timeline(versions, outlook, name = "This draft") {
  const items = versions.map(milestone);
  if (outlook) {
    const own = row(html("b", {}, name), html("span", {}, `from ${outlook.effective}`));
    items.splice(outlook.place, 0, html("li", { key: "draft", class: "own" }, own));
  }
  const needed = versions.findIndex(({ standing, key }) => standing === "in force" || key === draft()?.key);
  const folded = Math.max(Math.min(needed, outlook?.place ?? needed) - MOST_PAST, 0);
  /** @type {(some: Element[], label: string) => Element} */
  const line = (some, label) => html("ol", { class: "timeline", "aria-label": label }, some);
  return [
    folded > 0 && more(counted(folded, "earlier version"), line(items.slice(0, folded), "Earlier versions")),
    items.length > 0 && line(items.slice(folded), "Timeline"),
  ];
}

/**
 * @param {Outlook["changes"]} changes
 * @param {string} follows
 */
function changeTable(changes, follows) {
  const head = ["What", `In ${follows}`, "In this draft"];
  const rows = changes.map(({ place, before, after, undoes }) =>
    rowOf([place, " ", undoes && tag("Undone", "bad")], [before, after]),
  );
  return html("div", { class: "compared" }, tableOf(head, rows));
}

/** @param {Outlook} outlook */
export function comparison({ follows, follows_is_approved: isApproved, base, hands, changes }) {
  if (follows === null) return soft("No version is in force before this one.");
  if (changes.length === 0) return p(`This draft will follow version ${follows}, and says the same.`);
  const undone = changes.filter((change) => change.undoes);
  const ordered = [...undone, ...changes.filter((change) => !change.undoes)];
  const shown = Math.max(MOST_CHANGES, undone.length);
  const rest = ordered.slice(shown);
  const setting = hands ? ` It sets ${counted(hands, "hand")} differently.` : " It sets every hand alike.";
  const approved = isApproved ? ", which was approved," : "";
  const warning =
    `This draft undoes ${counted(undone.length, "change")} that version ${follows}${approved} made since ` +
    `${base}. To keep what it changed, open version ${follows} and make your change there.`;
  return [
    p(`This draft will follow version ${follows}.`, hands !== null && setting),
    changeTable(ordered.slice(0, shown), follows),
    rest.length > 0 && more(`${counted(rest.length, "more change")}`, changeTable(rest, follows)),
    undone.length > 0 &&
      note("bad", p(warning), tick("I mean to undo this", { required: true, key: follows })),
  ];
}

/**
 * The offer to carry the draft's change into a version that would undo it.
 * @param {Later} later
 */
export function carrying({ version, effective, lacks, has_begun: hasBegun, is_approved: isApproved }) {
  const typed = state();
  const isCarried = typed.carried.includes(version);
  const places = lacks.slice(0, MOST_CHANGES).join("; ") + (lacks.length > MOST_CHANGES ? "; and more" : "");
  const approval = isApproved ? " Its approval does not pass to the new one." : "";
  return note(
    isCarried ? "good" : "warn",
    p(`Version ${version} lacks this change, and so undoes it from ${effective}: ${places}.`),
    !hasBegun && tickAmong(`Carry the change into version ${version}`, typed, "carried", version),
    isCarried &&
      p(`Version ${version} will be withdrawn, and a new one with both will take its place.${approval}`),
  );
}
