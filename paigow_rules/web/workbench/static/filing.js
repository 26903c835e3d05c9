// The button that makes a filing for a regulator.

import { html } from "/shared/dom.js";
import { open, stamp } from "./draft.js";
import { warningsNote } from "./forms.js";
import { jobFor, outcomeOf } from "./job.js";
import { button, counted, panel, row, soft } from "./parts.js";
import { told } from "./release-state.js";
import { language } from "./words.js";

/**
 * @typedef {{ name: string, digest: string, since: string | null, test_hands: number, warnings: string[] }} Filed
 */

/**
 * @param {string} since The ruleset for the change report. With none, it is the version that this one followed.
 */
export function filingPanel(since) {
  const { key } = open.draft;
  const job = jobFor(`filing/${key}`);
  const body = { key, since, language: language() };
  const about = JSON.stringify([stamp(), body, told().answer?.head, told().answer?.faults]);
  /** @param {Filed} filed */
  const shown = ({ name, digest, since: earlier, test_hands: hands, warnings }) => [
    warningsNote(warnings),
    row(
      html(
        "a",
        { class: "button", href: `/api/workbench/jobs/${job.last.id}/file`, download: name },
        `Save ${name}`,
      ),
    ),
    soft(
      `It has ${counted(hands, "test hand")}, and ${earlier ? `the changes since ${earlier}` : "no change report"}. `,
      `Its digest is ${digest}`,
    ),
  ];
  return panel(
    "File with a regulator",
    soft(
      "One zip, with the rules, manual, card, odds, change report, history and test hands for a laboratory. ",
      "It takes the language and the earlier ruleset from Print.",
    ),
    row(button("Make the filing", () => job.start("filings", body, about))),
    outcomeOf(job, about, shown, "Working out the filing"),
  );
}
