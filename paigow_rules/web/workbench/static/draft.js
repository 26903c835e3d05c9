// The ruleset that is open. Edits go to the server one at a time, and it keeps the draft.

import { Refusal } from "/shared/api.js";
import { announce } from "/shared/dom.js";
import { recall } from "/shared/preferences.js";
import { fileOf } from "./folder.js";
import { jobFor } from "./job.js";
import { anchorOf, pathOf } from "./places.js";
import { attempt, get, notify, post, redraw } from "./view.js";

/** `draft` is the server's last word. `unsent` counts the edits that it has not taken yet. @type {Record<string, any>} */
export const open = { draft: null, unsent: 0, reviewFault: null };

let [queue, review] = [Promise.resolve(), null];

export const reference = () => `draft:${open.draft.key}`;
export const settled = () => queue;

/** What an answer about the draft is stamped with. Nothing matches it while an edit is on its way. */
export const stamp = () => (open.unsent ? undefined : `${open.draft.revision} ${open.draft.changed}`);
/** The same for an answer that also depends on some `inputs`, and on any of the folder's files that they name. */
export function stampFor(draftStamp, inputs) {
  const files = Object.values(inputs).flat().filter((input) => String(input).startsWith("file:"));
  return draftStamp && JSON.stringify([draftStamp, inputs, files.map((file) => fileOf(file.replace("file:", ""))?.fingerprint)]);
}

export const currentReview = () => (review && review.stamp === stamp() && review.key === open.draft.key ? review : null);

export const valueAt = (path) => path.reduce((value, step) => (typeof value === "object" ? value?.[step] : undefined), open.draft.values) ?? undefined;
export const listAt = (path) => (Array.isArray(valueAt(path)) ? valueAt(path) : []);
export const mapAt = (path) => (valueAt(path)?.constructor === Object ? valueAt(path) : {});
export const textAt = (path) => (typeof valueAt(path) === "string" ? valueAt(path) : "");

/** Problems at a place, or anywhere within it. */
export const problemsAt = (path) => currentReview()?.problems.filter((problem) => path.every((step, at) => problem.path?.[at] === step)) ?? [];

export async function openDraft(key) {
  await queue;
  adopt(await get("draft", { key }));
}

export function adopt(draft) {
  open.draft = draft;
  setTimeout(askForReview);
}

export async function askForReview() {
  const [{ key, revision }, asked] = [open.draft, stamp()];
  if (!asked) return;
  open.reviewFault = null;
  const ask = async () => {
    const answer = await get("draft/review", { key });
    if (open.draft.key !== key || stamp() !== asked) return;
    if (answer.revision !== revision) return openDraft(key);
    review = { ...answer, key, stamp: asked };
    announce(review.proved ? "Proved." : "Not proved.");
    if (needsPrice() && recall("price", true) && priceJob().asked.stamp !== asked) countPrice();
  };
  await attempt(ask, (error) => (open.reviewFault = error.message));
}

export const priceJob = () => jobFor(`price/${open.draft.key}`);
export const needsPrice = () => Boolean(currentReview()?.diff && !review.diff.same && !review.price);

/** A count that is under way is left to finish: most of it will serve the newer edit too. */
export async function countPrice() {
  if (!priceJob().isBusy && (await priceJob().start("jobs/price", { key: open.draft.key }, stamp()))) askForReview();
}

/** Send one step. `body` may be a function, which sees the draft as the steps before it left it. */
export function step(route, body = {}, then = adopt) {
  const { key } = open.draft;
  const send = async () => {
    const given = typeof body === "function" ? body() : body;
    // So that an edit outlives its tab. Browsers allow this for small requests only.
    const keepalive = JSON.stringify(given).length < 20_000;
    await then(await post(`draft/${route}`, { key, revision: open.draft.revision, ...given }, { keepalive }));
    if (document.querySelector("#notice .bad")) notify(null);
  };
  const refused = async (error) => {
    if (error.code === "out-of-step" || error.code === "protected-file") await attempt(async () => adopt(await get("draft", { key })));
    notify(`${error.message} That step was not taken.`, "bad");
  };
  open.unsent += 1;
  redraw();
  queue = queue.then(async () => {
    const isTaken = await attempt(send, refused);
    open.unsent -= 1;
    if (!isTaken) askForReview();
    redraw();
    return isTaken;
  });
  return queue;
}

/** Set a value, or with null remove it. A function is given the value that is there. */
export function set(place, value) {
  // Steps that are still on their way may move the place.
  const anchor = anchorOf(open.draft, place);
  return step("set", () => {
    const path = pathOf(open.draft, anchor);
    if (!path) throw new Refusal({ code: "gone", message: "That part of the ruleset has been removed." });
    return { path, value: (typeof value === "function" ? value(valueAt(path)) : value) ?? null };
  });
}

export const moved = (items, from, to) => (to < 0 || to >= items.length ? items : items.toSpliced(from, 1).toSpliced(to, 0, items[from]));
export const renamed = (map, from, to) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key === from ? to : key, value]));

export function freeName(wanted, taken) {
  const base = wanted.toLowerCase().normalize("NFKD").replace(/[^a-z0-9]+/g, "-").slice(0, 40).replace(/^-|-$/g, "") || "new";
  let name = base;
  for (let number = 2; taken.includes(name); number += 1) name = `${base}-${number}`;
  return name;
}
