// Draw what stands beside the hands: the limits, the other seats, the pay tables and the dealer's rule.

import { byId, html, patch } from "/shared/dom.js";
import { chooseBank, seatOthers } from "./betting.js";
import { smallSplit } from "./cards.js";
import { localName, t } from "./language.js";
import { cents, dollars, net, payInWords } from "./money.js";
import { seatName } from "./payout.js";
import { isCardRoom, mostOthers, phase, seat, shownTable } from "./seat.js";
import { cameBack } from "./verdict.js";

const fact = (label, amount) => html("p", { class: "fact" }, html("span", { class: "muted" }, label), " ", html("b", {}, dollars(amount, true)));

function drawLimits(table) {
  const { maximum } = seat.state.limit;
  const facts = [fact(t("minimum"), table.minimum), fact(t("maximum"), table.maximum), maximum && fact(t("yourLimit"), maximum)];
  const fees = table.fees.map(({ from, fee }) => fact(table.fees.length > 1 ? t("feeFrom", { bet: dollars(from, true) }) : t("collection"), fee));
  patch(byId("placard"), html("h2", {}, table.title), facts, fees, cents(table.bank.fee) > 0n && fact(t("bankFee"), table.bank.fee));
}

/** The places of the pips on each face of a die, in a grid of three by three. */
const PIPS = ["", "4", "08", "048", "0268", "02468", "023568"];
const die = (face) => html("span", { class: "die" }, Array.from({ length: 9 }, (_, at) => html("i", { class: PIPS[face].includes(at) ? "pip" : undefined })));

/** The stake of whoever banks, the dice, and what the round left of the stake. */
function drawBank() {
  const { round, table } = seat.state;
  const { stake, dice = [], result } = phase() === "betting" ? { stake: !seat.bank && table.bank.stake } : round;
  const { action, banker, stake_left: left } = result?.payout ?? {};
  const total = t("dice", { total: dice.reduce((sum, face) => sum + face, 0) });
  patch(
    byId("bank"),
    stake && fact(t("stake"), stake),
    dice.length > 0 && html("p", { class: "fact" }, html("span", { class: "muted" }, total), html("span", { class: "dice", "aria-hidden": true }, dice.map(die))),
    action && isCardRoom(round.table) && html("p", { class: "fact muted" }, html("span", {}, t("playerDealer")), " ", html("span", {}, seatName(banker))),
    action && html("p", { class: "muted" }, t("settledFirst", { seat: seatName(action) })),
    left && fact(t("stakeLeft"), left),
  ).hidden = !stake;
}

function drawChoices() {
  const { table, round } = seat.state;
  const isDealt = phase() === "setting";
  const choice = (label, value, options, choose) =>
    html(
      "label",
      {},
      html("span", { class: "muted" }, t(label)),
      html("select", { id: label, value, disabled: isDealt, onchange: ({ target }) => choose(target.value) }, options.map(([name, text]) => html("option", { value: name }, text))),
    );
  const counts = Array.from({ length: Math.max(mostOthers(), seat.others) + 1 }, (_, count) => [String(count), String(count)]);
  const roles = ["", ...table.roles].map((role) => [role, t(`role.${role || "play"}`)]);
  patch(
    byId("choices"),
    choice("otherSeats", String(seat.others), counts, (count) => seatOthers(Number(count))),
    table.roles.length > 0 && choice("role", isDealt ? (round.bank ?? "") : seat.bank, roles, chooseBank),
  );
}

function drawOthers() {
  const { round, table } = seat.state;
  // Where the order of settling decides how far a stake reaches, your own bet stands among the others.
  const isListed = (paid) => (round.stake && round.seats.length > 0) || round.seats.some((other) => other.seat === paid.seat);
  const seats = {
    betting: () => table.seat_bets.slice(0, seat.others).map((bet, at) => ({ seat: at + 2, bet })),
    setting: () => round.seats,
    settled: () => round.result.payout.steps.filter((paid) => paid.kind === "seat" && isListed(paid)),
  }[phase()]();
  const result = (paid) => (cameBack(paid) && !cents(paid.in_action) ? html("b", {}, t("cameBack")) : paid.net && net(paid.net));
  const other = ({ seat: number, bet, split, ...paid }) =>
    html(
      "li",
      {},
      html("p", { class: "fact" }, html("span", {}, seatName(number), " ", html("span", { class: "muted" }, dollars(bet, true))), " ", result({ bet, ...paid })),
      split ? smallSplit(split.front, split.back) : phase() === "setting" && html("span", { class: "backs", role: "img", "aria-label": t("faceDown") }, Array.from({ length: 7 }, () => html("i"))),
    );
  byId("others").hidden = !seats.length;
  patch(byId("others"), seats.map(other));
}

/** `hits` are the names of the lines that have just paid. */
export function payTable({ id, title, minimum, maximum, meters, lines, envy_from: envyFrom, cap, as_set: asSet, adds_up: addsUp }, hits) {
  const line = ({ name, pays, envy }) =>
    html("tr", { class: (hits || []).includes(name) ? "hit" : undefined }, html("th", { scope: "row" }, localName(name)), html("td", {}, payInWords(pays)), envyFrom && html("td", { class: "muted" }, envy && dollars(envy, true)));
  const heading = ({ group }, at) => addsUp && group !== (lines[at - 1]?.group ?? null) && html("tr", {}, html("th", { class: "muted", scope: "rowgroup", colspan: 3 }, localName(group ?? "—")));
  const limits = [...new Set([minimum, maximum])].map((amount) => dollars(amount, true)).join(" – ");
  const notes = [asSet && t("asSet"), addsUp && t("addsUp"), envyFrom && t("envyFrom", { amount: dollars(envyFrom, true) }), cap && t("cap", { amount: dollars(cap, true) })];
  return html(
    "section",
    { class: "placard pay-table", key: id },
    html("div", { class: "fact" }, html("h2", {}, localName(title)), html("b", {}, limits)),
    meters.map(({ name, value }) => html("div", { class: "meter" }, fact(localName(name), value))),
    html("table", {}, html("tbody", {}, lines.map((each, at) => [heading(each, at), line(each)]))),
    notes.map((text) => text && html("p", { class: "muted" }, text)),
  );
}

export function drawPlacards() {
  if (phase() === "loading") return;
  const [table, { round }] = [shownTable(), seat.state];
  const dealer = phase() !== "betting" && (round.result?.dealer ?? round.dealer);
  const placard = (id, title, text) => text && html("section", { class: "placard", key: id, id }, html("h2", {}, t(title)), html("p", {}, text));
  drawLimits(table);
  drawChoices();
  drawBank();
  drawOthers();
  patch(
    byId("notices"),
    placard("dealer-rule", isCardRoom(table) ? "houseWay" : "dealerRule", dealer?.words),
    placard("push-rule", "pushRule", table.push_when && t("pushWhen", { reason: table.push_when })),
    placard("waiver", "commission", table.waived_with && t("waivedWith", { title: localName(table.waived_with) })),
    placard("table-cap", "tableCapName", table.table_cap && table.side_bets.length > 0 && t("tableCap", { amount: dollars(table.table_cap, true) })),
    table.side_bets.map((bet) => payTable(bet, phase() === "settled" && round.result.side_bets.find(({ id }) => id === bet.id)?.lines)),
  ).hidden = !(dealer || table.push_when || table.side_bets.length);
}
