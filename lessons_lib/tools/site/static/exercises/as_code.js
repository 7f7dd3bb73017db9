// A by-hand answer as boxes and as Python. `key` is site/checking/boxes.py's answer_key.
import { asPython, workedOut } from "./arithmetic.js";

const BLANK = "...";
const FROM_MATH = /\b(sqrt|log|log2|log10|exp)\(/g;
// A box would read 2^3, 5%3 and 1,000 otherwise than Python does, so only these signs will do.
const ARITHMETIC = String.raw`([\d.e+\-*/() ]+)`;

export function codeFor({ names, isList }, boxes) {
  const values = names.map((name) => asPython(boxes[name] ?? "") || BLANK);
  const pairs = names.map((name, place) => `"${name}": ${values[place]}`);
  const several = isList ? `[${values.join(", ")}]` : `{${pairs.join(", ")}}`;
  const line = `answer = ${names[0] ? several : values[0]}`;
  const withMath = line.replace(FROM_MATH, "math.$&");
  return withMath === line ? line : `import math\n\n${withMath}`;
}

/** Undefined if boxes would lose anything, such as a comment or a name that later code uses. */
export function boxesIn({ names }, code) {
  const value = code.trim().match(/^answer *= *(.*)$/s)?.[1] ?? "";
  const items = value.match(/^\{(.*?),?\s*\}$/s)?.[1].split(",") ?? [];
  const item = new RegExp(String.raw`^\s*(["'])(.*)\1 *: *${ARITHMETIC}\s*$`);
  const pairs = names[0]
    ? items.map((each) => each.match(item)?.slice(2) ?? [])
    : [["", value.match(`^${ARITHMETIC}$`)?.[1]]];
  const found = new Map(pairs);
  const texts = names.map((name) => found.get(name)?.trim());
  const fits = (text) => text === BLANK || (text && workedOut(text).value !== undefined);
  if (pairs.length !== names.length || !texts.every(fits)) return undefined;
  return Object.fromEntries(names.map((name, place) => [name, texts[place].replace(BLANK, "")]));
}
