// What every release asks, of one ruleset or of a group: from when, by whom, and why.

import { html } from "/shared/dom.js";
import { needed } from "./forms.js";
import { bound, field, select } from "./parts.js";
import { kept } from "./view.js";

/** @import { State } from "./forms.js" */

/** @returns {{by: string}} */
export const author = () => kept("author", { by: "" });

/**
 * The zone that was chosen, or else the first that some versions' times name.
 * @type {(typed: State, times: (string | undefined)[]) => string}
 */
export const zoneOf = (typed, times) =>
  typed.zone ?? times.map((time) => time?.match(/ (\w+\/\S+)$/)?.[1]).find(Boolean) ?? "";

/** @type {(typed: State, zone: string) => Element[]} */
export function timeFields(typed, zone) {
  const names = [...new Set([...Intl.supportedValuesOf("timeZone"), zone])].filter(Boolean);
  const zones = [["", "Casino's clock"], ...names.map((name) => [name, name.replaceAll("_", " ")])];
  return [
    needed("In force from", typed, "date", { type: "date" }),
    needed("At", typed, "time", { type: "time" }),
    field("Time zone", select(zones, { ...bound(typed, "zone"), value: zone })),
  ];
}

/**
 * Who and why, which every entry of a history has.
 * @type {(label: string, typed: State, name: string) => Element}
 */
export function signature(label, typed, name) {
  const by = needed("Your name", author(), "by", { maxlength: 200 }, "Kept as typed. It is not a login.");
  const why = needed(label, typed, name, { maxlength: 2000 }, "It stays in the history for good.");
  return html("div", { class: "signature" }, by, why);
}
