// A ruleset's versions in order, and how the draft compares with those before and after it.

import { html } from "/shared/dom.js";
import { partsTable } from "./disk-changes.js";
import { tickAmong } from "./forms.js";
import { counted, link, more, note, p, row, tag, tick } from "./parts.js";
import { draft, state } from "./release-state.js";
import { standingOf } from "./start.js";

/**
 * @typedef {object} Version
 * @property {string} key
 * @property {string} version
 * @property {string} effective
 * @property {string} standing
 * @property {boolean | null} approval_holds
 * @property {boolean} is_backdated
 * @property {boolean} is_altered
 * @property {string | null} withdrawn
 * @property {string | null} reason
 *
 * @typedef {object} Later A version that takes effect after the draft, and lacks some of its changes.
 * @property {string} version
 * @property {boolean} has_begun
 * @property {string} lacking
 * @property {string} carrying
 *
 * @typedef {object} Outlook Where the draft would stand. `place` is how many versions come before it.
 * @property {string} effective
 * @property {number} place
 * @property {boolean} is_backdated
 * @property {string | null} follows
 * @property {string} words
 * @property {{place: string, before: string, after: string, undoes: boolean}[]} changes
 * @property {string[]} undoing Sentences about what it takes back from the version that it follows.
 * @property {string[]} early Sentences about what it brings forward from later versions.
 * @property {Later[]} later
 */

const MOST_PAST = 3;
const MOST_CHANGES = 8;

/** @param {Version} version */
export const versionLink = ({ key, version }) => link(`Version ${version}`, "ruleset", key, "release");

/** @param {Version} version */
function milestone(version) {
  const marks = [
    standingOf(version),
    version.approval_holds && tag("Approved", "good"),
    version.is_backdated && tag("Backdated", "warn"),
    version.is_altered && tag("Not as recorded", "bad"),
  ];
  return html(
    "li",
    { key: version.key, class: version.standing === "in force" ? "current" : "" },
    row(versionLink(version), html("span", {}, `from ${version.effective}`), marks),
    version.withdrawn && html("small", {}, `Withdrawn from ${version.withdrawn}.`),
    version.reason && html("small", {}, version.reason),
  );
}

/**
 * With an outlook, the draft stands in its place. Versions from long ago are folded away.
 * @param {Version[]} versions
 * @param {Outlook} [outlook]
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

/** @param {Outlook} outlook */
export function comparison({ follows, words, changes, undoing }) {
  const undone = changes.filter((change) => change.undoes);
  const rows = [...undone, ...changes.filter((change) => !change.undoes)].map(
    ({ place, before, after, undoes }) => [[place, " ", undoes && tag("Undone", "bad")], before, after],
  );
  const rest = rows.splice(Math.max(MOST_CHANGES, undone.length));
  const head = ["What", `In ${follows}`, "In this draft"];
  const advice = `To keep what it changed, open version ${follows} and make your change there.`;
  return [
    p(words),
    rows.length > 0 && partsTable(head, rows),
    rest.length > 0 && more(counted(rest.length, "more change"), partsTable(head, rest)),
    undoing.length > 0 &&
      note("bad", p(undoing), p(advice), tick("I mean to undo this", { required: true, key: follows })),
  ];
}

/**
 * The offer to carry the draft's change into a version that would undo it.
 * @param {Later} later
 */
export function carrying({ version, has_begun: hasBegun, lacking, carrying: outcome }) {
  const isCarried = state().carried.includes(version);
  return note(
    isCarried ? "good" : "warn",
    p(lacking),
    !hasBegun && tickAmong(`Carry the change into version ${version}`, state(), "carried", version),
    isCarried && p(`Once this is saved, ${outcome}`),
  );
}
