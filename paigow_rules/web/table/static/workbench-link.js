// The way back to the workbench, where the server has one.

import { recall } from "/shared/preferences.js";

/** Show the link, which leads to the workbench's page that was left last. */
export async function startWorkbenchLink() {
  /** @type {{ workbench: string | null }} */
  const { workbench } = await (await fetch("/links.json")).json();
  const link = document.getElementById("to-workbench");
  if (!(workbench && link instanceof HTMLAnchorElement)) return;
  link.href = workbench;
  link.hash = recall("workbenchPage", "");
  link.hidden = false;
}
