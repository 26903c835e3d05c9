// The dealer drill. Each pass goes through every rule once, in a shuffled order.

import { get, post } from "/shared/api.js";
import { cardNames, smallSplit } from "./cards.js";
import { attempt, openDialog } from "./dialog.js";
import { byId, html, put } from "/shared/dom.js";
import { showLine, toggled } from "./hand.js";
import { cardKey, keepsEnter } from "./keys.js";
import { t } from "./language.js";
import { ruleInWords } from "./scene.js";
import { shownTable } from "./seat.js";
import { play } from "./sound.js";

export function openDrill() {
  const { key, title } = shownTable();
  const drill = { cards: [], lifted: [], waiting: [], answered: true, busy: false, right: 0, total: 0 };
  const hand = html("div", { class: "hand" });
  const [score, feedback] = [html("p"), html("div", { class: "column", role: "status" })];
  const focus = html("select", { "aria-label": t("drillRule"), onchange: () => run(next) }, html("option", { value: "" }, t("everyRule")));
  const button = html("button", { class: "primary", onclick: (event) => event.detail < 2 && proceed() });

  function draw() {
    showLine(hand, drill.cards, drill.lifted, lift);
    put(button, t(drill.answered ? "nextHand" : "done"));
    put(score, t("score", drill));
  }

  function lift(position) {
    if (drill.answered) return;
    drill.lifted = toggled(drill.lifted, drill.cards[position]);
    play("card");
    draw();
  }

  async function next() {
    const rule = focus.value || drill.waiting.splice(Math.floor(Math.random() * drill.waiting.length), 1)[0];
    const { cards, rules } = await get(`rulesets/${key}/drill${rule ? `?rule=${encodeURIComponent(rule)}` : ""}`);
    if (!drill.waiting.length) drill.waiting = [...rules];
    if (focus.length === 1) focus.append(...rules.map((id) => html("option", { value: id }, id)));
    Object.assign(drill, { cards, lifted: [], answered: false });
    put(feedback, html("p", { class: "unseen" }, t("yourCards", { cards: cardNames(cards) })));
  }

  async function answer() {
    if (drill.lifted.length !== 2) return put(feedback, html("p", { class: "bad" }, t("error.two-cards")));
    const { right, house_way: way } = await post(`rulesets/${key}/drill`, { cards: drill.cards, front: drill.lifted });
    Object.assign(drill, { answered: true, total: drill.total + 1, right: drill.right + Number(right) });
    const verdict = html("h3", { class: right ? "good" : "bad" }, t(right ? "drillRight" : "drillWrong"));
    put(feedback, html("section", { class: "entry" }, verdict, smallSplit(way.front, way.back), ruleInWords(way)));
    play(right ? "win" : "lose");
  }

  async function run(work) {
    if (drill.busy) return;
    drill.busy = true;
    await attempt(feedback, work);
    drill.busy = false;
    draw();
  }

  const proceed = () => run(drill.answered ? next : answer);

  const top = html("div", { class: "row spread" }, html("p", {}, t("drillText")), focus);
  openDialog(`${t("drill")}: ${title}`, [top, html("div", { class: "practice" }, hand), html("div", { class: "row spread" }, score, button), feedback]);
  byId("dialog").onkeydown = (event) => {
    if (event.repeat || event.target === focus) return;
    if (cardKey(event) >= 0) lift(cardKey(event));
    if (event.key === "Enter" && !keepsEnter(event.target)) {
      event.preventDefault();
      proceed();
    }
  };
  draw();
  button.focus();
  proceed();
}
