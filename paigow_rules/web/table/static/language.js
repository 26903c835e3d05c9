// The table's own text, in three languages. The server words the rules, and has the usual names.

import { byId, html } from "/shared/dom.js";
import { recall, remember } from "/shared/preferences.js";

const LANGUAGES = ["en", "zh-Hant", "vi"];
const texts = {};
let language = "en";

export const locale = () => language;
export const knows = (key) => Object.hasOwn(texts[language], key);

export function t(key, values = {}) {
  return texts[language][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** A usual name of a hand, pay line, side bet or meter is translated; any other is the casino's own. */
export const localName = (name) => texts[language][`name.${name.toLowerCase()}`] ?? name;

/** A route, asked in the page's language. */
export const inLanguage = (path) => (language === "en" ? path : `${path}?language=${language}`);

/** The note on a translation, for a dialog that teaches rules and covers the page's own note. */
export const modelMade = () => t("modelMade") && html("p", { class: "muted" }, html("small", {}, t("modelMade")));

export const showTime = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

function apply(chosen) {
  language = document.documentElement.lang = byId("language").value = chosen;
  document.title = t("title");
  byId("translation-note").textContent = t("modelMade");
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = t(element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = t(element.dataset.label);
}

export async function startLanguage(onChange) {
  const load = async (path) => (await fetch(path)).json();
  const [shared, ...own] = await Promise.all(["/phrases.json", ...LANGUAGES.map((name) => `/static/lang/${name}.json`)].map(load));
  LANGUAGES.forEach((name, at) => (texts[name] = { ...shared[name], ...own[at] }));
  const browser = LANGUAGES.find((name) => navigator.language.startsWith(name.slice(0, 2))) ?? "en";
  const stored = recall("language", browser);
  apply(LANGUAGES.includes(stored) ? stored : browser);
  byId("language").addEventListener("change", (event) => {
    remember("language", event.target.value);
    apply(event.target.value);
    onChange();
  });
}
