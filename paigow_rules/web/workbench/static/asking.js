// Questions to the server whose answers are on show, and are asked again when they go out of date.

import { open } from "./draft.js";
import { attempt, get, redraw } from "./view.js";

/** @typedef {{ answer?: any, fault?: string }} Told */

/**
 * Put the answer to a request, or the reason why there is none, in a holder.
 * @type {(holder: Told, request: () => Promise<unknown>) => Promise<unknown>}
 */
export const askInto = (holder, request) =>
  attempt(
    async () => Object.assign(holder, { answer: await request() }),
    (error) => void Object.assign(holder, { fault: error.message }),
  );

/**
 * A function that gives the answer to a query, and asks again when that or `about` changes. One request runs
 * at a time. While the `subject` is the same, the last answer stays, marked as stale, so the page doesn't jump.
 * @param {string} route
 * @param {(route: string, query: object) => Promise<unknown>} send
 * @returns {(subject: unknown, query: object, about?: unknown) => Told & { isStale: boolean }}
 */
export function asking(route, send = get) {
  /** @type {Told & { topic?: string, question?: string }} */
  let last = {};
  let isAsking = false;
  return (subject, query, about) => {
    const [topic, question] = [JSON.stringify(subject), JSON.stringify([subject, query, about])];
    if (last.question !== question && !isAsking && !open.unsent) {
      isAsking = true;
      /** @type {typeof last} */
      const next = { topic, question };
      askInto(next, () => send(route, query)).then(() => {
        [last, isAsking] = [next, false];
        redraw();
      });
    }
    const isStale = last.question !== question || open.unsent > 0;
    return last.topic === topic ? { ...last, isStale } : { isStale };
  };
}

/**
 * Follows the open draft through one route.
 * @param {string} route
 * @returns {(options?: object) => Told & { isStale: boolean }}
 */
export function following(route) {
  const ask = asking(route);
  return (options) => {
    const { key, revision } = open.draft;
    const told = ask(key, { key, ...options }, revision);
    // The answer may be about a later edit than was asked about, made here or in another tab.
    return { ...told, isStale: told.isStale || told.answer?.revision !== revision };
  };
}
