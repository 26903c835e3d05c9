// The page of one ruleset: its tabs, Undo, and the panel beside them.

import { byId, html } from "/shared/dom.js";
import { analyseTab } from "./analyse.js";
import { betsTab } from "./bets.js";
import { chartsTab } from "./charts.js";
import { changesOnDisk } from "./disk-changes.js";
import { currentReview, open, openDraft, step } from "./draft.js";
import { fileOf, folder } from "./folder.js";
import { gameTab } from "./game.js";
import { groupLine } from "./group-release.js";
import { button, note, p, row, spread, tag } from "./parts.js";
import { releaseTab } from "./release.js";
import { standingOf } from "./start.js";
import { status } from "./status.js";
import { hasUnsentText, sendText, showInText, textTab } from "./text.js";
import { trialTab } from "./trial.js";
import { forgetAll, hasTyping, leftOver } from "./typing.js";
import { unsentNotice } from "./unsent.js";
import { addressOf, confirmed, go, redraw } from "./view.js";
import { reveal, wayTab } from "./way.js";
import { wordsTab } from "./words.js";

const TABS = {
  way: ["House way", wayTab],
  charts: ["Charts", chartsTab],
  words: ["In words", wordsTab],
  game: ["Game", gameTab],
  bets: ["Side bets", betsTab],
  text: ["Text", textTab],
  try: ["Try a hand", trialTab],
  analyse: ["Compare and improve", analyseTab],
  release: ["Release", releaseTab],
};
const FORMS = ["way", "game", "bets"];

function tabOf([first, second]) {
  if (first === "house_way" || first === "terms") return "way";
  return first === "wagers" && second !== "main" ? "bets" : "game";
}

/** Go to the box that a problem is in, or failing that to its place in the text. */
function show(problem, current) {
  const turnTo = (tab) => {
    history.pushState(null, "", addressOf("ruleset", open.draft.key, tab));
    redraw();
  };
  if (problem.path && (current !== "text" || !problem.in_text)) {
    reveal(problem.path);
    turnTo(tabOf(problem.path));
    const places = problem.path.map((_, at) => problem.path.slice(0, at + 1).join("/")).reverse();
    const box = places.map((place) => document.querySelector(`[data-path="${CSS.escape(place)}"]`)).find(Boolean);
    box?.closest("details")?.setAttribute("open", "");
    box?.scrollIntoView({ block: "center" });
    if (box) return box.focus({ preventScroll: true });
  }
  turnTo("text");
  if (problem.in_text) showInText(problem);
}

function travel(direction) {
  sendText();
  step(direction);
}

async function discard() {
  const { key, origin } = open.draft;
  const loss = origin ? "This ruleset has never been saved, so all of it will be lost." : "Its edits will be lost. The saved file stays as it is.";
  if (!(await confirmed("Discard this draft?", loss, "Discard"))) return;
  await step("discard", {}, () => forgetAll(`draft ${key} `));
  if (origin || !fileOf(key)) go();
  else await openDraft(key).then(redraw);
}

function top({ key, title, changed, can_undo, can_redo, values }) {
  const file = fileOf(key);
  const undo = (label, isPossible) => button(label, () => isPossible && travel(label.toLowerCase()), { "aria-disabled": !isPossible });
  return spread(
    row(html("h1", {}, title), file && html("span", { class: "soft" }, `Version ${values?.version ?? file.version}`), changed ? tag("Draft, not saved", "warn") : file && standingOf(file)),
    row(undo("Undo", can_undo), undo("Redo", can_redo), changed && button("Discard", discard)),
  );
}

export const rulesetPage = {
  load(key) {
    sendText();
    return openDraft(key);
  },
  isReady: (key) => open.draft?.key === key && Boolean(folder.path),
  title: () => open.draft.title,
  draw(key, chosen, ...rest) {
    const name = Object.hasOwn(TABS, chosen) ? chosen : "way";
    const link = ([tab, [label]]) => html("a", { href: addressOf("ruleset", key, tab), "aria-current": tab === name ? "page" : undefined }, label);
    const unreadable = note("bad", p("The text has a fault that keeps the forms from reading it. Mend it under Text, or undo the last edit."));
    const review = currentReview();
    const jump = () => document.querySelector(".status").focus();
    return [
      top(open.draft),
      groupLine(),
      changesOnDisk(),
      unsentNotice(key),
      html("nav", { class: "tabs", "aria-label": "Parts of the ruleset" }, Object.entries(TABS).map(link)),
      html(
        "div",
        { class: "bench" },
        html("div", { class: "stack", key: name }, FORMS.includes(name) && !open.draft.values ? unreadable : TABS[name][1](...rest)),
        status((problem) => show(problem, name)),
      ),
      html("button", { class: `glance ${review ? (review.proved ? "good" : "bad") : ""}`, onclick: jump }, review ? [review.proved ? "Proved" : "Not proved", review.diff?.words, review.price?.amount].filter(Boolean).join(" · ") : "Checking…"),
    ];
  },
};

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isForThePage = document.querySelector(".bench") && !byId("dialog").open && !hasTyping(event.target.dataset.box) && (event.target.dataset.path || !event.target.matches("input"));
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || !isForThePage) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
});

// What is still in a box is sent when the tab is left. The browser asks before it drops an edit that is on its way.
addEventListener("beforeunload", (event) => {
  document.activeElement.blur();
  if (open.unsent || hasUnsentText() || leftOver("draft ").length) event.preventDefault();
});
