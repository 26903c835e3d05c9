// What is said of the draft after each edit: its proof, the hands that differ, and what that is worth.

import { html } from "/shared/dom.js";
import { recall, remember } from "/shared/preferences.js";
import { askForReview, countPrice, currentReview, needsPrice, open, priceJob, stamp, step } from "./draft.js";
import { progressOf } from "./job.js";
import { button, capital, cards, counted, labelled, list, more, p, row, soft, split, tick } from "./parts.js";
import { addressOf, redraw } from "./view.js";

const part = (title, ...children) => html("section", { class: "stack", key: title }, html("h2", {}, title), children);
const figure = (text, id) => html("p", { class: "figure", id }, text);

function problem(found, show) {
  const place = found.in_text ? `Line ${found.line}` : `In ${found.file.split(/[\\/]/).at(-1)}`;
  return html(
    "li",
    { class: `problem ${found.severity}` },
    p(html("b", {}, found.severity === "error" ? "Error. " : "Warning. "), found.message),
    found.cards && cards(found.cards),
    (found.in_text || found.path) && row(button("Show me", () => show(found), { class: "link" }), soft(place)),
  );
}

function proof({ proved, problems }, show) {
  const rules = [...new Set(problems.map(({ renews }) => renews).filter(Boolean))];
  const [errors, warnings] = ["error", "warning"].map((kind) => problems.filter(({ severity }) => severity === kind));
  const shown = (some) => some.length > 0 && html("ul", { class: "problems" }, some.map((found) => problem(found, show)));
  return [
    html("h2", { class: `verdict ${proved ? "good" : "bad"}`, id: "verdict" }, proved ? "Proved" : "Not proved"),
    soft(proved ? "Every hand has a legal split, and every example holds." : `${counted(errors.length, "error")} must be mended before this can be saved.`),
    shown(errors),
    rules.length > 0 && [
      button("Bring the examples up to date", () => step("renew", { rules })),
      soft("Do this if you meant the change."),
    ],
    // Many warnings would push the price out of sight.
    warnings.length > 1 ? more(counted(warnings.length, "warning"), shown(warnings)) : shown(warnings),
  ];
}

function difference(diff) {
  const before = open.draft.origin ? "At first" : "Saved";
  const group = ({ hands, a_split: saved, b_split: draft, a_text: was, b_text: now }) =>
    html("div", { class: "stack group" }, soft(`${counted(hands, "hand")} like this`), labelled(before, split(saved)), soft(was), labelled("Draft", split(draft)), soft(now));
  return part(
    open.draft.origin ? `Compared with ${open.draft.origin}` : "Compared with the saved version",
    diff.same ? p("It plays and pays the same.") : diff.words ? html("div", {}, figure(diff.words, "differing"), soft("are set differently.")) : p("Every hand is set the same."),
    list([...diff.topics.map(({ name, now }) => `${capital(name)}: ${now}`), ...diff.pay_tables]),
    diff.groups.length > 0 && more("Which hands", diff.groups.map(group), diff.more_groups > 0 && soft(`The change report has ${counted(diff.more_groups, "more kind")}.`)),
  );
}

export const priced = ({ amount, edges, against, rounding, side_words: sides, house_banks: houseBanks }, id = "worth") => [
  html("div", {}, figure(capital(amount), id), soft(`${houseBanks ? "to the house" : "on what the players lose"}, for each $1,000,000 of main bets.`)),
  p(edges[0] === edges[1] ? `Its edge is ${edges[0]}` : `Its edge goes from ${edges[0]} to ${edges[1]}`, `, against ${against}.`),
  list(sides),
  soft("These figures are exact. ", rounding),
];

function worth({ price }) {
  const choose = ({ target }) => {
    remember("price", target.checked);
    if (target.checked && needsPrice()) countPrice();
    redraw();
  };
  const job = priceJob();
  const waiting = [(job.isBusy || job.asked.stamp === stamp()) && progressOf(job), !job.isBusy && row(soft("Not priced yet."), button("Price it", countPrice))];
  return part(
    "What that is worth",
    price
      ? priced(price)
      : waiting,
    tick("Price each edit", { checked: recall("price", true), onchange: choose }),
  );
}

function notesToReview() {
  const { key, marks } = open.draft;
  const link = html("a", { href: addressOf("ruleset", key, "release") }, `${counted(marks.length, "note")} to check`);
  return marks.length > 0 && part("The casino's own words", p(link, " before saving."));
}

/** `show` takes the user to a problem's place. */
export function status(show) {
  const review = currentReview();
  const waiting = open.reviewFault
    ? [html("h2", { class: "verdict bad" }, "Not checked"), p(open.reviewFault), button("Check again", askForReview)]
    : html("h2", { class: "verdict" }, "Checking…");
  return html(
    "aside",
    { class: "status stack", "aria-label": "Proof and price", "aria-busy": !review, tabindex: 0 },
    review ? [proof(review, show), review.diff ? [difference(review.diff), !review.diff.same && worth(review)] : soft(review.why_not), notesToReview()] : waiting,
  );
}
