// The file of a visitor's answers. docs/formats.md describes it.
import { isAnswer } from "./entries.js";

const NAME = "metrics-lessons-answers.json";
const KIND = "metrics-lessons answers";
const FORMAT = 2; // format 1 is the same, without boxes and tasks
const MOST_BYTES = 5e6; // about what a browser will store
const CHOOSE_AGAIN = `Choose the ${NAME} that Save to a file gave you.`;

const isTable = (value) => value?.constructor === Object;
const isText = (value) => typeof value === "string";
const isBoxes = (value) => isTable(value) && Object.values(value).every(isText);
const isOption = (value) => isText(value) && /^([a-z]|[1-9]\d?|none)$/.test(value);
// A verdict is not among these, since it is HTML.
const FIELDS = {
  first: isOption,
  latest: isOption,
  code: isText,
  boxes: isBoxes,
  others: (value) => Array.isArray(value) && value.every((each) => isText(each) || isBoxes(each)),
  isDone: (value) => typeof value === "boolean",
  tries: (value) => Number.isSafeInteger(value) && value >= 0,
};

/** Its message tells the visitor why. */
export class Refused extends Error {}

export function fileOf(answers) {
  const kept = Object.fromEntries(answers.map(([slug, entry]) => [slug, fieldsOf(entry)]));
  const text = JSON.stringify({ kind: KIND, format: FORMAT, answers: kept }, null, 1);
  return new File([`${text}\n`], NAME, { type: "application/json" });
}

export async function answersIn(file) {
  const refused = (reason) => new Refused(`${file.name} ${reason}`);
  if (file.size > MOST_BYTES) throw refused(`is too large to be your answers. ${CHOOSE_AGAIN}`);
  let saved;
  try {
    saved = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw refused(`is damaged, or is another kind of file. ${CHOOSE_AGAIN}`);
  }
  if (saved?.kind !== KIND) throw refused(`was not saved from this course's site. ${CHOOSE_AGAIN}`);
  if (saved.format > FORMAT) {
    throw refused("is from a newer version of this site. Keep it until this one is updated.");
  }
  const isTheFormat = [1, FORMAT].includes(saved.format) && isTable(saved.answers);
  if (!isTheFormat || !Object.entries(saved.answers).every(isSound)) {
    throw refused("is damaged. Choose another copy of it.");
  }
  const answers = Object.entries(saved.answers).map(([slug, entry]) => [slug, fieldsOf(entry)]);
  return answers.filter(([, entry]) => isAnswer(entry));
}

function fieldsOf(entry) {
  return Object.fromEntries(Object.keys(FIELDS).map((name) => [name, entry[name]]));
}

function isSound([slug, entry]) {
  const fits = ([name, isValid]) => entry[name] === undefined || isValid(entry[name]);
  return /^[a-z0-9-]+$/.test(slug) && isTable(entry) && Object.entries(FIELDS).every(fits);
}
