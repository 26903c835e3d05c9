// The two-pair and quads charts as an editor: choose cells, then what they need in front to stay together.

import { html } from "/shared/dom.js";
import { following } from "./asking.js";
import { adopt, open, step } from "./draft.js";
import { bound, button, counted, note, p, panel, row, select, soft } from "./parts.js";
import { notify, redraw } from "./view.js";

/** @typedef {{ name: [string, string], label: string, play: string, exceptions: boolean }} Cell */
/** @typedef {[number, number]} Spot A row and a column. */
/** @typedef {{ chosen: Set<string>, focus: Spot, anchor: Spot, beforeDrag?: Set<string>, need: string }} Choice */
/** @typedef {{ id: string, rows: Cell[][], choice: Choice }} Chart */

const RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"];
/** @type {Record<string, string>} */
const SPARES = { none: "Alone", pair: "With a pair", trips: "With trips" };
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const NEEDS = { split: "Always split", keep: "Always together", A: "An ace", K: "A king", Q: "A queen" };
const KEY =
  "K+ stays together with a lone king or better in front, A-J+ with ace-jack or better, and 7-7+ with a " +
  "pair of 7s or better. A star marks a cell where some hands with a straight or flush are played " +
  "otherwise. A change leaves those hands as they are.";

/** @type {Map<string, Choice>} */
const choices = new Map();
const draftCharts = following("draft/charts");

/** @param {Cell} cell */
const idOf = (cell) => cell.name.join(" ");

/**
 * The cells of the block that has these two corners.
 * @param {Chart} chart
 * @param {Spot} from
 * @param {Spot} to
 */
function block({ rows }, from, to) {
  /** @type {(axis: number) => [number, number]} */
  const span = (axis) => [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis]) + 1];
  return rows.slice(...span(0)).flatMap((cells) => cells.slice(...span(1)));
}

/**
 * Choose the cells; or if all are chosen already, let them go.
 * @param {Choice} choice
 * @param {Cell[]} cells
 */
function toggle(choice, cells) {
  const ids = cells.map(idOf);
  const others = [...choice.chosen].filter((id) => !ids.includes(id));
  choice.chosen = new Set(ids.every((id) => choice.chosen.has(id)) ? others : [...others, ...ids]);
}

/**
 * Choose the block from the anchor to a spot, as well as some other cells.
 * @param {Chart} chart
 * @param {Spot} spot
 * @param {Set<string>} others
 */
function extend(chart, spot, others = chart.choice.chosen) {
  chart.choice.chosen = new Set([...others, ...block(chart, chart.choice.anchor, spot).map(idOf)]);
}

/**
 * @param {Chart} chart
 * @param {Spot} spot
 * @param {KeyboardEvent} event
 */
function onKey(chart, spot, event) {
  const { choice, rows } = chart;
  const arrow = ARROWS[event.key];
  if (event.key === "Escape") choice.chosen = new Set();
  else if (arrow) {
    event.preventDefault();
    const [down, across] = [spot[0] + arrow[0], spot[1] + arrow[1]];
    if (!rows[down]?.[across]) return;
    choice.anchor = spot;
    if (event.shiftKey) extend(chart, [down, across]);
    choice.focus = [down, across];
    document.getElementById(`${chart.id}-${down}-${across}`)?.focus();
  }
  redraw();
}

/**
 * @param {Chart} chart
 * @param {Cell} cell
 * @param {Spot} spot
 */
function cellButton(chart, cell, spot) {
  const { choice } = chart;
  const [first, second] = cell.name;
  const name =
    chart.id === "quads" ? `Four ${first}s ${SPARES[second].toLowerCase()}` : `${first}s and ${second}s`;
  const attributes = {
    type: "button",
    id: `${chart.id}-${spot.join("-")}`,
    class: cell.play.replaceAll(" ", "-"),
    tabindex: String(choice.focus) === String(spot) ? 0 : -1,
    "aria-label": `${name}: ${cell.label}`,
    "aria-pressed": choice.chosen.has(idOf(cell)),
    /** @param {MouseEvent} event */
    onclick(event) {
      if (event.shiftKey) extend(chart, spot);
      else toggle(choice, [cell]);
      choice.anchor = choice.focus = spot;
      redraw();
    },
    /** @param {MouseEvent} event */
    onmousedown(event) {
      if (!event.shiftKey) choice.anchor = spot;
      choice.beforeDrag = choice.chosen;
      addEventListener("mouseup", () => delete choice.beforeDrag, { once: true });
    },
    onmouseenter() {
      if (!choice.beforeDrag) return;
      extend(chart, spot, choice.beforeDrag);
      redraw();
    },
    /** @param {KeyboardEvent} event */
    onkeydown: (event) => onKey(chart, spot, event),
  };
  return html("td", {}, html("button", attributes, cell.label));
}

/** @param {Chart} chart */
function table(chart) {
  const { rows, choice } = chart;
  const isQuads = chart.id === "quads";
  /** @type {(scope: string, text: string, cells: Cell[]) => HTMLElement} */
  const heading = (scope, text, cells) =>
    html(
      "th",
      { scope },
      button(text, () => toggle(choice, cells), { tabindex: -1, title: "Choose all of these" }),
    );
  const top = rows[0].map((cell, across) =>
    heading("col", cell.name[isQuads ? 0 : 1], block(chart, [0, across], [rows.length, across])),
  );
  const lines = rows.map((cells, down) => {
    const title = isQuads ? SPARES[cells[0].name[1]] : cells[0].name[0];
    const buttons = cells.map((cell, across) => cellButton(chart, cell, [down, across]));
    return html("tr", {}, heading("row", title, cells), buttons);
  });
  const head = html("thead", {}, html("tr", {}, html("td"), top));
  return html(
    "div",
    { class: "scroll" },
    html("table", { class: `chart ${chart.id}` }, head, html("tbody", {}, lines)),
  );
}

/** @param {boolean} withPairs */
function otherNeeds(withPairs) {
  const lone = RANKS.slice(3, 7).map((rank) => [rank, `${rank} or better`]);
  const two = ["A-K", "A-Q", "A-J", "A-10", "K-Q", "K-J"].map((front) => [front, `${front} or better`]);
  const pairs = RANKS.slice(0, -1).map((rank) => [`${rank}-${rank}`, `A pair of ${rank}s or better`]);
  return [
    ["", "Something else…"],
    { label: "One lone card", choices: lone },
    { label: "Two lone cards", choices: two },
    { label: "A pair", choices: withPairs ? pairs : [] },
  ];
}

/** @param {Chart} chart */
function needs({ id, rows, choice }) {
  const cells = rows.flat().filter((cell) => choice.chosen.has(idOf(cell)));

  /** @param {string} need */
  async function apply(need) {
    if (!cells.length) return notify("Choose some cells first.");
    /** @param {any} draft */
    const taken = (draft) => {
      const isSame = draft.text === open.draft.text;
      notify(isSame ? "Those cells are played that way already." : null);
      choice.chosen = new Set();
      choice.need = "";
      adopt(draft);
    };
    await step("cells", { chart: id, cells: cells.map((cell) => cell.name), need }, taken);
  }

  const offered = Object.entries(id === "quads" ? { ...NEEDS, "2-2": "A pair" } : NEEDS);
  const chosen = cells.length ? `${counted(cells.length, "cell")} chosen.` : "Choose cells.";
  return [
    html("p", { role: "status" }, html("b", {}, chosen), " What do they need in front to stay together?"),
    row(
      offered.map(([need, label]) => button(label, () => apply(need), { "aria-disabled": !cells.length })),
      select(otherNeeds(id === "quads"), { ...bound(choice, "need"), "aria-label": "Another front" }),
      choice.need && button("Use it", () => apply(choice.need)),
    ),
  ];
}

export function chartsTab() {
  const { answer, fault, isStale } = draftCharts();
  if (fault) return note("bad", p(fault));
  if (!answer) return soft("Working out the charts…");
  if (!answer.charts) return note("bad", p("The charts can be drawn once the draft's errors are mended."));
  /** @type {(id: string, title: string, hint: string) => HTMLElement} */
  const editor = (id, title, hint) => {
    const name = `${open.draft.key}/${id}`;
    const choice = choices.get(name) ?? { chosen: new Set(), focus: [0, 0], anchor: [0, 0], need: "" };
    choices.set(name, choice);
    const chart = { id, rows: answer.charts[id], choice };
    return panel(title, soft(hint), html("div", { "aria-busy": isStale }, table(chart)), needs(chart));
  };
  return [
    p("Click or drag to choose cells, or use the arrow keys and Space. A heading chooses its row or column."),
    editor("two-pair", "Two pair", "The higher pair is down the side, and the lower pair is along the top."),
    editor("quads", "Four of a kind", "The rank of the four is along the top."),
    soft(KEY),
  ];
}
