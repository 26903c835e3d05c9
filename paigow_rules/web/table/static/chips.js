// Drawing chips.

import { svg } from "/shared/dom.js";
import { dollars } from "./money.js";

const COLOURS = [
  [500000n, "#7a4a21"],
  [100000n, "#d98a12"],
  [50000n, "#6a2c91"],
  [10000n, "#22242a"],
  [2500n, "#18854a"],
  [500n, "#bf1f2c"],
  [100n, "#2a62b8"],
  [0n, "#c2578f"],
];
const TALLEST_STACK = 12;

export const chipColour = (value) => COLOURS.find(([least]) => value >= least)[1];

export function chip(value, level = 0) {
  const label = value >= 100000n && value % 100000n === 0n ? `$${value / 100000n}K` : dollars(value, true);
  const ring = (r, more) => svg("circle", { cx: 50, cy: 50, r, fill: "none", ...more });
  return svg(
    "svg",
    { class: "chip", viewBox: "0 0 100 100", "aria-hidden": true, "--level": level },
    ring(50, { fill: chipColour(value) }),
    ring(44, { stroke: "#f7f1e1", "stroke-width": 12, pathLength: 80, "stroke-dasharray": "4 6", "stroke-dashoffset": level * 3 + 2 }),
    ring(49.3, { stroke: "#0006", "stroke-width": 1.4 }),
    ring(34, { stroke: "#fff9", "stroke-width": 1.5, "stroke-dasharray": "3 3.1" }),
    ring(29, { fill: "#f7f1e1" }),
    svg("text", { x: 50, y: 59, ...(label.length > 3 && { textLength: 50, lengthAdjust: "spacingAndGlyphs" }) }, label),
  );
}

/** An amount as a stack, largest chips at the bottom. What is less than any chip makes one of its own. */
export function stack(amount, values) {
  const chips = [];
  for (const value of [...values].reverse()) {
    for (; amount >= value && chips.length < TALLEST_STACK; amount -= value) chips.push(chip(value, chips.length));
  }
  return amount && chips.length < TALLEST_STACK ? [...chips, chip(amount, chips.length)] : chips;
}
