// Set a hand another way, and choose among the rules that would set it so.

import { html } from "/shared/dom.js";
import { face } from "/shared/faces.js";
import { recall } from "/shared/preferences.js";
import { open, stamp, step } from "./draft.js";
import { jobFor, progressOf } from "./job.js";
import { button, cardName, labelled, note, p, panel, row, soft, spread, tag } from "./parts.js";
import { attempt, notify, post } from "./view.js";

/**
 * @typedef {object} Offer
 * @property {object} entry
 * @property {string[]} after
 * @property {string} words
 * @property {string} hands
 * @property {string | null} beaten
 * @property {string[]} drops
 * @property {string | null} price
 *
 * @typedef {object} Asking
 * @property {string} question
 * @property {{key: string, cards: string, front: string}} body
 * @property {{offers: Offer[], why_not: string | null, player: string}} [answer]
 * @property {Error} [error]
 */

/** The front that the user has made, and the draft and hand that it was made for. */
let moved = { about: "", front: /** @type {string[]} */ ([]) };
/** @type {Asking | undefined} */
let asked;

const priceJob = () => jobFor(`price-hand-rules/${open.draft.key}`);

/** @param {Asking} asking */
const lacksPrice = ({ answer }) => answer && !answer.why_not && answer.offers.some(({ price }) => !price);

/** @param {Asking} asking */
function ask(asking) {
  const request = async () => {
    asking.answer = await post("draft/hand-rules", asking.body);
  };
  return attempt(request, (error) => {
    asking.error = error;
  });
}

/**
 * A count that is under way is left to finish, since most of it will serve newer offers too.
 * @param {Asking} asking
 */
async function countPrices(asking) {
  if (priceJob().isBusy || !(await priceJob().start("jobs/price-hand-rules", asking.body))) return;
  const latest = asked;
  if (latest && (await ask(latest)) && latest !== asking && lacksPrice(latest)) countPrices(latest);
}

/**
 * @param {string[]} cards
 * @param {string[]} front
 */
function offersFor(cards, front) {
  const body = { key: open.draft.key, cards: cards.join(" "), front: front.join(" ") };
  const question = JSON.stringify([stamp(), body]);
  if (asked?.question === question) return asked;
  const mine = { question, body };
  asked = mine;
  ask(mine).then(() => asked === mine && lacksPrice(mine) && recall("price", true) && countPrices(mine));
  return asked;
}

/**
 * @param {Offer} offer
 * @param {number} position
 * @param {string | null} whyNoPrice
 */
function offered({ entry, after, words, hands, beaten, drops, price }, position, whyNoPrice) {
  async function take() {
    /** @type {unknown} */
    const isTaken = await step("take", { rule: entry, after, is_suggested: true });
    if (isTaken) notify(`Added as rule ${after.length + 1}. Undo takes it back.`);
  }
  const worth = price ? `${price} to the house for each $1,000,000 bet.` : "Its price is not counted yet.";
  return html(
    "li",
    { class: "rule stack" },
    spread(
      html("h3", {}, html("span", { class: "number" }, position + 1), words),
      button("Use this rule", take, { "aria-label": `Use this rule: offer ${position + 1}` }),
    ),
    soft(`It changes ${hands}. `, !whyNoPrice && worth),
    beaten &&
      p(
        tag("Beaten split", "warn"),
        ` On ${beaten}, another split is better in one hand and no worse in the other.`,
      ),
    drops.length > 0 && soft(`It leaves no hands for ${drops.join(", ")}, which would be taken out.`),
  );
}

/** @param {Asking} asking */
function offersOf(asking) {
  const { answer, error } = asking;
  if (!answer) return error ? note("bad", p(error.message)) : soft("Finding rules…");
  const canCount = lacksPrice(asking) && !priceJob().isBusy;
  return [
    p("Each of these rules would set it so. They go from narrow to wide."),
    html(
      "ol",
      { class: "rules" },
      answer.offers.map((offer, position) => offered(offer, position, answer.why_not)),
    ),
    soft(answer.why_not ?? `Prices are against a player who ${answer.player}.`),
    lacksPrice(asking) && progressOf(priceJob(), "Counting the prices"),
    canCount && row(button("Count the prices", () => countPrices(asking))),
  ];
}

/**
 * The panel in which a hand is set another way.
 * @param {string[]} cards
 * @param {string[]} [frontNow] As the draft sets them, if it does.
 */
export function resetting(cards, frontNow = []) {
  const about = `${open.draft.key} ${stamp()} ${cards}`;
  const front = moved.about === about ? moved.front : frontNow;

  /** @param {string} card */
  function movable(card) {
    const isInFront = front.includes(card);
    const move = () => {
      moved = { about, front: isInFront ? front.filter((other) => other !== card) : [...front, card] };
      requestAnimationFrame(() => document.getElementById(`move-${card}`)?.focus());
    };
    const label = `Move the ${cardName(card)} to the ${isInFront ? "back" : "front"}`;
    return button(face(card), move, { key: card, id: `move-${card}`, class: "movable", "aria-label": label });
  }

  /** @param {string[]} some */
  const side = (some) => html("span", { class: "small-cards" }, some.map(movable));
  const isAsNow = front.length === frontNow.length && front.every((card) => frontNow.includes(card));
  const isReady = front.length === 2 && !isAsNow && stamp();
  return panel(
    "Set it another way",
    soft("Press a card to move it between the front and the back. You are then offered rules for it."),
    html(
      "div",
      { class: "row large resetting" },
      labelled("Front", side(front)),
      labelled("Back", side(cards.filter((card) => !front.includes(card)))),
    ),
    html(
      "div",
      { class: "stack", id: "hand-rules", "aria-live": "polite" },
      isReady ? offersOf(offersFor(cards, front)) : front.length !== 2 && soft("Put two cards in front."),
    ),
  );
}
