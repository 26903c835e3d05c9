// The forms for side bets and their pay tables.

import { html, tableOf } from "/shared/dom.js";
import { at, committing, errorText, keysOf, listButtons, textField } from "./boxes.js";
import { freeName, listAt, mapAt, open, set, textAt } from "./draft.js";
import { folder } from "./folder.js";
import { assumed, limits } from "./game.js";
import { bound, button, field, fields, form, heading, input, more, panel, row, select, soft, spread, submit, unseen } from "./parts.js";
import { phraseBox, readingOrError } from "./phrase.js";
import { kept } from "./view.js";

export const sideBets = () => Object.keys(mapAt(["wagers"])).filter((id) => id !== "main" && !textAt(["wagers", id]));
export const titleOf = (id) => textAt(["wagers", id, "title"]) || id;

const newLine = (number) => ({ name: `line ${number}`, when: "has joker", pays: "1 to 1" });

function payTable(id) {
  const lines = ["wagers", id, "lines"];
  const line = (key, position, all) => {
    const [path, name] = [[...lines, position], `line ${position + 1} of ${titleOf(id)}`];
    const box = (part, label) => html("td", { class: part }, input({ ...at([...path, part]), "aria-label": `${label} of ${name}` }), errorText([...path, part]));
    const when = phraseBox(path.join("/"), "line", { ...at([...path, "when"]), "aria-label": `Hands of ${name}` }, id);
    const examples = errorText([...path, "examples"]);
    return html(
      "tr",
      { key },
      box("name", "Name"),
      html("td", {}, when, html("small", {}, readingOrError([...path, "when"], "line", id)), examples, examples.length > 0 && button("Remove its examples", () => set([...path, "examples"], null))),
      box("pays", "Pay"),
      box("envy", "Envy"),
      html("td", {}, listButtons(lines, position, all.length, name)),
    );
  };
  const headings = ["Line", "When", "Pays", "Envy, $", unseen("Order")].map((text) => heading(text));
  const add = () => set(lines, () => [...listAt(lines), newLine(listAt(lines).length + 1)]);
  return [
    html("div", { class: "editable" }, tableOf(headings, keysOf(listAt(lines).map((entry) => entry?.when)).map(line))),
    row(button("Add a line", add), soft("The first line that fits pays: 3 to 1, 4 for 1, push, $375, or 10% of a meter.")),
  ];
}

function sideBet(id) {
  const path = ["wagers", id];
  const each = (part, label) => Object.keys(mapAt([...path, part])).map((name) => textField(label(name), [...path, part, name]));
  const addMeter = (name) => name.trim() && set([...path, "meters", freeName(name, Object.keys(mapAt([...path, "meters"])))], "1000");
  return html(
    "section",
    { class: "panel stack", key: id, "data-path": path.join("/"), tabindex: -1 },
    spread(html("h2", {}, titleOf(id)), button("Remove", () => set(path, null), { "aria-label": `Remove ${titleOf(id)}` })),
    fields(limits(path), each("meters", (name) => `Meter ${name}, in dollars`)),
    payTable(id),
    assumed(path, titleOf(id)),
    more(
      "More about this bet",
      fields(
        textField("Title", [...path, "title"]),
        textField("Envy is earned from, in dollars", [...path, "envy_from"]),
        textField("The most that it wins, in dollars", [...path, "cap"]),
        field("The name of a new meter", input(committing("", addMeter))),
        each("terms", (name) => `The term ${name}`),
      ),
    ),
  );
}

function newBet() {
  const typed = kept(`bets/${open.draft.key}`, { from: "", title: "" });
  const offered = folder.shipped.flatMap((ruleset) =>
    ruleset.side_bets.filter(({ id }) => !sideBets().includes(id)).map((bet) => [`${ruleset.id} ${bet.id}`, `${bet.title}, from ${ruleset.title}`]),
  );

  async function add() {
    const [from, id] = typed.from.split(" ");
    const own = { title: typed.title, minimum: "1", maximum: "100", lines: [newLine(1)] };
    const fingerprint = folder.shipped.find((ruleset) => ruleset.id === from)?.fingerprint;
    if (await set(["wagers", id ?? freeName(typed.title, ["main", ...sideBets()])], from ? { from, fingerprint } : own)) Object.assign(typed, { from: "", title: "" });
  }

  const choice = field("Begin from", select([["", "A blank pay table"], ...offered], bound(typed, "from")));
  return form(add, fields(choice, !typed.from && field("Its title", input({ ...bound(typed, "title"), required: true }))), row(submit("Add the side bet")));
}

export const betsTab = () => [sideBets().length ? sideBets().map(sideBet) : soft("This ruleset has no side bets."), panel("Add a side bet", newBet())];
