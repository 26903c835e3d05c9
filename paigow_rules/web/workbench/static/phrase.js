// A box for a condition. It offers phrases for the part that is being typed, and says how it reads.

import { html } from "/shared/dom.js";
import { at, errorsAt, errorText } from "./boxes.js";
import { open, textAt } from "./draft.js";
import { capital, field, input } from "./parts.js";
import { askForReading, forgetReading, readingOf } from "./reading.js";
import { attempt, get, redraw } from "./view.js";

const MOST_OFFERS = 8;
const offering = { box: null, all: [], head: "", typed: "", chosen: -1 };

export const reading = (scope, phrase, sideBet = "") => open.draft.readings[`${scope}/${sideBet}/${phrase}`];

function matching() {
  const words = offering.typed.toLowerCase().split(/\s+/);
  const fits = (text) => words.every((word) => ` ${text.toLowerCase()}`.includes(` ${word}`));
  const others = offering.all.filter(([phrase]) => phrase !== offering.typed);
  return [...new Set([...others.filter(([phrase]) => fits(phrase)), ...others.filter((offer) => fits(offer.join(" ")))])].slice(0, MOST_OFFERS);
}

function take(box, [phrase]) {
  box.value = offering.head + phrase;
  box.dispatchEvent(new Event("input"));
  offering.box = null;
}

function onKey(event, offers) {
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move && offers.length) offering.chosen = (Math.max(offering.chosen, -Math.max(move, 0)) + move + offers.length) % offers.length;
  else if (event.key === "Enter" && offers[offering.chosen]) take(event.target, offers[offering.chosen]);
  else if (event.key === "Escape" && offers.length) offering.box = null;
  else return;
  event.preventDefault();
  redraw();
}

/** Where a box of a rule in the draft is, if it is one that takes a sentence. */
function placeOf(attributes) {
  const path = attributes["data-path"] ?? "";
  const steps = path.split("/").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  return /^house_way\/\d+\/(when|play|table\/columns\/\d+)$/.test(path) ? { path: steps } : null;
}

/** `name` is unique on the page. `attributes` tie the box to its value. `newRule` is the form that it is in, if any. */
export function phraseBox(name, scope, attributes, sideBet = "", newRule = null) {
  const place = newRule ? { box: scope, when: scope === "play" ? newRule.when : "" } : placeOf(attributes);
  const id = `offers-${encodeURIComponent(name)}`;
  const offers = offering.box === id ? matching() : [];

  function offer({ target }) {
    const [, head = "", typed] = target.value.match(/^(.*\b(?:and|or)\s+)?(.*)$/);
    const isNew = offering.box !== id;
    Object.assign(offering, { box: id, head, typed, chosen: -1 }, isNew && { all: [] });
    if (isNew) {
      attempt(async () => {
        const answer = await get("draft/offers", { key: open.draft.key, scope, side_bet: sideBet });
        if (offering.box === id) offering.all = answer.offers;
      });
    }
    redraw();
  }

  function close() {
    if (!newRule) forgetReading(name);
    offering.box = null;
    redraw();
  }

  const box = input({
    ...attributes,
    role: "combobox",
    spellcheck: "false",
    "aria-autocomplete": "list",
    "aria-controls": id,
    "aria-expanded": offers.length > 0,
    "aria-activedescendant": offers[offering.chosen] && `${id}-${offering.chosen}`,
    oninput: (event) => [attributes.oninput(event), place && askForReading(name, event.target.value, place), offer(event)],
    onfocus: (event) => event.target.value || offer(event),
    onblur: (event) => [attributes.onblur?.(event), close()],
    onkeydown(event) {
      if (event.key === "ArrowDown" && !offers.length) return offer(event);
      if (event.isComposing) return;
      onKey(event, offers);
      if (event.key === "Enter" && !event.defaultPrevented) [attributes.onchange?.(event), close()];
    },
  });
  const option = (entry, position) => {
    const onmousedown = (event) => {
      event.preventDefault();
      take(event.target.closest(".phrase").firstChild, entry);
      redraw();
    };
    const words = entry[1] !== entry[0] && html("small", {}, entry[1]);
    return html("li", { id: `${id}-${position}`, role: "option", "aria-selected": position === offering.chosen, onmousedown }, entry[0], words);
  };
  return html("div", { class: "phrase" }, box, html("ul", { id, role: "listbox", "aria-label": "Phrases", hidden: !offers.length }, offers.map(option)), place && readingOf(name, newRule?.[scope]));
}

export function readingOrError(path, scope, sideBet = "") {
  const words = reading(scope, textAt(path), sideBet);
  return errorsAt(path).length ? errorText(path) : words && `${capital(words)}.`;
}

export const phraseField = (label, path, scope, hint) =>
  field(label, phraseBox(path.join("/"), scope, { ...at(path), "aria-label": label }), readingOrError(path, scope) || hint);
