// Choosing cards: from a deck by click or arrow keys, or by typing them.

import { Refusal } from "/shared/api.js";
import { html } from "/shared/dom.js";
import { DECK, face } from "/shared/faces.js";
import { cardName, cards, input } from "./parts.js";
import { committing, forget } from "./typing.js";
import { attempt, notify, post, redraw } from "./view.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };
let focused = 0;

function onArrow(event) {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  focused = Math.min(Math.max(focused + ARROWS[event.key], 0), DECK.length - 1);
  event.currentTarget.children[focused].focus();
  redraw();
}

/** Each of the `hands` is { name, label, size }, and `state[name]` has its cards. They fill in order. The boxes' names start with `prefix`. */
export function picker(state, hands, prefix) {
  const holderOf = (card) => hands.find(({ name }) => state[name].includes(card));
  const next = hands.find(({ name, size }) => state[name].length < size);

  function pick(card, at) {
    const holder = holderOf(card);
    focused = at;
    forget(prefix + (holder ?? next)?.name);
    if (holder) state[holder.name] = state[holder.name].filter((other) => other !== card);
    else if (next) state[next.name] = [...state[next.name], card];
    redraw();
  }

  function refuse(message) {
    throw new Refusal({ message });
  }

  const type = (hand) => (text) =>
    attempt(async () => {
      const typed = text.trim() ? (await post("cards", { cards: text })).cards : [];
      const taken = typed.find((card) => ![undefined, hand].includes(holderOf(card)));
      if (taken) refuse(`The ${cardName(taken)} is in ${holderOf(taken).label.toLowerCase()} already.`);
      if (typed.length > hand.size) refuse(`${hand.label} takes ${hand.size} cards, and that is ${typed.length}.`);
      notify(null);
      state[hand.name] = typed;
    });

  const slot = (hand) =>
    html(
      "div",
      { key: hand.name, class: `slot ${hand === next ? "next" : ""}` },
      html("label", {}, html("span", {}, hand.label), input({ ...committing(prefix + hand.name, state[hand.name].join(" "), type(hand)), placeholder: `Pick ${hand.size}, or type Ks 9d` })),
      state[hand.name].length > 0 && cards(state[hand.name]),
    );
  const card = (name, at) =>
    html("button", { type: "button", "aria-label": cardName(name), "aria-pressed": Boolean(holderOf(name)), tabindex: at === focused ? 0 : -1, onclick: () => pick(name, at) }, face(name));
  return [html("div", { class: "slots" }, hands.map(slot)), html("div", { class: "deck", role: "group", "aria-label": "The deck", onkeydown: onArrow }, DECK.map(card))];
}
