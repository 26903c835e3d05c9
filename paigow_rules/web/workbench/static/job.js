// Long work on the server: start it, follow it, cancel it, and show its report.

import { announce, html } from "/shared/dom.js";
import { recall } from "/shared/preferences.js";
import { button, note, p, row } from "./parts.js";
import { attempt, get, kept, post, redraw } from "./view.js";

const jobs = new Map();

class Job {
  /** A job's `stamp` says what it was asked about. Its answer is shown only while that still holds. */
  constructor(name) {
    this.asked = kept(`job/${name}`, { id: null, stamp: null });
    if (this.asked.id) this.follow(() => get(`jobs/${this.asked.id}`));
  }

  get isBusy() {
    return ["waiting", "running"].includes(this.last?.state);
  }

  answerFor(stamp) {
    return this.asked.stamp === stamp ? this.last?.answer : undefined;
  }

  /** Gives the answer, or nothing if the job failed, was cancelled or was started again. */
  start(path, body, stamp = null) {
    this.forget();
    this.asked.stamp = stamp;
    return this.follow(() => post(path, body));
  }

  forget() {
    if (this.isBusy) this.cancel();
    this.run = this.last = this.asked.id = null;
  }

  cancel() {
    if (this.run?.id) attempt(() => post(`jobs/${this.run.id}/cancel`));
    [this.run, this.last] = [null, { state: "cancelled" }];
  }

  async follow(request) {
    const run = (this.run = {});
    this.last = { state: "waiting", progress: 0 };
    const poll = async () => {
      let last = await request();
      run.id = last.id;
      // It was cancelled before it had a name.
      if (this.run !== run) return post(`jobs/${run.id}/cancel`);
      for (this.asked.id = run.id; this.run === run; last = await get(`jobs/${run.id}`)) {
        this.last = last;
        if (!this.isBusy) return announce(last.state === "done" ? "Done." : (last.error?.message ?? "Cancelled."));
        redraw();
        await new Promise((resolve) => setTimeout(resolve, 200));
      }
    };
    await attempt(poll, (error) => this.run === run && (this.last = { state: "failed", error }));
    return this.run === run ? this.last.answer : undefined;
  }
}

export const jobFor = (name) => jobs.get(name) ?? jobs.set(name, new Job(name)).get(name);

/** Progress while it runs, and the reason if it came to nothing. */
export function progressOf(job, doing = "Counting", explained = (error) => error.message) {
  const { state, progress, error } = job.last ?? {};
  if (state === "failed") return note("bad", p(explained(error)));
  if (state === "cancelled") return note("", p("Cancelled."));
  if (!job.isBusy) return null;
  const bar = html("progress", { "aria-label": doing, value: progress || undefined });
  return html("div", { class: "row progress", key: "progress" }, `${doing}…`, bar, button("Cancel", () => job.cancel()));
}

/** A count that starts by itself, unless prices are switched off. Gives its progress, and a button to start it. */
export function counting(job, route, body, stamp, doing, verb) {
  const start = () => job.start(route, body, stamp);
  if (job.asked.stamp !== stamp && recall("price", true)) start();
  const progress = job.asked.stamp === stamp && progressOf(job, doing);
  return [progress, !(progress && job.isBusy) && row(button(verb, start))];
}

function fit({ target: frame }) {
  const page = frame.contentDocument?.body;
  if (page) new frame.contentWindow.ResizeObserver(() => (frame.height = page.offsetHeight + 4)).observe(page);
}

/** The page that a job made, just as the command writes it. */
export const reportOf = (job, title) => paperAt(`/api/workbench/jobs/${job.last.id}/page`, title);

/** A paper in a frame, which can be printed or saved. */
export function paperAt(address, title) {
  const print = ({ target }) => target.closest(".report").querySelector("iframe").contentWindow.print();
  return html(
    "section",
    { class: "report", key: address, "aria-label": title },
    row(button("Print", print), html("a", { class: "button", href: address, download: `${title}.html` }, "Save as a file")),
    html("iframe", { src: address, title, onload: fit }),
  );
}

/** All that there is to show of a job. `shown` draws its answer, and `explained` its error. */
export function outcomeOf(job, stamp, shown, doing, explained) {
  if (!job.last) return null;
  if (!job.isBusy && job.asked.stamp !== stamp) return job.last.answer && note("", p("Something has changed since this was last run, so its answer is put away. Run it again."));
  return job.last.answer ? shown(job.last.answer) : progressOf(job, doing, explained);
}
