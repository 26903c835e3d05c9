// Groups on the first page: each one in brief, and how to begin one.

import { html, tableOf } from "/shared/dom.js";
import { onOffer, rulesetChoices } from "./folder.js";
import { stateOf, versionLink } from "./group-parts.js";
import {
  bound,
  field,
  fields,
  form,
  heading,
  input,
  list,
  more,
  note,
  panel,
  row,
  select,
  soft,
  submit,
  tag,
} from "./parts.js";
import { addressOf, attempt, go, post } from "./view.js";

const typed = { title: "", ruleset: "" };

/** @param {import("./group-parts.js").Property} property */
const propertyRow = (property) =>
  html(
    "tr",
    {},
    html("th", { scope: "row" }, property.title),
    html("td", {}, stateOf(property)),
    html("td", {}, property.in_force && versionLink(property.in_force)),
    html("td", {}, property.scheduled.map(versionLink)),
  );

/** @param {import("./group-parts.js").Group} group */
export function groupInBrief({ key, title, shared, faults, properties }) {
  const head = ["Property", "Standing", "In force", "Scheduled"].map((text) => heading(text, {}));
  return panel(
    `Group: ${title}`,
    faults.length > 0 && note("warn", list(faults)),
    properties.length > 0 && html("div", { class: "versions" }, tableOf(head, properties.map(propertyRow))),
    row(
      html("a", { class: "button", href: addressOf("group", key) }, "Open the group"),
      soft(`The shared way is at edition ${shared.version}.`),
      shared.has_draft && tag("Has a draft", "warn"),
    ),
  );
}

export function beginGroup() {
  typed.ruleset = onOffer(rulesetChoices(), typed.ruleset);
  const begin = async () => {
    const { key } = await post("group/begin", typed);
    typed.title = "";
    go("group", key);
  };
  return panel(
    "Several casinos",
    soft("A group has one shared way. Each of its properties has its own exceptions, versions and history."),
    more(
      "Set up a group",
      form(
        () => attempt(begin),
        fields(
          field("The group's name", input({ ...bound(typed, "title"), required: true, maxlength: 100 })),
          field("Its shared way copies", select(rulesetChoices(), bound(typed, "ruleset"))),
        ),
        row(submit("Make the group")),
      ),
    ),
  );
}
