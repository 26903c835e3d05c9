// Drawing cards. Each has a fine face with pips, and a bold one that the styles show at small sizes.

import { html, svg } from "./dom.js";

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

export const rankLabel = (card) => card[0].replace("T", "10");
const turned = (...children) => svg("g", { transform: "rotate(180 50 70)" }, children);
const figure = (name) => svg("use", { href: `#${name}` });

function pip(suit, x, y, size) {
  return svg("use", { href: `#suit-${suit}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

function corner(card) {
  if (card === JOKER) return [..."JOKER"].map((letter, row) => svg("text", { class: "card-index card-letters", x: 10, y: 16 + 12 * row }, letter));
  const squeeze = card[0] === "T" ? { textLength: 18, lengthAdjust: "spacingAndGlyphs" } : {};
  return [svg("text", { class: "card-index", x: 12.5, y: 22, ...squeeze }, rankLabel(card)), pip(card[1], 12.5, 33, 14)];
}

function picture(card) {
  const [rank, suit] = card;
  if (card === JOKER) return figure("jester");
  if (rank === "A") return pip(suit, 50, 70, suit === "s" ? 52 : 38);
  if (PIPS[rank]) return PIPS[rank].map(([x, y]) => (y > 70 ? turned(pip(suit, 100 - x, 140 - y, 20)) : pip(suit, x, y, 20)));
  const half = () => [figure(`court-${rank}`), pip(suit, 31, 23, 10)];
  return [svg("rect", { class: "card-frame", x: 24, y: 15, width: 52, height: 110, rx: 2 }), half(), turned(half())];
}

export const face = (card) =>
  svg(
    "svg",
    { class: `face suit-${card[1]}`, viewBox: "0 0 100 140", "aria-hidden": true },
    svg("rect", { class: "paper", x: 0.5, y: 0.5, width: 99, height: 139, rx: 7 }),
    ["fine", "bold"].map((kind) => svg("use", { class: kind, href: `#${kind}-${card}` })),
  );

const drawings = (card) => [
  svg("g", { id: `fine-${card}` }, corner(card), turned(corner(card)), picture(card)),
  svg("g", { id: `bold-${card}` }, svg("text", { class: "card-bold", x: 49, y: 56 }, card === JOKER ? JOKER : rankLabel(card)), pip(card[1], 50, 98, 58)),
];

/** Put the art in the page once. A face only points to it, so it fetches nothing and holds no text. */
export async function loadArt() {
  const read = async (name) => new DOMParser().parseFromString(await (await fetch(`/shared/${name}.svg`)).text(), "image/svg+xml").documentElement;
  const art = [await Promise.all(["suits", "courts"].map(read)), svg("svg", {}, svg("defs", {}, DECK.map(drawings)))];
  document.body.append(html("div", { class: "unseen", "aria-hidden": true }, art));
}
