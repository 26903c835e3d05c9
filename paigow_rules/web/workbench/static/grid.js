// A rule's grid. A click moves a cell on to the grid's next play.

import { html, tableOf } from "/shared/dom.js";
import { at, errorsAt } from "./boxes.js";
import { listAt, mapAt, moved, open, renamed, set } from "./draft.js";
import { button, capital, heading, row, soft } from "./parts.js";
import { phraseBox, reading } from "./phrase.js";
import { notify } from "./view.js";

const NO_RULE = "n/a";
const CATCH_ALL = /^\s*(otherwise|always|any|any split|anything)\s*$/i;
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

/** Where a new row or column goes: ahead of one that takes every hand, since nothing after that is reached. */
function placeForNew(headings) {
  const last = headings.findLastIndex((text) => CATCH_ALL.test(text));
  return last < 0 ? headings.length : last;
}

export function gridEditor(path) {
  const [columns, rows] = [listAt([...path, "columns"]), mapAt([...path, "rows"])];
  const everyRow = (table, change) => Object.fromEntries(Object.entries(table.rows).map(([name, cells]) => [name, change([cells].flat())]));
  const box = (label, scope, attributes) => phraseBox(`${path.join("/")} ${label}`, scope, { ...attributes, "aria-label": label });
  const remover = (label, action) => button("✕", action, { class: "quiet", title: "Remove", "aria-label": `Remove ${label}` });

  const mover = (label, [way, sign], isPossible, action) =>
    button(sign, () => isPossible && action(), { class: "quiet", title: `Move ${way}`, "aria-label": `Move ${label} ${way}`, "aria-disabled": !isPossible });
  const movers = (label, [back, on], position, count, move) => [
    mover(label, back, position > 0, () => move(position, position - 1)),
    mover(label, on, position < count - 1, () => move(position, position + 1)),
  ];
  const moveColumn = (from, to) => set(path, (table) => ({ columns: moved(table.columns, from, to), rows: everyRow(table, (cells) => moved(cells, from, to)) }));
  const moveRow = (from, to) => set([...path, "rows"], (now) => Object.fromEntries(moved(Object.entries(now), from, to)));

  function renameRow(from, to) {
    if (to !== from && (!to.trim() || to.trim() in rows)) {
      notify("Each row needs a condition of its own.", "bad");
      return false;
    }
    return set([...path, "rows"], (now) => renamed(now, from, to));
  }

  const top = columns.map((_, column) => {
    const remove = () => set(path, (table) => ({ columns: table.columns.toSpliced(column, 1), rows: everyRow(table, (cells) => cells.toSpliced(column, 1)) }));
    const label = `column ${column + 1}`;
    const tools = row(movers(label, [["left", "←"], ["right", "→"]], column, columns.length, moveColumn), remover(label, remove));
    return html("td", {}, tools, box(`Column ${column + 1}`, "when", at([...path, "columns", column])));
  });
  const lines = Object.keys(rows).map((name, number) => {
    const place = [...path, "rows", name];
    const arrows = movers(`row ${number + 1}`, [["up", "↑"], ["down", "↓"]], number, Object.keys(rows).length, moveRow);
    const start = row(box(`Row ${number + 1}`, "when", at(place, name, (to) => renameRow(name, to))), arrows, remover(`row ${number + 1}`, () => set(place, null)));
    const cells = columns.map((_, column) => html("td", {}, box(`Row ${number + 1}, column ${column + 1}`, "play", at([...place, column]))));
    return html("tr", {}, html("td", {}, start), cells);
  });
  const addColumn = () =>
    set(path, (table) => {
      const place = placeForNew(table.columns);
      const title = place < table.columns.length ? "any" : "otherwise";
      return { columns: table.columns.toSpliced(place, 0, title), rows: everyRow(table, (cells) => cells.toSpliced(place, 0, NO_RULE)) };
    });
  const addRow = () =>
    set([...path, "rows"], (now = {}) => {
      const title = ["otherwise", "any", "always", "anything"].find((name) => !(name in now));
      const fresh = title ? [[title, columns.map(() => NO_RULE)]] : [];
      return Object.fromEntries(Object.entries(now).toSpliced(placeForNew(Object.keys(now)), 0, ...fresh));
    });
  return [
    html("table", { class: "grid-editor" }, html("tbody", {}, html("tr", {}, html("td"), top), lines)),
    row(button("Add a row", addRow), button("Add a column", addColumn), soft(`A cell of ${NO_RULE} makes no rule.`)),
  ];
}
