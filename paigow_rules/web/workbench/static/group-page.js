// A group's page: its properties side by side, adding one, and bringing up to date those that are behind.

import { html, rowOf, tableOf } from "/shared/dom.js";
import { asking } from "./asking.js";
import { differenceTable } from "./disk-changes.js";
import { folder, loadFolder, onOffer, rulesetChoices } from "./folder.js";
import { faultNote, formTo, menu, needed, warningsNote } from "./forms.js";
import { datedLink, groupOf, stateOf } from "./group-parts.js";
import { releasePanel } from "./group-release.js";
import { counting, jobFor, reportOf } from "./job.js";
import { button, capital, fields, list, more, note, p, panel, row, soft, spread, tag } from "./parts.js";
import { addressOf, attempt, confirmed, post } from "./view.js";

/**
 * @typedef {import("./group-parts.js").Group} Group
 * @typedef {import("./group-parts.js").Property} Property
 *
 * @typedef {object} Comparison In `ways`, and in the edges, the empty id stands for the shared way.
 * @property {{ name: string, shared: string, at: Record<string, string> }[]} topics
 * @property {Record<string, string[]>} pays
 * @property {Record<string, Record<string, string>>} ways
 * @property {string} stamp
 */

const typed = { title: "", ruleset: "" };
const comparisonOf = asking("group");
let shownTitle = "Group";

/** @param {string} text */
const faint = (text) => html("span", { class: "soft" }, text);

/** @param {Property} property */
function exceptionsOf({ key, title, exceptions }) {
  const edit = { href: addressOf("ruleset", key, "way"), "aria-label": `Edit the exceptions of ${title}` };
  return [list(exceptions) || html("div", {}, faint("None")), html("a", edit, "Edit the exceptions")];
}

/**
 * @param {Group} group
 * @param {Comparison} comparison
 * @param {Record<string, { edge: string, gain: string }> | undefined} edges
 */
function sideBySide({ shared, properties }, { topics, pays, ways }, edges) {
  /** @type {(label: string, own: unknown, cell: (property: Property) => unknown) => Element} */
  const line = (label, own, cell) => rowOf(label, [own, ...properties.map(cell)], { key: label });
  /** @type {(id: string, other: string) => unknown} */
  const apart = (id, other) => (id === other ? "" : ways[id]?.[other]);
  const rows = [
    line("Standing", shared.has_draft && tag("Has a draft", "warn"), stateOf),
    line("In force", "", ({ in_force: now }) => (now ? datedLink(now) : faint("No version"))),
    properties.some(({ scheduled }) => scheduled.length > 0) &&
      line("Scheduled", "", ({ scheduled }) => scheduled.map(datedLink)),
    line("Latest edition taken", shared.version, ({ edition }) => edition),
    line("Exceptions", "", exceptionsOf),
    topics.map(({ name, shared: words, at }) =>
      line(capital(name), words, ({ id }) => (at[id] === words ? faint("The same") : at[id])),
    ),
    Object.values(pays).flat().length > 0 &&
      line("Pay tables", "", ({ id }) => list(pays[id] ?? []) || faint("The same")),
    line("Set otherwise than by the shared way", "", ({ id }) => apart(id, "")),
    properties.length > 1 &&
      properties.map((other) =>
        line(`Set otherwise than at ${other.title}`, "", ({ id }) => apart(id, other.id)),
      ),
    edges && line("House edge", edges[""].edge, ({ id }) => edges[id]?.edge),
    edges && line("Gain over the shared way, for each $1,000,000", "", ({ id }) => edges[id]?.gain),
  ];
  const head = [html("td", {}), "Shared way", ...properties.map(({ title }) => title)];
  return html("div", { class: "side-by-side", "--columns": properties.length + 2 }, tableOf(head, rows));
}

/** @param {Group} group */
function comparisonPanel(group) {
  const title = "The properties compared";
  const body = { group: group.key };
  const { answer, fault } = comparisonOf(group.key, body, folder.loads);
  if (!answer) return panel(title, faultNote(fault) || soft("Comparing…"));
  const job = jobFor(`group-edges/${group.key}`);
  const edges = job.answerFor(answer.stamp);
  return panel(
    title,
    sideBySide(answer, answer, edges),
    soft(
      "Settings, hands and edges are those of the version in force; or where there is none, of what will be ",
      "released. A setting that is not listed is the same everywhere.",
      edges && " Edges are exact, before rounding, against a player who follows the shared way, ",
      edges && "or who takes the best split if the game is face up.",
    ),
    edges
      ? more("The edges as a report", reportOf(job, `${group.title}, compared`))
      : counting(job, "group/edges", body, answer.stamp, "Counting the edges", "Count the edges"),
  );
}

/**
 * @param {Group} group
 * @param {Property} property
 */
function trouble(group, { id, title, fault, doubts, unreleased }) {
  const follow = async () => {
    const loss = "Its file of exceptions is written afresh. No version changes.";
    if (!(await confirmed(`Make the exceptions of ${title} fit its last version?`, loss, "Rewrite them")))
      return;
    await attempt(() => post("group/follow-last", { group: group.key, id }).then(loadFolder));
  };
  return [
    fault && faultNote(`${title}: ${fault}`),
    !fault && doubts.length > 0 && note("warn", p(`${title}:`), list(doubts)),
    unreleased.length > 0 &&
      panel(
        `${title} differs from its exceptions`,
        p(
          "Its last version is not what its exceptions give. The next release from the group would change this:",
        ),
        differenceTable(unreleased),
        row(button("Keep its last version as its exceptions", follow)),
      ),
  ];
}

/** @param {Group} group */
function addition(group) {
  const choices = [["", "The shared way, with no exceptions"], ...rulesetChoices()];
  typed.ruleset = onOffer(choices, typed.ruleset);
  const add = async () => {
    await post("group/add", { group: group.key, ...typed });
    Object.assign(typed, { title: "", ruleset: "" });
    await loadFolder();
  };
  const hint = "Whatever differs becomes its exceptions. One of your own versions brings its history along.";
  return panel(
    "Add a property",
    formTo(
      "Add the property",
      () => attempt(add),
      fields(
        needed("The property's name", typed, "title", { maxlength: 100 }),
        menu("It deals", typed, "ruleset", choices, hint),
      ),
    ),
  );
}

/** @param {Property} property */
const needsARelease = ({ state }) => state !== "up to date" && state !== "broken";

export const groupPage = {
  under: "",
  title: () => shownTitle,
  /** @param {string} key */
  draw(key) {
    const group = groupOf(key);
    if (!group)
      return [html("h1", {}, "There is no such group"), html("a", { href: addressOf("") }, "Rulesets")];
    shownTitle = group.title;
    const edit = { class: "button", href: addressOf("ruleset", group.shared.key, "way") };
    const newest = { group, key: "", revision: "", offersChoice: true };
    return [
      spread(html("h1", {}, group.title), html("a", edit, "Change the shared way")),
      warningsNote(group.faults),
      group.properties.map((property) => trouble(group, property)),
      group.properties.length > 0 && comparisonPanel(group),
      group.properties.some(needsARelease) &&
        releasePanel(`Release edition ${group.shared.version} of the shared way`, newest, needsARelease),
      addition(group),
    ];
  },
};
