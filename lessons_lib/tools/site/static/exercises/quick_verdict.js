// What can be said of a by-hand answer with no Python. `key` is site/checking/boxes.py's answer_key.
import { workedOut } from "./arithmetic.js";

/**
 * Gives `status` and `html`, unless only Python can tell, and `marks` for the boxes by name.
 * `isFinal` is false if Python may add to it, and `likely` is then the mistake that it names.
 */
export function quickVerdict(key, boxes) {
  const texts = key.names.map((name) => boxes[name] ?? "");
  const unjudged = { status: "not attempted", isFinal: true };
  if (texts.some((text) => !text.trim())) return { ...unjudged, html: key.blank };
  const read = texts.map(workedOut);
  const unread = read.findIndex(({ value }) => value === undefined);
  if (unread >= 0) {
    const { fault } = read[unread];
    const marks = { [key.names[unread]]: "unreadable" };
    return fault ? { ...unjudged, html: key.unreadable[fault], marks } : { isFinal: false };
  }

  const fits = (parts, place) => isAccepted(read[place].value, parts[place]);
  const match = key.known.find(({ parts }) => texts.every((_, place) => fits(parts, place)));
  if (match && !match.mistake) return { status: "right", html: key.right, isFinal: true };
  const right = key.names.filter((_, place) => fits(key.rightParts, place));
  // A mistake can be so near that it would pass for the answer rounded.
  const marked = right.length < texts.length ? right : [];
  const marks = Object.fromEntries(marked.map((name) => [name, "right"]));
  const wrong = { status: "wrong", marks, isFinal: false };
  const isTyped = (text, place) => text === texts[place].trim();
  const foreseen = key.foreseen.find((each) => each.texts.every(isTyped));
  if (foreseen) return { ...wrong, html: foreseen.html, isFinal: true };
  if (!match) return { ...wrong, html: key.wrong };
  const { sure, likely } = key.mistakes[match.mistake];
  if (read.some((each) => each.hasWorking))
    return { ...wrong, html: likely, likely: match.mistake };
  return { ...wrong, html: sure, isFinal: true };
}

// With the tolerances of `exactly`, in exercises/values.py.
function isAccepted(given, { value, leeway, roundings }) {
  const isExactly = (each) =>
    Math.abs(given - each) <= Math.max(1e-6 * Math.abs(given), 1e-6 * Math.abs(each), 1e-12);
  return Math.abs(given - value) <= leeway || [value, ...roundings].some(isExactly);
}
