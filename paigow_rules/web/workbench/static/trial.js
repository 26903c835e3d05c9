// Try a hand: how the draft sets any seven cards, and why.

import { html } from "/shared/dom.js";
import { asking } from "./asking.js";
import { reference, stamp } from "./draft.js";
import { resetting } from "./offers.js";
import { button, list, more, note, p, panel, row, soft, split } from "./parts.js";
import { picker } from "./picker.js";
import { forgetAll } from "./typing.js";
import { bringIntoView, kept, post } from "./view.js";

const explanationOf = asking("hand", (route, body) => post(route, body).finally(() => bringIntoView("explained")));

function explained({ answer, fault }) {
  if (!answer) return fault ? note("bad", p(fault)) : soft("Setting…");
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
  const body = { ruleset: reference(), cards: state.cards.join(" ") };
  const answered = state.cards.length === 7 && explanationOf([body, stamp()], body);
  return [
    panel("Try a hand", picker(state, [{ name: "cards", label: "The hand", size: 7 }], "trial "), row(button("Clear", () => [(state.cards = []), forgetAll("trial ")]))),
    html("div", { "aria-live": "polite" }, answered && panel("The house way", explained(answered))),
    answered && resetting(state.cards, answered.answer?.split.front),
  ];
}
