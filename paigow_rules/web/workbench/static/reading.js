// What the server makes of the text in a rule's box, as it is typed.

import { html } from "/shared/dom.js";
import { open } from "./draft.js";
import { attempt, post } from "./view.js";

/**
 * @typedef {{words?: string, fault?: string, says_the_play?: boolean}} Reading
 * @typedef {{path: (string | number)[]} | {box: string, when: string}} Where
 */

const PAUSE = 250;
/** @type {Map<string, {typed: string, reading?: Reading}>} */
const latest = new Map();

/**
 * Ask for a reading, once the typing pauses.
 * @param {string} name
 * @param {string} typed
 * @param {Where} where
 */
export function askForReading(name, typed, where) {
  /** @type {{typed: string, reading?: Reading}} */
  const mine = { typed };
  latest.set(name, mine);
  const ask = async () => {
    mine.reading = await post("draft/read", { key: open.draft.key, typed, ...where });
  };
  setTimeout(() => latest.get(name) === mine && typed.trim() && attempt(ask), PAUSE);
}

/** @param {string} name */
export const forgetReading = (name) => latest.delete(name);

/** @param {string} name */
export const saysThePlay = (name) => Boolean(latest.get(name)?.reading?.says_the_play);

/**
 * @param {string} name
 * @param {string} [value] The box's text, if nothing but typing should have changed it.
 */
export function readingOf(name, value) {
  const { typed, reading } = latest.get(name) ?? {};
  const isCurrent = reading && (value === undefined || value === typed);
  const said = isCurrent && (reading.words ? `Read as: ${reading.words}` : `Not read yet. ${reading.fault}`);
  return html("small", { class: "read-as", "aria-live": "polite", hidden: !said }, said);
}
