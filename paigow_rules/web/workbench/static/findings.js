// What an audit found: see its totals, print it, filter the findings, open a round, and export.

import { html, tableOf } from "/shared/dom.js";
import { jobFor, progressOf } from "./job.js";
import { bound, button, counted, field, fields, heading, input, list, more, note, p, panel, row, select, soft, spread, tick, unseen } from "./parts.js";
import { costOf, kindOf, roundTable } from "./round.js";
import { attempt, get, post } from "./view.js";

const FILTERS = { code: "Kind", dealer_id: "Dealer", table: "Table", rule: "Rule" };

let shown = {};

const filter = () => ({ ...shown.filter, costly: shown.filter.costly ? "yes" : "" });

function ask(start = 0) {
  const [asked, mine] = [{}, shown];
  Object.assign(mine, { asked, opened: null });
  attempt(async () => {
    const page = await post(`audits/${mine.audit}/findings`, { filter: filter(), start });
    if (mine.asked === asked) Object.assign(mine, { page, answered: asked });
  });
}

function toggle(number) {
  const opened = (shown.opened = shown.opened?.number === number ? null : { number });
  if (opened) attempt(async () => (opened.round = await get(`audits/${shown.audit}/findings/${number}`)));
}

async function exportAs(kind) {
  const job = jobFor("export");
  if (await job.start(`audits/${shown.audit}/export`, { filter: filter(), kind })) html("a", { href: `/api/workbench/jobs/${job.last.id}/file`, download: "" }).click();
}

function openedRound({ round }) {
  if (!round) return soft("Opening…");
  const rule = round.rule_text && p(html("b", {}, "The rule: "), round.rule_text);
  return [roundTable(round.rows), rule, round.settlement && p(round.settlement), round.notes && soft(`The log's note: ${round.notes}`)];
}

function finding(found, houseBanks) {
  const isOpen = shown.opened?.number === found.number;
  const opener = button(isOpen ? "Close" : "Open", () => toggle(found.number), { key: "open", "aria-expanded": isOpen, "aria-label": `${isOpen ? "Close" : "Open"} finding ${found.number}` });
  return [
    html(
      "tr",
      { key: found.number, class: isOpen ? "opened" : undefined },
      html("td", {}, found.place, html("small", {}, found.lines)),
      html("td", {}, html("b", {}, kindOf(found.code)), p(found.message)),
      html("td", {}, costOf(found, houseBanks)),
      html("td", {}, found.line && opener),
    ),
    isOpen && html("tr", { key: "round" }, html("td", { colspan: 4 }, html("div", { class: "stack" }, openedRound(shown.opened)))),
  ];
}

function table({ count, start, page, findings }, houseBanks) {
  if (!count) return soft("No finding fits the filter.");
  const turn = (label, to) => button(label, () => to >= 0 && to < count && ask(to), { "aria-disabled": to < 0 || to >= count });
  return [
    tableOf(["Where", "Finding", "Cost", unseen("Round")].map((text) => heading(text)), findings.map((found) => finding(found, houseBanks))),
    count > page && row(turn("Earlier", start - page), soft(`${start + 1} to ${start + findings.length}`), turn("Later", start + page)),
  ];
}

function findings(audit) {
  const choice = ([name, label]) => {
    const choices = audit.choices[name].map(([value, count]) => [value, `${name === "code" ? kindOf(value) : value} (${count})`]);
    return choices.length > 0 && field(label, select([["", "All"], ...choices], bound(shown.filter, name, ask)));
  };
  const [isCurrent, job] = [shown.answered === shown.asked, jobFor("export")];
  return panel(
    "Findings",
    fields(Object.entries(FILTERS).map(choice), field("With the words", input({ ...bound(shown.filter, "search", ask), type: "search" }))),
    spread(
      row(tick("Leave out those that cost nothing", bound(shown.filter, "costly", ask)), html("b", { id: "matching", role: "status" }, isCurrent && counted(shown.page.count, "finding"))),
      row(button("Export to a workbook", () => exportAs("xlsx")), button("Export to CSV", () => exportAs("csv"))),
    ),
    progressOf(job, "Exporting"),
    html("div", { class: "stack findings", "aria-busy": !isCurrent }, shown.page && table(shown.page, audit.house_banks)),
  );
}

/** The report is loaded, out of sight, only to be printed. On show, it would repeat this page. */
function print(address) {
  document.getElementById("printing")?.remove();
  const onload = ({ target }) => target.contentWindow.print();
  document.body.append(html("iframe", { id: "printing", class: "unseen", src: address, title: "Audit report", tabindex: -1, "aria-hidden": true, onload }));
}

function totals({ meaning, head, rows }) {
  const line = ([name, ...cells]) => html("tr", {}, html("th", { scope: "row" }, name), cells.map((cell) => html("td", {}, cell)));
  return [meaning && soft(meaning), tableOf(head.map((text) => heading(text)), rows.map(line))];
}

export function auditResult(job, audit, explained) {
  if (shown.audit !== job.last.id) {
    shown = { audit: job.last.id, filter: { search: "", costly: false } };
    ask();
    // The form may have been long, and a likely cause is at the top.
    requestAnimationFrame(() => scrollTo(0, 0));
  }
  const address = `/api/workbench/jobs/${job.last.id}/page`;
  const dealers = audit.totals.find(({ title }) => title === "By dealer");
  return [
    audit.causes.map((cause, at) => note("bad", p(html("b", {}, at ? "Also possible. " : "Read this first. "), explained(cause)))),
    panel(
      audit.headline,
      soft([audit.log, audit.title, audit.days].filter(Boolean).join(" · ")),
      [audit.cost, audit.voids, audit.options_words].filter(Boolean).map((words) => p(words)),
      audit.gaps.length > 0 && note("warn", list(audit.gaps.map(explained))),
      row(button("Print", () => print(address)), html("a", { class: "button", href: address, download: `${audit.file_stem}.html` }, "Save as a file")),
      audit.totals.filter((table) => table !== dealers).map((table) => more(table.title, totals(table))),
      audit.reading.length > 0 && more("How the log was read", list(audit.reading.map(explained))),
    ),
    dealers && panel(dealers.title, totals(dealers)),
    audit.findings > 0 && findings(audit),
  ];
}
