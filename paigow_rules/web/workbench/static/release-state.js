// What the Release tab has been typed and told, and how it sends a step that writes.

import { adopt, open, stamp, step } from "./draft.js";
import { folder, loadFolder } from "./folder.js";
import { warningsNote } from "./forms.js";
import { note, p } from "./parts.js";
import { author, zoneIn } from "./signing.js";
import { addressOf, attempt, get, kept, notify } from "./view.js";

/**
 * @typedef {object} Version A row of the timeline.
 * @property {string} key
 * @property {string} version
 * @property {string} effective
 * @property {string} standing
 * @property {boolean} is_approved
 * @property {boolean} is_backdated
 * @property {boolean} is_altered
 * @property {string | null} withdrawn
 * @property {string | null} reason
 *
 * @typedef {object} Later A version that takes effect after the draft, and lacks some of its changes.
 * @property {string} version
 * @property {string} effective
 * @property {string[]} lacks
 * @property {boolean} has_begun
 * @property {boolean} is_approved
 *
 * @typedef {object} Outlook Where the draft would stand. `place` is how many versions come before it.
 * @property {string} effective
 * @property {number} place
 * @property {boolean} is_backdated
 * @property {string | null} follows
 * @property {boolean} follows_is_approved
 * @property {string | null} base
 * @property {number | null} hands
 * @property {{place: string, before: string, after: string, undoes: boolean}[]} changes
 * @property {string[]} early Sentences about what it brings forward from later versions.
 * @property {Later[]} later
 *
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
 * @property {Version[]} timeline
 * @property {Outlook | null} outlook
 * @property {string | null} why_not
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

/** @type {{question: string, families: unknown, key: string, history: History | null, isFresh: boolean}} */
let asked = { question: "", families: null, key: "", history: null, isFresh: false };

/** @type {{key: string, effects: string[], warnings: string[]} | null} */
let done = null;

/** The zone that was chosen, or else that of the latest version. */
export function zone() {
  const latest = asked.key === draft().key ? asked.history?.timeline.at(-1) : undefined;
  return state().zone ?? zoneIn(latest?.effective) ?? "";
}

export const effective = () =>
  state().date && state().time ? `${state().date} ${state().time} ${zone()}` : "";

/** The history of the draft's folder. While a newer answer is on its way, the last one is not fresh. */
export function told() {
  const { key } = draft();
  const question = JSON.stringify([key, stamp(), effective()]);
  if (question !== asked.question || folder.families !== asked.families) {
    const history = asked.key === key ? asked.history : null;
    const mine = { question, families: folder.families, key, history, isFresh: false };
    asked = mine;
    const ask = async () => {
      try {
        mine.history = await get("draft/history", { key, effective: effective() });
      } finally {
        mine.isFresh = true;
      }
    };
    if (stamp()) attempt(ask);
  }
  return asked;
}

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
