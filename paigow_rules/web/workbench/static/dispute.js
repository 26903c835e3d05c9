// Settling a dispute: the cards as they lay, and what is owed.

import { html } from "/shared/dom.js";
import { dealtChoices, onOffer, sideBetsOf } from "./folder.js";
import { bound, button, field, fields, form, input, list, note, p, panel, row, select, soft, submit } from "./parts.js";
import { picker } from "./picker.js";
import { roundTable } from "./round.js";
import { attempt, bringIntoView, kept, post } from "./view.js";

const HANDS = [
  { name: "player_front", label: "The player's front", size: 2 },
  { name: "player_back", label: "The player's back", size: 5 },
  { name: "dealer_front", label: "The dealer's front", size: 2 },
  { name: "dealer_back", label: "The dealer's back", size: 5 },
];
const noCards = () => Object.fromEntries(HANDS.map(({ name }) => [name, []]));
const state = () => kept("dispute", { ...noCards(), rules: "", at: "", bet: "", paid: "", sides: {} });

let asked = {};

function question() {
  const { rules, at, bet, paid, sides } = state();
  const staked = sideBetsOf(rules).filter(({ id }) => sides[id]?.trim()).map(({ id }) => [id, sides[id]]);
  const hands = HANDS.map(({ name }) => [name, state()[name].join(" ")]);
  return { rules, at: rules.startsWith("versions:") ? at : "", bet, paid, side_bets: Object.fromEntries(staked), ...Object.fromEntries(hands) };
}

async function settle() {
  const mine = (asked = { question: JSON.stringify(question()) });
  const short = HANDS.find(({ name, size }) => state()[name].length < size);
  if (short) mine.error = { message: `${short.label} needs ${short.size} cards.` };
  else await attempt(async () => (mine.answer = await post("dispute", question())), (error) => (mine.error = error));
  bringIntoView("ruling");
}

function ruling({ answer, error }) {
  if (!answer) return error && note("bad", p(error.message));
  return panel(
    answer.verdict,
    p(answer.paid_words),
    list(answer.findings.map(({ message }) => message)),
    roundTable(answer.rows),
    soft(`By ${answer.title}, version ${answer.ruleset.version}.`, !state().paid && " No pay was given, so the round is taken to have been paid as the cards lay."),
  );
}

export const disputePage = {
  load: () => (asked = {}),
  title: () => "Dispute",
  draw() {
    const typed = state();
    typed.rules = onOffer(dealtChoices(), typed.rules);
    const facts = fields(
      field("The rules", select(dealtChoices(), bound(typed, "rules"))),
      typed.rules.startsWith("versions:") && field("When it was dealt", input({ ...bound(typed, "at"), type: "datetime-local" }), "Leave it empty for now."),
      field("The bet, in dollars", input({ ...bound(typed, "bet"), required: true, inputmode: "decimal" })),
      sideBetsOf(typed.rules).map(({ id, title }) => field(`${title}, in dollars`, input({ ...bound(typed.sides, id), inputmode: "decimal" }))),
      field("Handed back, in dollars", input({ ...bound(typed, "paid"), inputmode: "decimal" }), "In all, with the bets. It may be left empty."),
    );
    return [
      html("div", {}, html("h1", {}, "Dispute"), soft("Pick the cards as they lay on the table.")),
      panel("The cards", picker(typed, HANDS), row(button("Clear", () => Object.assign(typed, noCards())))),
      panel("The bets", form(settle, facts, row(submit("Settle it")))),
      html("div", { id: "ruling", "aria-live": "polite" }, asked.question === JSON.stringify(question()) && ruling(asked)),
    ];
  },
};
