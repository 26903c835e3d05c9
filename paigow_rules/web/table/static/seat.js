// What the page knows: the server's last word, and the choices that the player has not sent yet.

import { get, Refusal } from "/shared/api.js";
import { announce } from "/shared/dom.js";
import { knows, showTime, t } from "./language.js";
import { cents, dollars } from "./money.js";
import { play } from "./sound.js";

export const seat = { state: null, bet: 0n, chip: null, lifted: [], cleared: false, complaint: null, busy: false };

let redraw;
export const onChange = (listener) => (redraw = listener);

export function update(changes = {}) {
  Object.assign(seat, { complaint: null }, changes);
  redraw();
}

export function phase() {
  const round = seat.state?.round;
  if (round && !round.result) return "setting";
  return round && !seat.cleared ? "settled" : seat.state ? "betting" : "loading";
}

/** The rules on show: those of the round on the felt, which may be older than the table's. */
export const shownTable = () => (phase() === "betting" ? seat.state.table : seat.state.round.table);

export function adopt(state) {
  const before = seat.state;
  const changes = { state };
  if (before?.round?.number !== state.round?.number) Object.assign(changes, { bet: 0n, lifted: [], cleared: false });
  if (before?.table.key !== state.table.key) {
    const chips = state.table.chips.map(cents);
    const chip = chips.find((value) => value >= cents(state.table.minimum)) ?? chips.at(-1);
    // A result from another ruleset's table is not shown at this one.
    const elsewhere = JSON.stringify(state.round?.table.ruleset) !== JSON.stringify(state.table.ruleset);
    Object.assign(changes, { bet: 0n, chip, cleared: elsewhere && Boolean(state.round?.result) });
  }
  update(changes);
}

/** A refusal in the player's language, where the table has words for it. */
export function refusalText({ code, message }) {
  if (!knows(`error.${code}`)) return message;
  const { table, limit } = seat.state ?? {};
  const amounts = { minimum: table?.minimum, maximum: table?.maximum, step: table?.step, limit: limit?.maximum };
  const values = Object.fromEntries(Object.entries(amounts).map(([name, amount]) => [name, amount && dollars(amount, true)]));
  const nextTry = limit?.next_try && new Date(limit.next_try).toLocaleTimeString();
  return t(`error.${code}`, { ...values, nextTry, time: limit?.locked_until && showTime(limit.locked_until) });
}

export function complain(code, message = "") {
  update({ complaint: { code, message } });
  announce(refusalText(seat.complaint));
  play("refused");
}

/** Catch up with the server, which another tab may have moved on. */
export async function refresh() {
  const asked = seat.state;
  const state = await get("state").catch(() => null);
  if (state && seat.state === asked && JSON.stringify(state) !== JSON.stringify(asked)) adopt(state);
  if (!seat.state) update({ complaint: { code: "offline" } });
}

/** Take one step, unless one is under way. True if the server accepted it. */
export async function step(request, onRefusal = (error) => complain(error.code, error.message)) {
  if (seat.busy) return false;
  seat.busy = true;
  try {
    adopt(await request());
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await refresh();
    onRefusal(error);
    return false;
  } finally {
    seat.busy = false;
  }
}
