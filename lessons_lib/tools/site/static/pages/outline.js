// A lesson's outline: its sections, the steps done in each, and where the visitor is.
import * as store from "../answers/store.js";
import * as holding from "./holding.js";
import { isDone, progressIn } from "./progress.js";

// Any other heading could give away the question before it.
const IN_EVERY_LESSON = /^(Predict|Write it|Check the claim|Discuss|Summary)$/;
const CONTENTS = [
  [".lesson-explorer", "A live picture", "Live pictures"],
  [".lesson-exercise, .lesson-table-exercise", "An exercise", "Exercises"],
  [".lesson-question", "A question", "Questions"],
];

const outline = document.querySelector(".site-outline");
const opener = document.querySelector(".site-open-outline");

export function setUpOutline() {
  if (!outline) return;
  const entries = [...document.querySelectorAll("article section > h2")].map(entryFor);
  outline.querySelector("ol").append(...entries.map(({ item }) => item));
  outline.addEventListener("click", ({ target }) => target.closest("a") && outline.hidePopover());
  holding.follow(() => {
    entries.forEach(fillIn);
    outline.querySelector(".site-why-untitled").hidden = !outline.querySelector(".site-untitled");
    showProgress();
    showPlace(entries);
  });
  addEventListener("scroll", () => showPlace(entries), { passive: true });
}

function entryFor(heading) {
  const section = heading.parentElement;
  const [item, link, words, marks] = ["li", "a", "span", "span"].map((tag) =>
    document.createElement(tag),
  );
  link.href = `#${section.id}`;
  for (const step of section.querySelectorAll(".lesson-question, .lesson-exercise")) {
    const mark = marks.appendChild(document.createElement("span"));
    mark.className = `lesson-mark${step.matches(".lesson-question") ? " lesson-round" : ""}`;
    mark.dataset.step = step.dataset.slug;
  }
  link.append(words, marks);
  item.append(link);
  return { heading, item, link, words, marks };
}

function fillIn({ heading, link, words, marks }) {
  const title = heading.textContent;
  const isUntitled = heading.matches(".lesson-veiled") && !IN_EVERY_LESSON.test(title);
  const standIn = title.startsWith("Optional:") ? "Optional" : contentsOf(heading.parentElement);
  words.textContent = isUntitled ? standIn : title;
  link.classList.toggle("site-untitled", isUntitled);
  const steps = [...marks.children];
  const done = steps.filter((mark) =>
    mark.classList.toggle("lesson-done", isDone(store.read(mark.dataset.step))),
  );
  if (steps.length) {
    marks.role = "img";
    marks.ariaLabel = `${done.length} of ${steps.length} done`;
  }
}

function contentsOf(section) {
  for (const [kind, one, several] of CONTENTS) {
    const { length } = section.querySelectorAll(kind);
    if (length) return length === 1 ? one : several;
  }
  return "An explanation";
}

function showProgress() {
  const { done, total, words } = progressIn(document.querySelector(".lesson-progress[data-own]"));
  Object.assign(outline.querySelector("progress"), { max: total, value: done });
  outline.querySelector(".site-so-far span").textContent = words;
  opener.style.setProperty("--done", `${(100 * done) / total}%`);
}

function showPlace(entries) {
  const isReached = ({ heading }) =>
    heading.offsetParent && heading.getBoundingClientRect().top < innerHeight * 0.4;
  const here = entries.findLast(isReached);
  if (here?.link.ariaCurrent) return;
  for (const entry of entries) entry.link.ariaCurrent = entry === here ? "location" : null;
  const list = outline.querySelector("ol");
  if (here) list.scrollTop = here.item.offsetTop - list.clientHeight / 2;
  opener.querySelector("span").textContent = here?.words.textContent ?? "";
}
