// Suggestions for a better house way, which can be taken into the draft one by one.

import { html } from "/shared/dom.js";
import { listAt, open, reference, settled, stamp, step } from "./draft.js";
import { rulesetChoices } from "./folder.js";
import { jobFor, outcomeOf, reportOf } from "./job.js";
import { bound, button, field, fields, form, input, labelled, p, panel, row, select, soft, split, spread, submit, tag, tick } from "./parts.js";
import { kept } from "./view.js";

export function improvement() {
  const job = jobFor(`improve/${open.draft.key}`);
  // The suggestions still hold for a draft that differs only by having taken some of them.
  const options = kept(`improve/${open.draft.key}`, { changes: "5", simplify: false, player: "", holdsFor: [] });

  async function run() {
    await settled();
    options.holdsFor = [];
    job.start("jobs/improve", { ruleset: reference(), changes: Number(options.changes), simplify: options.simplify, player: options.player }, stamp());
  }

  function suggestion({ entry, worth, hands, now, then }, position, all) {
    const after = all.slice(0, position).map((other) => other.entry.id);
    const take = async () => (await step("take", { rule: entry, after })) && options.holdsFor.push(stamp());
    const isTaken = listAt(["house_way"]).some((rule) => rule?.id === entry.id);
    return html(
      "li",
      { class: "rule stack" },
      spread(
        html("h3", {}, html("span", { class: "number" }, position + 1), entry.text),
        isTaken ? tag("In the draft", "good") : button("Take it", take, { "aria-label": `Take it: suggestion ${position + 1}` }),
      ),
      now && then && row(labelled("Before", split(now)), labelled("After", split(then))),
      soft(`${worth} for each $1,000,000 bet, with the suggestions above it. It changes ${hands}.`),
    );
  }

  const shown = ({ verdict, suggestions }) => [
    panel("Suggestions", p(verdict), html("ol", { class: "rules" }, suggestions.map(suggestion))),
    stamp() === job.asked.stamp && reportOf(job, `${open.draft.title}, proposal`),
  ];
  const controls = fields(
    field("New rules, at most", input({ ...bound(options, "changes"), type: "number", min: 1, max: 100, required: true })),
    field("Players", select([["", "Play as they do now"], ...rulesetChoices({ except: open.draft.key })], bound(options, "player"))),
  );
  return [
    panel(
      "Improve",
      soft("Finds the few new rules that would earn the house most."),
      form(run, controls, tick("Also say which rules could be dropped", bound(options, "simplify")), row(submit("Find improvements"))),
    ),
    outcomeOf(job, options.holdsFor.includes(stamp()) ? job.asked.stamp : stamp(), shown),
  ];
}
