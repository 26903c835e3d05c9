// The Release tab: saving the draft, its folder's history, printing its papers, and taking it to the table.

import { html } from "/shared/dom.js";
import { open, reference, settled, stamp, step } from "./draft.js";
import { filingPanel } from "./filing.js";
import { onOffer, rulesetChoices, versionBefore } from "./folder.js";
import { historyPanel } from "./folder-history.js";
import { groupReleaseTab } from "./group-release.js";
import { jobFor, outcomeOf, reportOf } from "./job.js";
import { notesPanel } from "./notes.js";
import { bound, button, field, fields, list, note, p, panel, row, select, soft } from "./parts.js";
import { outcome, state } from "./release-state.js";
import { newVersion, ownFile } from "./release-forms.js";
import { attempt, post } from "./view.js";
import { language, languageField } from "./words.js";

/** Saving would make a wrong guess at the file's encoding permanent, so this stands in its way. */
function encodingQuestion({ encoding, sample, choices }) {
  const named = Object.entries(choices).map(([name, language]) => [name, `${language} (${name})`]);
  const choose = ({ target }) => step("encoding", { encoding: target.value });
  return panel(
    "Check the text before saving",
    note("warn", p(`This file is not saved as Unicode. It is read as ${encoding}, which gives ${sample}.`)),
    html("div", { class: "encoding" }, field("Encoding", select(encoding in choices ? named : [encoding, ...named], { value: encoding, onchange: choose }), "If that is wrong, choose another.")),
    soft("What you save is written as Unicode (UTF-8), with the text as it is read here."),
    row(button("The text is right", () => step("confirm-encoding"))),
  );
}

function papers() {
  const [typed, { key, title, changed }] = [state(), open.draft];
  if (changed) return panel("Print", soft("Papers carry a version and its fingerprint, so they are printed once the draft is saved."));
  const [job, before] = [jobFor(`paper/${key}`), versionBefore(key)];
  const choices = [["", "Nothing"], ...rulesetChoices({ except: key })];
  const since = onOffer(choices, typed.since ?? (before && `file:${before.key}`));
  const paper = (label, route, body, attributes) =>
    button(label, () => [(typed.paper = label), job.start(`jobs/${route}`, { ruleset: `file:${key}`, language: language(), ...body }, stamp())], attributes);
  // A paper on show would no longer be the one that the choices above it describe.
  const putAway = () => job.forget();
  const shown = ({ warnings = [] }) => [warnings.length > 0 && note("warn", list(warnings)), reportOf(job, `${title}, ${typed.paper.toLowerCase()}`)];
  return [
    panel(
      "Print",
      fields(
        languageField(putAway),
        field("The card's size", select([["card", "Full sheet"], ["pocket", "Pocket size"]], bound(typed, "size", putAway))),
        field("Dealers already know", select(choices, { ...bound(typed, "since", putAway), value: since }), "Choose one for a change report. It and the test cover what differs from it."),
      ),
      row(paper("Manual", "papers/manual"), paper("Card", `papers/${typed.size}`), paper("Change report", "diff", { since }, { disabled: !since }), paper("Dealers' test", "quiz", { since })),
    ),
    outcomeOf(job, stamp(), shown, "Writing"),
    filingPanel(since),
  ];
}

function table() {
  const sit = (address) => () =>
    attempt(async () => {
      await settled();
      await post("table", { ruleset: reference() });
      location.assign(address);
    });
  return panel("At the table", soft("With play money. A draft can be tried before it is saved."), row(button("Play", sit("/")), button("Drill", sit("/#drill"))));
}

export function releaseTab() {
  const { changed, origin, read_as: readAs } = open.draft;
  if (readAs) return [encodingQuestion(readAs), table(), papers()];
  if (open.draft.group) return [groupReleaseTab(), table()];
  if (changed) return [notesPanel(), newVersion(), !origin && ownFile(), historyPanel(), table(), papers()];
  return [outcome(), notesPanel(), ownFile(), historyPanel(), table(), papers(), newVersion()];
}
