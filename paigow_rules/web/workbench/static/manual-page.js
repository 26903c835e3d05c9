// The page that shows how a manual was read, asks what it leaves open, and makes it a draft.

import { html, rowOf, tableOf } from "/shared/dom.js";
import { progressOf } from "./job.js";
import {
  forgetManual,
  hasEveryAnswer,
  isEdited,
  manual,
  readAsTyped,
  readingJob,
  takeFile,
  typed,
} from "./manual.js";
import { manualForm, selectLine } from "./manual-form.js";
import { openQuestions, questionsPanel } from "./manual-questions.js";
import {
  button,
  capital,
  cards,
  counted,
  list,
  more,
  note,
  p,
  panel,
  row,
  soft,
  split,
  tag,
} from "./parts.js";
import { attempt, bringIntoView, go, post } from "./view.js";

/** @import { Example, Line, Reading } from "./manual.js" */

const TONES = { read: "good", unread: "bad", "passed over": "" };

/** @param {Example} example */
const exampleHand = (example) =>
  example.split
    ? split(example.split)
    : html("span", {}, cards(example.cards), html("small", {}, "Outside this line"));

/** @param {Line} line */
function lineRow({ line, text, status, reading, caution, examples }) {
  const correct = button("Correct", () => selectLine(line), {
    class: "link",
    "aria-label": `Correct line ${line}`,
  });
  const read = html(
    "div",
    { class: "stack" },
    p(reading.slice(0, reading.length - caution.length).trim()),
    caution && note("warn", p(caution)),
    examples.length > 0 && row(examples.map(exampleHand)),
  );
  const mark =
    caution && status === "read" ? tag("Read: check it", "warn") : tag(capital(status), TONES[status]);
  const cells = [[p(text), correct], mark, read];
  return rowOf(line, cells, { class: status === "passed over" ? "soft" : undefined });
}

/** @param {Reading} reading */
function linesPanel({ lines, tally, to_check: toCheck, key }) {
  const open = isEdited() ? 0 : openQuestions().length;
  const rows = lines.filter(({ continues }) => !continues).map(lineRow);
  return panel(
    "How each line was read",
    p(html("b", {}, tally), " Check that each reading says what your manual means."),
    toCheck && note("warn", p(toCheck)),
    open > 0 &&
      row(
        `Then answer ${counted(open, "question")}, below.`,
        button("Go to the questions", () => bringIntoView("question"), { class: "link" }),
      ),
    soft(key),
    html("div", { class: "readings" }, tableOf(["Line", "Your manual", "Status", "The reading"], rows)),
  );
}

/** @param {Reading} reading */
function nearestPanel({ nearest, nearest_words: words }) {
  if (!nearest) return null;
  const rows = nearest.differences.map(({ hands, yours, theirs }) =>
    rowOf(hands.toLocaleString("en-US"), [yours, theirs]),
  );
  const differences = [soft("The largest differences:"), tableOf(["Hands", "Yours", nearest.title], rows)];
  return panel("The nearest shipped way", p(words), rows.length > 0 && differences);
}

/** @param {Reading} reading */
async function makeDraft({ job }) {
  const { key } = await post("manuals/draft", { job });
  forgetManual();
  go("ruleset", key, "way");
}

/** Why no draft can be made yet, if none can. */
function hindrance() {
  const open = openQuestions().length;
  if (isEdited()) return "The text, name or ruleset has changed since it was read. Read it again first.";
  if (open > 0) return `${counted(open, "question")} must be answered first.`;
  if (readingJob().isBusy) return "Your answers are being proved…";
  return hasEveryAnswer() ? null : "Your latest answers have not been proved. Read it again first.";
}

/** @param {Reading} reading */
function draftPanel(reading) {
  const waiting = hindrance();
  const unread = reading.lines.filter(({ status, continues }) => status === "unread" && !continues);
  const numbers = unread.map(({ line }) => line).join(", ");
  const which = unread.length === 1 ? `Line ${numbers} was` : `Lines ${numbers} were`;
  /** @param {string} wanted */
  const messages = (wanted) =>
    reading.problems.filter(({ severity }) => severity === wanted).map(({ message }) => message);
  const [errors, warnings] = [messages("error"), messages("warning")];
  const verdict = reading.ok
    ? note("good", p("Proved: every hand has a rule and a split."))
    : note("bad", p("Not proved. Correct the text, or mend these in the draft."), list(errors));
  const make = () => waiting || attempt(() => makeDraft(reading));
  return panel(
    "The ruleset",
    html("div", { id: "manual-verdict", "aria-live": "polite" }, waiting ? note("", p(waiting)) : verdict),
    reading.to_check && note("warn", p(reading.to_check)),
    unread.length > 0 && note("warn", p(`${which} not read, and the ruleset will say so.`)),
    !waiting && warnings.length > 0 && more(counted(warnings.length, "warning"), list(warnings)),
    row(
      button("Make it a draft", make, { class: "primary", "aria-disabled": Boolean(waiting) }),
      soft("You can then edit, price and release it as any other."),
    ),
  );
}

export const manualPage = {
  title: () => "Your manual",
  drop: takeFile,
  load() {
    const { text, title } = typed();
    if (text && title && !manual.reading && !readingJob().run) readAsTyped();
  },
  draw() {
    const { reading } = manual;
    const progress = progressOf(readingJob(), "Reading and proving");
    return [
      html("h1", {}, "Your manual"),
      panel(
        "The text",
        manualForm(reading ? "Read it again" : "Read it", () => void readAsTyped()),
      ),
      html("div", { id: "manual-progress", key: "progress" }, progress),
      reading && [linesPanel(reading), questionsPanel(), nearestPanel(reading), draftPanel(reading)],
    ];
  },
};
