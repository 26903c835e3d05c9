// Cards by name, and in small rows.

import { html } from "/shared/dom.js";
import { face, JOKER, rankLabel } from "/shared/faces.js";
import { knows, localName, t } from "./language.js";

export function cardName(card) {
  if (card === JOKER) return t("joker");
  const rank = knows(`rank.${card[0]}`) ? t(`rank.${card[0]}`) : rankLabel(card);
  return t("cardName", { rank, suit: t(`suit.${card[1]}`) });
}

export const cardNames = (cards) => cards.map(cardName).join(", ");

export const smallCards = (cards) =>
  html("span", { class: "small-cards", role: "img", "aria-label": cardNames(cards) }, cards.map(face));

export const smallSplit = (front, back) => html("span", { class: "small-split" }, smallCards(front), smallCards(back));

export function namedSplit(split) {
  const hand = (side) => html("span", {}, smallCards(split[side]), html("small", {}, localName(split[`${side}_name`])));
  return html("span", { class: "small-split" }, hand("front"), hand("back"));
}
