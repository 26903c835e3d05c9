// The ruleset picker, and the Rules page.

import { get, post, upload } from "/shared/api.js";
import { attempt, closeDialog, openDialog } from "./dialog.js";
import { announce, html, put } from "/shared/dom.js";
import { t } from "./language.js";
import { dollars } from "./money.js";
import { phase, refusalText, seat, shownTable, step, update } from "./seat.js";

export function openPicker() {
  if (phase() === "setting") return openDialog(t("rulesets"), t("finishFirst"), { narrow: true });
  const place = openDialog(t("rulesets"), t("working"));
  const alert = html("p", { role: "alert" });

  async function sit(request) {
    if (!(await step(request, (error) => put(alert, refusalText(error)).scrollIntoView()))) return;
    const { warnings = [] } = seat.state;
    if (warnings.length) put(alert, `${t("loadedWithWarnings")}\n${warnings.join("\n")}`).scrollIntoView();
    else closeDialog();
    update({ cleared: true });
    announce(seat.state.table.title);
  }

  function sendFile({ target }) {
    const [file] = target.files;
    // Cleared, so that the same file can be chosen again once it is mended.
    if (file) sit(() => upload("rulesets", "application/yaml", file)).then(() => (target.value = ""));
  }

  const choice = ({ key, title, ruleset, minimum, maximum }) =>
    html(
      "button",
      { "aria-current": key === seat.state.table.key, onclick: () => sit(() => post("table", { ruleset: key })) },
      html("b", {}, title),
      html("span", { class: "muted" }, `${ruleset.id} ${ruleset.version}`),
      `${dollars(minimum, true)} – ${dollars(maximum, true)}`,
    );

  attempt(place, async () => {
    const { rulesets } = await get("rulesets");
    const file = html("input", { type: "file", accept: ".yaml,.yml", onchange: sendFile });
    put(place, html("div", { class: "choices" }, rulesets.map(choice)), html("label", { class: "entry" }, t("ownFile"), file), alert);
  });
}

export function openRules() {
  const { key, title } = shownTable();
  const address = `/api/rulesets/${key}/manual`;
  const link = html("a", { href: address, target: "_blank" }, t("openToPrint"));
  openDialog(`${t("rules")}: ${title}`, [html("iframe", { src: address, title: t("rules") }), html("p", {}, link)]);
}
