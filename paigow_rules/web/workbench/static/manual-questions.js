// What a manual leaves open, one question at a time. Each is answered by setting a hand.

import { announce, html, rowOf, tableOf } from "/shared/dom.js";
import { asking } from "./asking.js";
import { answer, answerTo, COMMON, everyQuestion, isEdited, keyOf, manual } from "./manual.js";
import { selectLine } from "./manual-form.js";
import { movableCards } from "./movable-cards.js";
import { button, cards, more, note, p, panel, row, soft, tag } from "./parts.js";
import { bringIntoView, post } from "./view.js";

/** @import { Question } from "./manual.js" */

const FOUL = "That is a foul: the front outranks the back. Move a card.";

/** The question in hand, and the cards that have been moved to its front. */
let setting = { key: "", front: /** @type {string[]} */ ([]) };
const splitOf = asking("manuals/split", post);

export const openQuestions = () => everyQuestion().filter((question) => !answerTo(question));

/**
 * @param {Question[]} questions
 * @param {string} given
 */
function answerAndGoOn(questions, given) {
  answer(questions, given);
  const [next] = openQuestions();
  announce(next ? `Question ${next.number}. ${next.words} ${next.about}` : "Every question is answered.");
}

/** @param {Question} question */
function handToSet(question) {
  const rest = openQuestions().filter(({ cause }) => cause !== "unread");
  const { key, front } = setting;
  const hand = {
    ruleset: manual.reading?.source.ruleset,
    cards: question.cards.join(" "),
    front: front.join(" "),
  };
  const told = front.length === 2 ? splitOf(hand, hand) : undefined;
  const fault =
    told?.fault || (told?.answer?.is_foul && FOUL) || (front.length === 0 && manual.refused.get(key));
  const isSet = Boolean(told?.answer) && !fault;
  const give = () => isSet && answerAndGoOn([question], hand.front);
  return [
    soft("Click two cards to move them to the front, or use the arrow keys."),
    movableCards(question.cards, front, (moved) => (setting = { key, front: moved }), told?.answer?.split),
    html("div", { "aria-live": "polite" }, fault && note("bad", p(fault))),
    row(
      "Common practice puts",
      cards(question.common),
      "in front. If you take it, it is recorded as assumed.",
    ),
    row(
      button("Set it this way", give, { class: "primary", "aria-disabled": !isSet }),
      button("Take common practice", () => answerAndGoOn([question], COMMON)),
      rest.length > 1 && button("Take it for all the rest", () => answerAndGoOn(rest, COMMON)),
    ),
  ];
}

/** @param {Question} question */
const lineToReword = (question) =>
  row(
    button("Reword the line", () => selectLine(question.lines[0]), { class: "primary" }),
    button("It changes nothing", () => answerAndGoOn([question], COMMON)),
  );

/** @param {Question} question */
function asked(question) {
  const quoted = manual.reading?.lines.filter(({ line }) => question.lines.includes(line)) ?? [];
  return html(
    "div",
    { class: "stack", id: "question" },
    html("h3", {}, `${question.number}. ${question.words}`),
    p(question.about),
    quoted.map(({ line, text }) => html("blockquote", {}, `Line ${line}: ${text}`)),
    question.cause === "unread" ? lineToReword(question) : handToSet(question),
  );
}

/** @param {Question} question */
function answerGiven(question) {
  const given = answerTo(question);
  if (!given) return tag("Open", "warn");
  if (given !== COMMON) return [cards(given.split(" ")), " in front"];
  return question.cause === "unread" ? tag("Changes nothing") : tag("Common practice, assumed", "info");
}

/** @param {Question} question */
function listed(question) {
  const takeUp = () => {
    if (answerTo(question)) answer([question]);
    setting = { key: keyOf(question), front: [] };
    bringIntoView("question");
  };
  const verb = answerTo(question) ? "Change" : "Answer";
  const action = button(verb, takeUp, { class: "link", "aria-label": `${verb} question ${question.number}` });
  return rowOf(question.number, [question.about, answerGiven(question), action]);
}

export function questionsPanel() {
  const [every, open] = [everyQuestion(), openQuestions()];
  if (every.length === 0) return null;
  if (isEdited()) return panel("Questions", soft("Read the manual again to go on. Your answers are kept."));
  const refused = open.find((one) => manual.refused.has(keyOf(one)));
  const inHand = open.find((one) => keyOf(one) === setting.key);
  // An answer is refused some seconds after it is given. Its question comes back, but not under the user's hand.
  const question = (setting.front.length > 0 && inHand) || refused || inHand || open[0];
  if (question && keyOf(question) !== setting.key) setting = { key: keyOf(question), front: [] };
  return panel(
    "Questions",
    soft(
      question
        ? `${open.length} of ${every.length} still open, the most frequent first.`
        : "Each is answered.",
    ),
    question && asked(question),
    more("The list of questions", tableOf(["Number", "Hands", "Answer", "Action"], every.map(listed))),
  );
}
