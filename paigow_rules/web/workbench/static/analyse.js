// Questions about the draft, each answered by a report.

import { html } from "/shared/dom.js";
import { sideBets } from "./bets.js";
import { open, reference, settled, stamp, stampFor, textAt } from "./draft.js";
import { folder, onOffer, rulesetChoices, versionBefore } from "./folder.js";
import { improvement } from "./improve.js";
import { jobFor, outcomeOf, reportOf } from "./job.js";
import { bound, field, fields, form, input, panel, row, select, soft, submit, tick } from "./parts.js";
import { titleOf } from "./pay-table.js";
import { addressOf, kept } from "./view.js";
import { language, languageField } from "./words.js";

const optionsOf = (kind, initial) => kept(`${kind}/${open.draft.key}`, initial);
const amounts = (text) => text.split(/[;\s]+|,(?!\d{3}\b)/).filter(Boolean);
const isCardRoom = () => textAt(["banking"]) === "required";
const hasStake = () => isCardRoom() && !["", "none"].includes(textAt(["bank", "limit"]));
const seatsField = (options, label) => field(label, input({ ...bound(options, "seats"), type: "number", min: 1 }), `Empty is a full table${isCardRoom() ? ". Count the player-dealer" : ""}.`);
const others = () => rulesetChoices({ except: open.draft.key });

function question({ kind, title, about, verb, controls, body }) {
  const job = jobFor(`${kind}/${open.draft.key}`);
  const run = () => settled().then(() => void job.start(`jobs/${kind}`, body(), stampFor(stamp(), body())));
  return [
    panel(title, soft(about), form(run, controls, row(submit(verb)))),
    outcomeOf(job, stampFor(stamp(), body()), () => reportOf(job, `${open.draft.title}, ${title.toLowerCase()}`)),
  ];
}

function changes() {
  const { key, origin, changed } = open.draft;
  const options = optionsOf("diff", { since: null, priced: true });
  const choices = [[`saved:${key}`, origin ? `${origin}, which this began as` : "The saved version"], ...others()];
  const before = !changed && versionBefore(key);
  const since = onOffer(choices, options.since ?? (before && `file:${before.key}`));
  return question({
    kind: "diff",
    title: "What changed",
    about: "Every hand that is set differently, and every setting and pay that differs.",
    verb: "Show the changes",
    controls: [fields(field("Since", select(choices, { ...bound(options, "since"), value: since })), languageField(() => jobFor(`diff/${key}`).forget())), tick("With what each change is worth", bound(options, "priced"))],
    body: () => ({ ruleset: reference(), since, priced: options.priced, language: language() }),
  });
}

const players = (...usual) => [...usual, ["best", "Play every hand in the best way"], ...others().map(followed)];
const followed = ({ label, choices }) => ({ label, choices: choices.map(([value, title]) => [value, `Follow the way of ${title}`]) });

function odds() {
  const options = optionsOf("odds", { player: "", bets: "", banking: false, stakes: "", seats: "" });
  const usual = textAt(["dealer_hand"]) === "face up" ? "See the dealer's hand, and play best" : "Follow this house way";
  const mayBank = options.player === "best" && ["", "allowed"].includes(textAt(["banking"]));
  return question({
    kind: "odds",
    title: "Odds",
    about: "The exact house edge of each bet, over every deal.",
    verb: "Count the odds",
    controls: [
      fields(
        field("Players", select(players(["", usual]), bound(options, "player"))),
        field("At these bets, in dollars", input(bound(options, "bets")), isCardRoom() ? "Leave it empty for a few usual ones." : "Leave it empty for commission without rounding."),
        hasStake() && field("Against these stakes, in dollars", input(bound(options, "stakes")), "Leave it empty for a few usual ones."),
        isCardRoom() && seatsField(options, "Seats taken"),
      ),
      mayBank && tick("The player banks", bound(options, "banking")),
    ],
    body: () => ({ ruleset: reference(), player: options.player, bets: amounts(options.bets), banking: mayBank && options.banking, stakes: hasStake() ? amounts(options.stakes ?? "") : [], seats: (isCardRoom() && Number(options.seats)) || null }),
  });
}

function comparison() {
  const options = optionsOf("compare", { player: "own", bet: "" });
  const chosen = optionsOf("compared", {});
  const group = ({ label, choices }) =>
    choices.length > 0 &&
    html("fieldset", {}, html("legend", {}, label), row(choices.map(([value, text]) => tick(text, bound(Object.assign(chosen, { [value]: chosen[value] ?? false }), value)))));
  const ticked = () => others().flatMap(({ choices }) => choices.map(([value]) => value)).filter((value) => chosen[value]);
  const faceUp = ["own", ""].includes(options.player) && "At a face-up table they see the hand that they play against, and play best.";
  return question({
    kind: "compare",
    title: "Compare",
    about: "This ruleset beside the others that you tick.",
    verb: "Compare",
    controls: [
      others().map(group),
      fields(field("Players", select(players(["own", "Follow each table's house way"], ["", "Follow this house way at every table"]), bound(options, "player")), faceUp), field("At a bet of, in dollars", input(bound(options, "bet")))),
    ],
    body: () => ({ rulesets: [reference(), ...ticked()], ...options }),
  });
}

function forecast() {
  const [options, sides] = [optionsOf("forecast", { ...folder.plan, seats: "", bets: "", stake: "" }), optionsOf("forecast-sides", {})];
  const counts = { rounds_an_hour: "Rounds an hour", shift_hours: "Hours in a shift", shifts_a_month: "Shifts a month" };
  const count = ([name, label]) => field(label, input({ ...bound(options, name), value: String(options[name]), type: "number", min: 1, required: true }));
  const side = (id) => field(`${titleOf(id)}, in dollars`, input(bound(sides, id)), "Such as 5, or 5@40% if 4 players in 10 make it.");
  return question({
    kind: "forecast",
    title: "Forecast",
    about: "What the table should win in a shift and a month, and how far luck can move that.",
    verb: "Forecast",
    controls: fields(seatsField(options, "Players"), Object.entries(counts).map(count), field("Main bets, in dollars", input(bound(options, "bets")), "Such as 25, or 25@60% 100@40%. Empty is the minimum."), hasStake() && field("The player-dealer's stake, in dollars", input(bound(options, "stake")), "Empty is enough for every bet."), sideBets().map(side)),
    body: () => ({
      ruleset: reference(),
      ...Object.fromEntries(Object.keys(counts).map((name) => [name, Number(options[name])])),
      seats: Number(options.seats) || null,
      stake: (hasStake() && options.stake?.trim()) || null,
      bets: amounts(options.bets),
      side_bets: Object.fromEntries(sideBets().filter((id) => sides[id]?.trim()).map((id) => [id, sides[id]])),
    }),
  });
}

const QUESTIONS = { changes: ["What changed", changes], odds: ["Odds and best play", odds], compare: ["Compare", comparison], forecast: ["Forecast", forecast], improve: ["Improve", improvement] };

export function analyseTab(chosen) {
  const name = Object.hasOwn(QUESTIONS, chosen) ? chosen : "changes";
  const link = ([other, [label]]) => html("a", { href: addressOf("ruleset", open.draft.key, "analyse", other), "aria-current": other === name ? "page" : undefined }, label);
  return [html("nav", { class: "pills", "aria-label": "Questions" }, Object.entries(QUESTIONS).map(link)), QUESTIONS[name][1]()];
}
