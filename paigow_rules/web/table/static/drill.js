// The dealer drill. The server asks, marks, and keeps the score and the mistakes.

import { html, patch, put } from "/shared/dom.js";
import { cardNames, smallCards } from "./cards.js";
import { attempt, isOnShow, openDialog, showRefusal } from "./dialog.js";
import { showLine, toggled } from "./hand.js";
import { modelMade, t } from "./language.js";
import { focusTheGame } from "./presses.js";
import { dealtRound, explanation, OUTCOMES } from "./questions.js";
import { tableInPlay, textAt } from "./seat.js";
import { get, post } from "./server.js";
import { play } from "./sound.js";

const [EVERY_KIND, MISTAKES] = ["all", "mistakes"];

/** Gives each item once, in a shuffled order, before it gives any again. */
function inTurn(items) {
  let waiting = [];
  return () => (waiting = waiting.length ? waiting : [...items]).splice(Math.floor(Math.random() * waiting.length), 1)[0];
}

export function openDrill() {
  const table = tableInPlay();
  const route = `rulesets/${table.key}/exercises`;
  const drill = { kind: "set", rule: "", question: null, lifted: [], isAnswered: true, isClearing: false, busy: false };
  const [top, asked, foot, record] = ["row", "column", "row spread", "column"].map((name) => html("div", { class: name }));
  const [hand, feedback, alert] = [html("div", { class: "hand" }), html("div", { class: "column", role: "status" }), html("div")];
  const amount = html("input", { autocomplete: "off", size: 9 });

  async function run(work) {
    if (drill.busy) return;
    drill.busy = true;
    await attempt(put(alert), () => work().then(draw));
    drill.busy = false;
  }

  async function next(again = drill.kind === MISTAKES ? drill.score.mistakes[0]?.number : null) {
    if (drill.kind === MISTAKES && !again) drill.kind = "set";
    const kind = drill.kind === EVERY_KIND ? drill.nextKind() : drill.kind;
    const question = await post(route, again ? { again } : { kind, rule: kind === "set" ? drill.rule || drill.nextRule() : null });
    Object.assign(drill, { question, lifted: [], isAnswered: false });
    const outcome = (name, at) => html("button", { "data-key": at + 1, onclick: () => answer(name) }, t(name));
    const reply = question.kind === "outcome" ? html("div", { class: "row" }, OUTCOMES.map(outcome)) : html("label", { class: "amount" }, t("amount"), amount);
    put(asked, html("p", {}, textAt(table, `ask.${question.kind}`)), question.cards ? html("div", { class: "practice" }, hand) : [dealtRound(question, table), reply]);
    put(feedback, html("p", { class: "unseen" }, question.cards ? t("yourCards", { cards: cardNames(question.cards) }) : textAt(table, `ask.${question.kind}`)));
    amount.value = "";
    // A touch screen would bring up its keyboard over the question, and scroll down to the box.
    if (amount.isConnected && !matchMedia("(pointer: coarse)").matches) amount.focus({ preventScroll: true });
    else if (!document.activeElement.matches("dialog select")) focusTheGame();
    top.closest("dialog")?.scrollTo(0, 0);
  }

  function answer(given) {
    if (drill.isAnswered) return;
    run(async () => {
      const marked = await post(`${route}/${drill.question.number}`, { answer: given });
      Object.assign(drill, { isAnswered: true, score: marked.score });
      put(feedback, explanation(drill.question.kind, marked, table));
      feedback.firstChild.scrollIntoView({ block: "nearest" });
      play(marked.right ? "win" : "lose");
    });
  }

  function proceed() {
    if (drill.isAnswered) return run(drill.score ? next : start);
    if (drill.question.cards) return drill.lifted.length === 2 ? answer(drill.lifted.join(" ")) : showRefusal(alert, { code: "two-cards" });
    return amount.value.trim() ? answer(amount.value) : showRefusal(alert, { code: "no-answer" });
  }

  function pick(position) {
    if (drill.isAnswered) return;
    if (drill.question.kind === "outcome" && OUTCOMES[position]) return answer(OUTCOMES[position]);
    if (!drill.question.cards) return;
    drill.lifted = toggled(drill.lifted, drill.question.cards[position]);
    play("card");
    draw();
  }

  function box(label, name, options) {
    const onchange = ({ target }) => {
      drill[name] = target.value;
      run(next);
    };
    return html("select", { "aria-label": t(label), value: drill[name], onchange }, options.map(([value, text]) => html("option", { value }, text)));
  }

  function clearing() {
    const ask = (isClearing) => () => draw(Object.assign(drill, { isClearing }));
    const clear = () => run(() => post(`${route}/clear`).then(({ score }) => Object.assign(drill, { score, isClearing: false }) && next(null)));
    if (!drill.isClearing) return html("button", { key: "ask", onclick: ask(true) }, t("startAfresh"));
    return [t("confirmAfresh"), html("button", { key: "ask", onclick: ask(false) }, t("goBack")), html("button", { onclick: clear }, t("confirm"))];
  }

  function draw() {
    const { question, score, kinds, rules, isAnswered } = drill;
    if (!question || !isOnShow(top)) return;
    const offered = [...kinds, EVERY_KIND, ...(score.mistake_count || drill.kind === MISTAKES ? [MISTAKES] : [])];
    const ruleOptions = [["", t("everyRule")], ...rules.map(({ id, label }) => [id, label])];
    patch(top, box("drillKind", "kind", offered.map((kind) => [kind, t(`kind.${kind}`)])), drill.kind === "set" && box("drillRule", "rule", ruleOptions));
    if (question.cards) showLine(hand, question.cards, drill.lifted, pick);
    amount.readOnly = isAnswered;
    patch(foot, html("p", {}, t("score", score)), html("button", { class: "primary", disabled: !isAnswered && question.kind === "outcome", onclick: proceed }, t(isAnswered ? "nextHand" : "done")));
    const mistake = ({ number, kind, cards }) =>
      html("li", { class: "row", key: number }, smallCards(cards), t(`kind.${kind}`), html("button", { onclick: () => run(() => next(number)) }, t("tryAgain")));
    patch(
      record,
      score.mistake_count > 0 && html("details", {}, html("summary", {}, t("mistakes", { count: score.mistake_count })), html("ol", { class: "steps" }, score.mistakes.map(mistake))),
      score.total > 0 && html("div", { class: "row" }, html("a", { href: `/api/${route}/sheet`, download: "" }, t("exportDrill")), clearing()),
    );
  }

  async function start() {
    const { kinds, rules, score } = await get(route);
    Object.assign(drill, { kinds, rules, score, nextKind: inTurn(kinds), nextRule: inTurn(rules.map(({ id }) => id)) });
    await next();
  }

  put(asked, t("working"));
  openDialog(`${t("drill")}: ${table.title}`, [top, asked, alert, foot, feedback, record, modelMade()], { keys: { digit: pick, Enter: proceed } });
  focusTheGame();
  run(start);
}
