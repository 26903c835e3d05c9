// What the page knows: the server's last word, and the choices that the player has not sent yet.

import { announce } from "/shared/dom.js";
import { recall, remember } from "/shared/preferences.js";
import { knows, locale, showTime, t } from "./language.js";
import { cents, dollars } from "./money.js";
import { get, Refusal, whenBack } from "./server.js";
import { play } from "./sound.js";

export const MAIN = "main";
/** The circle for a banker's stake. No side bet can have this id. */
export const STAKE = " stake";
const BEFORE_IT_SHOWS_BUSY = 400;

/** `bets` has the cents on each circle, and `spot` is the circle that chips go to. `bank` is "" for neither way. */
export const seat = {
  state: null,
  bets: new Map(),
  spot: MAIN,
  chip: null,
  others: 0,
  bank: "",
  lifted: [],
  cleared: false,
  complaint: null,
  busy: false,
  slow: false,
  offline: false,
};

let redraw;
export const onChange = (listener) => (redraw = listener);

/** Who sits and who banks, as chosen at this table after this round. It is kept for a reload. */
const seating = () => ({ table: seat.state?.table.key, round: seat.state?.round?.number, others: seat.others, bank: seat.bank, cleared: seat.cleared });

/** What was chosen before a reload. A round that has been dealt since, here or elsewhere, has the last word. */
function recalledSeating({ round, table }) {
  const kept = recall("seating", { others: recall("others", 0) });
  if (round && (!round.result || kept.round !== round.number)) return {};
  const others = Math.min(Number(kept.others) || 0, table.seat_bets.length);
  if (kept.table !== table.key) return { others };
  return { others, bank: table.roles.includes(kept.bank) ? kept.bank : "", cleared: Boolean(kept.cleared) };
}

export const isCardRoom = (table) => table.banking === "required";

/** Where the house never banks and the player does not, one of the other seats is the player-dealer's. */
export const mostOthers = () => seat.state.table.seat_bets.length - (isCardRoom(seat.state.table) && !seat.bank ? 1 : 0);

/** A text about a table. In a card room its dealer, its banker and whoever is bound to the house way are all the player-dealer. */
export function textAt(table, key, values) {
  const name = (role) => t(isCardRoom(table) ? "playerDealer" : role).toLowerCase();
  const text = t(key, { dealer: name("dealer"), banker: name("banker"), boundBanker: name("coBanker"), ...values });
  return text[0].toUpperCase() + text.slice(1);
}

/** What the hand at the top of the table is called. */
export const opponentOf = (table) => (isCardRoom(table) ? "playerDealer" : "dealer");

export function update(changes = {}) {
  const before = seating();
  Object.assign(seat, { complaint: null }, changes);
  if (seat.state && phase() !== "setting") seat.others = Math.min(seat.others, mostOthers());
  if (seat.state && JSON.stringify(seating()) !== JSON.stringify(before)) remember("seating", seating());
  redraw();
}

export function phase() {
  const round = seat.state?.round;
  if (round && !round.result) return "setting";
  return round && !seat.cleared ? "settled" : seat.state ? "betting" : "loading";
}

/** The rules on the felt: those of the round that lies there, which may be older than the table's. */
export const shownTable = () => (phase() === "betting" ? seat.state.table : seat.state.round.table);

/** The rules that the tools are about: the table's, once an older round is finished. */
export const tableInPlay = () => (phase() === "setting" ? seat.state.round.table : seat.state.table);

function adopt(state) {
  const [before, { round, table }] = [seat.state, state];
  const changes = { state };
  if (before?.table.key !== table.key) {
    const chips = table.chips.map(cents);
    const chip = chips.find((value) => value >= cents(table.minimum)) ?? chips.at(-1);
    Object.assign(changes, { bets: new Map(), spot: MAIN, chip, bank: "" });
  }
  if (before?.round?.number !== round?.number) {
    Object.assign(changes, { bets: new Map(), spot: MAIN, lifted: [], cleared: false });
    if (round) Object.assign(changes, { others: round.seats.length, bank: table.roles.includes(round.bank) ? round.bank : "" });
  }
  if (!before) Object.assign(changes, recalledSeating(state));
  // A result from before a change of ruleset is not shown at the new table, unless this page was waiting for it.
  const wasAwaited = before?.round?.number === round?.number && !before?.round?.result;
  if (round?.put_away && !wasAwaited && (before?.table.key !== table.key || !before.round?.put_away)) changes.cleared = true;
  update(changes);
  // The language may have changed while the answer was on its way.
  if (state.language !== locale()) refresh();
}

/** A refusal in the player's language, where the table has words for it. `limits` are those that it is about. */
export function refusalText({ code, kind, message, limits = seat.state?.table }) {
  const key = [`error.${code}.${kind}`, `error.${code}`].find(knows);
  if (!key) return message;
  const limit = seat.state?.limit;
  const amounts = { minimum: limits?.minimum, maximum: limits?.maximum, step: limits?.step, limit: limit?.maximum };
  const values = Object.fromEntries(Object.entries(amounts).map(([name, amount]) => [name, amount && dollars(amount, true)]));
  const nextTry = limit?.next_try && new Date(limit.next_try).toLocaleTimeString();
  return textAt(seat.state ? tableInPlay() : {}, key, { ...values, title: limits?.title, nextTry, time: limit?.locked_until && showTime(limit.locked_until) });
}

export function complain(complaint) {
  update({ complaint: complaint.code === "offline" ? null : complaint });
  announce(refusalText(complaint));
  play("refused");
}

const progressOf = ({ table, round }) => `${table.key} ${round?.number} ${Boolean(round?.result)}`;

/** Whether the last step got no answer. The server may have taken it even so. */
let isUnanswered = false;

function wentOffline() {
  if (!seat.offline) whenBack().then(refresh);
  update({ offline: true });
}

/** Catch up with the server, which another tab may have moved on. */
export async function refresh() {
  const asked = seat.state;
  try {
    const state = await get("state");
    const [wasOffline, isStale] = [seat.offline, seat.state !== asked || seat.busy];
    seat.offline = false;
    if (isStale) return wasOffline && update();
    const movedOn = asked && progressOf(asked) !== progressOf(state) && !isUnanswered;
    isUnanswered = false;
    if (wasOffline || JSON.stringify(state) !== JSON.stringify(asked)) adopt(state);
    if (movedOn) complain({ code: "out-of-step" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    seat.offline = false;
    if (error.code === "offline") wentOffline();
    else update({ complaint: error });
  }
}

/** Take one step, unless one is under way. True if the server accepted it. */
export async function step(request, onRefusal = complain) {
  if (seat.busy) return false;
  seat.busy = true;
  const timer = setTimeout(() => update({ slow: true }), BEFORE_IT_SHOWS_BUSY);
  const [{ repeated, ...state }, error] = await request().then((answer) => [answer], (failure) => [{}, failure]);
  clearTimeout(timer);
  Object.assign(seat, { busy: false, slow: false });
  if (!error) {
    seat.offline = false;
    adopt(state);
    if (repeated && !isUnanswered) update({ complaint: { code: "out-of-step" } });
    isUnanswered = false;
    return true;
  }
  if (!(error instanceof Refusal)) throw error;
  if (error.code === "offline") {
    isUnanswered = true;
    wentOffline();
  } else {
    redraw();
    await refresh();
  }
  onRefusal(error);
  return false;
}
