// Start the table.

import { byId } from "/shared/dom.js";
import { loadArt } from "/shared/faces.js";
import { openCheck } from "./check.js";
import { drawControls, startControls } from "./controls.js";
import { startDialog } from "./dialog.js";
import { openDrill } from "./drill.js";
import { openHelp } from "./help.js";
import { openHint } from "./hint.js";
import { openHistory } from "./history.js";
import { startKeys } from "./keys.js";
import { startLanguage } from "./language.js";
import { openLimit } from "./limit.js";
import { lift } from "./moves.js";
import { startOptions } from "./options.js";
import { openPayout } from "./payout.js";
import { drawPlacards } from "./placards.js";
import { focusTheGame, startPresses } from "./presses.js";
import { openPicker, openRules } from "./rulesets.js";
import { drawScene } from "./scene.js";
import { onChange, phase, refresh, seat } from "./seat.js";
import { drawVerdict } from "./verdict.js";
import { startWorkbenchLink } from "./workbench-link.js";

const TOOLS = {
  check: openCheck,
  drill: openDrill,
  keys: openHelp,
  hint: openHint,
  history: openHistory,
  limit: openLimit,
  payout: openPayout,
  picker: openPicker,
  rules: openRules,
};

function draw() {
  const [focused, was] = [document.activeElement, byId("table").dataset.phase];
  drawScene(lift);
  if (phase() === "loading") return;
  drawVerdict();
  drawPlacards();
  drawControls();
  if (phase() !== was) byId("room").scrollTo(0, 0);
  // Focus must not be left on a control that has just gone.
  if (!focused.isConnected || focused.hidden || focused.disabled) focusTheGame();
}

/** The page's own text changes at once, and the rules' words when the server has sent them. */
function changeLanguage() {
  draw();
  refresh();
}

onChange(draw);
startOptions();
await Promise.all([loadArt(), startLanguage(changeLanguage), startWorkbenchLink()]);
for (const start of [startPresses, startKeys, startDialog, startControls]) start();
for (const [name, open] of Object.entries(TOOLS)) byId(`open-${name}`).addEventListener("click", () => seat.state && open());
addEventListener("focus", refresh);
await refresh();
if (location.hash === "#drill" && seat.state) openDrill();
