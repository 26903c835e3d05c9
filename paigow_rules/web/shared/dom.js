// Building elements. Children that are strings become text, never markup.

export const byId = (id) => document.getElementById(id);

const LIVE = ["value", "checked"];
const isFlag = (name, value) => typeof value === "boolean" && !name.startsWith("aria-");
const nodesOf = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "").map((child) => (child instanceof Node ? child : new Text(child)));

function apply(element, attributes) {
  const before = element.declared ?? {};
  element.declared = attributes;
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name.startsWith("on")) element[name] = value ?? null;
    else if (LIVE.includes(name) && element.matches("input, select, textarea")) {
      if (!element.isBeingEdited && element[name] !== value) element[name] = value;
    } else if (name === "key" || value === before[name]) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, value ?? null);
    else if (value == null || isFlag(name, value)) element.toggleAttribute(name, Boolean(value));
    else element.setAttribute(name, value);
  }
  return element;
}

/** Replace an element's children. Lists are flattened, and null, undefined and false are left out. */
export function put(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/**
 * As `put`, but elements that are already there are changed in place, so they keep focus, caret and scroll.
 * They are matched by tag and `key`. A handler must therefore find its element through its event.
 */
export function patch(element, ...children) {
  const kindOf = (node) => `${node.nodeName} ${node.declared?.key ?? ""}`;
  const spare = new Map();
  for (const node of element.childNodes) spare.set(kindOf(node), [...(spare.get(kindOf(node)) ?? []), node]);
  const wanted = nodesOf(children).map((fresh) => {
    const old = spare.get(kindOf(fresh))?.shift();
    if (old instanceof Element) return apply(patch(old, [...fresh.childNodes]), fresh.declared);
    if (old && old.data !== fresh.data) old.data = fresh.data;
    return old ?? fresh;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, at) => element.childNodes[at] === node || element.insertBefore(node, element.childNodes[at] ?? null));
  return element;
}

export const html = (tag, attributes = {}, ...children) => apply(put(document.createElement(tag), children), attributes);

export const svg = (tag, attributes = {}, ...children) =>
  apply(put(document.createElementNS("http://www.w3.org/2000/svg", tag), children), attributes);

/** A table's row, which its first cell names. */
export const rowOf = (name, cells, attributes = {}) =>
  html("tr", attributes, html("th", { scope: "row" }, name), cells.map((cell) => html("td", {}, cell)));

export function tableOf(headings, rows) {
  const heading = (given) => (typeof given === "string" ? html("th", { scope: "col" }, given) : given);
  const head = html("thead", {}, html("tr", {}, headings.map(heading)));
  return html("div", { class: "scroll" }, html("table", {}, head, html("tbody", {}, rows)));
}

/** Tell a screen reader. */
export const announce = (text) => put(byId("announcer"), html("span", {}, text));
