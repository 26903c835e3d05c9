// Drawing cards. Each has a fine face with pips, and a bold one that the styles show at small sizes.

import { html, svg } from "./dom.js";
import { knows, t } from "./language.js";

export const JOKER = "Jk";
export const DECK = [..."shdc"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit)).concat(JOKER);

const sides = (...heights) => heights.flatMap((y) => [[35, y], [65, y]]);
const middle = (...heights) => heights.map((y) => [50, y]);
const PIPS = {
  2: middle(30, 110),
  3: middle(30, 70, 110),
  4: sides(30, 110),
  5: [...sides(30, 110), ...middle(70)],
  6: sides(30, 70, 110),
  7: [...sides(30, 70, 110), ...middle(50)],
  8: [...sides(30, 70, 110), ...middle(50, 90)],
  9: [...sides(28, 56, 84, 112), ...middle(70)],
  T: [...sides(28, 56, 84, 112), ...middle(42, 98)],
};

const rankLabel = (card) => card[0].replace("T", "10");
const turned = (...children) => svg("g", { transform: "rotate(180 50 70)" }, children);
const figure = (name) => svg("use", { href: `/static/courts.svg#${name}` });

function pip(suit, x, y, size) {
  return svg("use", { href: `/static/suits.svg#suit-${suit}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

function corner(card) {
  if (card === JOKER) return [..."JOKER"].map((letter, row) => svg("text", { class: "letters", x: 10, y: 16 + 12 * row }, letter));
  const squeeze = card[0] === "T" ? { textLength: 18, lengthAdjust: "spacingAndGlyphs" } : {};
  return [svg("text", { x: 12.5, y: 22, ...squeeze }, rankLabel(card)), pip(card[1], 12.5, 33, 14)];
}

function picture(card) {
  const [rank, suit] = card;
  if (card === JOKER) return figure("jester");
  if (rank === "A") return pip(suit, 50, 70, suit === "s" ? 52 : 38);
  if (PIPS[rank]) return PIPS[rank].map(([x, y]) => (y > 70 ? turned(pip(suit, 100 - x, 140 - y, 20)) : pip(suit, x, y, 20)));
  const half = () => [figure(`court-${rank}`), pip(suit, 31, 23, 10)];
  return [svg("rect", { class: "frame", x: 24, y: 15, width: 52, height: 110, rx: 2 }), half(), turned(half())];
}

export function cardName(card) {
  if (card === JOKER) return t("joker");
  const rank = knows(`rank.${card[0]}`) ? t(`rank.${card[0]}`) : rankLabel(card);
  return t("cardName", { rank, suit: t(`suit.${card[1]}`) });
}

export const cardNames = (cards) => cards.map(cardName).join(", ");

export function face(card) {
  return svg(
    "svg",
    { class: `face suit-${card[1]}`, viewBox: "0 0 100 140", "aria-hidden": true },
    svg("rect", { class: "paper", x: 0.5, y: 0.5, width: 99, height: 139, rx: 7 }),
    svg("g", { class: "fine" }, corner(card), turned(corner(card)), picture(card)),
    svg("g", { class: "bold" }, svg("text", { x: 49, y: 56 }, card === JOKER ? JOKER : rankLabel(card)), pip(card[1], 50, 98, 58)),
  );
}

export const smallCards = (cards) =>
  html("span", { class: "small-cards", role: "img", "aria-label": cardNames(cards) }, cards.map(face));

export const smallSplit = (front, back) => html("span", { class: "small-split" }, smallCards(front), smallCards(back));
