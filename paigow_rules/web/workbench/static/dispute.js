// A dispute: the round as it lay, and the ruling on it.

import { html } from "/shared/dom.js";
import { askInto } from "./asking.js";
import { dealtChoices, onOffer, sideBetsOf, tableRulesOf } from "./folder.js";
import { faultNote, formTo, menu, textBox } from "./forms.js";
import { paperAt } from "./job.js";
import { bound, button, field, fields, live, more, panel, row, select, soft, spread, tick } from "./parts.js";
import { picker } from "./picker.js";
import { allSent, forgetAll, leftOver } from "./typing.js";
import { bringIntoView, kept, post, redraw } from "./view.js";

/**
 * @typedef {object} Seat
 * @property {number} key Stays when the seat's number is changed.
 * @property {string} number
 * @property {string} bet
 * @property {string} paid
 * @property {string} net
 * @property {Record<string, string>} sides
 *
 * @typedef {{id: string, title: string, meters: string[]}} SideBet
 * @typedef {{question?: string, answer?: {verdict: string, name: string}, fault?: string}} Asked
 */

const BOXES = "dispute ";

/** @type {(key: number, number: string) => Seat} */
const newSeat = (key, number) => ({ key, number, bet: "", paid: "", net: "", sides: {} });

/** `ruledOn` is the question that was last put, which is put again after a reload. */
const blank = () => ({
  ...{ rules: "", at: "", table: "", dealer: "", complaint: "", minimum: "", maximum: "" },
  ...{ banker: "", dealerBet: "", isCoBank: false, stake: "", action: "", ruledOn: "" },
  seats: [newSeat(1, "1")],
  cards: /** @type {Record<string, string[]>} */ ({}),
  meters: /** @type {Record<string, string>} */ ({}),
});

/** @returns {ReturnType<typeof blank>} */
const state = () => kept("disputed round", blank());

/** @type {Asked} */
let asked = {};

/** @returns {SideBet[]} */
const sideBets = () => sideBetsOf(state().rules);
/** @returns {{seats: number, banking: string, co_banking: boolean, has_stake: boolean}} */
const game = () => tableRulesOf(state().rules);
const numbers = () => Array.from({ length: game().seats }, (_, at) => String(at + 1));
const isCardRoom = () => game().banking === "required";
const bankerName = () => (isCardRoom() ? "player-dealer" : "banker");
/** @param {Seat} seat */
const staked = (seat) => sideBets().filter(({ id }) => seat.sides[id]?.trim());
const metersInPlay = () => [
  ...new Set(
    state()
      .seats.flatMap(staked)
      .flatMap(({ meters }) => meters),
  ),
];
const banker = () => state().seats.find(({ key }) => String(key) === state().banker);

function hands() {
  const { seats, cards } = state();
  const owners = seats.map(({ key, number }) => [key, seats.length > 1 ? `Seat ${number}` : "The player"]);
  const all = [...owners, ...(isCardRoom() ? [] : [["dealer", "The dealer"]])].flatMap(([key, owner]) => [
    { name: `${key} front`, label: `${owner}'s front`, size: 2 },
    { name: `${key} back`, label: `${owner}'s back`, size: 5 },
  ]);
  for (const { name } of all) cards[name] ??= [];
  return all;
}

/** @param {string[][]} entries */
const filled = (entries) => Object.fromEntries(entries.filter(([, value]) => value?.trim()));

/** The round, with the keys of a round file. */
function round() {
  const { seats, cards, meters, dealerBet, isCoBank, stake, action } = state();
  /** @param {number | string} key */
  const front = (key) => cards[`${key} front`].join(" ");
  /** @param {number | string} key */
  const whole = (key) => `${front(key)} ${cards[`${key} back`].join(" ")}`;
  /** @param {Seat} seat */
  const written = (seat) => ({
    seat: seat.number,
    cards: whole(seat.key),
    front: front(seat.key),
    side_bets: filled(staked(seat).map(({ id }) => [id, seat.sides[id]])),
    ...filled(Object.entries(seat === banker() ? { net: seat.net } : { bet: seat.bet, paid: seat.paid })),
  });
  const dealers = isCardRoom() ? {} : filled([["dealer_bet", dealerBet]]);
  const bank = {
    ...(isCoBank && game().co_banking ? { co_bank: true } : dealers),
    ...(game().has_stake && filled(Object.entries({ stake, action }))),
  };
  return {
    ...(!isCardRoom() && { dealer: whole("dealer"), dealer_front: front("dealer") }),
    seats: seats.map(written),
    meters: filled(metersInPlay().map((name) => [name, meters[name]])),
    ...(banker() && { banker: banker()?.number, ...bank }),
  };
}

function question() {
  const { rules, at, table, dealer, complaint, minimum, maximum } = state();
  return JSON.stringify({ rules, at, table, dealer, complaint, minimum, maximum, round: round() });
}

async function ask() {
  /** @type {Asked} */
  const mine = { question: question() };
  asked = mine;
  const [unread] = leftOver(BOXES);
  const short = hands().find(({ name, size }) => state().cards[name].length < size);
  if (unread) mine.fault = `${unread[1].label} has not been read. Mend it, and press Enter.`;
  else if (short) mine.fault = `${short.label} needs ${short.size} cards.`;
  if (mine.fault) return;
  state().ruledOn = question();
  await askInto(mine, () => post("dispute", { disputed: question() }));
}

async function settle() {
  await allSent();
  await ask();
  redraw();
  bringIntoView("verdict");
}

function clear() {
  Object.assign(state(), blank());
  forgetAll(BOXES);
  asked = {};
}

function addSeat() {
  const { seats } = state();
  const free = numbers().find((number) => seats.every((seat) => seat.number !== number));
  if (free) seats.push(newSeat(Math.max(...seats.map(({ key }) => key)) + 1, free));
}

/** @param {Seat} seat */
function removeSeat(seat) {
  const typed = state();
  if (seat === banker()) typed.banker = "";
  typed.seats = typed.seats.filter((other) => other !== seat);
  for (const side of ["front", "back"]) delete typed.cards[`${seat.key} ${side}`];
  forgetAll(`${BOXES}${seat.key} `);
}

/** @type {(label: string, holder: object, name: string, hint?: string, required?: boolean) => Element} */
const money = (label, holder, name, hint = "", required = false) =>
  textBox(`${label}, in dollars`, holder, name, { required, inputmode: "decimal" }, hint);

function occasion() {
  const typed = state();
  const choices = [["", "Choose the rules…"], ...dealtChoices()];
  typed.rules = onOffer(choices, typed.rules);
  const goesByDate = typed.rules.startsWith("versions:");
  const when = { type: "datetime-local", required: goesByDate };
  return panel(
    "The round",
    fields(
      field("The rules", select(choices, { ...bound(typed, "rules"), required: true })),
      textBox("When it was dealt", typed, "at", when, goesByDate && "This decides which version applies."),
      textBox("Table", typed, "table", { maxlength: 100 }),
      textBox("Dealer", typed, "dealer", { maxlength: 100 }),
    ),
    field("What is in dispute", html("textarea", { ...bound(typed, "complaint"), rows: 2, maxlength: 1000 })),
    more(
      "This table had other limits",
      fields(money("Minimum", typed, "minimum"), money("Maximum", typed, "maximum")),
    ),
  );
}

/** @param {Seat} seat */
function seatsBets(seat) {
  const hint = "On all bets and after any fee, with a minus for a loss. It may be left empty.";
  const net = textBox(`The ${bankerName()}'s net, in dollars`, seat, "net", {}, hint);
  const paid = money("Handed back", seat, "paid", "In all, with the bets. It may be left empty.");
  const remove = button("Remove", () => removeSeat(seat), { "aria-label": `Remove seat ${seat.number}` });
  return html(
    "div",
    { key: seat.key, class: "seat stack", role: "group", "aria-label": `Seat ${seat.number}` },
    fields(
      menu("Seat", seat, "number", numbers()),
      seat !== banker() && money("The bet", seat, "bet", "", true),
      sideBets().map(({ id, title }) => money(title, seat.sides, id)),
      seat === banker() ? net : paid,
    ),
    state().seats.length > 1 && row(remove),
  );
}

function bets() {
  const typed = state();
  const bankers = typed.seats.map(({ key, number }) => [String(key), `Seat ${number}`]);
  const whoBanked = { ...bound(typed, "banker"), required: isCardRoom() };
  const first = [["", "Not known"], ...numbers().map((n) => [n, `Seat ${n}`])];
  const hasDealersBet = !isCardRoom() && !(typed.isCoBank && game().co_banking);
  const meters = metersInPlay().map((name) => money(`Meter ${name}`, typed.meters, name));
  return panel(
    "The bets",
    typed.seats.map(seatsBets),
    row(
      typed.seats.length < game().seats && button("Add a seat", addSeat),
      soft("Envy and a player's bank need every seat that played."),
    ),
    fields(
      field(
        "Who banked",
        select([["", isCardRoom() ? "Choose a seat…" : "The house"], ...bankers], whoBanked),
      ),
      banker() && hasDealersBet && money("The dealer's bet", typed, "dealerBet", "If there was one."),
      banker() && game().has_stake && money(`The ${bankerName()}'s stake`, typed, "stake", "", true),
      banker() &&
        game().has_stake &&
        menu("Settled first", typed, "action", first, "The seat that the dice chose."),
    ),
    banker() && game().co_banking && tick("The house shared the bank", bound(typed, "isCoBank")),
    meters.length > 0 && [
      fields(meters),
      soft("Give what a meter showed in that round, if a hand wins from it."),
    ],
  );
}

/** @param {Asked} asking */
function ruling({ question: disputed = "", answer, fault }) {
  if (!answer) return fault && html("div", { id: "verdict" }, faultNote(fault));
  const address = `/api/workbench/dispute/page?${new URLSearchParams({ disputed })}`;
  return [html("h2", { id: "verdict" }, answer.verdict), paperAt(address, answer.name)];
}

export const disputePage = {
  load() {
    // The rules may have changed on disk, so a ruling is made afresh.
    asked = {};
  },
  title: () => "Dispute",
  draw() {
    const parts = [
      occasion(),
      bets(),
      panel("The cards", soft("Pick or type them as they lay."), picker(state().cards, hands(), BOXES)),
    ];
    if (!asked.question && state().ruledOn === question()) ask();
    return [
      spread(html("h1", {}, "Dispute"), button("Clear", clear)),
      formTo("Settle it", settle, parts),
      live("ruling", asked.question === question() && ruling(asked)),
    ];
  },
};
