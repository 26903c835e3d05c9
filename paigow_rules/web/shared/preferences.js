// Choices that stay in this browser. They still work for the visit where storage is switched off.

const held = new Map();

export function recall(name, fallback) {
  try {
    return held.get(name) ?? JSON.parse(localStorage.getItem(name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  held.set(name, value);
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // `held` has it.
  }
}
