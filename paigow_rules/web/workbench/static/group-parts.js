// What the pages about a group share: its shape, and each property's standing.

import { html } from "/shared/dom.js";
import { folder } from "./folder.js";
import { row, tag } from "./parts.js";
import { versionLink } from "./timeline.js";

/**
 * @typedef {import("./disk-changes.js").Difference} Difference
 * @typedef {import("./timeline.js").Version} Version
 *
 * @typedef {object} Property `key` is the file of its exceptions, and `edition` the shared way that it has.
 * @property {string} id
 * @property {string} title
 * @property {string} key
 * @property {boolean} has_draft
 * @property {keyof typeof STATES} state
 * @property {boolean} is_behind
 * @property {string | null} fault
 * @property {string[]} doubts
 * @property {string | null} edition
 * @property {Version | null} in_force
 * @property {Version[]} scheduled
 * @property {string[]} exceptions
 * @property {Difference[]} unreleased
 *
 * @typedef {object} Group
 * @property {string} key
 * @property {string} title
 * @property {{ key: string, version: string, has_draft: boolean }} shared
 * @property {string[]} faults
 * @property {Property[]} properties
 */

const STATES = {
  "up to date": ["Up to date", "good"],
  behind: ["Behind", "warn"],
  "not released": ["Not released yet", "info"],
  differs: ["Differs from its exceptions", "warn"],
  broken: ["Has a fault", "bad"],
};

/** @type {(key: string) => Group | undefined} */
export const groupOf = (key) => folder.groups.find((/** @type {Group} */ group) => group.key === key);

/** @param {Property} property */
export function stateOf({ state, is_behind: isBehind, has_draft: hasDraft }) {
  const [words, kind] = STATES[state];
  return row(
    tag(words, kind),
    isBehind && state !== "behind" && tag("Behind", "warn"),
    hasDraft && tag("Has a draft", "warn"),
  );
}

/** @param {Version} version */
export const datedLink = (version) =>
  html("div", {}, versionLink(version), html("small", {}, `From ${version.effective}`));
