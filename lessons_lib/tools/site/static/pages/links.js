// A link to a section, a question, an explorer or an exercise shows it, and what it is about.
import { exhibit, outputFor } from "../exhibits.js";
import { open, openFrom, startOf } from "./holding.js";
import { wordsIn } from "./search.js";

const STEPS = ".lesson-panel, .lesson-exercise, .lesson-table-exercise";
const GAP = 12; // pixels

export function setUpLinks() {
  addEventListener("hashchange", followLink);
  // A link to the address that the page already has changes no hash.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a:not(.lesson-link)");
    if (link?.hash && link.href === location.href) requestAnimationFrame(followLink);
  });
  const address = new URL(location.href);
  const sought = address.searchParams.get("find");
  if (sought !== null) {
    address.searchParams.delete("find"); // or every link that is copied from here would have it
    history.replaceState(null, "", address);
  }
  // After a reload or Back, the browser knows where the visitor had got to.
  if (performance.getEntriesByType("navigation")[0].type !== "navigate") return openTheLinked();
  showTheLinked(sought);
  // The browser makes its own jump as the page loads, and the fonts move the text as they arrive.
  const untouched = new AbortController();
  for (const sign of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(sign, () => untouched.abort(), { once: true, passive: true });
  }
  addEventListener("load", async () => {
    await document.fonts.ready;
    if (!untouched.signal.aborted) showTheLinked(sought);
  });
}

function linked() {
  return document.getElementById(location.hash.slice(1).split(/[?&]/)[0]);
}

/** The keys go on from a step, even if it was held back when the browser looked for it. */
function followLink() {
  showTheLinked();
  const target = linked();
  if (!target?.matches(STEPS) || target.contains(document.activeElement)) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

function showTheLinked(sought) {
  const opened = openTheLinked(sought);
  if (opened) scrollToShow(...opened);
}

/** Gives the first and last things that should then be on the screen. */
function openTheLinked(sought) {
  const target = linked();
  if (target?.matches(STEPS)) return openStep(target);
  return target?.closest("section") && openText(target, sought);
}

function openStep(step) {
  const start = startOf(step);
  open(start, step);
  const output = outputFor(step) ?? step;
  const height = step.getBoundingClientRect().bottom - output.getBoundingClientRect().top;
  if (height + GAP < innerHeight - belowTheBar()) return [start, step];
  exhibit(step);
  return [step, step];
}

/** A heading's other names are on empty elements at the start of its section. */
function openText(target, sought) {
  const section = target.closest("section");
  const isHeading = target === section || target.matches("span:empty");
  const start = isHeading ? section.querySelector("h1, h2, h3, h4") : target;
  const found = (sought && blockWith(sought, section)) || start;
  if (isHeading) openFrom(start);
  open(start, found);
  found.classList.toggle("site-found", found !== start);
  return [start, found];
}

function blockWith(sought, section) {
  const blocks = [
    ...section.querySelectorAll(":scope > :not(section, h1, h2, h3, h4, .no-search)"),
  ];
  const phrase = wordsIn(sought);
  const having = (words) => blocks.find((block) => wordsIn(block.textContent).includes(words));
  return having(phrase) ?? having(` ${phrase.split(" ")[1]}`);
}

/** Put `first` at the top, unless that leaves out some of `last` that there is room for. */
function scrollToShow(first, last) {
  const { top, bottom } = last.getBoundingClientRect();
  const toFitLast = Math.min(bottom + GAP - innerHeight, top - belowTheBar());
  scrollBy(0, Math.max(first.getBoundingClientRect().top - belowTheBar(), toFitLast));
}

function belowTheBar() {
  return document.querySelector(".site-bar").offsetHeight + GAP;
}
