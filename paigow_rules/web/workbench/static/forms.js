// Labelled controls that are each tied to one entry of a plain object, and what a form says in answer.

import { bound, field, form, input, list, note, p, row, select, submit, tick } from "./parts.js";
import { redraw } from "./view.js";

/** @typedef {Record<string, any>} State */
/** @typedef {(label: string, state: State, name: string, attributes?: object, hint?: unknown) => Element} Box */

/** @type {Box} */
export const textBox = (label, state, name, attributes, hint) =>
  field(label, input({ ...bound(state, name), ...attributes }), hint);

/** A box that must be filled in. @type {Box} */
export const needed = (label, state, name, attributes, hint) =>
  textBox(label, state, name, { required: true, ...attributes }, hint);

/** @type {(label: string, state: State, name: string, choices: unknown[], hint?: string) => Element} */
export const menu = (label, state, name, choices, hint) =>
  field(label, select(choices, bound(state, name)), hint);

/**
 * A tick that puts a value in a list, or takes it out.
 * @type {(label: string, state: State, name: string, value: string) => Element}
 */
export function tickAmong(label, state, name, value) {
  const checked = state[name].includes(value);
  const onchange = () => {
    const others = state[name].filter((/** @type {string} */ other) => other !== value);
    state[name] = checked ? others : [...others, value];
    redraw();
  };
  return tick(label, { checked, onchange });
}

/**
 * A form that ends in its one button.
 * @type {(verb: string, action: () => unknown, ...children: unknown[]) => Element}
 */
export const formTo = (verb, action, ...children) => form(action, children, row(submit(verb)));

/** A fault, if there is one. @param {unknown} message */
export const faultNote = (message) => message && note("bad", p(message));

/** Some warnings, if there are any. @param {unknown[]} warnings */
export const warningsNote = (warnings) => warnings.length > 0 && note("warn", list(warnings));
