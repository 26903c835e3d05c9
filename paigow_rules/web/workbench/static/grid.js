// A rule's grid. A click moves a cell on to the grid's next play.

import { html, tableOf } from "/shared/dom.js";
import { at, errorsAt } from "./boxes.js";
import { listAt, mapAt, open, renamed, set } from "./draft.js";
import { button, capital, heading, row, soft } from "./parts.js";
import { phraseBox, reading } from "./phrase.js";
import { notify } from "./view.js";

const NO_RULE = "n/a";
const seen = new Map();

/** A play stays on offer after its last cell has been changed. */
function playsOf(path, name) {
  const cells = Object.values(mapAt([...path, "rows"])).flat().filter((cell) => reading("play", cell));
  const key = `${open.draft.key} ${name}`;
  return seen.set(key, [...new Set([...(seen.get(key) ?? []), ...cells])]).get(key);
}

/** `said` has the writer's words for the grid's phrases. Without them, each is read by itself. */
export function grid(path, name, said) {
  const [columns, plays] = [listAt([...path, "columns"]), playsOf(path, name)];
  const inWords = (phrase) => capital(said?.headings?.[phrase] || (reading("when", phrase) ?? String(phrase)));
  const playInWords = (phrase) => capital(said?.plays?.[phrase] || (reading("play", phrase) ?? String(phrase)));
  const cell = (rowName) => (play, column) => {
    const place = [...path, "rows", rowName, column];
    const attributes = {
      class: `cell ${plays.includes(play) ? `play-${plays.indexOf(play) % 4}` : ""} ${errorsAt(place).length ? "wrong" : ""}`,
      "data-path": place.join("/"),
      title: reading("play", play),
      onclick: () => plays.length && set(place, (now) => plays[(plays.indexOf(now) + 1) % plays.length]),
    };
    return html("td", {}, html("button", attributes, play === NO_RULE ? "No rule" : playInWords(play)));
  };
  const line = (rowName) => html("tr", {}, html("th", { scope: "row" }, inWords(rowName)), listAt([...path, "rows", rowName]).map(cell(rowName)));
  const table = tableOf([html("td"), columns.map((column) => heading(inWords(column)))], Object.keys(mapAt([...path, "rows"])).map(line));
  return html("div", { class: "grid" }, table);
}

export function gridEditor(path) {
  const [columns, rows] = [listAt([...path, "columns"]), mapAt([...path, "rows"])];
  const everyRow = (table, change) => Object.fromEntries(Object.entries(table.rows).map(([name, cells]) => [name, change([cells].flat())]));
  const box = (label, scope, attributes) => phraseBox(`${path.join("/")} ${label}`, scope, { ...attributes, "aria-label": label });
  const remover = (label, action) => button("✕", action, { class: "quiet", title: "Remove", "aria-label": `Remove ${label}` });

  function renameRow(from, to) {
    if (to !== from && (!to.trim() || to.trim() in rows)) return notify("Each row needs a condition of its own.", "bad");
    return set([...path, "rows"], (now) => renamed(now, from, to));
  }

  const top = columns.map((_, column) => {
    const remove = () => set(path, (table) => ({ columns: table.columns.toSpliced(column, 1), rows: everyRow(table, (cells) => cells.toSpliced(column, 1)) }));
    return html("td", {}, row(box(`Column ${column + 1}`, "when", at([...path, "columns", column])), remover(`column ${column + 1}`, remove)));
  });
  const lines = Object.keys(rows).map((name, number) => {
    const place = [...path, "rows", name];
    const start = row(box(`Row ${number + 1}`, "when", at(place, name, (to) => renameRow(name, to))), remover(`row ${number + 1}`, () => set(place, null)));
    const cells = columns.map((_, column) => html("td", {}, box(`Row ${number + 1}, column ${column + 1}`, "play", at([...place, column]))));
    return html("tr", {}, html("td", {}, start), cells);
  });
  const addColumn = () => set(path, (table) => ({ columns: [...table.columns, "otherwise"], rows: everyRow(table, (cells) => [...cells, NO_RULE]) }));
  const addRow = () => set([...path, "rows", "otherwise" in rows ? "any" : "otherwise"], columns.map(() => NO_RULE));
  return [
    html("table", { class: "grid-editor" }, html("tbody", {}, html("tr", {}, html("td"), top), lines)),
    row(button("Add a row", addRow), button("Add a column", addColumn), soft(`A cell of ${NO_RULE} makes no rule.`)),
  ];
}
