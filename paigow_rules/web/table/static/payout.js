// A round paid step by step, as a dealer pays it.

import { announce, html, put } from "/shared/dom.js";
import { namedSplit } from "./cards.js";
import { closeDialog, openDialog } from "./dialog.js";
import { localName, t } from "./language.js";
import { cents, dollars, net, payInWords, signed } from "./money.js";
import { isCardRoom, seat, textAt } from "./seat.js";
import { play } from "./sound.js";
import { cameBack, SIDES } from "./verdict.js";

const OWN_SEAT = 1;

export const seatName = (number, ownName = t("you")) => (number === OWN_SEAT ? ownName : t("seat", { number }));

function commissionRule({ commission: rate, rounding }) {
  return t(`commissionRule.${rounding.round}`, { rate, unit: dollars(rounding.unit) });
}

/** How any seat's front and back stand to the bank's. */
export const standingInWords = (paid, { copies }) =>
  SIDES.map((side) => t(paid[side] === "copy" ? `step.copy.${copies}` : `step.${paid[side]}`, { side: t(side) })).join("  ·  ");

function mainBet(paid, table, pushReason) {
  const why = pushReason ? t("pushRule") : paid.foul ? t("foul") : standingInWords(paid, table);
  const charged = paid.commission && cents(paid.commission) ? cents(paid.commission) : 0n;
  const money = { bet: dollars((paid.outcome !== "push" && paid.in_action) || paid.bet), won: dollars(cents(paid.net) + charged), commission: dollars(charged), back: dollars(cents(paid.bet) + cents(paid.net)) };
  const result = charged ? `${t("step.winLess", money)} ${commissionRule(table)}` : t(`step.${paid.outcome}`, money);
  const unplayed = cameBack(paid);
  const running = [paid.bank_net && t("step.running", { net: signed(paid.bank_net) }), paid.stake_left && t("step.stakeLeft", { amount: dollars(paid.stake_left) })];
  return [...(unplayed && !cents(paid.in_action) ? [unplayed] : [why, unplayed, result]), running.filter(Boolean).join("  ·  ")];
}

function sideBet({ id, line, lines: hits, bet, returned, capped }, table) {
  if (line === null) return [t("step.noLine", { bet: dollars(bet) })];
  const { lines, meters, cap } = table.side_bets.find((side) => side.id === id);
  const pays = hits.map((hit) => lines.find(({ name }) => name === hit).pays);
  const inWords = (pay) => payInWords(pay) + meters.filter(({ name }) => name === pay.meter).map(({ value }) => ` (${dollars(value, true)})`);
  return [
    t("step.line", { line: hits.map(localName).join(" + "), pay: pays.map(inWords).join(" + "), bet: dollars(bet), back: dollars(returned) }),
    capped && cap && t("cap", { amount: dollars(cap, true) }),
    capped && table.table_cap && t("tableCap", { amount: dollars(table.table_cap, true) }),
    !pays.some(({ kind }) => ["to", "push"].includes(kind)) && t("step.stakeKept"),
  ];
}

const enviedHand = ({ seat: number, line, split, envy }) => [t("step.envy", { seat: t("seat", { number }), line: localName(line), amount: dollars(envy) }), namedSplit(split)];

const STEPS = {
  fees: ({ total }) => [t("collection"), [t("step.fees", { total: dollars(total) })]],
  dealer: (paid, table, reason) => [t("dealersBet"), mainBet(paid, table, reason)],
  seat: (paid, table, reason, ownName) => [seatName(paid.seat, ownName), mainBet(paid, table, reason)],
  side: (paid, table) => [localName(paid.title), sideBet(paid, table)],
  envy: (paid) => [`${localName(paid.title)}: ${t("envy")}`, paid.envied.flatMap(enviedHand)],
  bank: () => [t("step.bank"), [t("step.bankText")]],
  half: () => [t("step.half"), [t("step.halfText")]],
  commission: ({ on, commission }, table) => [
    t("step.commission"),
    [cents(on) > 0n ? `${textAt(table, "step.commissionText", { on: dollars(on), commission: dollars(commission) })} ${commissionRule(table)}` : textAt(table, "step.noCommission")],
  ],
};

export const stakeInWords = (stake, action, ownName) => [`${t("stake")} ${dollars(stake)}`, action && t("settledFirst", { seat: seatName(action, ownName) })].filter(Boolean).join(" · ");

/** The hand that all play against, and then a list with an item for each step. */
export function payoutOf({ bank, push_reason: reason, steps, stake, action }, table, ownName) {
  const item = (paid) => {
    const [title, lines] = STEPS[paid.kind](paid, table, reason, ownName);
    return html("li", { class: "entry" }, html("div", { class: "row spread" }, html("h3", {}, title), net(paid.net)), paid.split && namedSplit(paid.split), lines.map((line) => line && html("p", {}, line)));
  };
  const whose = textAt(table, isCardRoom(table) || steps.some(({ kind }) => kind === "bank") ? "banksHand" : "dealer");
  return [
    html("div", { class: "against" }, html("h3", {}, whose), namedSplit(bank), reason && html("p", {}, t("automaticPush", { reason })), stake && html("p", {}, stakeInWords(stake, action, ownName))),
    html("ol", { class: "steps" }, steps.map(item)),
  ];
}

export function openPayout() {
  const { table, result } = seat.state.round;
  const [against, list] = payoutOf(result.payout, table);
  list.append(html("li", { class: "entry total" }, html("div", { class: "row spread" }, html("h3", {}, t("step.total")), net(result.net))));
  Object.assign(list, { className: "steps paying", tabIndex: 0, ariaLabel: t("payout") });
  const [steps, buttons] = [[...list.children], html("div", { class: "row spread" })];

  function show(count) {
    steps.forEach((step, at) => (step.hidden = at >= count));
    if (count === steps.length) put(buttons, html("span"), html("button", { class: "primary", onclick: closeDialog }, t("done"))).lastChild.focus();
    list.scrollTop = list.scrollHeight;
    announce(steps[count - 1].innerText);
  }

  function next() {
    show(steps.findIndex((step) => step.hidden) + 1);
    play("chip");
  }

  put(buttons, html("button", { onclick: () => show(steps.length) }, t("showAll")), html("button", { class: "primary repeats", onclick: next }, t("nextStep")));
  openDialog(t("payout"), [against, list, buttons]);
  buttons.lastChild.focus({ preventScroll: true });
  show(1);
}
