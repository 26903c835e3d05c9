// Sound and animation. Animation follows the system's reduced-motion setting until the player chooses.

import { byId } from "/shared/dom.js";
import { recall, remember } from "/shared/preferences.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const soundIsOn = () => recall("sound", true);

function apply() {
  byId("sound").checked = soundIsOn();
  byId("animation").checked = recall("animation", !reducedMotion.matches);
  document.body.classList.toggle("still", !byId("animation").checked);
}

export function startOptions() {
  for (const name of ["sound", "animation"]) {
    byId(name).addEventListener("change", (event) => {
      remember(name, event.target.checked);
      apply();
    });
  }
  reducedMotion.addEventListener("change", apply);
  apply();
}
