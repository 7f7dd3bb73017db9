// A visitor's answers, with a key for each, so that two tabs cannot undo each other's work.
// docs/formats.md describes them. Another format needs another prefix.
import { isAnswer, joined } from "./entries.js";

// This file is three folders down in its site. No path has a #, so no prefix begins another.
const SITE = new URL("../../..", import.meta.url).pathname.replace(/%7E/gi, "~");
const PREFIX = `metrics-lessons/3${SITE}#`;
// An answer moves from here when it is next changed.
const FORMAT_2 = `metrics-lessons/2${SITE}#`;
// Every site on the host shared these, and some may still use them, so they are only ever read.
const FORMAT_1 = "metrics-lessons/1/";
// This site's copy of those, from its first visit. It is false once they have been forgotten.
const COPY = `metrics-lessons/2${SITE}`;
// A lecture starts afresh, and leaves the lecturer's own answers alone. It has only `unsaved`.
const IS_A_LECTURE = "lecture" in document.documentElement.dataset;
const unsaved = new Map();
const listeners = [];
let inherited;
let hasAskedToKeep = false;

export function read(slug) {
  if (unsaved.has(slug)) return unsaved.get(slug);
  const [own, older] = [load(PREFIX + slug), load(FORMAT_2 + slug)];
  if (own && older) return joined(own, older); // from a tab that was left open
  return own ?? older ?? inherited.get(slug) ?? {};
}

/** Every answer, as pairs of a slug and its entry. */
export function all() {
  const stored = [...slugsUnder(FORMAT_2), ...slugsUnder(PREFIX)];
  const slugs = new Set([...inherited.keys(), ...stored, ...unsaved.keys()]);
  return [...slugs].map((slug) => [slug, read(slug)]).filter(([, entry]) => isAnswer(entry));
}

/** What has been answered in format 1 since the copy: in a tab left open, or on another site. */
export function leftInFormat1() {
  if (load(COPY) === false) return [];
  const isCopied = (slug, entry) => JSON.stringify(entry) === JSON.stringify(inherited.get(slug));
  return inFormat1().filter(([slug, entry]) => !isCopied(slug, entry));
}

export function update(slug, changes) {
  const entry = { ...read(slug), ...changes };
  if (save(writing(slug, entry))) unsaved.delete(slug);
  else unsaved.set(slug, entry);
  if (changes.latest || changes.checked || changes.isDone) askToKeep();
  tell();
}

/** Store all of these, or none. `copied` are those of `leftInFormat1` that they take in. */
export function replace(answers, copied = []) {
  const values = answers.flatMap(([slug, entry]) => writing(slug, entry));
  if (copied.length) values.push([COPY, Object.fromEntries([...inherited, ...copied])]);
  if (!save(values)) return false;
  for (const [slug] of answers) unsaved.delete(slug);
  askToKeep();
  refresh();
  return true;
}

/** Keep something that is no answer, such as a visitor's place. It is forgotten with them. */
export function remember(name, value) {
  save([[`${PREFIX}_${name}`, { value }]]);
}

export function recall(name) {
  return load(`${PREFIX}_${name}`)?.value;
}

export function forgetAll() {
  unsaved.clear();
  for (const prefix of [FORMAT_2, PREFIX]) {
    for (const slug of slugsUnder(prefix)) localStorage.removeItem(prefix + slug);
  }
  save([[COPY, false]]);
  refresh();
}

export function hasUnsaved() {
  return unsaved.size > 0;
}

/** Call the listener now, and after each change in this tab or another. */
export function follow(listener) {
  listeners.push(listener);
  listener();
}

function writing(slug, entry) {
  return [
    [PREFIX + slug, entry],
    [FORMAT_2 + slug, undefined],
  ];
}

function tell() {
  for (const listener of listeners) listener();
}

function refresh() {
  let copy = load(COPY);
  if (copy === null) {
    copy = Object.fromEntries(inFormat1());
    save([[COPY, copy]]); // with no room, they are read where they are until there is some
  }
  inherited = new Map(Object.entries(copy || {}));
  tell();
}

function inFormat1() {
  const entries = slugsUnder(FORMAT_1).map((slug) => [slug, load(FORMAT_1 + slug) ?? {}]);
  return entries.filter(([, entry]) => isAnswer(entry));
}

// Firefox asks the visitor, and leaves full screen to do so. Plain HTTP has no navigator.storage.
function askToKeep() {
  if (IS_A_LECTURE || hasAskedToKeep || document.fullscreenElement) return;
  hasAskedToKeep = true;
  navigator.storage?.persist().catch(() => {});
}

// Where storage is turned off, even to name localStorage throws.
function slugsUnder(prefix) {
  if (IS_A_LECTURE) return [];
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length)).sort();
  } catch {
    return [];
  }
}

function load(key) {
  if (IS_A_LECTURE) return null;
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Write every pair of a key and its value, or else none, and say which. No value removes it. */
function save(values) {
  if (IS_A_LECTURE) return false;
  const written = [];
  try {
    for (const [key, value] of values) {
      const before = localStorage.getItem(key);
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      written.push([key, before]);
    }
    return true;
  } catch {
    for (const [key, before] of written.reverse()) {
      if (before === null) localStorage.removeItem(key);
      else localStorage.setItem(key, before);
    }
    return false;
  }
}

refresh();
addEventListener("storage", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
