// Money arrives as text with two decimals, and is held as whole cents in a BigInt.

import { html } from "/shared/dom.js";
import { localName, t } from "./language.js";

export const cents = (text) => BigInt(text.replace(".", ""));

export const decimal = (amount) => `${amount / 100n}.${String(amount % 100n).padStart(2, "0")}`;

/** For people. `short` drops the cents of a whole amount. */
export function dollars(amount, short = false) {
  const value = typeof amount === "string" ? cents(amount) : amount;
  if (value < 0n) return `−${dollars(-value, short)}`;
  const text = `$${(value / 100n).toLocaleString("en-US")}${decimal(value).slice(-3)}`;
  return short ? text.replace(/\.00$/, "") : text;
}

export const signed = (amount) => `${(typeof amount === "string" ? cents(amount) : amount) > 0n ? "+" : ""}${dollars(amount)}`;

export const net = (amount) => html("b", { class: cents(amount) < 0n ? "bad" : cents(amount) ? "good" : undefined }, signed(amount));

export const payInWords = (pay) =>
  pay.kind === "sum" ? dollars(pay.amount, true) : t(`pay.${pay.kind}`, { ...pay, meter: pay.meter && localName(pay.meter) });
