// The draft in the writer's words, and the language that papers are written in.

import { html } from "/shared/dom.js";
import { recall, remember } from "/shared/preferences.js";
import { following } from "./asking.js";
import { field, fields, note, p, panel, select, soft } from "./parts.js";
import { redraw } from "./view.js";

/** @typedef {{ words: string, is_exception: boolean }} Line */
/** @typedef {{ title: string, lines: Line[] }} Section */
/** @typedef {{ answer?: any, fault?: string, isStale: boolean }} Words */

const LANGUAGES = { en: "English", zh: "繁體中文", vi: "Tiếng Việt" };

/** @returns {string} */
export function language() {
  const code = recall("paper-language", "en");
  return Object.hasOwn(LANGUAGES, code) ? code : "en";
}

/** @param {() => void} then What to do when the choice changes. */
export function languageField(then = () => {}) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    remember("paper-language", target.value);
    then();
    redraw();
  };
  const hint = language() !== "en" && "The translation is model-made.";
  return field("Language", select(Object.entries(LANGUAGES), { value: language(), onchange }), hint);
}

export const ruleWords = following("draft/rule-words");
const wayWords = following("draft/way-words");

/** @param {Section} kind */
function section({ title, lines }) {
  const said = lines.map((line) => html("p", { class: line.is_exception ? "exception" : "" }, line.words));
  return html("div", {}, html("h3", {}, title), said);
}

/** @param {Words} words */
function wholeWay({ answer, fault, isStale }) {
  if (fault) return note("bad", p(fault));
  if (!answer) return soft("Writing…");
  if (!answer.sections) return note("bad", p("The draft can be put into words once its errors are mended."));
  const attributes = { class: "way stack", lang: answer.tag, "aria-busy": isStale };
  return html("div", attributes, answer.sections.map(section), soft(answer.key.join(" ")));
}

export const wordsTab = () =>
  panel(
    "The house way in words",
    soft("Written from what the rules do, as the card and the manual have it. It follows each edit."),
    fields(languageField()),
    wholeWay(wayWords({ language: language() })),
  );
