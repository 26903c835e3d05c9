// Requests that give up on a server that hangs, and the watch for its return.

import * as api from "/shared/api.js";
import { inLanguage } from "./language.js";

export { Refusal } from "/shared/api.js";

const [PATIENCE, PATIENCE_FOR_A_FILE, BETWEEN_TRIES] = [15_000, 120_000, 1500];

const within = (time) => ({ signal: AbortSignal.timeout(time) });

export const get = (path) => api.get(inLanguage(path), within(PATIENCE));
export const post = (path, body) => api.post(inLanguage(path), body, within(PATIENCE));
export const upload = (file) => api.upload("rulesets", "application/yaml", file, within(PATIENCE_FOR_A_FILE));

let watch = null;

/** Resolves once the server answers again. */
export function whenBack() {
  const keepTrying = async () => {
    do await new Promise((resolve) => setTimeout(resolve, BETWEEN_TRIES));
    while (await get("state").then(() => false, (error) => error.code === "offline"));
    watch = null;
  };
  return (watch ??= keepTrying());
}
