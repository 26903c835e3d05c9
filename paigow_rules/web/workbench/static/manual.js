// A manual on its way to a ruleset: its text, its latest reading, and the answers to its questions.

import { upload } from "/shared/api.js";
import { folder } from "./folder.js";
import { jobFor } from "./job.js";
import { confirmed, kept, redraw } from "./view.js";

/**
 * @typedef {{ front: string[], back: string[], front_name: string, back_name: string }} Split
 * @typedef {{ cards: string[], split: Split | null }} Example
 * @typedef {{ line: number, text: string, status: "read" | "unread" | "passed over", reading: string,
 *   caution: string, continues: boolean, examples: Example[] }} Line
 * @typedef {{ id: string, number: number, cause: string, words: string, about: string, cards: string[],
 *   lines: number[], common: string[], answer: string | null }} Question
 * @typedef {{ title: string, differences: { hands: number, yours: string, theirs: string }[] }} Nearest
 * @typedef {{ text: string, title: string, ruleset: string, file: string }} Source
 * @typedef {{ source: Source, job: string, ok: boolean, tally: string, lines: Line[], questions: Question[],
 *   answered: Question[], nearest: Nearest | null, nearest_words: string | null, to_check: string, key: string,
 *   answers: Record<string, string>, problems: { severity: string, message: string }[] }} Reading
 */

export const COMMON = "common";

/** @returns {Source & { answers: Record<string, string> }} */
export const typed = () => kept("manual", { text: "", title: "", ruleset: "", file: "", answers: {} });

/** @type {{ reading: Reading | null, refused: Map<string, string>, fileFault: string, fileWarnings: string[] }} */
export const manual = { reading: null, refused: new Map(), fileFault: "", fileWarnings: [] };

export const readingJob = () => jobFor("manual");
export const fileJob = () => jobFor("manual-file");

/** @returns {Source} */
function typedSource() {
  const { text, title, ruleset, file } = typed();
  return { text, title, ruleset, file };
}

export const isEdited = () => JSON.stringify(manual.reading?.source) !== JSON.stringify(typedSource());

/** Every question, open or answered, the most frequent first. */
export function everyQuestion() {
  const { questions = [], answered = [] } = manual.reading ?? {};
  return [...questions, ...answered].sort((a, b) => a.number - b.number);
}

/**
 * What an answer is kept under. A question's id and number can pass to another question when the text is
 * corrected, so an answer goes by the hand that was shown, and by the words of the lines in doubt.
 * @param {Question} question
 */
export function keyOf({ cause, cards, lines }) {
  const words = lines.map((number) => manual.reading?.lines.find(({ line }) => line === number)?.text);
  return JSON.stringify(cause === "unread" ? [cause, words] : [cause, cards, words]);
}

/** @type {(question: Question) => string | undefined} */
export const answerTo = (question) => typed().answers[keyOf(question)];

/** Whether the reading on show was made with just the answers that have been given. */
export const hasEveryAnswer = () =>
  everyQuestion().every((one) => manual.reading?.answers[one.id] === answerTo(one));

/**
 * Answers are sent only with the text that their questions came from. A new text is therefore read twice:
 * first for its questions, and then with the answers that still belong to one.
 * @param {Source} source
 * @returns {Promise<void>}
 */
async function read(source) {
  const job = readingJob();
  const asked = JSON.stringify(source) === JSON.stringify(manual.reading?.source) ? everyQuestion() : [];
  const answers = Object.fromEntries(
    asked.filter(answerTo).map((question) => [question.id, answerTo(question)]),
  );
  const answer = await job.start("manuals/read", { ...source, answers });
  const [, number, cause] = /^Question (\d+): (.*)/s.exec(job.last?.error?.message ?? "") ?? [];
  const refused = asked.find((question) => question.number === Number(number));
  if (answer) manual.reading = { ...answer, source, answers, job: job.last.id };
  if (refused) {
    delete typed().answers[keyOf(refused)];
    manual.refused.set(keyOf(refused), cause);
  }
  if (refused || (answer && !hasEveryAnswer())) read(source);
  redraw();
}

export const readAsTyped = () => read(typedSource());

/**
 * Give some questions an answer, or with none, open them again.
 * @param {Question[]} questions
 * @param {string} [given]
 */
export function answer(questions, given) {
  for (const key of questions.map(keyOf)) {
    manual.refused.delete(key);
    if (given) typed().answers[key] = given;
    else delete typed().answers[key];
  }
  if (manual.reading) read(manual.reading.source);
}

/**
 * Put a file's text in the box.
 * @param {File | undefined} file
 */
export async function takeFile(file) {
  if (!file) return;
  const question = `The text of ${file.name} will take the place of what is in the box.`;
  if (typed().text.trim() && !(await confirmed("Replace the text?", question, "Replace it"))) return;
  const [job, largest] = [fileJob(), folder.largest_manual];
  job.forget();
  Object.assign(manual, { fileFault: "", fileWarnings: [] });
  if (file.size > largest) {
    manual.fileFault = `${file.name} is over ${largest >> 20} MB. Open it, copy the house way, and paste that.`;
  } else {
    const taken = await job.follow(() => upload("workbench/manuals/file", "application/octet-stream", file));
    if (taken) Object.assign(typed(), { text: taken.text, file: file.name });
    manual.fileWarnings = taken?.warnings ?? [];
  }
  redraw();
}

export function forgetManual() {
  readingJob().forget();
  fileJob().forget();
  Object.assign(typed(), { text: "", title: "", file: "", answers: {} });
  Object.assign(manual, { reading: null, refused: new Map(), fileFault: "", fileWarnings: [] });
}
