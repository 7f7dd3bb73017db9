// Fill in the marks on the map, and at the end of a lesson.
import * as store from "../answers/store.js";

export function setUpProgress() {
  store.follow(() => document.querySelectorAll(".lesson-progress").forEach(fillIn));
}

export function isDone(entry) {
  return Boolean(entry.latest || entry.isDone);
}

/** From a lesson's marks. `next` is the id of its first step that is not done. */
export function progressIn(lesson) {
  const marks = [...lesson.querySelectorAll("[data-step]")];
  const left = marks.filter((mark) => !isDone(store.read(mark.dataset.step)));
  const [done, total] = [marks.length - left.length, marks.length];
  const isStarted = done > 0 || marks.some((mark) => store.read(mark.dataset.step).tries > 0);
  const soFar = left.length ? `${done} of ${total} steps done` : "finished";
  const kind = left[0]?.matches(".lesson-round") ? "question" : "answer";
  const next = left[0] && `${kind}-${left[0].dataset.step}`;
  return { done, total, isStarted, next, words: isStarted ? soFar : "not started" };
}

function fillIn(lesson) {
  for (const mark of lesson.querySelectorAll("[data-step]")) {
    const entry = store.read(mark.dataset.step);
    mark.classList.toggle("lesson-done", isDone(entry));
    const words = mark.parentElement.querySelector("i");
    if (words) words.textContent = `(${stateOf(entry, mark.matches(".lesson-round"))})`;
  }
  const { isStarted, words } = progressIn(lesson);
  lesson.classList.toggle("lesson-started", isStarted);
  lesson.querySelector(".lesson-state").textContent = words;
}

function stateOf({ latest, isDone, tries }, isQuestion) {
  if (isQuestion) return latest ? "answered" : "not answered";
  if (isDone) return tries === 1 ? "right first time" : `right in ${tries} tries`;
  return tries ? "not right yet" : "not tried";
}
