// Placing bets, and choosing who sits and who banks. The checks here only save a trip: the server makes its own.

import { announce } from "/shared/dom.js";
import { localName, t } from "./language.js";
import { cents, decimal, dollars } from "./money.js";
import { complain, isCardRoom, MAIN, phase, STAKE, seat, update } from "./seat.js";
import { play } from "./sound.js";

export const mayBet = () => !seat.busy && ["betting", "settled"].includes(phase());

/** Whether the next round can be dealt with empty circles, as a bank against other players can. */
export const needsNoChips = () => seat.bank === "co-bank" || (seat.bank === "bank" && seat.others > 0 && !needsStake(seat.state.table, seat.bank));

export const needsStake = (table, bank) => Boolean(bank) && table.bank.limit !== "none";

/** What to tell a player who has not bet yet. */
export function bettingPrompt() {
  const { table } = seat.state;
  if (needsStake(table, seat.bank)) return t("prompt.stake");
  return t(seat.bank && isCardRoom(table) ? "prompt.playerDealer" : `prompt.${seat.bank || "betting"}`);
}

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0n);

/** The circles of a table. Against a banker the main one holds the dealer's bet, and a co-banker or a player-dealer faces none. */
export function spotsOf(table, bank) {
  const main = { ...table, id: MAIN, title: t(bank ? "dealersBet" : "bet") };
  const sides = table.side_bets.filter((bet) => !(bank && bet.on_both_hands)).map((bet) => ({ ...bet, title: localName(bet.title) }));
  const stake = { ...table, id: STAKE, title: t("yourStake"), maximum: decimal(cents(table.maximum) * BigInt(table.pays[0] * (table.seat_bets.length + 1))) };
  const hasMain = !(bank === "co-bank" || (bank && isCardRoom(table)));
  return [needsStake(table, bank) && stake, hasMain && main, ...sides].filter(Boolean);
}

const spots = () => spotsOf(seat.state.table, seat.bank);
const chosenSpot = () => spots().find(({ id }) => id === seat.spot) ?? spots()[0];

export const betsOf = (round) => new Map([[MAIN, cents(round.bet)], [STAKE, round.bank && round.stake ? cents(round.stake) : 0n], ...round.side_bets.map(({ id, bet }) => [id, cents(bet)])]);

/** All that the player could lose. A banker with no stake must cover what every bet against the bank could win. */
export function atStake(bets = seat.bets) {
  const { pays, seat_bets: others, fees, bank } = seat.state.table;
  const main = bets.get(MAIN) ?? 0n;
  const cover = sum([main, ...others.slice(0, seat.others).map(cents)].map((bet) => (bet * BigInt(pays[0])) / BigInt(pays[1])));
  const fee = seat.bank ? bank.fee : fees.findLast((size) => main >= cents(size.from))?.fee;
  const onTheHand = needsStake(seat.state.table, seat.bank) ? 0n : { "": main, bank: cover, "co-bank": cover / 2n }[seat.bank];
  return sum([...bets.values()]) - main + onTheHand + cents(fee ?? "0");
}

export const outsideLimits = (spot) => ({ code: "bet-refused", kind: spot.id === MAIN ? MAIN : "side", limits: spot });

function place(bets, choices = {}) {
  if (!mayBet()) return;
  const { limit, balance } = seat.state;
  const tooHigh = spots().find(({ id, maximum }) => bets.get(id) > cents(maximum));
  const ceilings = { "personal-limit": limit.maximum, "no-funds": balance };
  const code = atStake(bets) > atStake() && Object.keys(ceilings).find((name) => ceilings[name] && atStake(bets) > cents(ceilings[name]));
  const refusal = tooHigh ? outsideLimits(tooHigh) : code && { code };
  update({ ...choices, bets: refusal ? seat.bets : bets, cleared: true });
  if (refusal) return complain(refusal);
  announceSpot();
  play("chip");
}

const announceSpot = (spot = chosenSpot()) => spot && announce(`${spot.title} ${dollars(seat.bets.get(spot.id) ?? 0n)}`);

/** The first chip on a side bet is brought within its limits, so that a bet of one fixed size takes one click. */
export function changeBet(amount, choices = {}) {
  const spot = spots().find(({ id }) => id === choices.spot) ?? chosenSpot();
  if (!spot) return complain({ code: "no-circle" });
  const [before, least, most] = [seat.bets.get(spot.id) ?? 0n, cents(spot.minimum), cents(spot.maximum)];
  let bet = before + amount < 0n ? 0n : before + amount;
  if (spot.id !== MAIN && bet < least) bet = amount > 0n ? least : 0n;
  if (spot.id !== MAIN && !before && bet > most) bet = most;
  place(new Map(seat.bets).set(spot.id, bet), choices);
}

export const addChip = (chip = seat.chip, spot = seat.spot) => changeBet(chip, { chip, spot });
export const removeChip = (chip = seat.chip, spot = seat.spot) => changeBet(-chip, { spot });
export const clearBets = () => place(new Map(), { spot: MAIN });

export function moveSpot(by) {
  if (!mayBet() || spots().length < 2) return;
  const all = spots().map(({ id }) => id);
  update({ spot: all.at((all.indexOf(chosenSpot().id) + by) % all.length) });
  announceSpot();
}

const onOffer = (bets, bank) => new Map([...bets].filter(([id]) => spotsOf(seat.state.table, bank).some((spot) => spot.id === id)));

/** Whether the last round had a bet that has a circle now. */
export const canRebet = () => [...onOffer(betsOf(seat.state.round), seat.bank).values()].some(Boolean);

export function rebet() {
  const { round } = seat.state;
  if (round) place(onOffer(betsOf(round), seat.bank), { spot: MAIN });
}

export function newGame() {
  if (mayBet()) update({ bets: new Map(), spot: MAIN, cleared: true });
}

export function seatOthers(others) {
  update(mayBet() && { others, cleared: true });
}

export function chooseBank(bank) {
  const others = bank && isCardRoom(seat.state.table) ? Math.max(seat.others, 1) : seat.others;
  update(mayBet() && { bank, others, bets: onOffer(seat.bets, bank), cleared: true });
}
