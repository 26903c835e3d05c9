// The history of the open ruleset's folder: whether it holds, its entries, and adopting a folder with none.

import { html, tableOf } from "/shared/dom.js";
import { counted, form, heading, list, more, note, p, panel, row, soft, submit, tag } from "./parts.js";
import { draft, signature, state, told, write } from "./release-state.js";
import { timeline } from "./timeline.js";

/** @import { Entry, History } from "./release-state.js" */

/** @param {Entry[]} entries */
function entryTable(entries) {
  const head = ["What", "Who and when", "Why"].map((text) => heading(text));
  const rows = entries.map(({ number, words, by, recorded, reason, backdated }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, `${number}. ${words} `, backdated && tag("Backdated", "warn")),
      html("td", {}, by, html("br"), html("small", {}, recorded)),
      html("td", {}, reason),
    ),
  );
  return html("div", { class: "entries" }, tableOf(head, rows.reverse()));
}

/** @param {History} history */
function adoption({ head, adoptable }) {
  const versions = counted(adoptable.length, "version");
  const words = head
    ? `If ${adoptable.join(", ")} should be here, adopt it. The history will show that it came late.`
    : `This folder has no history, so a change to its ${versions} would go unseen. Adopting changes no file. ` +
      "A release, an approval or a withdrawal adopts them too.";
  const adopt = () => write("adopt", {}, "The history now covers the folder of", state().adoptionReason);
  const fields = form(
    adopt,
    signature("Why they are adopted", "adoptionReason"),
    row(submit(`Adopt ${versions}`)),
  );
  return [soft(words), more(head ? "Adopt what was slipped in" : "Begin a history", fields)];
}

export function historyPanel() {
  const { history } = told();
  if (!history) return null;
  const { head, entries, faults, notes, adoptable } = history;
  if (!(head || faults.length > 0 || adoptable.length > 0)) return null;
  return panel(
    "History",
    faults.length > 0 && note("bad", p("This folder is not as its history has it."), list(faults)),
    faults.length === 0 && head && note("good", p("Verified: nothing was altered, removed or slipped in.")),
    !draft().changed && timeline(history.timeline, null),
    adoptable.length > 0 && adoption(history),
    head &&
      more(
        "Who did what, when and why",
        entryTable(entries),
        p("The history's digest is ", html("code", { class: "digest" }, head)),
        soft(notes.join(" ")),
      ),
  );
}
