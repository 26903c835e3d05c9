// The house way: its rules in order, and the terms that they use.

import { html } from "/shared/dom.js";
import { at, choiceField, errorsAt, keyAt, listButtons, marksAt, noteField } from "./boxes.js";
import { adopt, currentReview, freeName, listAt, mapAt, open, set, step, textAt, valueAt } from "./draft.js";
import { onOffer, rulesetChoices } from "./folder.js";
import { grid, gridEditor } from "./grid.js";
import { bound, button, capital, field, fields, form, input, lineBySentence, list, more, p, panel, row, select, soft, spread, submit, tag } from "./parts.js";
import { phraseBox, phraseField, reading } from "./phrase.js";
import { saysThePlay } from "./reading.js";
import { emptySent } from "./typing.js";
import { confirmed, kept, notify } from "./view.js";
import { ruleWords } from "./words.js";

const WAY = ["house_way"];
const [OWN_WORDING, READING] = ["The casino's own wording", "How an unclear line is read"];
const NEW_RULE = { text: "", when: "", play: "", after: "" };

const state = () => kept(`way/${open.draft.key}`, { editing: null, swap: "", term: "", meaning: "", ...NEW_RULE });
const ids = () => listAt(WAY).map((_, position) => textAt([...WAY, position, "id"]));

/** Open the rule that a place is in. */
export const reveal = (path) => path[0] === WAY[0] && (state().editing = ids()[path[1]]);

/** What a rule's phrases say, for a draft whose errors keep the writer from it. */
function ruleInParts(path) {
  const words = (scope) => reading(scope, textAt([...path, scope])) ?? textAt([...path, scope]);
  const part = (label, text) => [html("dt", {}, label), html("dd", {}, capital(text))];
  const also = textAt([...path, "also"]);
  const prefers = textAt([...path, "prefer"]) === "back" && part("Choose", "the best back first");
  return html("dl", {}, part("When", words("when")), !valueAt([...path, "table"]) && part("Play", words("play")), prefers, also && part("Also allowed", reading("play", also) ?? also));
}

function ruleEditor(path) {
  const hasGrid = Boolean(valueAt([...path, "table"]));
  const toGrid = () => set(path, ({ play, ...rule }) => ({ ...rule, table: { columns: ["otherwise"], rows: { otherwise: [play ?? "any"] } } }));
  const toPlay = () => set(path, ({ table, ...rule }) => ({ ...rule, play: Object.values(table.rows ?? {}).flat()[0] ?? "any" }));
  // The rule stays open under its new name.
  const rename = (value) => step("set", { path: [...path, "id"], value }, (draft) => [adopt(draft), (state().editing = textAt([...path, "id"]))]);
  const examples = listAt([...path, "examples"]).map((_, number) => {
    const [hand, front, back] = ["hand", "front", "back"].map((part) => textAt([...path, "examples", number, part]));
    return `${hand}: ${front} in front${back && `, and ${back} in back`}`;
  });
  return [
    phraseField("When", [...path, "when"], "when"),
    hasGrid ? gridEditor([...path, "table"]) : phraseField("Play", [...path, "play"], "play"),
    phraseField("Also allowed: a second split that the dealer may choose, if any", [...path, "also"], "play"),
    noteField(OWN_WORDING, [...path, "text"], "The manual prints this beside the words above. Dealers are not taught from it."),
    noteField(READING, [...path, "reading"]),
    more(
      "More about this rule",
      fields(
        field("Name in reports", input(at([...path, "id"], undefined, rename))),
        choiceField("Of the splits that fit, play", [...path, "prefer"], { front: "The best front", back: "The best back" }),
      ),
      examples.length > 0 && [soft("Its examples, which are checked after every edit:"), list(examples)],
      row(hasGrid ? button("Use one play in place of the grid", toPlay) : button("Use a grid", toGrid)),
    ),
  ];
}

/** A rule's notes. One that may be out of date is a box, so that it can be mended on the spot. */
function notesOf(path) {
  const shown = ([part, label]) => {
    const place = [...path, part];
    return marksAt(place).length ? noteField(label, place) : textAt(place) && html("p", { class: "own soft" }, html("b", {}, `${label}: `), textAt(place));
  };
  return Object.entries({ text: OWN_WORDING, reading: READING }).map(shown);
}

function rule(_, position, all) {
  const [path, id] = [[...WAY, position], ids()[position]];
  const [isOpen, name] = [state().editing === id, `rule ${position + 1}`];
  const { answer, isStale } = ruleWords();
  const said = answer?.rules?.[id];
  const toggle = () => (state().editing = isOpen ? null : id);
  return html(
    "li",
    { key: keyAt(path), class: `rule stack ${errorsAt(path).length ? "faulty" : ""}`, "data-path": path.join("/"), tabindex: -1 },
    spread(
      html("h3", { "aria-busy": isStale }, html("span", { class: "number" }, position + 1), lineBySentence(said?.words || id)),
      row(
        button(isOpen ? "Done" : "Change", toggle, { key: "toggle", class: "quiet", "aria-expanded": isOpen, "aria-label": `${isOpen ? "Done with" : "Change"} ${name}` }),
        listButtons(WAY, position, all.length, name),
      ),
    ),
    isOpen ? ruleEditor(path) : [!said && ruleInParts(path), valueAt([...path, "table"]) && grid([...path, "table"], id, said), notesOf(path)],
    html("p", { class: "soft foot" }, id, errorsAt(path).length > 0 && tag("Has a problem", "bad"), html("span", {}, currentReview()?.shares[id])),
  );
}

function newRule() {
  const typed = state();
  const places = [["", "First"], ...ids().map((id, position) => [id, `After rule ${position + 1}, ${id}`])];
  typed.after = onOffer(places, typed.after);
  const phrase = (label, scope) => phraseBox(`new ${scope}`, scope, { ...bound(typed, scope), required: scope === "when" || !saysThePlay("new when"), "aria-label": label }, "", typed);

  async function add() {
    const entry = { id: freeName(typed.when, ids()), text: typed.text, when: typed.when, play: typed.play };
    const { text, when, play, after } = typed;
    if (!(await step("take", { rule: entry, after: [after] }))) return;
    emptySent(typed, { text, when, play, after });
    notify(`Added as rule ${ids().indexOf(entry.id) + 1}.`);
  }

  return form(
    add,
    field("The casino's own wording of the new rule", input(bound(typed, "text")), "You may leave this empty. The rule is put into words for you."),
    fields(
      field("It applies when", phrase("It applies when", "when"), "Type it as a manual would, with or without its play. Or choose phrases, joined with and or or."),
      field("It plays", phrase("It plays", "play")),
      field("Its place", select(places, bound(typed, "after"))),
    ),
    row(submit("Add the rule")),
  );
}

function terms() {
  const typed = state();
  const term = (name) => field(name, phraseBox(`term ${name}`, "play", { ...at(["terms", name]), "aria-label": name }));

  async function add() {
    const { term: name, meaning } = typed;
    const plain = (words) => words.toLowerCase().trim().replace(/\s+/g, " ");
    const old = Object.keys(mapAt(["terms"])).find((other) => plain(other) === plain(name));
    const change = `It now means "${textAt(["terms", old])}". Every rule that uses it would go by "${meaning}" instead.`;
    if (old && !(await confirmed(`Replace the term "${old}"?`, change, "Replace"))) return;
    if (await set(["terms", old ?? name.trim()], meaning)) emptySent(typed, { term: name, meaning });
  }

  const box = (label, name) => field(label, input({ ...bound(typed, name), required: true }));
  return [
    soft("A term is your own word for a condition. Any rule can use it. Empty its box to remove it."),
    fields(Object.keys(mapAt(["terms"])).map(term)),
    form(add, fields(box("A new term", "term"), box("It means", "meaning")), row(html("button", {}, "Add the term"))),
  ];
}

export function wayTab() {
  const typed = state();
  const swap = async (ruleset) => (await step("swap", { ruleset })) && notify("The whole house way was swapped. Undo brings yours back.");
  const choices = [["", "Swap for another house way…"], ...rulesetChoices({ except: open.draft.key })];
  return [
    spread(
      p("The first rule that fits a hand decides it."),
      row(select(choices, { ...bound(typed, "swap"), "aria-label": "Another house way" }), typed.swap && button("Swap", () => [swap(typed.swap), (typed.swap = "")])),
    ),
    html("h2", { class: "unseen" }, "Rules"),
    html("ol", { class: "rules" }, ids().map(rule)),
    panel("Add a rule", newRule()),
    panel("Terms", terms()),
  ];
}
