// Suggestions for a better house way, which can be taken into the draft one by one.

import { html } from "/shared/dom.js";
import { listAt, open, reference, settled, stamp, stampFor, step, textAt } from "./draft.js";
import { rulesetChoices } from "./folder.js";
import { jobFor, outcomeOf, reportOf } from "./job.js";
import { bound, button, field, fields, form, input, labelled, lineBySentence, list, note, p, panel, row, select, soft, split, spread, submit, tag, tick } from "./parts.js";
import { kept, notify } from "./view.js";

const SEARCHES = { simple: "Simple: a two-pair chart and short rules", full: "Full: rules of any length" };
const ruleIds = () => listAt(["house_way"]).map((rule) => rule?.id);

/** How much of all that could be gained each search finds. */
function sharesOf(shares, isSimple) {
  const share = ([search, words]) => `${SEARCHES[search]}. It gains ${words} of the most that any way could.${(search === "simple") === isSimple ? " These are its suggestions." : ""}`;
  return html("div", { id: "shares" }, list(Object.entries(shares).map(share)));
}

export function improvement() {
  const job = jobFor(`improve/${open.draft.key}`);
  // The suggestions still hold for a draft that differs only by having taken some of them.
  const options = kept(`improve/${open.draft.key}`, { search: "simple", changes: "4", simplify: false, player: "", holdsFor: [] });

  const body = () => ({ ruleset: reference(), simple: options.search === "simple", changes: Number(options.changes), simplify: options.simplify, player: options.player });
  const stampNow = () => stampFor(options.holdsFor.includes(stamp()) ? options.holdsFor[0] : stamp(), body());

  async function run() {
    await settled();
    options.holdsFor = [stamp()];
    job.start("jobs/improve", body(), stampNow());
  }

  function suggestion({ entry, worth, hands, now, then }, position, all) {
    const after = all.slice(0, position).map((other) => other.entry.id);
    const take = async () => {
      const before = ruleIds();
      if (!(await step("take", { rule: entry, after, is_suggested: true }))) return;
      options.holdsFor.push(stamp());
      const gone = before.filter((id) => !ruleIds().includes(id));
      if (gone.length) notify(`No hands were left for ${gone.join(", ")}, so that was taken out. Undo brings it back.`);
    };
    const isTaken = ruleIds().includes(entry.id);
    return html(
      "li",
      { class: "rule stack" },
      spread(
        html("h3", {}, html("span", { class: "number" }, position + 1), lineBySentence(entry.text)),
        isTaken ? tag("In the draft", "good") : button("Take it", take, { "aria-label": `Take it: suggestion ${position + 1}` }),
      ),
      now && then && row(labelled("Before", split(now)), labelled("After", split(then))),
      soft(`${worth} for each $1,000,000 bet, with the suggestions above it. It changes ${hands}.`),
    );
  }

  const shown = ({ verdict, suggestions, share_words: shares, simple, definitions }) => [
    panel("Suggestions", p(verdict), sharesOf(shares, simple), html("ol", { class: "rules" }, suggestions.map(suggestion)), soft(definitions.join(" "))),
    stamp() !== options.holdsFor[0] && note("", p("The proposal below is about the draft as it was before any suggestion was taken.")),
    reportOf(job, `${open.draft.title}, proposal`),
  ];
  const controls = fields(
    field("Search", select(Object.keys(SEARCHES), bound(options, "search")), SEARCHES[options.search]),
    field("New rules, at most", input({ ...bound(options, "changes"), type: "number", min: 1, max: 100, required: true })),
    field("Players", select([["", textAt(["dealer_hand"]) === "face up" ? "See the dealer's hand, and play best" : "Keep to this house way as it is now"], ...rulesetChoices({ except: open.draft.key })], bound(options, "player"))),
  );
  return [
    panel(
      "Improve",
      soft("Finds the few new rules that would earn the house most."),
      form(run, controls, tick("Also say which rules could be dropped", bound(options, "simplify")), row(submit("Find improvements"))),
    ),
    outcomeOf(job, stampNow(), shown),
  ];
}
