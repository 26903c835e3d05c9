// The forms for side bets and their pay tables.

import { html } from "/shared/dom.js";
import { addingBox, choiceField, textField } from "./boxes.js";
import { freeName, listAt, mapAt, open, set, step, textAt } from "./draft.js";
import { folder } from "./folder.js";
import { assumed, limits } from "./game.js";
import { bound, button, field, fields, form, input, more, panel, row, select, soft, spread, submit } from "./parts.js";
import { payTable, titleOf } from "./pay-table.js";
import { emptySent } from "./typing.js";
import { kept } from "./view.js";

export const sideBets = () => Object.keys(mapAt(["wagers"])).filter((id) => id !== "main" && !textAt(["wagers", id]));

const LOOKS_AT = { "seven cards": "All seven cards", "hand as set": "The hand as it is set" };

function sideBet(id) {
  const path = ["wagers", id];
  const each = (part, label) => Object.keys(mapAt([...path, part])).map((name) => textField(label(name), [...path, part, name]));
  const hasEnvy = textAt([...path, "envy_from"]) || listAt([...path, "lines"]).some((line) => line?.envy);
  const addMeter = (name) => set([...path, "meters", freeName(name, Object.keys(mapAt([...path, "meters"])))], "1000");
  return html(
    "section",
    { class: "panel stack", key: id, "data-path": path.join("/"), tabindex: -1 },
    spread(html("h2", {}, titleOf(id)), button("Remove", () => set(path, null), { "aria-label": `Remove ${titleOf(id)}` })),
    fields(limits(path), choiceField("It looks at", [...path, "looks_at"], LOOKS_AT), hasEnvy && textField("Envy is earned from, in dollars", [...path, "envy_from"]), each("meters", (name) => `Meter ${name}, in dollars`)),
    payTable(id),
    assumed(path, titleOf(id)),
    more(
      "More about this bet",
      fields(
        textField("Title", [...path, "title"]),
        textField("The most that it wins, in dollars", [...path, "cap"]),
        field("The name of a new meter", addingBox([...path, "meters"], addMeter)),
        each("terms", (name) => `The term ${name}`),
      ),
    ),
  );
}

function newBet() {
  const typed = kept(`bets/${open.draft.key}`, { from: "", title: "", felt: "" });
  const offered = folder.shipped.flatMap((ruleset) =>
    ruleset.side_bets.filter(({ id }) => !sideBets().includes(id)).map((bet) => [`${ruleset.id} ${bet.id}`, `${bet.title}, from ${ruleset.title}`]),
  );

  async function add() {
    const sent = { ...typed };
    const [from, id] = sent.from.split(" ");
    const fingerprint = folder.shipped.find((ruleset) => ruleset.id === from)?.fingerprint;
    const own = { side_bet: freeName(sent.title, ["main", ...sideBets()]), title: sent.title, felt: sent.felt };
    if (await (from ? set(["wagers", id], { from, fingerprint }) : step("pay-table", own))) emptySent(typed, from ? { from: sent.from } : sent);
  }

  const choice = field("Begin from", select([["", "Your own pay table"], ...offered], bound(typed, "from")));
  const felt = html("textarea", { ...bound(typed, "felt"), required: true, rows: 5, maxlength: 10000 });
  return form(
    add,
    fields(choice, !typed.from && field("Its title", input({ ...bound(typed, "title"), required: true, maxlength: 100 }))),
    !typed.from && field("Its pay table", felt, "Type or paste it as the felt has it, one hand to a line: Five aces 500. Any envy follows the pay, as $250."),
    row(submit("Add the side bet")),
  );
}

export const betsTab = () => [sideBets().length ? sideBets().map(sideBet) : soft("This ruleset has no side bets."), panel("Add a side bet", newBet())];
