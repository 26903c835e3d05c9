// Draw the table from what the page knows.

import { cardNames } from "./cards.js";
import { chipColour, stack } from "./chips.js";
import { byId, html, put } from "/shared/dom.js";
import { showFaceDown, showLine, showNothing, showSplit } from "./hand.js";
import { handName, t } from "./language.js";
import { cents, dollars } from "./money.js";
import { phase, refusalText, seat, shownTable } from "./seat.js";

const SIDES = ["front", "back"];

/** The server's description of the split that the lifted cards make. */
export const chosenSplit = () =>
  seat.state.round.splits.find(({ front }) => front.every((card) => seat.lifted.includes(card)));

export const ruleInWords = ({ rule, text }) => [html("p", {}, text), html("p", { class: "muted" }, t("ruleNamed", { rule }))];

function comparison(result, side) {
  if (result[side] !== "copy") return t(`higher.${result[side]}`, { side: t(side) });
  return t(`copy.${seat.state.round.table.copies}`, { side: t(side) });
}

const headline = (result) => t(`outcome.${result.outcome}`, { amount: dollars(result.net.replace("-", "")) });
const comparisons = (result) => (result.foul ? [t("foulLoses")] : SIDES.map((side) => comparison(result, side)));

function moneyLine({ bet, commission, returned }) {
  return t("moneyLine", { bet: dollars(bet), commission: dollars(commission), returned: dollars(returned) });
}

export function resultInWords() {
  const { result } = seat.state.round;
  if (!result) return "";
  const hands = ["player", "dealer"].flatMap((who) =>
    SIDES.map((side) => {
      const split = result[who];
      return `${t(who === "player" ? "you" : who)}, ${t(side)}: ${handName(split[`${side}_name`])}, ${cardNames(split[side])}`;
    }),
  );
  return [headline(result), ...hands, ...comparisons(result), moneyLine(result), t("dealerRule"), result.dealer.text].join(". ");
}

function drawPrint(table) {
  const fact = (label, amount) => html("p", {}, html("span", { class: "muted" }, t(label)), " ", html("b", {}, dollars(amount, true)));
  const { maximum } = seat.state.limit;
  const facts = [fact("minimum", table.minimum), fact("maximum", table.maximum), maximum && fact("yourLimit", maximum)];
  put(byId("placard"), html("h2", {}, table.title), facts);
  const [win, stake] = table.pays;
  put(byId("print-pays"), t(table.commission ? "paysLess" : "pays", { win, stake, rate: table.commission }));
  put(byId("print-copies"), t(`copiesTo.${table.copies}`));
  const columns = table.chips.flatMap((value) => [value, value]).map(cents);
  put(byId("rack"), columns.map((value) => html("i", { "--colour": chipColour(value) })));
}

function drawSplit(who, result) {
  const split = result[who];
  showSplit(byId(`${who}-hand`), split);
  const tag = (side) => !result.foul && [who, "copy"].includes(result[side]) && t(result[side] === who ? "higher" : "copy");
  const caption = (side) =>
    html("p", {}, html("b", {}, handName(split[`${side}_name`])), split[`${side}_ranks`], tag(side) && html("span", { class: "tag" }, tag(side)));
  put(byId(`${who}-captions`), SIDES.map(caption));
}

function drawSeats(onPick) {
  const { round } = seat.state;
  if (phase() === "settled") {
    for (const who of ["dealer", "player"]) drawSplit(who, round.result);
  } else if (phase() === "setting") {
    showFaceDown(byId("dealer-hand"));
    put(byId("dealer-captions"), html("p", { class: "unseen" }, t("faceDown")));
    showLine(byId("player-hand"), round.cards, seat.lifted, onPick);
    const split = chosenSplit();
    const names = split && SIDES.map((side) => `${t(side)}: ${handName(split[`${side}_name`])}`).join("  ·  ");
    put(byId("player-captions"), html("p", { class: "whole" }, names));
  } else {
    for (const who of ["dealer", "player"]) {
      showNothing(byId(`${who}-hand`));
      put(byId(`${who}-captions`), SIDES.map((side) => html("p", { class: "printed" }, t(side))));
    }
  }
}

function drawResult() {
  const result = phase() === "settled" && seat.state.round.result;
  byId("verdict").hidden = byId("dealer-rule").hidden = !result;
  if (!result) return;
  byId("verdict").className = `verdict ${result.outcome}`;
  const lines = [comparisons(result).join("  ·  "), moneyLine(result)].map((line) => html("p", {}, line));
  put(byId("verdict"), html("h2", {}, headline(result)), lines);
  put(byId("dealer-rule"), html("h2", {}, t("dealerRule")), ruleInWords(result.dealer));
}

function drawMoney() {
  const { round, balance } = seat.state;
  const amounts = { betting: () => seat.bet, setting: () => cents(round.bet), settled: () => cents(round.result.returned) };
  const amount = amounts[phase()]();
  put(byId("stack"), stack(amount, shownTable().chips.map(cents)));
  put(byId("bet-amount"), amount > 0n && dollars(amount, true));
  put(byId("balance"), dollars(balance));
  const bet = phase() === "settled" ? 0n : amount;
  byId("bet-circle").ariaLabel = t("betCircle", { amount: dollars(bet), chip: dollars(seat.chip, true) });
}

function prompt() {
  if (seat.complaint) return refusalText(seat.complaint);
  return phase() === "loading" ? "" : t(seat.state.run_out ? "prompt.runOut" : `prompt.${phase()}`);
}

export function drawScene(onPick) {
  byId("table").dataset.phase = phase();
  put(byId("message"), prompt()).className = seat.complaint ? "bad" : "muted";
  if (phase() === "loading") return;
  drawPrint(shownTable());
  drawSeats(onPick);
  drawResult();
  drawMoney();
}
