// For test_boxes.py: the page's own verdicts, from JSON on standard input.
import { readFileSync } from "node:fs";
import { workedOut } from "./exercises/arithmetic.js";
import { boxesIn, codeFor } from "./exercises/as_code.js";
import { quickVerdict } from "./exercises/quick_verdict.js";

const { keys, answers, codes, texts } = JSON.parse(readFileSync(0, "utf8"));
const verdicts = answers.map(([slug, boxes]) => ({
  ...quickVerdict(keys[slug], boxes),
  code: codeFor(keys[slug], boxes),
}));
const split = codes.map(([slug, code]) => boxesIn(keys[slug], code) ?? null);
console.log(JSON.stringify({ verdicts, split, read: texts.map(workedOut) }));
