// Check a hand: how each ruleset sets any seven cards.

import { DECK, face } from "/shared/faces.js";
import { cardName, smallSplit } from "./cards.js";
import { attempt, openDialog } from "./dialog.js";
import { html, put } from "/shared/dom.js";
import { localName, modelMade, t } from "./language.js";
import { post } from "./server.js";

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return [...groups.values()];
}

/** One entry for each way of setting the cards, with the rulesets that do it, rule by rule. */
function entry(alike) {
  const [{ front, back, front_name, back_name }] = alike;
  const rules = groupBy(alike, ({ words }) => words);
  return html(
    "section",
    { class: "entry" },
    html("div", { class: "row" }, smallSplit(front, back), `${localName(front_name)} / ${localName(back_name)}`),
    rules.map((same) => html("div", {}, html("h3", {}, same.map(({ name }) => name).join(", ")), html("p", {}, same[0].words))),
  );
}

export function openCheck() {
  let picked = [];
  const [count, answer] = [html("p", { role: "status" }), html("div", { class: "column" })];
  const buttons = DECK.map((card) => html("button", { "aria-label": cardName(card), onclick: () => pick(card) }, face(card)));
  const deck = html("div", { class: "deck" }, buttons);

  function pick(card) {
    if (picked.includes(card)) show(picked.filter((other) => other !== card));
    else if (picked.length < 7) show([...picked, card]);
  }

  function show(cards) {
    picked = cards;
    buttons.forEach((button, at) => (button.ariaPressed = cards.includes(DECK[at])));
    deck.classList.toggle("full", cards.length === 7);
    put(count, t("picked", { count: cards.length }));
    put(answer);
    if (cards.length < 7) return;
    attempt(answer, async () => {
      const { splits } = await post("check", { cards });
      if (picked !== cards) return;
      put(answer, groupBy(splits, ({ front, back_name }) => front + back_name).map(entry));
      answer.firstElementChild.scrollIntoView({ block: "nearest" });
    });
  }

  const clear = html("button", { onclick: () => show([]) }, t("clear"));
  openDialog(t("checkHand"), [html("div", { class: "row spread" }, count, clear), deck, answer, modelMade()]);
  show([]);
}
