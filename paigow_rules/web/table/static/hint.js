// The exact odds of each split.

import { smallCards } from "./cards.js";
import { attempt, closeDialog, openDialog } from "./dialog.js";
import { byId, html, put, tableOf } from "/shared/dom.js";
import { locale, localName, t } from "./language.js";
import { cents } from "./money.js";
import { setFront } from "./moves.js";
import { seat, textAt } from "./seat.js";
import { get } from "./server.js";

const percent = (fraction, signDisplay = "auto") =>
  fraction.toLocaleString(locale(), { style: "percent", minimumFractionDigits: 2, signDisplay });

function row(split, advice) {
  const choose = () => {
    closeDialog();
    setFront(split.front);
    byId("table").focus();
  };
  const odds = (count) =>
    html("td", {}, percent(count / advice.dealer_hands), html("small", { class: "roomy" }, count.toLocaleString(locale())));
  const tags = [split.ev === advice.splits[0].ev && t("best"), split.house_way && t("houseWay")].filter(Boolean);
  return html(
    "tr",
    {},
    html("td", {}, html("button", { onclick: choose }, smallCards(split.front))),
    html("td", { class: "roomy" }, smallCards(split.back), " ", localName(split.back_name)),
    advice.dealer ? html("td", {}, t(split.outcome)) : [split.win, split.push, split.lose].map(odds),
    html("td", {}, html("b", { class: split.ev > 0 ? "good" : split.ev ? "bad" : undefined }, percent(split.ev, "always")), tags.map((tag) => html("span", { class: "tag" }, tag))),
  );
}

export function openHint() {
  const place = openDialog(t("hint"), t("working"));
  attempt(place, async () => {
    const advice = await get(`rounds/${seat.state.round.number}/hint`);
    const heading = (name) => html("th", { class: name === "back" ? "roomy" : undefined }, t(name));
    put(
      place,
      html("p", {}, textAt(seat.state.round.table, advice.dealer ? "hintFaceUp" : "hintText", { hands: advice.dealer_hands.toLocaleString(locale()) }), seat.state.round.bank && ` ${t("hintBanking")}`, (seat.state.round.stake || cents(seat.state.round.fee) > 0n) && ` ${t("hintFees")}`),
      html("p", {}, html("b", {}, t("houseWay")), " · ", advice.words),
      tableOf(["front", "back", ...(advice.dealer ? ["result"] : ["win", "push", "lose"]), "value"].map(heading), advice.splits.map((split) => row(split, advice))),
    );
  });
}
