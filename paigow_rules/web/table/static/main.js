// Start the table.

import { openCheck } from "./check.js";
import { drawControls, startControls } from "./controls.js";
import { closeDialog } from "./dialog.js";
import { byId } from "/shared/dom.js";
import { loadArt } from "/shared/faces.js";
import { openDrill } from "./drill.js";
import { openHelp } from "./help.js";
import { openHint } from "./hint.js";
import { openHistory } from "./history.js";
import { startKeys } from "./keys.js";
import { startLanguage } from "./language.js";
import { openLimit } from "./limit.js";
import { lift } from "./moves.js";
import { startOptions } from "./options.js";
import { openPicker, openRules } from "./rulesets.js";
import { drawScene } from "./scene.js";
import { onChange, refresh, seat } from "./seat.js";

const TOOLS = { check: openCheck, drill: openDrill, keys: openHelp, hint: openHint, history: openHistory, limit: openLimit, picker: openPicker, rules: openRules };

function draw() {
  const focused = document.activeElement;
  drawScene(lift);
  drawControls();
  // Focus must not be left on a control that has just gone.
  if (!focused.isConnected || focused.hidden || focused.disabled) byId("table").focus({ preventScroll: true });
}

onChange(draw);
startOptions();
await loadArt();
await startLanguage(() => {
  draw();
  // After a choice by mouse, the keys go back to the game.
  if (byId("language").matches(":hover")) byId("table").focus();
});
startControls();
startKeys();
for (const [name, open] of Object.entries(TOOLS)) {
  byId(`open-${name}`).addEventListener("click", (event) => seat.state && event.detail < 2 && open());
}
byId("dialog-close").addEventListener("click", closeDialog);
addEventListener("focus", refresh);
await refresh();
if (location.hash === "#drill" && seat.state) openDrill();
