// Text that has been typed and not yet taken. It is kept by the name of its box, so that it outlives a
// redraw, a reload, a refusal and a server that does not answer.

import { isBeingDrawn, kept, redraw } from "./view.js";

/**
 * @typedef {object} Typed
 * @property {string} text
 * @property {string} label The box's own, for telling the user where the text belongs.
 * @property {string} page The address at which it was typed.
 * @property {boolean} isRefused
 *
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Box
 */

/** @returns {Record<string, Typed>} */
const typed = () => kept("typed", {});

/** @type {Map<string, {text: string, done: Promise<unknown>}>} */
const onItsWay = new Map();

/** @param {string} name */
export const boxNamed = (name) => document.querySelector(`[data-box="${CSS.escape(name)}"]`);

/** @param {string | undefined} name */
export const hasTyping = (name) => name !== undefined && name in typed();

/** Resolves once all that was sent has been taken or refused. */
export const allSent = () => Promise.all([...onItsWay.values()].map(({ done }) => done));

/** @param {string} name */
export const forget = (name) => delete typed()[name];

/** @param {string} prefix */
export function forgetAll(prefix) {
  for (const name of Object.keys(typed())) if (name.startsWith(prefix)) forget(name);
}

/**
 * The text that was refused or never sent, in the boxes whose names start with `prefix`.
 * @param {string} prefix
 */
export function leftOver(prefix) {
  const focused = document.activeElement?.getAttribute("data-box");
  return Object.entries(typed()).filter(
    ([name, { isRefused }]) =>
      name.startsWith(prefix) && (isRefused || (name !== focused && !onItsWay.has(name))),
  );
}

/**
 * The attributes of a control that hands its text to `commit` when it is left, or at Enter.
 * @param {string} name Unique in the workbench.
 * @param {string} value What the box shows when nothing is typed.
 * @param {(text: string) => unknown} commit Gives false if the text is refused, which then stays in the box.
 */
export function committing(name, value, commit) {
  /** @param {{target: Box}} event */
  function oninput({ target }) {
    const label = target.ariaLabel ?? target.labels?.[0]?.firstChild?.textContent ?? "A box";
    const isRefused = typed()[name]?.isRefused ?? false;
    typed()[name] = { text: target.value, label, page: location.hash, isRefused };
  }

  async function send() {
    const sent = typed()[name];
    // A box that a redraw replaces has not been left: its typing goes on in the new one.
    if (!sent || isBeingDrawn() || onItsWay.get(name)?.text === sent.text) return;
    const isUnchanged = sent.text === value && !onItsWay.has(name);
    const mine = { text: sent.text, done: Promise.resolve() };
    onItsWay.set(name, mine);
    mine.done = Promise.resolve(isUnchanged || commit(sent.text)).then((isTaken) => {
      if (onItsWay.get(name) === mine) onItsWay.delete(name);
      if (typed()[name]?.text !== sent.text) return;
      if (isTaken === false) typed()[name].isRefused = true;
      else forget(name);
    });
    await mine.done;
    redraw();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    // Text that was refused makes no second change event, and a form around the box is not to be sent.
    event.preventDefault();
    send();
  }

  // A reload may come between an edit's arrival and its answer.
  if (typed()[name]?.text === value && !onItsWay.has(name)) forget(name);
  return {
    value: typed()[name]?.text ?? value,
    "data-box": name,
    "data-refused": typed()[name]?.isRefused ?? false,
    oninput,
    onchange: send,
    onblur: send,
    onkeydown,
  };
}

/**
 * Empty the boxes of a form that has been sent, apart from any that were typed in since.
 * @param {Record<string, unknown>} state
 * @param {Record<string, unknown>} sent
 */
export function emptySent(state, sent) {
  for (const [name, value] of Object.entries(sent)) if (state[name] === value) state[name] = "";
}
