// What the pages about a group share: its shape, each property's standing, and questions to the server.

import { html } from "/shared/dom.js";
import { folder } from "./folder.js";
import { row, tag } from "./parts.js";
import { addressOf, attempt, get } from "./view.js";

/**
 * @typedef {import("./disk-changes.js").Difference} Difference
 * @typedef {{ key: string, version: string, effective: string }} Version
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

/** @returns {Group[]} */
export const groups = () => folder.groups;

/** @param {string} key */
export const groupOf = (key) => groups().find((group) => group.key === key);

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
export const versionLink = ({ key, version, effective }) =>
  html(
    "div",
    {},
    html("a", { href: addressOf("ruleset", key, "release") }, `Version ${version}`),
    html("small", {}, `From ${effective}`),
  );

/**
 * A function that gives the server's answer to a question, and asks again when `about` or the folder changes.
 * Until the answer comes it gives neither `answer` nor `error`.
 * @param {string} path
 * @returns {(query: Record<string, string>, about?: string) => { answer?: any, error?: string }}
 */
export function asking(path) {
  /** @type {{ question: string, families: unknown, answer?: any, error?: string }} */
  let last = { question: "", families: null };
  return (query, about = "") => {
    const question = JSON.stringify([query, about]);
    if (question !== last.question || folder.families !== last.families) {
      // The folder is read again whenever the window is shown, and the page should not blink for that.
      const answer = question === last.question ? last.answer : undefined;
      /** @type {typeof last} */
      const mine = { question, families: folder.families, answer };
      last = mine;
      attempt(
        async () => Object.assign(mine, { answer: await get(path, query) }),
        (error) => void Object.assign(mine, { answer: undefined, error: error.message }),
      );
    }
    return last;
  };
}
