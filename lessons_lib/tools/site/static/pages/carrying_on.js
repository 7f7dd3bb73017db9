// "Carry on": a link to a returning visitor's next step, on the front page and in a lesson.
import * as store from "../answers/store.js";
import { progressIn } from "./progress.js";

const LAST_LESSON = "last-lesson";
const STEPS = ".lesson-panel, .lesson-exercise";

export function setUpCarryingOn() {
  if (document.querySelector(".site-welcome")) inALesson();
  else if (document.querySelector(".front-way-in")) onTheFrontPage();
}

function inALesson() {
  const welcome = document.querySelector(".site-welcome");
  const steps = document.querySelector(".lesson-progress[data-own]");
  // The front page asks lesson 00's first question, and whoever comes from there is not back.
  const isFromTheFront = store.all().length === 1 && !store.recall(LAST_LESSON);
  // Settled now, or the first answer would push the page down.
  const isBack = progressIn(steps).isStarted && !isFromTheFront;
  store.follow(() => {
    const { isStarted, next, words } = progressIn(steps);
    welcome.hidden = !(isBack && isStarted && next);
    welcome.querySelector("span").textContent = `You have ${words}.`;
    welcome.querySelector("a").href = `#${next}`;
  });
  for (const sign of ["click", "input"]) {
    document.addEventListener(sign, ({ target }) => {
      if (target.closest(STEPS)) store.remember(LAST_LESSON, document.body.dataset.page);
    });
  }
}

function onTheFrontPage() {
  const [link, note] = document.querySelectorAll(".front-way-in :is(.site-go, .front-next)");
  const start = { href: link.href, textContent: link.textContent };
  const opening = document.querySelector(".lesson-question").dataset.slug;
  const marks = [...document.querySelectorAll("[data-step]")];
  const steps = new Set(marks.map((mark) => mark.dataset.step));
  store.follow(() => {
    // To answer this page's own question is not yet to have started.
    const isBack = store.all().some(([slug]) => slug !== opening && steps.has(slug));
    const lesson = isBack && lessonToDo();
    document.body.classList.toggle("site-returning", Boolean(lesson));
    note.textContent = lesson ? `${lesson.title}: ${lesson.words}` : "";
    const href = lesson && `${lesson.name}.html${lesson.isStarted ? `#${lesson.next}` : ""}`;
    Object.assign(link, lesson ? { href, textContent: "Carry on" } : start);
  });
}

/** The one last worked on, or else the furthest. If that is finished, the next that is not. */
function lessonToDo() {
  const lessons = [...document.querySelectorAll("[data-lesson]")].map((card) => ({
    name: card.dataset.lesson,
    title: card.querySelector("a").textContent,
    ...progressIn(card),
  }));
  const last = store.recall(LAST_LESSON);
  const started = lessons.filter(({ isStarted }) => isStarted);
  const latest = started.find(({ name }) => name === last) ?? started.at(-1);
  return [...lessons.slice(Math.max(lessons.indexOf(latest), 0)), ...lessons].find(
    ({ next }) => next,
  );
}
