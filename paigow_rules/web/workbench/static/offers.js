// Set a hand another way, and choose among the rules that would set it so.

import { html } from "/shared/dom.js";
import { asking } from "./asking.js";
import { open, stamp, step } from "./draft.js";
import { faultNote } from "./forms.js";
import { counting, jobFor, progressOf } from "./job.js";
import { movableCards } from "./movable-cards.js";
import { button, live, p, panel, soft, spread, tag } from "./parts.js";
import { notify, post } from "./view.js";

/**
 * @typedef {object} Offer
 * @property {object} entry
 * @property {string[]} after
 * @property {string} words
 * @property {string} hands
 * @property {string | null} beaten
 * @property {string[]} drops
 * @property {string | null} price
 */

const COUNTING = "Counting the prices";

/** The front that the user has made, and the draft and hand that it was made for. */
let moved = { about: "", front: /** @type {string[]} */ ([]) };
const rulesFor = asking("draft/hand-rules", post);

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

/**
 * @param {string[]} cards
 * @param {string[]} front
 */
function offersFor(cards, front) {
  const body = { key: open.draft.key, cards: cards.join(" "), front: front.join(" ") };
  const [job, about] = [jobFor(`price-hand-rules/${body.key}`), JSON.stringify([stamp(), body])];
  /** @type {{ answer?: { offers: Offer[], why_not: string | null, player: string }, fault?: string, isStale: boolean }} */
  const { answer, fault, isStale } = rulesFor(about, body, job.last?.answer && job.last.id);
  if (!answer) return faultNote(fault) || soft("Finding rules…");
  const lacksPrice = !isStale && !answer.why_not && answer.offers.some(({ price }) => !price);
  // A count that is under way is left to finish, since most of it will serve newer offers too.
  const count = () =>
    job.isBusy
      ? progressOf(job, COUNTING)
      : counting(job, "jobs/price-hand-rules", body, about, COUNTING, "Count the prices");
  return [
    p("Each of these rules would set it so. They go from narrow to wide."),
    html(
      "ol",
      { class: "rules" },
      answer.offers.map((offer, position) => offered(offer, position, answer.why_not)),
    ),
    soft(answer.why_not ?? `Prices are against a player who ${answer.player}.`),
    lacksPrice && count(),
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
  const isAsNow = front.length === frontNow.length && front.every((card) => frontNow.includes(card));
  const isReady = front.length === 2 && !isAsNow && stamp();
  return panel(
    "Set it another way",
    soft("Press a card to move it between the front and the back. You are then offered rules for it."),
    movableCards(cards, front, (chosen) => (moved = { about, front: chosen })),
    live(
      "hand-rules",
      isReady ? offersFor(cards, front) : front.length !== 2 && soft("Put two cards in front."),
    ),
  );
}
