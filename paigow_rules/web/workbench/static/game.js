// The forms for the main bet, the table's customs, the joker and the ranking.

import { html, tableOf } from "/shared/dom.js";
import { sideBets } from "./bets.js";
import { addingBox, at, choiceBox, choiceField, errorText, keyAt, listButtons, noteField, textField } from "./boxes.js";
import { listAt, set, textAt, valueAt } from "./draft.js";
import { button, capital, field, fields, heading, input, more, panel, row, soft, tick, unseen } from "./parts.js";
import { titleOf } from "./pay-table.js";
import { phraseBox, phraseField, readingOrError } from "./phrase.js";
import { redraw } from "./view.js";

const [MAIN, JOKER, RANKING] = [["wagers", "main"], ["joker"], ["ranking"]];
const EVERYTHING = "everything";

export const assumed = (path, about) => noteField(`What was assumed about ${about}`, [...path, "assumed"], "The manual prints this, if there is anything.");

/** A file may hold a rate as a fraction. The box shows it, and takes it, as a percentage. */
const shownRate = (text) => (/^0?\.\d+$/.test(text) ? `${Number((text * 100).toFixed(6))}%` : text);
const typedRate = (text) => (/^\d*[.,]?\d+$/.test(text) ? `${text.replace(/^(?=[.,])/, "0")}%` : text);

function commission() {
  const path = [...MAIN, "commission"];
  const rate = shownRate(textAt(path) || textAt([...path, "rate"]) || "none");
  const isCharged = rate.toLowerCase() !== "none";
  const setRate = (text) => (["", "none"].includes(text.trim().toLowerCase()) ? set(path, "none") : set([...path, "rate"], typedRate(text.trim())));
  const errors = errorText(valueAt([...path, "rate"]) ? [...path, "rate"] : path);
  return panel(
    "Commission",
    fields(
      field("Rate, in percent", input(at([...path, "rate"], rate, setRate)), errors.length ? errors : "5 is 5% of a win, and 0.5 is half of 1%. Or write none."),
      isCharged && textField("In multiples of, in dollars", [...path, "unit"]),
      isCharged && choiceField("Rounded", [...path, "round"], { nearest: "To the nearest", up: "Up", down: "Down" }),
      isCharged && (sideBets().length > 0 || textAt([...path, "waived_with"])) && choiceField("Waived for a player who bets on", [...path, "waived_with"], { none: "Nothing", ...Object.fromEntries(sideBets().map((id) => [id, titleOf(id)])) }),
    ),
    isCharged && assumed(path, "commission"),
  );
}

/** One sum is the fee on every bet. With "from", it is a schedule by size of bet. */
function collection() {
  const path = [...MAIN, "fee"];
  const schedule = textAt(path) ? [] : Object.entries(valueAt(path) ?? {});
  const shown = textAt(path) || schedule.map(([size, fee]) => `${fee} from ${size}`).join("; ");
  function commit(text) {
    const sizes = text.split(/;|,\s/).filter((part) => part.trim()).map((part) => part.split(/\s+from\s+/i).map((amount) => amount.trim()));
    const isSchedule = sizes.length > 0 && sizes.every((size) => size.length === 2) && new Set(sizes.map(([, size]) => size)).size === sizes.length;
    return set(path, isSchedule ? Object.fromEntries(sizes.map(([fee, size]) => [size, fee])) : text.trim() || "none");
  }
  const errors = [path, ...schedule.map(([size]) => [...path, size])].flatMap(errorText);
  return field("Fee on each bet, in dollars", input({ ...at(path, shown, commit), placeholder: "none" }), errors.length ? errors : "One sum, or by size of bet: 1 from 10; 2 from 101.");
}

function bank() {
  const limits = { none: "Covers every bet", action: "Is used up", net: "Holds the net" };
  const mayBank = textAt(["banking"]) !== "none" || valueAt(["bank"]);
  return panel(
    "Banking",
    fields(
      choiceField("Players may bank", ["banking"], { allowed: "Yes", none: "No", required: "They must" }, "If they must, the house never banks."),
      mayBank && choiceField("A banker's stake", ["bank", "limit"], limits, "It is used up by each bet that wins or loses, or holds only the running net."),
      mayBank && textField("Fee to bank, in dollars", ["bank", "fee"], "For each round. Or write none."),
    ),
    valueAt(["bank"]) && assumed(["bank"], "the bank"),
  );
}

function joker() {
  const path = [...JOKER, "completes"];
  const isWild = textAt(path) === EVERYTHING;
  const same = (a, b) => String(a).toLowerCase() === String(b).toLowerCase();
  const ticked = (label, checked, change) => {
    async function onchange({ target }) {
      target.isBeingEdited = true;
      await set(path, change);
      target.isBeingEdited = false;
      redraw();
    }
    return tick(label, { checked, onchange, "data-path": path.join("/") });
  };
  const category = ({ name }) => {
    const isOn = listAt(path).some((other) => same(other, name));
    return ticked(capital(String(name)), isOn, () => (isOn ? listAt(path).filter((other) => !same(other, name)) : [...listAt(path), name]));
  };
  return panel(
    "The joker",
    fields(
      textField("Counts as", [...JOKER, "counts_as"], "Its rank wherever it completes nothing."),
      textField("In front it is", [...JOKER, "in_front"], "A rank, or wild. Leave it empty for the same rank."),
      choiceField("In a flush it is", [...JOKER, "in_flush"], { "highest missing": "Highest missing", ace: "An ace" }),
    ),
    html(
      "fieldset",
      {},
      html("legend", {}, "It completes"),
      row(ticked("Everything: it is fully wild in back", isWild, isWild ? [] : EVERYTHING), !isWild && listAt(RANKING).filter((entry) => entry?.name).map(category)),
      errorText(path),
    ),
    assumed(JOKER, "the joker"),
  );
}

function ranking() {
  const category = (_, position, all) => {
    const [path, name] = [[...RANKING, position], `hand ${position + 1}`];
    const wheels = { lowest: "Lowest", second: "Second highest", highest: "Highest" };
    const hasWheel = valueAt([...path, "wheel"]) || /\bsequence\b(?! +\w+-)/.test(textAt([...path, "is"]));
    return html(
      "tr",
      { key: keyAt(path) },
      html("td", { "data-label": "Hand" }, input({ ...at([...path, "name"]), "aria-label": `Name of ${name}` }), errorText([...path, "name"])),
      html("td", { class: "when", "data-label": "Pattern" }, phraseBox(path.join("/"), "pattern", { ...at([...path, "is"]), "aria-label": `Pattern of ${name}` }), html("small", {}, readingOrError([...path, "is"], "pattern"))),
      html("td", { "data-label": "A-2-3-4-5 is" }, hasWheel && choiceBox([...path, "wheel"], wheels, { "aria-label": `A-2-3-4-5 in ${name}` })),
      html("td", {}, listButtons(RANKING, position, all.length, name)),
    );
  };
  const add = () => set(RANKING, () => [{ name: "new hand", is: "groups 5" }, ...listAt(RANKING)]);
  const [noted, bare] = [true, false].map((isNoted) =>
    listAt(RANKING).map((_, position) => [...RANKING, position]).filter((path) => Boolean(textAt([...path, "assumed"])) === isNoted),
  );
  const noteOn = (path) => assumed(path, textAt([...path, "name"]) || `hand ${path[1] + 1}`);
  return panel(
    "Ranking",
    soft("Best first. The first pattern that fits five cards names them."),
    html("div", { class: "editable" }, tableOf(["Hand", "Pattern", "A-2-3-4-5 is", unseen("Order")].map((text) => heading(text)), listAt(RANKING).map(category))),
    row(button("Add a hand", add)),
    noted.map(noteOn),
    bare.length > 0 && more("Note what was assumed about another hand", fields(bare.map(noteOn))),
  );
}

export const limits = (path) => [
  textField("Minimum, in dollars", [...path, "minimum"]),
  textField("Maximum, in dollars", [...path, "maximum"]),
  textField("In steps of, in dollars", [...path, "step"]),
];

function about() {
  const notes = listAt(["notes"]).map((_, position) => noteField(`Note ${position + 1}`, ["notes", position]));
  const add = (text) => set(["notes"], () => [...listAt(["notes"]), text]);
  return panel(
    "About this ruleset",
    textField("Title", ["title"]),
    noteField("Source", ["source"], "The manual or paper that these rules come from."),
    notes,
    field("A new note", addingBox(["notes"], add), "The manual prints the notes. Empty a note to remove it."),
  );
}

export const gameTab = () => [
  panel("The main bet", fields(limits(MAIN), textField("A win pays", [...MAIN, "pays"])), collection(), assumed(MAIN, "the main bet")),
  commission(),
  panel(
    "At the table",
    fields(
      choiceField("The dealer's hand is", ["dealer_hand"], { "face down": "Face down", "face up": "Face up, and set first" }),
      choiceField("A copy goes to", ["copies"], { banker: "The banker", player: "The player" }),
      choiceField("A foul", ["foul"], { refused: "Is set again", loses: "Loses the bet", "house way": "Is set by the way" }),
      textField("Seats", ["seats"], "Up to 6, or 7 if the house never banks."),
      textField("Table cap, in dollars", ["table_cap"], "The most that a round's side bets win in all. Or write none."),
    ),
    phraseField("The main bet pushes when", [...MAIN, "push_when"], "push", "Leave it empty, or write none, for no automatic push."),
  ),
  bank(),
  joker(),
  ranking(),
  about(),
];
