// A side bet's pay table, typed as the felt has it, with its edge beside it.

import { html, tableOf } from "/shared/dom.js";
import { following } from "./asking.js";
import { at, errorText, keyAt, listButtons } from "./boxes.js";
import { designButton, designForm } from "./design.js";
import { listAt, open, set, step, textAt } from "./draft.js";
import { needed } from "./forms.js";
import { button, cards, form, heading, input, labelled, note, p, row, soft, tag, unseen } from "./parts.js";
import { phraseBox, readingOrError } from "./phrase.js";
import { emptySent } from "./typing.js";
import { kept } from "./view.js";

/**
 * @typedef {object} Meaning Another condition that a line's name could stand for.
 * @property {number} at
 * @property {string} when
 * @property {string} reading
 * @property {string} differing
 * @property {string[]} player
 * @property {string[]} dealer
 * @property {string} now
 * @property {string} then
 * @property {string} edge
 *
 * @typedef {object} Odds
 * @property {string} [edge]
 * @property {boolean} [favours_the_player]
 * @property {string} [basis]
 * @property {string} [why_not]
 * @property {string[]} lines
 * @property {Meaning[]} meanings
 */

const payTables = following("draft/pay-tables");

/** @param {string} id */
export const titleOf = (id) => textAt(["wagers", id, "title"]) || id;

/**
 * While an edit is being counted the last figures stay, greyed, so that the page doesn't jump.
 * @param {string} id
 * @returns {{odds?: Odds, fault?: string, isStale: boolean}}
 */
function oddsOf(id) {
  const { answer, fault, isStale } = payTables();
  return { odds: answer?.tables[id], fault, isStale };
}

/** @param {string} id */
function edge(id) {
  const { odds, fault, isStale } = oddsOf(id);
  const figure =
    odds?.edge &&
    row(
      html("b", { class: "figure" }, `House edge ${odds.edge}`),
      odds.favours_the_player && tag("Favours the player", "bad"),
      isStale && soft("Counting again…"),
    );
  const why = fault ? `The edge is not counted. ${fault}` : (odds?.why_not ?? "Counting the edge…");
  return [
    html("div", { class: "edge", key: "edge", "aria-busy": isStale }, figure || soft(why)),
    html("p", { class: "soft", key: "basis", hidden: !figure }, odds?.basis),
  ];
}

/**
 * @param {string} id
 * @param {Meaning} meaning
 */
function otherMeaning(id, { at: position, when, reading, differing, player, dealer, now, then, edge }) {
  const path = ["wagers", id, "lines", position];
  const name = textAt([...path, "name"]);
  const { isStale } = oddsOf(id);
  const use = () => isStale || set([...path, "when"], when);
  return note(
    "warn meaning",
    p(html("b", {}, `“${name}” could also mean: `), `${reading}. That would pay ${differing} differently.`),
    row(
      player.length > 0 && labelled("For example", cards(player)),
      dealer.length > 0 && labelled("The dealer's cards", cards(dealer)),
      p(`This is paid ${now}.\nIt would be paid ${then}.\nThe house edge would be ${edge}.`),
    ),
    row(
      button("Use that meaning", use, {
        "aria-label": `Use that meaning: ${reading}`,
        "aria-disabled": isStale,
      }),
    ),
  );
}

/**
 * @param {string} id
 * @param {number} position
 */
function line(id, position) {
  const lines = ["wagers", id, "lines"];
  const path = [...lines, position];
  const name = `line ${position + 1} of ${titleOf(id)}`;
  /** @type {(part: string, label: string, column: string) => Element} */
  const box = (part, label, column) =>
    html(
      "td",
      { class: part, "data-label": column },
      input({ ...at([...path, part]), "aria-label": `${label} of ${name}` }),
      errorText([...path, part]),
    );
  const attributes = { ...at([...path, "when"]), "aria-label": `Hands of ${name}` };
  const examples = errorText([...path, "examples"]);
  const { odds, isStale } = oddsOf(id);
  return html(
    "tr",
    { key: keyAt(path) },
    box("name", "Name", "Line"),
    html(
      "td",
      { class: "when", "data-label": "When" },
      phraseBox(keyAt(path), "line", attributes, id),
      html("small", {}, readingOrError([...path, "when"], "line", id)),
      html("small", { class: "chance", "aria-busy": isStale }, odds?.lines[position]),
      examples,
      examples.length > 0 && button("Remove its examples", () => set([...path, "examples"], null)),
    ),
    box("pays", "Pay", "Pays"),
    box("envy", "Envy", "Envy, $"),
    box("group", "Group", "Group"),
    html("td", {}, listButtons(lines, position, listAt(lines).length, name)),
  );
}

/** @param {string} id */
function newLine(id) {
  const typed = kept(`pay line/${open.draft.key}/${id}`, { name: "", pays: "" });
  const first = `new-line-${id}`;

  // The first box is selected at once, so that the next line can be typed over it.
  async function add() {
    const sent = { ...typed };
    const isTaken = step("pay-line", { side_bet: id, ...sent });
    document.getElementById(first)?.focus();
    /** @type {HTMLInputElement | null} */ (document.activeElement)?.select?.();
    if (/** @type {unknown} */ (await isTaken)) emptySent(typed, sent);
  }

  return form(
    add,
    html(
      "div",
      { class: "new-line", role: "group", "aria-label": `A new line of ${titleOf(id)}` },
      needed("Hand", typed, "name", { id: first, maxlength: 100 }),
      needed("Pays", typed, "pays", { maxlength: 100 }),
      html("button", {}, "Add the line"),
    ),
  );
}

/** @param {string} id */
export function payTable(id) {
  const headings = ["Line", "When", "Pays", "Envy, $", "Group", heading(unseen("Order"))];
  const rows = [...listAt(["wagers", id, "lines"]).keys()].map((position) => line(id, position));
  const meanings = oddsOf(id).odds?.meanings ?? [];
  return [
    edge(id),
    row(designButton(id)),
    designForm(id),
    html("div", { class: "editable", key: "lines" }, tableOf(headings, rows)),
    newLine(id),
    soft(
      "The first line that fits pays. A pay of 500 is 500 to 1. Others are 4 for 1, push, $375, or 10% of a meter.",
    ),
    soft(
      "To pay more than one line at once, put them in different groups. Each group pays one line, and they add up.",
    ),
    html(
      "div",
      { class: "stack", key: "meanings", hidden: !meanings.length },
      meanings.map((meaning) => otherMeaning(id, meaning)),
    ),
  ];
}
