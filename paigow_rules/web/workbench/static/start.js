// The first page: the casino's rulesets, their versions, and how to begin one.

import { html, tableOf } from "/shared/dom.js";
import { folder, isOfAGroup, loadFolder, onOffer, rulesetChoices } from "./folder.js";
import { beginGroup, groupInBrief } from "./group-start.js";
import { readAsTyped, takeFile } from "./manual.js";
import { manualForm } from "./manual-form.js";
import { bound, button, field, fields, form, heading, input, list, note, p, panel, row, select, soft, submit, tag } from "./parts.js";
import { addressOf, attempt, go, notify, post } from "./view.js";

const STANDINGS = {
  "in force": ["In force", "good"],
  scheduled: ["Scheduled", "info"],
  past: ["Past"],
  withdrawn: ["Withdrawn", "warn"],
  base: ["Others build on it"],
  undated: ["No effective time"],
  broken: ["Can't be read", "bad"],
  unknown: ["Not known", "warn"],
};
const typed = { title: "", ruleset: "" };

export const standingOf = (file) => tag(...STANDINGS[file.standing]);

function version(file) {
  const link = html("a", { href: addressOf("ruleset", file.key, file.id ? "way" : "text") }, file.id ? `Version ${file.version}` : "Mend it");
  const approval = file.approval && [`${file.approval.authority}, ${file.approval.date}`, !file.approval_holds && tag("Changed since", "bad")];
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, link, html("small", {}, file.key)),
    html("td", {}, row(standingOf(file), file.is_backdated && tag("Backdated", "warn"), file.has_draft && tag("Has a draft", "warn")), file.fault && html("span", { class: "wrong" }, file.fault)),
    html("td", {}, file.effective),
    html("td", {}, approval ?? (file.id && html("span", { class: "soft" }, "None recorded"))),
  );
}

const family = ({ title, files, faults }) =>
  panel(
    title,
    faults.length > 0 && note("warn", list(faults)),
    files.length > 0 && html("div", { class: "versions" }, tableOf(["Version", "Standing", "Effective", "Approval"].map((text) => heading(text)), files.map(version))),
  );

/** A group's own files are reached through its page, unless one must be mended. */
const isListed = ({ files }) => !files.length || files.some((file) => !file.id || !isOfAGroup(file.key));

function paste() {
  const read = () => {
    readAsTyped();
    go("manual");
  };
  return panel("Paste your manual", soft("Give the house way as your casino words it. You will see how each line is read, and be asked about what it leaves open."), manualForm("Read it", read));
}

function begin() {
  typed.ruleset = onOffer(rulesetChoices(), typed.ruleset);
  const start = () =>
    attempt(async () => {
      const { key } = await post("drafts", typed);
      typed.title = "";
      go("ruleset", key, "way");
    });
  const source = folder.shipped.find(({ id }) => typed.ruleset === `shipped:${id}`)?.source;
  return panel(
    "Or begin from another ruleset",
    form(
      start,
      fields(field("Its name", input({ ...bound(typed, "title"), required: true, maxlength: 100 }), "Such as your casino's."), field("Begin from", select(rulesetChoices(), bound(typed, "ruleset")), source)),
      row(submit("Begin")),
    ),
  );
}

const welcome = () =>
  panel(
    "This folder has no rulesets yet",
    p("A ruleset is one table's whole game: its limits, commission, side bets and house way."),
    html(
      "ol",
      {},
      html("li", {}, "Paste your manual below, or begin from the game or house way that is nearest to yours."),
      html("li", {}, "Check it, and change what differs. Each edit is proved over every hand, and priced."),
      html("li", {}, "Release it: save a version, and print the dealers' manual."),
    ),
    soft("If you have ruleset files already, copy them into the folder and come back to this page."),
  );

function launcher() {
  const { name, exists } = folder.launcher;
  const make = () => attempt(() => post("launcher").then(loadFolder).then(() => notify(`“${name}” is in the folder.`)));
  return exists ? row(soft(`Next time, double-click “${name}” in the folder.`), button("Make the shortcut again", make)) : row(button("Make a shortcut", make), soft("A file in the folder that opens the workbench at a double click."));
}

const unsaved = ({ key, title, origin }) => [html("a", { href: addressOf("ruleset", key, "way") }, title), origin ? `, begun from ${origin}` : ", whose file is gone"];

export const startPage = {
  title: () => "Rulesets",
  drop: (file) => (/\.(ya?ml|csv|xlsx)$/i.test(file.name) ? notify("Logs are dropped on the Audit page. Rulesets are copied into the folder.", "warn") : takeFile(file)),
  draw: () => [
    html("div", {}, html("h1", {}, "Rulesets"), soft(folder.path)),
    folder.faults.length > 0 && note("warn", list(folder.faults)),
    folder.drafts.length > 0 && panel("Drafts that are not saved yet", list(folder.drafts.map(unsaved))),
    folder.groups.map(groupInBrief),
    folder.families.length || folder.drafts.length ? folder.families.filter(isListed).map(family) : welcome(),
    paste(),
    begin(),
    beginGroup(),
    launcher(),
  ],
};
