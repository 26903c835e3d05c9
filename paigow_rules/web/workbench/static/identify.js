// Which known house ways fit a log. The log and its columns are those of the Audit page.

import { html } from "/shared/dom.js";
import {
  auditPage,
  chooser,
  chosenColumns,
  columns,
  explained,
  hasTwins,
  logTabs,
  readingOptions,
  rulesChoices,
  source,
  state,
} from "./audit.js";
import { everyFile, files, onOffer } from "./folder.js";
import { jobFor, outcomeOf, reportOf } from "./job.js";
import { fields, form, more, note, p, panel, row, soft, submit } from "./parts.js";

const NEEDED = ["dealer_front", "dealer_back"];

function question() {
  const { log, encoding, options } = state();
  return {
    log,
    encoding,
    date_order: options.date_order,
    columns: chosenColumns(),
    rulesets: files().map((file) => `file:${file.key}`),
  };
}

function leftOut() {
  const keys = everyFile()
    .filter((file) => !file.id)
    .map((file) => file.key);
  return (
    keys.length > 0 && note("warn", p(`These files have faults, and are not tried: ${keys.join(", ")}.`))
  );
}

export const identifyPage = {
  title: () => "Which way was dealt?",
  under: "audit",
  drop: auditPage.drop,
  draw() {
    const [typed, preview, job] = [state(), jobFor("columns"), jobFor("identify")];
    typed.rules = onOffer(rulesChoices(), typed.rules);
    const run = () => job.start("jobs/identify", question(), JSON.stringify(question()));
    /** @param {{ headings: object[], names: string[], notes: object[] }} read */
    const dealersColumns = (read) => columns({ ...read, needed: NEEDED });
    const confirm = form(
      run,
      outcomeOf(preview, JSON.stringify(source()), dealersColumns, "Reading", explained),
      more("More options", fields(readingOptions())),
      !job.isBusy && !preview.isBusy && row(submit("Find the ways that fit", { disabled: hasTwins() })),
    );
    const report = () => reportOf(job, "Which way was dealt");
    return [
      html(
        "div",
        {},
        html("h1", {}, "Audit"),
        soft("Tries the shipped ways, and yours, on the dealer's hands."),
      ),
      logTabs("identify"),
      chooser(leftOut()),
      typed.log && panel("How its columns were read", confirm),
      outcomeOf(job, JSON.stringify(question()), report, "Comparing", explained),
    ];
  },
};
