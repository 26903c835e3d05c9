// A hand whose cards are moved between the front and the back, by click or arrow keys.

import { html } from "/shared/dom.js";
import { face } from "/shared/faces.js";
import { capital, cardName } from "./parts.js";
import { redraw } from "./view.js";

/**
 * @param {string[]} cards
 * @param {string[]} front
 * @param {(front: string[]) => unknown} setFront
 * @param {import("./manual.js").Split} [split] It names the two hands, once that is known.
 */
export function movableCards(cards, front, setFront, split) {
  /** A third card in front sends the first one back. @type {(card: string, toFront: boolean) => void} */
  const move = (card, toFront) => {
    const others = front.filter((other) => other !== card);
    setFront(toFront ? [...others, card].slice(-2) : others);
    redraw();
  };
  /** @param {string} card */
  const movable = (card) => {
    const isInFront = front.includes(card);
    /** @param {KeyboardEvent & { currentTarget: HTMLElement }} event */
    const onkeydown = (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      const { previousElementSibling: left, nextElementSibling: right } = event.currentTarget;
      const beside = event.key === "ArrowLeft" ? left : right;
      if (event.key === "ArrowUp" || event.key === "ArrowDown") move(card, event.key === "ArrowUp");
      else if (beside instanceof HTMLElement) beside.focus();
    };
    const onclick = () => move(card, !isInFront);
    const label = { "aria-label": `${cardName(card)} in front`, "aria-pressed": isInFront };
    return html("button", { type: "button", ...label, onclick, onkeydown }, face(card));
  };
  /** @param {"front" | "back"} side */
  const label = (side) =>
    html("span", {}, html("b", {}, capital(side)), html("small", {}, capital(split?.[`${side}_name`] ?? "")));
  return html(
    "div",
    { class: "setting" },
    html("div", { class: "sides" }, label("front"), label("back")),
    html("div", { class: "movable", role: "group", "aria-label": "The hand to set" }, cards.map(movable)),
  );
}
