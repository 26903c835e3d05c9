// The small pieces that every page is made of.

import { html } from "/shared/dom.js";
import { face, JOKER, rankLabel } from "/shared/faces.js";
import { addressOf, redraw } from "./view.js";

export const p = (...children) => html("p", {}, children);
export const soft = (...children) => html("p", { class: "soft" }, children);
export const row = (...children) => html("div", { class: "row" }, children);
export const spread = (...children) => html("div", { class: "row spread" }, children);
/** A screen reader says what comes to be in it. */
export const live = (id, ...children) => html("div", { id, class: "stack", "aria-live": "polite" }, children);
export const link = (text, ...place) => html("a", { href: addressOf(...place) }, text);
export const fields = (...children) => html("div", { class: "fields" }, children);
export const note = (kind, ...children) => html("div", { class: `note ${kind}` }, children);
export const tag = (text, kind = "") => html("span", { class: `tag ${kind}` }, text);
export const list = (items) => items.length > 0 && html("ul", {}, items.map((item) => html("li", {}, item)));
export const heading = (text, attributes) => html("th", { scope: "col", ...attributes }, text);
export const unseen = (text) => html("span", { class: "unseen" }, text);
export const panel = (title, ...children) => html("section", { class: "panel stack", key: title }, html("h2", {}, title), children);
export const more = (title, ...children) => html("details", { key: title }, html("summary", {}, title), html("div", { class: "stack" }, children));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** For text whose line breaks are shown. */
export const lineBySentence = (text) => text.replaceAll(". ", ". \n");
export const counted = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
export const dollars = (amount) => `$${amount.replace(/\B(?=(\d{3})+\.)/g, ",")}`;

/** The second half of a double click does nothing. */
export function button(label, action, attributes = {}) {
  const onclick = (event) => {
    if (event.detail > 1) return;
    action(event);
    redraw();
  };
  return html("button", { type: "button", key: label, onclick, ...attributes }, label);
}

export const submit = (label, attributes) => html("button", { class: "primary", ...attributes }, label);

export function form(action, ...children) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const { target } = event;
    if (target.ariaBusy) return;
    target.ariaBusy = true;
    await action();
    target.ariaBusy = null;
    redraw();
  };
  return html("form", { class: "stack", onsubmit }, children);
}

export const field = (label, control, hint) =>
  html("div", { class: "field", key: control?.dataset?.box ?? label }, html("label", {}, html("span", {}, label), control), hint && html("small", {}, hint));

export const input = (attributes) => html("input", { autocomplete: "off", ...attributes });
export const tick = (label, attributes) => html("label", { class: "tick" }, html("input", { type: "checkbox", ...attributes }), label);

/** A choice is a value, a [value, label] pair, or a group of them as { label, choices }. */
export function select(choices, attributes) {
  const option = (choice) => {
    if (choice.choices) return choice.choices.length > 0 && html("optgroup", { label: choice.label }, choice.choices.map(option));
    const [value, label] = typeof choice === "string" ? [choice, capital(choice)] : choice;
    return html("option", { value }, label);
  };
  return html("select", attributes, choices.map(option));
}

/** The attributes that tie a control to one entry of a plain object. */
export function bound(state, name, then = () => {}) {
  const property = typeof state[name] === "boolean" ? "checked" : "value";
  const oninput = ({ target }) => {
    state[name] = target[property];
    then();
    redraw();
  };
  return { [property]: state[name] ?? "", oninput };
}

const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack" };
const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

export const cardName = (card) => (card === JOKER ? "joker" : `${RANKS[card[0]] ?? rankLabel(card)} of ${SUITS[card[1]]}`);
export const cards = (names) => html("span", { class: "small-cards", role: "img", "aria-label": names.map(cardName).join(", ") }, names.map(face));

export function split(hands) {
  const hand = (side) => html("span", {}, cards(hands[side]), html("small", {}, unseen(`${capital(side)}: `), capital(hands[`${side}_name`])));
  return html("span", { class: "small-split" }, hand("front"), hand("back"));
}

export const labelled = (label, ...children) => html("div", { class: "labelled" }, html("span", { class: "label" }, label), children);
