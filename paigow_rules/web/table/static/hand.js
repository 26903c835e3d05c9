// A row of seven cards: face down, in a line to be set, or split.

import { face } from "/shared/faces.js";
import { cardName } from "./cards.js";
import { html, put } from "/shared/dom.js";
import { t } from "./language.js";

/** Lift a card into the front, or put it back. A third card takes the place of the first. */
export const toggled = (lifted, card) =>
  lifted.includes(card) ? lifted.filter((other) => other !== card) : [...lifted, card].slice(-2);

/** Redraw only what has changed, so that focus and running animations are left alone. */
function draw(element, signature, motion, cards) {
  if (element.dataset.shows === signature) return;
  element.dataset.shows = signature;
  element.className = `hand ${motion}`;
  put(element, cards());
}

export function showNothing(element) {
  draw(element, "", "", () => []);
}

export function showFaceDown(element) {
  const card = (_, slot) => html("div", { class: "card", "--slot": slot }, html("span", { class: "reverse" }));
  draw(element, "down", "dealing", () => Array.from({ length: 7 }, card));
}

export function showLine(element, cards, lifted, onPick) {
  const card = (name, slot) =>
    html("button", { class: "card", "--slot": slot, "data-key": slot + 1, "data-card": name, onclick: () => onPick(slot) }, face(name));
  draw(element, cards.join(), "dealing", () => cards.map(card));
  cards.forEach((name, slot) => {
    const button = element.children[slot];
    button.ariaLabel = `${slot + 1}: ${cardName(name)}`;
    button.ariaPressed = lifted.includes(name);
    button.dataset.front = t("frontShort");
  });
}

export function showSplit(element, { front, back }) {
  const cards = [...front, ...back];
  const card = (name, slot) =>
    html("div", { class: `card ${slot < 2 ? "in-front" : "in-back"}`, role: "img", "--slot": slot, "data-card": name }, face(name));
  draw(element, `${front}/${back}`, "turning", () => cards.map(card));
  cards.forEach((name, slot) => (element.children[slot].ariaLabel = `${t(slot < 2 ? "front" : "back")}: ${cardName(name)}`));
}
