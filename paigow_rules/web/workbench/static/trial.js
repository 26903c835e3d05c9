// Try a hand: how the draft sets any seven cards, and why.

import { html } from "/shared/dom.js";
import { open, reference, stamp } from "./draft.js";
import { resetting } from "./offers.js";
import { button, list, more, note, p, panel, row, soft, split } from "./parts.js";
import { picker } from "./picker.js";
import { forgetAll } from "./typing.js";
import { attempt, bringIntoView, kept, post } from "./view.js";

let asked = {};

function answerFor(cards) {
  const question = `${open.draft.key} ${stamp()} ${cards}`;
  if (asked.question !== question) {
    const mine = (asked = { question });
    const ask = async () => (mine.answer = await post("hand", { ruleset: reference(), cards }));
    if (stamp()) attempt(ask, (error) => (mine.error = error)).then(() => bringIntoView("explained"));
  }
  return asked;
}

function explained({ answer, error }) {
  if (!answer) return error ? note("bad", p(error.message)) : soft("Setting…");
  return html(
    "div",
    { class: "stack large", id: "explained" },
    split(answer.split),
    p(html("b", {}, `Rule ${answer.number}, ${answer.rule}. `), answer.words),
    answer.reading && soft(`The casino's own note on this rule: ${answer.reading}`),
    answer.earlier.length > 0 && more("Why the rules before it don't apply", list(answer.earlier.map(({ rule, because }) => `${rule}: ${because}`))),
  );
}

export function trialTab() {
  const state = kept("trial", { cards: [] });
  const answered = state.cards.length === 7 && answerFor(state.cards.join(" "));
  return [
    panel("Try a hand", picker(state, [{ name: "cards", label: "The hand", size: 7 }], "trial "), row(button("Clear", () => [(state.cards = []), forgetAll("trial ")]))),
    html("div", { "aria-live": "polite" }, answered && panel("The house way", explained(answered))),
    answered && resetting(state.cards, answered.answer?.split.front),
  ];
}
