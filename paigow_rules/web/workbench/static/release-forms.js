// The forms that release a draft, save it over its file, and record a version's approval or withdrawal.

import { html } from "/shared/dom.js";
import { currentReview } from "./draft.js";
import { fileOf } from "./folder.js";
import { faultNote, formTo, needed } from "./forms.js";
import { bound, button, fields, form, more, note, p, panel, row, soft, submit, tick } from "./parts.js";
import { draft, effective, state, told, write, zone } from "./release-state.js";
import { signature, timeFields } from "./signing.js";
import { carrying, comparison, timeline } from "./timeline.js";
import { confirmed } from "./view.js";

const BACKDATING =
  "That time has passed. Audits will hold the rounds since then to this version. The history and its " +
  "papers will say that it was backdated, with your reason.";

/** What a withdrawal does, by the version's standing. @type {Record<string, string>} */
const WITHDRAWING = {
  "in force":
    "From now on, the version before it is in force again, if there is one. Rounds that were dealt under it still go by it.",
  scheduled: "It will never come into force.",
};

const approvalFields = () =>
  fields(
    needed("Approved by", state(), "authority"),
    needed("Reference", state(), "reference"),
    needed("Date of approval", state(), "approved", { type: "date" }),
  );

const approval = () => ({
  authority: state().authority,
  reference: state().reference,
  date: state().approved,
});

const waitsForNotes = () =>
  draft().marks.length > 0 && soft("Nothing is saved until the notes above have been checked.");

export function newVersion() {
  const [typed, { answer: history, isStale }] = [state(), told()];
  const version = typed.version ?? draft().next_version ?? "";
  const outlook = history?.outlook;
  const versions = history?.timeline ?? [];
  const save = () => {
    const later = outlook?.later.map((each) => each.version) ?? [];
    const body = {
      version,
      effective: effective(),
      approval: typed.isApproved ? approval() : null,
      carry_into: later.filter((each) => typed.carried.includes(each)),
    };
    return write("release", body, "Saved as", typed.reason);
  };
  const isCompared = draft().changed || outlook;
  return panel(
    "Save as a new version",
    soft("This writes a sealed file that builds on no other, and records it in the folder's history."),
    /** @type {any} */ (currentReview())?.proved === false &&
      faultNote("Only rules that are proved can be saved. Mend the errors first."),
    waitsForNotes(),
    form(
      save,
      fields(needed("Version", state(), "version", { value: version }), timeFields(typed, zone())),
      html(
        "div",
        { class: "stack", key: "outlook", "aria-busy": isStale },
        isCompared && versions.length > 0 && timeline(versions, outlook),
        isCompared &&
          !outlook &&
          versions.length > 0 &&
          soft("Give a date, to compare the draft with the version that it will follow."),
        history?.why_not && note("warn", p(history.why_not)),
        outlook && versions.length > 0 && comparison(outlook),
        outlook?.early.map((words) =>
          note("warn", p(words), tick("I mean to bring this forward", { required: true })),
        ),
        outlook?.later.map(carrying),
        outlook?.is_backdated &&
          note("warn", p(BACKDATING), tick("I mean to backdate it", { required: true })),
      ),
      signature("Reason for the change", state(), "reason"),
      tick("These rules have been approved", bound(typed, "isApproved")),
      typed.isApproved && approvalFields(),
      row(submit("Save the new version", { disabled: isStale })),
    ),
  );
}

/** @param {boolean} isAVersion A version's approval goes into the history, and any other into its file. */
function approvalForm(isAVersion) {
  const reason = () => (isAVersion ? state().approvalReason : undefined);
  const words = isAVersion ? "The history has the approval of" : "The approval is recorded in";
  return formTo(
    "Record the approval",
    () => write("approve", { approval: approval() }, words, reason()),
    approvalFields(),
    isAVersion && signature("Why it is recorded now", state(), "approvalReason"),
  );
}

/** @param {{version: string, standing: string}} file */
function withdrawalForm({ version, standing }) {
  const effect = WITHDRAWING[standing] ?? "It will not be in force again.";
  const withdraw = async () => {
    if (!(await confirmed(`Withdraw version ${version}?`, `${effect} This can't be taken back.`, "Withdraw")))
      return;
    await write("withdraw", {}, "The history has the withdrawal of", state().withdrawalReason);
  };
  return form(
    withdraw,
    soft(`${effect} Its file stays in the folder.`),
    signature("Why it is withdrawn", state(), "withdrawalReason"),
    row(submit("Withdraw the version", { class: "danger" })),
  );
}

export function ownFile() {
  const { key, changed, protected: reason, built_on_by: children } = draft();
  /** @type {any} */
  const file = fileOf(key);
  const approved =
    file?.approval &&
    `Approved by ${file.approval.authority}, ${file.approval.reference}, on ${file.approval.date}.`;
  const facts = [
    file?.effective && `In force from ${file.effective}.`,
    approved,
    approved && !file.approval_holds && "It has changed since that approval.",
  ];
  const saveOver = [
    children.length > 0 && note("warn", p(`This also changes ${children.join(", ")}, which build on it.`)),
    waitsForNotes(),
    row(button("Save over this file", () => write("save", {}, "Saved over"))),
  ];
  const entries = file?.effective &&
    !file.withdrawn && [
      !changed && more("Record an approval", approvalForm(true)),
      more("Withdraw this version", withdrawalForm(file)),
    ];
  return panel(
    "This file",
    p(html("b", {}, key), " ", facts.filter(Boolean).join(" ")),
    reason && soft(`${reason} So it is not written over: a change goes into a new version.`),
    !reason && changed && saveOver,
    !(reason || changed || file?.effective) && approvalForm(false),
    entries,
  );
}
