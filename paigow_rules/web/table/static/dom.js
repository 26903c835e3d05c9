// Building elements. Children that are strings become text, never markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  return put(element, children);
}

/** Replace an element's children. Lists are flattened, and null, undefined and false are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function tableOf(headings, rows) {
  const head = html("thead", {}, html("tr", {}, headings));
  return html("div", { class: "scroll" }, html("table", {}, head, html("tbody", {}, rows)));
}

/** Tell a screen reader. */
export const announce = (text) => put(byId("announcer"), html("span", {}, text));
