// The table's own text, in three languages. A ruleset's text stays as its author wrote it.

import { byId } from "/shared/dom.js";
import { recall, remember } from "/shared/preferences.js";

const LANGUAGES = ["en", "zh-Hant", "vi"];
const texts = {};
let language = "en";

export const locale = () => language;
export const knows = (key) => Object.hasOwn(texts[language], key);

export function t(key, values = {}) {
  return texts[language][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** The usual hand names are translated; any other is the ruleset's own. */
export const handName = (name) => (knows(`hand.${name}`) ? t(`hand.${name}`) : name);

export const showTime = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

function apply(chosen) {
  language = document.documentElement.lang = byId("language").value = chosen;
  document.title = t("title");
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = t(element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = t(element.dataset.label);
}

export async function startLanguage(onChange) {
  const load = async (name) => (texts[name] = await (await fetch(`/static/lang/${name}.json`)).json());
  await Promise.all(LANGUAGES.map(load));
  const browser = LANGUAGES.find((name) => navigator.language.startsWith(name.slice(0, 2))) ?? "en";
  const stored = recall("language", browser);
  apply(LANGUAGES.includes(stored) ? stored : browser);
  byId("language").addEventListener("change", (event) => {
    remember("language", event.target.value);
    apply(event.target.value);
    onChange();
  });
}
