// Saving the draft, recording an approval, printing its papers, and taking it to the table.

import { html } from "/shared/dom.js";
import { adopt, currentReview, open, reference, settled, stamp, step } from "./draft.js";
import { fileOf, loadFolder, onOffer, rulesetChoices, versionBefore } from "./folder.js";
import { jobFor, outcomeOf, reportOf } from "./job.js";
import { notesPanel } from "./notes.js";
import { bound, button, field, fields, form, input, list, note, p, panel, row, select, soft, submit, tick } from "./parts.js";
import { addressOf, attempt, kept, notify, post } from "./view.js";
import { language, languageField } from "./words.js";

const BLANK = { version: null, date: "", time: "06:00", zone: "", isApproved: false, authority: "", reference: "", approved: "", since: null, paper: "", size: "card" };

const state = () => kept(`release/${open.draft.key}`, BLANK);
const needed = (label, name, attributes, hint) => field(label, input({ ...bound(state(), name), required: true, ...attributes }), hint);
const approvalFields = () => fields(needed("Approved by", "authority"), needed("Reference", "reference"), needed("Date of approval", "approved", { type: "date" }));
const approval = () => ({ authority: state().authority, reference: state().reference, date: state().approved });

const write = (route, body, words) =>
  step(route, body, async (draft) => {
    Object.assign(state(), BLANK);
    await loadFolder();
    adopt(draft);
    history.replaceState(null, "", addressOf("ruleset", draft.key, "release"));
    notify(`${words} ${draft.key}.`);
  });

const waitsForNotes = () => open.draft.marks.length > 0 && soft("Nothing is saved until the notes above have been checked.");

function newVersion() {
  const typed = state();
  const version = typed.version ?? open.draft.next_version ?? "";
  const save = () => write("release", { version, effective: `${typed.date} ${typed.time} ${typed.zone}`, approval: typed.isApproved ? approval() : null }, "Saved as");
  const zones = [["", "The casino's own clock"], ...Intl.supportedValuesOf("timeZone").map((zone) => [zone, zone.replaceAll("_", " ")])];
  return panel(
    "Save as a new version",
    soft("This writes a new file, and changes no other."),
    currentReview()?.proved === false && note("bad", p("Only rules that are proved can be saved. Mend the errors first.")),
    waitsForNotes(),
    form(
      save,
      fields(
        needed("Version", "version", { value: version }),
        needed("In force from", "date", { type: "date" }),
        needed("At", "time", { type: "time" }),
        field("Time zone", select(zones, bound(typed, "zone"))),
      ),
      new Date(`${typed.date}T${typed.time}`) < new Date() &&
        note("warn", p("By this computer's clock, that time has passed. Audits will hold rounds since then to this version, and its file can't be changed.")),
      tick("These rules have been approved", bound(typed, "isApproved")),
      typed.isApproved && approvalFields(),
      row(submit("Save the new version")),
    ),
  );
}

function ownFile() {
  const { key, changed, protected: reason, built_on_by: children } = open.draft;
  const file = fileOf(key);
  const approved = file?.approval && `Approved by ${file.approval.authority}, ${file.approval.reference}, on ${file.approval.date}.`;
  const facts = [file?.effective && `In force from ${file.effective}.`, approved, approved && !file.approval_holds && "The rules have changed since that approval."];
  const saveOver = [
    children.length > 0 && note("warn", p(`This also changes ${children.join(", ")}, which build on it.`)),
    waitsForNotes(),
    row(button("Save over this file", () => write("save", {}, "Saved over"))),
  ];
  const approve = form(() => write("approve", { approval: approval() }, "The approval is recorded in"), approvalFields(), row(submit("Record the approval")));
  return panel(
    "This file",
    p(html("b", {}, key), " ", facts.filter(Boolean).join(" ")),
    reason ? soft(`${reason} So it is never written over: a change or an approval goes into a new version.`) : changed ? saveOver : approve,
  );
}

/** Saving would make a wrong guess at the file's encoding permanent, so this stands in its way. */
function encodingQuestion({ encoding, sample, choices }) {
  const named = Object.entries(choices).map(([name, language]) => [name, `${language} (${name})`]);
  const choose = ({ target }) => step("encoding", { encoding: target.value });
  return panel(
    "Check the text before saving",
    note("warn", p(`This file is not saved as Unicode. It is read as ${encoding}, which gives ${sample}.`)),
    fields(field("Encoding", select(encoding in choices ? named : [encoding, ...named], { value: encoding, onchange: choose }), "If that is wrong, choose another.")),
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
  return [notesPanel(), changed ? [newVersion(), !origin && ownFile(), table(), papers()] : [ownFile(), table(), papers(), newVersion()]];
}
