// The notice of what was typed in a draft's forms and is not in the draft.

import { html } from "/shared/dom.js";
import { button, note, p, row } from "./parts.js";
import { boxNamed, forget, leftOver } from "./typing.js";

/** @param {[string, import("./typing.js").Typed]} entry */
function unsent([name, { text, label, page }]) {
  const send = () => boxNamed(name)?.dispatchEvent(new Event("change"));
  const again =
    page === location.hash
      ? button("Try again", send, { "aria-label": `Try again: ${label}` })
      : html("a", { href: page }, "Go to it");
  const drop = button("Drop it", () => forget(name), { "aria-label": `Drop it: ${label}` });
  return row(p(html("b", {}, `${label}: `), text || "(emptied)"), again, drop);
}

/** @param {string} key The draft's. */
export function unsentNotice(key) {
  const entries = leftOver(`draft ${key} `);
  const notice = entries.length > 0 && note("warn", p("This is not in the draft yet."), entries.map(unsent));
  return html("div", { id: "unsent", key: "unsent", hidden: !notice }, notice);
}
