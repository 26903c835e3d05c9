// What a change would do at each property of a group, and releasing it to those that are chosen.

import { html } from "/shared/dom.js";
import { asking } from "./asking.js";
import { differenceTable } from "./disk-changes.js";
import { open, settled, stamp } from "./draft.js";
import { folder, loadFolder } from "./folder.js";
import { faultNote, tickAmong, warningsNote } from "./forms.js";
import { groupOf, stateOf } from "./group-parts.js";
import { counting, jobFor } from "./job.js";
import { notesPanel } from "./notes.js";
import {
  bound,
  button,
  counted,
  fields,
  form,
  link,
  more,
  note,
  p,
  panel,
  row,
  soft,
  spread,
  submit,
  tick,
} from "./parts.js";
import { author, signature, timeFields, zoneOf } from "./signing.js";
import { priced } from "./status.js";
import { timeline } from "./timeline.js";
import { attempt, go, kept, notify, post } from "./view.js";

/**
 * @typedef {import("./group-parts.js").Group} Group
 * @typedef {import("./group-parts.js").Property} Property
 * @typedef {import("./disk-changes.js").Difference} Difference
 *
 * @typedef {object} Planned One property's release.
 * @property {string} title
 * @property {string} version
 * @property {string[]} effects
 * @property {string[]} warnings
 * @property {import("./timeline.js").Version[]} timeline
 * @property {import("./timeline.js").Outlook} outlook
 *
 * @typedef {object} Effect
 * @property {string} id
 * @property {string | null} fault
 * @property {string | null} follows
 * @property {Difference[]} changes
 * @property {string | null} hands
 * @property {Difference[]} shielded
 * @property {string | null} shielded_hands
 *
 * @typedef {object} Change A draft, by its `key` and `revision`; or with no key, the newest shared way.
 * @property {Group} group
 * @property {string} key
 * @property {string} revision
 * @property {boolean} offersChoice
 */

const BLANK = { date: "", time: "06:00", zone: null, reason: "", carries: false, isEarly: false, chosen: [] };

const effectsOf = asking("group/effects");

/** @type {{ about: string, releases: Planned[] } | null} */
let plan = null;

/**
 * @param {Change} change
 * @returns {Record<string, any>}
 */
const typedFor = ({ group, key }) => kept(`group/${group.key}/${key}`, BLANK);

/**
 * @param {Effect} effect
 * @param {any} price
 */
function outcome({ id, follows, changes, hands, shielded, shielded_hands: held }, price) {
  const before = follows ? `its version ${follows}` : "its saved exceptions";
  const shield = `Its exceptions shield it from ${counted(shielded.length, "change")}`;
  return [
    !follows && soft("This will be its first version."),
    changes.length === 0 && follows && p(`Nothing changes from ${before}.`),
    changes.length > 0 &&
      p(hands ? [html("b", {}, hands), ", are set differently."] : "Every hand is set the same."),
    price && priced(price, `worth-${id}`),
    changes.length > 0 &&
      more(`${counted(changes.length, "change")} from ${before}`, differenceTable(changes)),
    held && p("Its exceptions keep the change from ", html("b", {}, held), "."),
    shielded.length > 0 && more(shield, differenceTable(shielded)),
  ];
}

/**
 * @param {Change} change
 * @param {Property} property
 * @param {Effect} effect
 * @param {any} price
 */
function atProperty(change, property, effect, price) {
  const choice = tickAmong(`Release to ${property.title}`, typedFor(change), "chosen", property.id);
  return html(
    "section",
    { class: "at-property stack", key: property.id, "aria-label": property.title },
    spread(
      row(html("h3", {}, property.title), stateOf(property)),
      change.offersChoice && !effect.fault && choice,
    ),
    effect.fault ? faultNote(effect.fault) : outcome(effect, price),
    change.offersChoice &&
      property.has_draft &&
      soft("The draft of its exceptions is not part of this release."),
  );
}

/** @param {Planned} release */
const plannedRelease = ({ title, version, effects, warnings, timeline: versions, outlook }) =>
  html(
    "div",
    { class: "stack", key: title },
    html("h3", {}, `${title}, version ${version}`),
    timeline(versions, outlook, "This release"),
    effects.map((effect) => p(effect)),
    warningsNote(warnings),
  );

/**
 * @param {Change} change
 * @param {string[]} ids The properties that can be chosen.
 */
function releaseForm(change, ids) {
  const [{ group, key, revision }, typed] = [change, typedFor(change)];
  const times = group.properties.map(({ in_force: now, scheduled }) => (scheduled.at(-1) ?? now)?.effective);
  const zone = zoneOf(typed, times);
  const precedesSome = Boolean(typed.date) && times.some((time) => time && time >= typed.date);
  const body = {
    group: group.key,
    key,
    revision,
    properties: ids.filter((id) => typed.chosen.includes(id)),
    effective: `${typed.date} ${typed.time} ${zone}`,
    by: author().by,
    reason: typed.reason,
    carries: typed.carries,
    brings_forward: precedesSome && typed.isEarly,
  };
  const about = JSON.stringify(body);
  const shown = plan?.about === about ? plan.releases : null;
  const check = async () => {
    await settled();
    plan = { about, ...(await post("group/plan", body)) };
  };
  const release = async () => {
    plan = null;
    notify("Releasing…");
    try {
      const { released } = await post("group/release", body);
      Object.assign(typed, BLANK);
      const say = () =>
        notify(released.length > 0 ? `Released ${released.join(", ")}.` : "The edition is saved.");
      if (!key) return say();
      // A change of page clears the notice, so this one waits for it.
      addEventListener("hashchange", say, { once: true });
      go("group", group.key);
    } finally {
      await loadFolder();
    }
  };
  return form(
    () => attempt(check),
    fields(timeFields(typed, zone)),
    signature("Reason for the change", typed, "reason"),
    group.properties.some(({ scheduled }) => scheduled.length > 0) &&
      tick("Carry the change into any versions that are scheduled after it", bound(typed, "carries")),
    precedesSome && tick("Bring forward what later versions change", bound(typed, "isEarly")),
    row(submit("Check the release"), soft("This writes nothing.")),
    shown?.map(plannedRelease),
    shown?.length === 0 &&
      note("warn", p("No property is chosen. The edition is saved, and all will be behind.")),
    shown && row(button("Release", () => plan && attempt(release), { class: "primary" })),
  );
}

/**
 * @param {string} title
 * @param {Change} change
 * @param {(property: Property) => boolean} isListed
 */
export function releasePanel(title, change, isListed) {
  const { group, key, revision } = change;
  const body = { group: group.key, key };
  const { answer, fault } = effectsOf([body, revision, group.shared.version], body, folder.loads);
  if (!answer) return panel(title, faultNote(fault) || soft("Working it out…"));
  const job = jobFor(`group-prices/${group.key}/${key}`);
  const prices = job.answerFor(answer.stamp);
  const listed = group.properties.filter(isListed).flatMap((property) => {
    /** @type {Effect | undefined} */
    const effect = answer.effects.find((/** @type {Effect} */ { id }) => id === property.id);
    return effect ? [{ property, effect }] : [];
  });
  const ids = listed.filter(({ effect }) => !effect.fault).map(({ property }) => property.id);
  return panel(
    title,
    change.offersChoice &&
      soft("Each property that you choose gets a sealed version. The others stay as they are."),
    listed.map(({ property, effect }) => atProperty(change, property, effect, prices?.[property.id])),
    answer.stamp &&
      !prices &&
      counting(job, "group/prices", body, answer.stamp, "Pricing", "Price it at each property"),
    (change.offersChoice || ids.length > 0) && releaseForm(change, ids),
  );
}

/** What takes the place of the Release tab, for a shared way or a property's exceptions. */
export function groupReleaseTab() {
  const { key, revision, changed, group: part } = open.draft;
  const group = groupOf(part.key);
  if (!group) return faultNote("This group's shared way can't be read. The first page says why.");
  const page = link(`the page of ${group.title}`, "group", group.key);
  if (!stamp()) return soft("Working it out…");
  if (part.is_shared && !changed) {
    return panel(
      "Release",
      p("This edition has no edits. A property that is behind takes it on ", page, "."),
    );
  }
  const change = { group, key, revision, offersChoice: part.is_shared };
  const title = part.is_shared ? "What this would do at each property" : "Release these exceptions";
  return [notesPanel(), releasePanel(title, change, () => true)];
}

/** The line that says whose rules the open draft has. */
export function groupLine() {
  const { key, group: part } = open.draft;
  const group = part && groupOf(part.key);
  if (!group) return null;
  const page = link(group.title, "group", group.key);
  if (!part.is_shared) {
    return soft(
      "This is a property of ",
      page,
      ". What you change here is its own exception to the shared way.",
    );
  }
  if (key === group.shared.key) return soft("This is the shared way of ", page, ".");
  return note(
    "warn",
    p("This is an older edition of the shared way of ", page, ". Make changes in the newest."),
  );
}
