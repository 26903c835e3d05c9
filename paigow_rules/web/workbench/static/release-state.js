// What the Release tab has been typed and told, and how it sends a step that writes.

import { asking } from "./asking.js";
import { adopt, open, stamp, step } from "./draft.js";
import { everyFile, fileOf, folder, loadFolder } from "./folder.js";
import { warningsNote } from "./forms.js";
import { note, p } from "./parts.js";
import { author, zoneOf } from "./signing.js";
import { addressOf, kept, notify } from "./view.js";

/**
 * @typedef {object} Entry
 * @property {number} number
 * @property {string} words
 * @property {string} by
 * @property {string} recorded
 * @property {string} reason
 * @property {boolean} backdated
 *
 * @typedef {object} History
 * @property {string | null} head
 * @property {Entry[]} entries
 * @property {string[]} faults
 * @property {string[]} notes
 * @property {string[]} adoptable
 * @property {import("./timeline.js").Version[]} timeline
 * @property {import("./timeline.js").Outlook} [outlook]
 * @property {string} [why_not]
 */

const BLANK = {
  version: null,
  date: "",
  time: "06:00",
  zone: null,
  reason: "",
  approvalReason: "",
  withdrawalReason: "",
  adoptionReason: "",
  isApproved: false,
  authority: "",
  reference: "",
  approved: "",
  carried: [],
  since: null,
  paper: "",
  size: "card",
};

export const draft = () => open.draft;

/** @returns {Record<string, any>} */
export const state = () => kept(`release/${draft().key}`, BLANK);

const historyOf = asking("draft/history");

/** @type {{key: string, effects: string[], warnings: string[]} | null} */
let done = null;

/** The zone that was chosen, or else that of the draft's own file, or of its ruleset's latest version. */
export function zone() {
  const latest = everyFile().find((file) => file.effective && file.id === draft().values?.id);
  return zoneOf(state(), [fileOf(draft().key)?.effective ?? latest?.effective]);
}

export const effective = () =>
  state().date && state().time ? `${state().date} ${state().time} ${zone()}` : "";

/**
 * The history of the draft's folder.
 * @returns {{ answer?: History, fault?: string, isStale: boolean }}
 */
export const told = () =>
  historyOf(draft().key, { key: draft().key, effective: effective() }, [stamp(), folder.loads]);

/**
 * Send a step that writes, and go to the file that it wrote.
 * @param {string} route
 * @param {object} body
 * @param {string} words
 * @param {string} [reason]
 */
export const write = (route, body, words, reason) =>
  step(route, reason === undefined ? body : { ...body, by: author().by, reason }, async (written) => {
    const before = draft();
    Object.assign(state(), BLANK);
    await loadFolder();
    adopt(written);
    // Dealers know the rules that the new version follows, or else the file that it was made from.
    if (written.key !== before.key)
      state().since = written.follows ?? (before.origin ? null : `file:${before.key}`);
    done = { key: written.key, effects: written.effects ?? [], warnings: written.warnings ?? [] };
    history.replaceState(null, "", addressOf("ruleset", written.key, "release"));
    notify(`${words} ${written.key}.`);
  });

/** What the last step did, for as long as its file is the one that is open. */
export function outcome() {
  if (!done || done.key !== draft().key) return null;
  const effects = done.effects.map((effect) => p(effect));
  return [effects.length > 0 && note("good", effects), warningsNote(done.warnings)];
}
