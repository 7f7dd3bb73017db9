// What is stored for one question, exercise or task, and how two of those become one.

export function isAnswer(entry) {
  const { latest, isDone, tries, others } = entry;
  return Boolean(latest || workIn(entry) !== undefined || isDone || tries || others?.length);
}

/** What was typed: code as text, or an object with the text of each box. */
export function workIn({ boxes, code }) {
  return boxes ?? code;
}

/** The keys that store it. An entry never has both. */
export function asStored(work) {
  const isCode = typeof work === "string";
  return { code: isCode ? work : undefined, boxes: isCode ? undefined : work };
}

export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** What is `here` stays in use. A choice or work that only `brought` has goes into `others`. */
export function joined(here, brought) {
  const { first, latest } = here.latest ? here : brought;
  const work = workIn(here) ?? workIn(brought);
  const kept = [first, latest, work];
  const others = [];
  const theirs = [...(brought.others ?? []), brought.first, brought.latest];
  for (const each of [...(here.others ?? []), ...theirs, brought.boxes, brought.code]) {
    const isBlank = Object.values(each ?? "").join("") === "";
    if (!isBlank && ![...kept, ...others].some((had) => isSame(had, each))) others.push(each);
  }
  const done = [here, brought].find((entry) => entry.isDone);
  const tries = done ? done.tries : Math.max(here.tries ?? 0, brought.tries ?? 0);
  return { ...here, first, latest, ...asStored(work), others, isDone: Boolean(done), tries };
}
