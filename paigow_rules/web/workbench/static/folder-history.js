// The history of the open ruleset's folder: whether it holds, its entries, and adopting a folder with none.

import { html } from "/shared/dom.js";
import { partsTable } from "./disk-changes.js";
import { faultNote, formTo } from "./forms.js";
import { counted, list, more, note, p, panel, soft, tag } from "./parts.js";
import { draft, state, told, write } from "./release-state.js";
import { signature } from "./signing.js";
import { timeline } from "./timeline.js";

/** @import { Entry, History } from "./release-state.js" */

/** @param {Entry} entry */
const entryRow = ({ number, words, by, recorded, reason, backdated }) => [
  [`${number}. ${words} `, backdated && tag("Backdated", "warn")],
  [by, html("br"), html("small", {}, recorded)],
  reason,
];

/** @param {History} history */
function adoption({ head, adoptable }) {
  const versions = counted(adoptable.length, "version");
  const words = head
    ? `If ${adoptable.join(", ")} should be here, adopt it. The history will show that it came late.`
    : `This folder has no history, so a change to its ${versions} would go unseen. Adopting changes no file. ` +
      "A release, an approval or a withdrawal adopts them too.";
  const adopt = () => write("adopt", {}, "The history now covers the folder of", state().adoptionReason);
  const fields = formTo(
    `Adopt ${versions}`,
    adopt,
    signature("Why they are adopted", state(), "adoptionReason"),
  );
  return [soft(words), more(head ? "Adopt what was slipped in" : "Begin a history", fields)];
}

export function historyPanel() {
  const { answer: history, fault } = told();
  if (!history) return faultNote(fault);
  const { head, entries, faults, notes, adoptable } = history;
  if (!(head || faults.length > 0 || adoptable.length > 0)) return null;
  return panel(
    "History",
    faults.length > 0 && note("bad", p("This folder is not as its history has it."), list(faults)),
    faults.length === 0 && head && note("good", p("Verified: nothing was altered, removed or slipped in.")),
    !draft().changed && timeline(history.timeline),
    adoptable.length > 0 && adoption(history),
    head &&
      more(
        "Who did what, when and why",
        partsTable(["What", "Who and when", "Why"], entries.map(entryRow).reverse()),
        p("The history's digest is ", html("code", { class: "digest" }, head)),
        soft(notes.join(" ")),
      ),
  );
}
