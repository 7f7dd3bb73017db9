// A visitor's answers, with a key for each, so that two tabs cannot undo each other's work.
// docs/formats.md describes them. Another format needs another prefix.
const PREFIX = "metrics-lessons/1/";
const unsaved = new Map();
const listeners = [];

export function read(slug) {
  try {
    return unsaved.get(slug) ?? JSON.parse(localStorage.getItem(PREFIX + slug)) ?? {};
  } catch {
    return {};
  }
}

export function update(slug, changes) {
  const entry = { ...read(slug), ...changes };
  try {
    localStorage.setItem(PREFIX + slug, JSON.stringify(entry));
    unsaved.delete(slug);
  } catch {
    unsaved.set(slug, entry);
  }
  warnIfUnsaved();
  tell();
}

export function forgetAll() {
  unsaved.clear();
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  }
  tell();
}

/** Call the listener now, and after each change in this tab or another. */
export function follow(listener) {
  listeners.push(listener);
  listener();
}

function tell() {
  for (const listener of listeners) listener();
}

function warnIfUnsaved() {
  document.querySelector(".lesson-unsaved")?.remove();
  if (!unsaved.size) return;
  const warning = document.createElement("p");
  warning.className = "lesson-unsaved";
  warning.textContent =
    "This browser's storage is full or turned off, so your answers will be lost when you leave.";
  document.body.append(warning);
}

addEventListener("storage", tell);
addEventListener("pageshow", ({ persisted }) => persisted && tell());
