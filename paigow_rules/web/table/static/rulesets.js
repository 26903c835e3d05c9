// The ruleset picker, and the Rules page.

import { announce, html, put } from "/shared/dom.js";
import { attempt, closeDialog, openDialog, showRefusal } from "./dialog.js";
import { inLanguage, t } from "./language.js";
import { dollars } from "./money.js";
import { focusTheGame } from "./presses.js";
import { phase, seat, step, tableInPlay, update } from "./seat.js";
import { get, post, upload } from "./server.js";

export function openPicker() {
  if (phase() === "setting") return openDialog(t("rulesets"), t("finishFirst"), { narrow: true });
  const place = openDialog(t("rulesets"), t("working"));
  const [choices, alert] = [html("div", { class: "choices" }), html("div")];

  async function sit(request) {
    put(alert, t("working"));
    if (!(await step(request, (error) => showRefusal(alert, error)))) return;
    const { warnings = [] } = seat.state;
    update({ cleared: true });
    if (warnings.length) {
      await attempt(alert, async () => offer(await get("rulesets")));
      showRefusal(alert, { message: `${t("loadedWithWarnings")}\n${warnings.join("\n")}` });
    } else closeDialog();
    announce(seat.state.table.title);
  }

  function sendFile({ target }) {
    const [file] = target.files;
    // Cleared, so that the same file can be chosen again once it is mended.
    if (file) sit(() => upload(file)).then(() => (target.value = ""));
  }

  function choice({ key, title, ruleset, minimum, maximum }) {
    const isCurrent = key === seat.state.table.key;
    const remove = () => attempt(alert, async () => offer(await post(`rulesets/${key}/remove`))).then(focusTheGame);
    return html(
      "div",
      {},
      html(
        "button",
        { "aria-current": isCurrent, onclick: () => sit(() => post("table", { ruleset: key })) },
        html("b", {}, title),
        html("span", { class: "muted" }, t("version", ruleset)),
        `${dollars(minimum, true)} – ${dollars(maximum, true)}`,
      ),
      /^saved-\d+$/.test(key) && !isCurrent && html("button", { class: "remove", onclick: remove }, t("remove"), html("span", { class: "unseen" }, ` ${title} ${ruleset.version}`)),
    );
  }

  const offer = ({ rulesets }) => put(choices, rulesets.map(choice));

  attempt(place, async () => {
    offer(await get("rulesets"));
    const file = html("input", { type: "file", accept: ".yaml,.yml", onchange: sendFile });
    put(place, choices, html("label", { class: "entry" }, t("ownFile"), file), alert);
  });
}

export function openRules() {
  const { key, title } = tableInPlay();
  const [address, place] = [inLanguage(`/api/rulesets/${key}/manual`), openDialog(`${t("rules")}: ${title}`, t("working"))];
  // Keys that are pressed inside a frame never reach the page around it.
  const onload = ({ target }) => target.contentDocument?.addEventListener("keydown", (event) => event.key === "Escape" && closeDialog());
  attempt(place, async () => {
    // A frame can't report a server that is down: it shows the browser's own error.
    await get("state");
    put(place, html("iframe", { src: address, title: t("rules"), onload }), html("p", {}, html("a", { href: address, target: "_blank" }, t("openToPrint"))));
  });
}
