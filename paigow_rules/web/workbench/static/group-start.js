// Groups on the first page: each one in brief, and how to begin one.

import { html, rowOf, tableOf } from "/shared/dom.js";
import { onOffer, rulesetChoices } from "./folder.js";
import { formTo, menu, needed, warningsNote } from "./forms.js";
import { datedLink, stateOf } from "./group-parts.js";
import { fields, more, panel, row, soft, tag } from "./parts.js";
import { addressOf, attempt, go, post } from "./view.js";

const typed = { title: "", ruleset: "" };

/** @param {import("./group-parts.js").Property} property */
const propertyRow = (property) =>
  rowOf(property.title, [
    stateOf(property),
    property.in_force && datedLink(property.in_force),
    property.scheduled.map(datedLink),
  ]);

/** @param {import("./group-parts.js").Group} group */
export function groupInBrief({ key, title, shared, faults, properties }) {
  const head = ["Property", "Standing", "In force", "Scheduled"];
  return panel(
    `Group: ${title}`,
    warningsNote(faults),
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
      formTo(
        "Make the group",
        () => attempt(begin),
        fields(
          needed("The group's name", typed, "title", { maxlength: 100 }),
          menu("Its shared way copies", typed, "ruleset", rulesetChoices()),
        ),
      ),
    ),
  );
}
