// Start the workbench, and choose the page by the address.

import { byId, html, patch } from "/shared/dom.js";
import { loadArt } from "/shared/faces.js";
import { remember } from "/shared/preferences.js";
import { auditPage } from "./audit.js";
import { disputePage } from "./dispute.js";
import { loadFolder } from "./folder.js";
import { groupPage } from "./group-page.js";
import { identifyPage } from "./identify.js";
import { manualPage } from "./manual-page.js";
import { button, note, p, row, soft } from "./parts.js";
import { rulesetPage } from "./ruleset.js";
import { startPage } from "./start.js";
import { addressOf, attempt, drawWith, notify, redraw } from "./view.js";

const PAGES = { "": startPage, manual: manualPage, ruleset: rulesetPage, group: groupPage, audit: auditPage, identify: identifyPage, dispute: disputePage };
const LINKS = { "": "Rulesets", audit: "Audit", dispute: "Dispute" };

/** The page whose facts have been fetched, or why they could not be. */
let loaded = {};

function address() {
  const [name = "", ...rest] = [...new URLSearchParams(location.hash.slice(2).replaceAll("/", "&")).keys()];
  return Object.hasOwn(PAGES, name) ? [name, ...rest] : [""];
}

const place = () => address().slice(0, 2).join("/");

async function load() {
  const [[name, key], wanted] = [address(), place()];
  const fetchFacts = async () => {
    await Promise.all([loadFolder(), PAGES[name].load?.(key)]);
    if (place() === wanted) loaded = { place: wanted };
  };
  await attempt(fetchFacts, (error) => (loaded.place === wanted ? notify(error.message, "bad") : (loaded = { error })));
}

drawWith(() => {
  const [name, ...rest] = address();
  const page = PAGES[name];
  const link = ([other, label]) => html("a", { href: addressOf(other), "aria-current": other === (page.under ?? name) ? "page" : undefined }, label);
  const links = [Object.entries(LINKS).map(link), html("a", { href: "/" }, "Table")];
  patch(byId("top"), html("span", { class: "brand" }, "Pai Gow ", html("b", {}, "Workbench")), html("nav", { "aria-label": "Workbench" }, links));
  const isReady = page.isReady?.(...rest) ?? loaded.place === place();
  const waiting = loaded.error ? [html("h1", {}, "This can't be opened"), note("bad", p(loaded.error.message)), row(button("Try again", load))] : soft("Opening…");
  patch(byId("page"), html("div", { class: `stack page-${name}`, key: place() }, isReady ? page.draw(...rest) : waiting));
  document.title = `${isReady ? `${page.title()} · ` : ""}Pai Gow workbench`;
});

addEventListener("hashchange", () => {
  notify(null);
  if (loaded.place !== place()) {
    loaded = {};
    scrollTo(0, 0);
    load();
  }
  redraw();
});
// The table's link leads back to this very page.
addEventListener("pagehide", () => remember("workbenchPage", location.hash));
// The files may have changed while another window had the user's attention.
document.addEventListener("visibilitychange", () => document.hidden || load());
// A file that is dropped anywhere must not take the place of the page.
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  (PAGES[address()[0]].drop ?? (() => notify("Logs are dropped on the Audit page, and manuals on the Rulesets page. Rulesets are copied into the folder.", "warn")))(event.dataTransfer.files[0]);
});

redraw();
await Promise.all([loadArt(), load()]);
