// Auditing a log: choose it, confirm how its columns were read, and run the audit.

import { upload } from "/shared/api.js";
import { html, tableOf } from "/shared/dom.js";
import { auditResult } from "./findings.js";
import { dealtChoices, folder, onOffer, sideBetsOf } from "./folder.js";
import { jobFor, outcomeOf } from "./job.js";
import { bound, button, capital, field, fields, form, heading, input, list, note, p, panel, row, select, soft, spread, submit, tag } from "./parts.js";
import { addressOf, attempt, kept, notify, redraw } from "./view.js";

const IGNORE = "ignore";
const ENCODINGS = [["", "Tell from the file"], ["utf-8", "UTF-8"], ["cp1252", "Western European"], ["big5", "Traditional Chinese, Big5"], ["gb18030", "Simplified Chinese, GB"], ["cp1258", "Vietnamese"], ["shift_jis", "Japanese"], ["euc_kr", "Korean"]];
const COLUMNS = { dealer_id: "Dealer's name or number", returned: "Returned, with the bet", net: "Player's net win", winnings: "Winnings, without the bet", gross_winnings: "Winnings before commission", house_net: "House's net win", banker: "Banking seat" };
const REMEDIES = { "--encoding": "Choose the encoding", "--date-order": "Choose the order of dates", "--column": "Choose what the columns hold", "--at": "Give the time", "--minimum": "Give the shift's minimum", "--maximum": "Give the shift's maximum", "--step": "Give the shift's step" };
const OPTIONS = { date_order: "", at: "", minimum: "", maximum: "", step: "" };

export const state = () => kept("audit", { rules: "", log: null, name: "", encoding: "", columns: {}, meters: {}, options: { ...OPTIONS }, isConfirmed: false });
export const source = () => ({ log: state().log, rules: state().rules, encoding: state().encoding });
const megabytes = () => `${folder.largest_log >> 20} MB`;

let sending = null;

function readColumns() {
  changeTheLog();
  if (state().log) jobFor("columns").start("jobs/columns", source(), JSON.stringify(source()));
}

function changeTheLog() {
  state().isConfirmed = false;
  jobFor("audit").forget();
}

/** A message, with a button that leads to any control of this page that puts it right. */
export function explained({ message, option }) {
  const reveal = () => {
    if (jobFor("audit").last?.answer) changeTheLog();
    requestAnimationFrame(() => {
      const control = document.querySelector(`[data-option="${option}"]`);
      control.closest("details")?.setAttribute("open", "");
      control.focus();
    });
  };
  const hasControl = Object.hasOwn(REMEDIES, option) && (option !== "--column" || jobFor("columns").last?.answer);
  return [message, hasControl && [" ", button(REMEDIES[option], reveal)]];
}

async function take(file) {
  if (!file) return;
  if (file.size > folder.largest_log) return notify(`${file.name} is too large. A log may be ${megabytes()} at most, so split it by dates.`, "bad");
  sending?.abort();
  const mine = (sending = new AbortController());
  notify(null);
  redraw();
  const send = async () => {
    const { log } = await upload("workbench/logs", "application/octet-stream", file, { signal: mine.signal });
    // What was said of one log, such as its shift's minimum, is not true of the next.
    Object.assign(state(), { log, name: file.name, encoding: "", columns: {}, meters: {}, options: { ...OPTIONS } });
    readColumns();
  };
  await attempt(send, (error) => mine.signal.aborted || notify(error.message, "bad"));
  if (sending === mine) sending = null;
  redraw();
}

/** `above` is what to show over the place where a log is dropped. */
export function chooser(above) {
  const onchange = ({ target }) => take(target.files[0]).then(() => (target.value = ""));
  const file = html("input", { type: "file", class: "unseen", accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.jsonl,.json", onchange });
  return panel(
    "The log",
    above,
    html("label", { class: "drop" }, file, html("b", {}, state().log ? state().name : "Drop a CSV file or a workbook here"), `Click to choose ${state().log ? "another" : "one"}, of up to ${megabytes()}. It stays on this computer.`),
    sending && html("div", { class: "row progress" }, "Reading…", html("progress", { "aria-label": "Reading" }), button("Cancel", () => sending.abort())),
  );
}

export const readingOptions = () => [
  field("The file's encoding", select(ENCODINGS, { ...bound(state(), "encoding", readColumns), "data-option": "--encoding" })),
  field("The order of dates", select([["", "Tell from the log"], ["day-first", "Day first"], ["month-first", "Month first"]], { ...bound(state().options, "date_order"), "data-option": "--date-order" })),
];

/** The two things to do with a log. They share the log and its columns. */
export function logTabs(current) {
  const tab = (name, label) => html("a", { href: addressOf(name), "aria-current": name === current ? "page" : undefined }, label);
  return html("nav", { class: "tabs", "aria-label": "What to do with a log" }, tab("audit", "Check a log"), tab("identify", "Which way was dealt?"));
}

const filled = (entries) => Object.fromEntries(entries.filter(([, value]) => value?.trim()));
const metersGiven = () => filled(sideBetsOf(state().rules).flatMap((bet) => bet.meters).map((name) => [name, state().meters[name]]));

function moreOptions() {
  const { options, meters, rules } = state();
  const limit = (label, name) => field(`${label}, in dollars`, input({ ...bound(options, name), "data-option": `--${name}` }));
  const meter = (name) => field(`Meter ${name}, in dollars`, input(bound(meters, name)));
  const given = [state().encoding, ...Object.values(options), ...Object.values(metersGiven())].filter((value) => value.trim());
  return html(
    "details",
    { key: "options" },
    html("summary", {}, "More options", given.length > 0 && [" ", tag(`${given.length} in effect`, "warn")]),
    fields(
      readingOptions(),
      field("For rounds with no time", input({ ...bound(options, "at"), type: "datetime-local", "data-option": "--at" }), "Chooses the version in force."),
      limit("The shift's minimum", "minimum"),
      limit("The shift's maximum", "maximum"),
      limit("The shift's step", "step"),
      [...new Set(sideBetsOf(rules).flatMap((bet) => bet.meters))].map(meter),
    ),
  );
}

const nameOf = (name) => COLUMNS[name] ?? capital(name.replace(/^(player|dealer)_/, "$1's ").replaceAll("_", " "));

/** What a column is read as. It is empty where the rows decide. */
function readingOf({ heading: text, name, is_unsure, may_change }) {
  if (Object.hasOwn(state().columns, text)) return state().columns[text];
  return is_unsure || may_change ? "" : (name ?? IGNORE);
}

/** For each thing that several columns are said to hold, a sentence. */
function twinsIn(headings) {
  const holds = (found) => readingOf(found) || found.name;
  const names = new Set(headings.map(holds).filter((name) => name && name !== IGNORE));
  return [...names]
    .map((name) => [name, headings.filter((found) => holds(found) === name).map((found) => found.heading)])
    .filter(([, twins]) => twins.length > 1)
    .map(([name, twins]) => `Only one column can be read as “${nameOf(name)}”. Change one of these: ${twins.join(", ")}.`);
}

const headingsFound = () => jobFor("columns").answerFor(JSON.stringify(source()))?.headings ?? [];
export const hasTwins = () => twinsIn(headingsFound()).length > 0;

/** The user's choices. A column that is shown as not read stays so, even if another no longer takes its name. */
export function chosenColumns() {
  const chosen = filled(Object.entries(state().columns));
  const freed = Object.keys(chosen).length > 0 ? headingsFound().filter((found) => found.is_displaced) : [];
  return { ...Object.fromEntries(freed.map((found) => [found.heading, IGNORE])), ...chosen };
}

export function columns({ headings, names, needed, notes }) {
  const line = (found) => {
    const byRows = found.may_change ? `${nameOf(found.name)}, unless its rows show otherwise` : "Tell from its rows";
    const choices = [...(found.is_unsure || found.may_change ? [["", byRows]] : []), [IGNORE, "Not read"], ...names.map((name) => [name, nameOf(name)])];
    const box = select(choices, { ...bound(state().columns, found.heading), value: readingOf(found), "data-option": "--column", "aria-label": `${found.heading} holds` });
    return html("tr", {}, html("th", { scope: "row" }, found.heading), html("td", { class: "soft" }, found.samples.join(" · ")), html("td", {}, box));
  };
  const missing = needed.filter((name) => !headings.map(readingOf).includes(name));
  return [
    notes.length > 0 && note("warn", list(notes.map(explained))),
    tableOf(["Heading", "First cells", "Read as"].map((text) => heading(text)), headings.map(line)),
    missing.length > 0 && note("bad", p(`Say which column holds each of these: ${missing.map(nameOf).join(", ")}.`)),
    twinsIn(headings).map((sentence) => note("bad", p(sentence))),
  ];
}

function run() {
  state().isConfirmed = true;
  jobFor("audit").start("jobs/audit", { ...source(), ...state().options, columns: chosenColumns(), meters: metersGiven() }, JSON.stringify(source()));
}

/** No rules are taken for granted, since the wrong ones would blame the dealers. */
export const rulesChoices = () => [["", "Choose the rules…"], ...dealtChoices()];

export const auditPage = {
  title: () => "Audit",
  drop: take,
  draw() {
    const [typed, preview, audit] = [state(), jobFor("columns"), jobFor("audit")];
    typed.rules = onOffer(rulesChoices(), typed.rules);
    const stamp = JSON.stringify(source());
    const answer = typed.isConfirmed && audit.answerFor(stamp);
    const title = html("h1", {}, "Audit");
    if (answer) return [spread(title, button("Change the log or its columns", changeTheLog)), auditResult(audit, answer, explained)];
    const canRun = !audit.isBusy && !preview.isBusy;
    const confirm = form(run, outcomeOf(preview, stamp, columns, "Reading", explained), moreOptions(), canRun && row(submit("Audit the log", { disabled: hasTwins() })));
    return [
      html("div", {}, title, soft("Checks each logged round: how the dealer set, who won, and what was paid.")),
      logTabs("audit"),
      chooser(fields(field("Check it against", select(rulesChoices(), bound(state(), "rules", readColumns))))),
      Boolean(typed.log) && !typed.rules && note("warn", p("Choose the rules that these rounds were dealt by, above.")),
      typed.log && typed.rules && panel("How its columns were read", confirm, outcomeOf(audit, stamp, () => null, "Auditing", explained)),
    ];
  },
};
