// What is stored for one question or exercise, and how two of those become one.

export function isAnswer({ latest, code, isDone, tries, others }) {
  return Boolean(latest || code !== undefined || isDone || tries || others?.length);
}

/** What is `here` stays in use. A choice or code that only `brought` has goes into `others`. */
export function joined(here, brought) {
  const { first, latest } = here.latest ? here : brought;
  const code = here.code ?? brought.code;
  const others = new Set([...(here.others ?? []), ...(brought.others ?? [])]);
  for (const each of [brought.first, brought.latest, brought.code]) others.add(each);
  for (const each of [first, latest, code, undefined, ""]) others.delete(each);
  const done = [here, brought].find((entry) => entry.isDone);
  const tries = done ? done.tries : Math.max(here.tries ?? 0, brought.tries ?? 0);
  return { ...here, first, latest, code, others: [...others], isDone: Boolean(done), tries };
}
