// Names for places in a draft that hold while their lists change. An item keeps its key when it is edited
// or moved, so its boxes keep their focus and what was typed in them.

import { kept } from "./view.js";

/**
 * @typedef {(string | number)[]} Path
 * @typedef {(string | {key: number})[]} Anchor A path with a key in place of each position.
 * @typedef {{key: string, values: any}} Draft
 * @typedef {{names: string[], keys: number[], made: number}} Known
 */

/** @type {WeakMap<object, number[]>} */
const keysByList = new WeakMap();

/**
 * What tells each item of a list from the others. A grid's rows are a list too, written as a map.
 * @param {any} holder
 * @param {Anchor} anchor The holder's own.
 * @returns {string[] | undefined}
 */
function namesIn(holder, anchor) {
  if (Array.isArray(holder)) return holder.map((item) => JSON.stringify(item?.id ?? item?.name ?? item));
  return anchor.at(-1) === "rows" && holder?.constructor === Object ? Object.keys(holder) : undefined;
}

/**
 * An item takes the key of one that had its name; failing that, of one that is gone, since it was edited.
 * @param {Known} before
 * @param {string[]} names
 * @returns {Known}
 */
function rekeyed(before, names) {
  const free = new Set(before.names.keys());
  /** @param {number | undefined} old */
  const claim = (old) => (old !== undefined && free.delete(old) ? before.keys[old] : undefined);
  let { made } = before;
  const keys = names
    .map((name, at) => claim(before.names[at] === name ? at : undefined))
    .map((key, at) => key ?? claim([...free].find((old) => before.names[old] === names[at])))
    .map((key) => key ?? claim([...free][0]) ?? made++);
  return { names, keys, made };
}

/**
 * @param {Draft} draft
 * @param {any} holder
 * @param {Anchor} anchor
 */
function keysIn(draft, holder, anchor) {
  if (keysByList.has(holder)) return keysByList.get(holder);
  const names = namesIn(holder, anchor);
  if (!names) return undefined;
  const known = kept(`keys/${draft.key}`, {});
  const place = JSON.stringify(anchor);
  known[place] = rekeyed(known[place] ?? { names: [], keys: [], made: 0 }, names);
  keysByList.set(holder, known[place].keys);
  return keysByList.get(holder);
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @returns {Anchor}
 */
export function anchorOf(draft, path) {
  /** @type {any[]} */
  const anchor = [];
  let holder = draft.values;
  for (const step of path) {
    const keys = keysIn(draft, holder, anchor);
    const key = keys?.[Array.isArray(holder) ? Number(step) : Object.keys(holder).indexOf(String(step))];
    anchor.push(key === undefined ? step : { key });
    holder = holder?.[step];
  }
  return anchor;
}

/**
 * Where an anchor's place is now, unless it has been removed.
 * @param {Draft} draft
 * @param {Anchor} anchor
 * @returns {Path | undefined}
 */
export function pathOf(draft, anchor) {
  /** @type {Path} */
  const path = [];
  let holder = draft.values;
  for (const [depth, step] of anchor.entries()) {
    if (typeof step === "object") {
      const at = keysIn(draft, holder, anchor.slice(0, depth))?.indexOf(step.key) ?? -1;
      if (at < 0) return undefined;
      path.push(Array.isArray(holder) ? at : Object.keys(holder)[at]);
    } else path.push(step);
    holder = holder?.[path[depth]];
  }
  return path;
}
