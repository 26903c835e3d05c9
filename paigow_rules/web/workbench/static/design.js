// A pay table to order: the edge that is wanted, a few tables near it, and a button that takes one.

import { html, rowOf, tableOf } from "/shared/dom.js";
import { askInto } from "./asking.js";
import { listAt, open, settled, stamp, step, textAt } from "./draft.js";
import { faultNote, formTo, needed, textBox, tickAmong } from "./forms.js";
import { button, fields, p, row, soft } from "./parts.js";
import { kept, notify, post } from "./view.js";

/**
 * @typedef {object} Offer
 * @property {string} verdict
 * @property {string} basis
 * @property {{name: string, pays: string[]}[]} lines Each line's pay now, and then in each table.
 * @property {Record<string, string[]>} figures
 * @property {Record<string, string>[]} tables
 *
 * @typedef {{isOpen: boolean, edge: string, top: string, held: string[]}} Order
 */

const TOP_PRIZE = "As 1000, for 1000 to 1; or as $50,000, on the largest bet. It may be empty.";

/** The last answer for each side bet, with what it was asked of. @type {Map<string, {asked: string, answer?: Offer, fault?: string}>} */
const answers = new Map();

/** @type {(id: string) => Order} */
const orderOf = (id) =>
  kept(`design/${open.draft.key}/${id}`, { isOpen: false, edge: "", top: "", held: [] });

/** @type {(id: string) => string[]} */
const lineNames = (id) =>
  [...listAt(["wagers", id, "lines"]).keys()].map((at) => textAt(["wagers", id, "lines", at, "name"]));

/** @param {string} id */
function request(id) {
  const { edge, top, held } = orderOf(id);
  return {
    key: open.draft.key,
    side_bet: id,
    edge,
    top,
    held: held.filter((name) => lineNames(id).includes(name)),
  };
}

/** @type {(id: string) => string} */
const asking = (id) => JSON.stringify([stamp(), request(id)]);

/** @param {string} id */
async function ask(id) {
  await settled();
  const told = { asked: asking(id), answer: undefined };
  answers.set(id, told);
  await askInto(told, () => post("draft/design", request(id)));
}

/**
 * @param {string} id
 * @param {Offer} offer
 */
function offered(id, { verdict, basis, lines, figures, tables }) {
  /** @type {(pays: Record<string, string>, number: number) => Promise<void>} */
  async function take(pays, number) {
    if (!(/** @type {unknown} */ (await step("pays", { side_bet: id, pays })))) return;
    orderOf(id).isOpen = false;
    notify(`Table ${number} is now in the draft. Undo brings back the old pays.`);
  }

  const rows = [
    lines.map(({ name, pays }) =>
      rowOf(
        name,
        pays.map((pay) => (pay === pays[0] ? pay : html("mark", {}, pay))),
      ),
    ),
    Object.entries(figures).map(([name, cells]) =>
      rowOf(
        name,
        cells.map((cell) => html("b", {}, cell)),
      ),
    ),
    rowOf("Take one", [
      "",
      ...tables.map((pays, at) => button(`Use table ${at + 1}`, () => take(pays, at + 1))),
    ]),
  ];
  const headings = ["Line", "Now", ...tables.map((_, at) => `Table ${at + 1}`)];
  return [p(verdict), tableOf(headings, rows), soft(`Changed pays are marked. ${basis}`)];
}

/** @param {string} id */
export function designButton(id) {
  const order = orderOf(id);
  const toggle = () => Object.assign(order, { isOpen: !order.isOpen });
  return button("Design a pay table…", toggle, { "aria-expanded": order.isOpen });
}

/** The form, and any answer that still holds for it and for the draft. @param {string} id */
export function designForm(id) {
  const order = orderOf(id);
  if (!order.isOpen) return null;
  const told = answers.get(id);
  const { answer: offer, fault } = (told?.asked === asking(id) && told) || {};
  const held = lineNames(id).map((name) => tickAmong(name, order, "held", name));

  return html(
    "div",
    { class: "design stack", key: "design" },
    formTo(
      "Offer tables",
      () => ask(id),
      fields(
        needed("Wanted edge, in %", order, "edge", { maxlength: 12 }),
        textBox("The top prize, at most", order, "top", { maxlength: 30 }, TOP_PRIZE),
      ),
      html("fieldset", {}, html("legend", {}, "Pays to keep as they are"), row(held)),
    ),
    html("div", { class: "stack", role: "status" }, faultNote(fault), offer && offered(id, offer)),
  );
}
