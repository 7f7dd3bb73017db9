// What follows a question often answers it, so it is held back until the visitor has chosen.
// The build gives each such block the class `after-<slug>`, for the last question above it.
import * as store from "../answers/store.js";
import { outputFor } from "../exhibits.js";

const SHOW_ALL = "metrics-lessons/show-all";
const AFTER_ITS_QUESTION =
  "The lesson goes on when you have chosen, since what follows could give the answer away.";
const FURTHER_ON = "Some of the lesson is held back here, since it could give away a question.";

const blocks = [...document.querySelectorAll('[class*=" after-"], [class^="after-"]')];
const showAll = document.querySelector(".site-show-all input");
const opened = new Set(); // blocks that a link has led to, or that the visitor has asked for
const notes = new Map(); // by the first block of those that each stands for
const listeners = [];

export function setUpHolding() {
  if (showAll) {
    try {
      showAll.checked = sessionStorage.getItem(SHOW_ALL) === "true";
    } catch {} // storage is turned off
    showAll.addEventListener("change", () => {
      hold();
      try {
        sessionStorage.setItem(SHOW_ALL, showAll.checked);
      } catch {} // then it lasts for this page alone
    });
  }
  store.follow(hold);
}

/** Call the listener now, and whenever what is held back may have changed. */
export function follow(listener) {
  listeners.push(listener);
  listener();
}

/** Show the blocks from the one that has `first` to the one that has `last`. */
export function open(first, last) {
  openBetween(first, last);
  hold();
}

/** Show an element's block, and those after it as far as the next question. */
export function openFrom(element) {
  const isAhead = (panel) => !isBefore(panel, element);
  const next = [...document.querySelectorAll(".lesson-question")].find(isAhead);
  open(element, next ?? blocks.at(-1) ?? element);
}

/** Where the text begins that a question, an explorer or an exercise is about. */
export function startOf(step) {
  const isExercise = step.id.startsWith("answer-");
  const section = step.closest(isExercise ? "section" : "article > section > section");
  const heading = section?.querySelector("h2, h3, h4") ?? step;
  const output = outputFor(step);
  return output && isBefore(output, heading) ? output : heading;
}

function isBefore(one, other) {
  return one.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING;
}

function openBetween(first, last) {
  for (const block of blocks) {
    if (!isBefore(block, first) && !isBefore(last, block)) opened.add(block);
  }
}

function questionAbove(block) {
  return [...block.classList].find((name) => name.startsWith("after-")).slice("after-".length);
}

function hold() {
  const answers = new Map(store.all());
  const isHeld = (block) =>
    !showAll?.checked && !opened.has(block) && !answers.get(questionAbove(block))?.latest;
  // A visitor's own work is never hidden from them.
  for (const step of document.querySelectorAll("article [data-slug]")) {
    const block = answers.has(step.dataset.slug) && blocks.find((each) => each.contains(step));
    if (block && isHeld(block)) openBetween(startOf(step), step);
  }
  blocks.forEach((block, place) => {
    block.classList.toggle("lesson-veiled", isHeld(block));
    const isFirst = isHeld(block) && !(place && isHeld(blocks[place - 1]));
    if (!isFirst) {
      notes.get(block)?.remove();
      notes.delete(block);
    } else if (showAll && !notes.has(block)) {
      notes.set(block, noteFor(block, blocks[place - 1]));
      block.before(notes.get(block));
    }
  });
  for (const listener of listeners) listener();
}

function noteFor(block, above) {
  const note = document.getElementById("site-held").content.firstElementChild.cloneNode(true);
  const slug = questionAbove(block);
  const isAfterItsQuestion = !above || questionAbove(above) !== slug;
  note.querySelector("p").textContent = isAfterItsQuestion ? AFTER_ITS_QUESTION : FURTHER_ON;
  Object.assign(note.querySelector("a"), { href: `#question-${slug}`, hidden: isAfterItsQuestion });
  const on = (name, act) =>
    note.querySelector(name).addEventListener("click", () => {
      act();
      block.tabIndex = -1; // the button has gone, and the keys should go on from here
      block.focus({ preventScroll: true });
    });
  on(".site-read-on", () => openFrom(block));
  on(".site-read-all", () => showAll.click());
  return note;
}
