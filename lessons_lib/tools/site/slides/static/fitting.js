// Share each section's parts among as many slides as they need. Only the browser knows its fonts.

const MOST_LETTERS = 440; // of prose on one slide, unless they are one paragraph
const EXHIBITS = ".picture, .table, .printed";

window.fitSlides = (slides) => {
  for (const section of slides.querySelectorAll("section:has(.body)")) {
    const slidesMade = section.matches(".explorer") ? [section] : fit(section);
    for (const slide of slidesMade) gatherNotes(slide);
  }
};

function fit(section) {
  const waiting = [...bodyOf(section).children];
  bodyOf(section).replaceChildren();
  const blank = section.cloneNode(true);
  const slides = [section];
  while (waiting.length) {
    fill(slides.at(-1), waiting);
    if (!waiting.length) break;
    slides.push(blank.cloneNode(true));
    slides.at(-2).after(slides.at(-1));
    repeatWhatIsRead(slides, waiting);
  }
  return slides;
}

/** Words that read a picture, table or output on an earlier slide get a copy, if both fit. */
function repeatWhatIsRead(slides, waiting) {
  const shown = slides.flatMap((slide) => [...slide.querySelectorAll(EXHIBITS)]);
  if (!waiting[0].matches("[data-reads]") || !shown.length) return;
  const read = [shown.at(-1)];
  while (read[0].matches(".printed + .printed")) read.unshift(read[0].previousElementSibling);
  const [body, copies] = [bodyOf(slides.at(-1)), read.map((part) => part.cloneNode(true))];
  for (const copy of copies) {
    copy.classList.add("again");
    copy.dataset.leads = "";
    copy.querySelector(".note")?.remove();
  }
  body.append(...copies, waiting[0]);
  body.classList.toggle("tight", !fits(body));
  if (fits(body)) waiting.unshift(...copies);
  else body.classList.remove("tight");
  body.replaceChildren();
}

/** Move parts from the front of `waiting` to an empty slide. It takes at least one. */
function fill(slide, waiting) {
  const body = bodyOf(slide);
  let count = 0;
  for (const part of waiting) {
    body.append(part);
    if (!fits(body) || (count && (isWordy(body) || isAdrift(part))) || misleads(part)) break;
    count += 1;
  }
  const mustShare = slide.matches(".question, .answer");
  if (count === 0 || (mustShare && count < waiting.length)) {
    count = mustShare ? waiting.length : 1;
    body.replaceChildren(...waiting.slice(0, count));
    waiting.splice(count, 0, ...squeeze(body));
  } else if (count < waiting.length) {
    // What introduces the next part goes with it.
    count =
      waiting.slice(0, count).findLastIndex((part) => !("leads" in part.dataset)) + 1 || count;
  }
  body.replaceChildren(...waiting.splice(0, count));
  makeRoomForPicture(body);
}

/** Make what is there fit. Gives the rest of a table that had to be cut. */
function squeeze(body) {
  for (const rank of [1, 2]) {
    if (fits(body)) return [];
    for (const spare of body.querySelectorAll(`[data-spare="${rank}"]`)) spare.remove();
  }
  if (!fits(body)) body.classList.add("tight");
  const rest = [];
  const table = body.querySelector(".table table");
  while (table && isTooWide(body) && table.rows[0].cells.length > 2) rest.unshift(cutAcross(table));
  while (table && !fits(body) && table.rows.length > 2) rest.unshift(cutDown(table));
  body.classList.remove("tight");
  body.classList.toggle("tight", !fits(body));
  return rest;
}

/** Move the later half of the columns to a new part. Both keep the first. */
function cutAcross(table) {
  const half = Math.ceil(table.rows[0].cells.length / 2);
  return cut(table, (each) => [...each.rows].map((row) => [...row.cells]), half);
}

/** Move the later half of the rows to a new part. Both keep the headings. */
function cutDown(table) {
  return cut(table, (each) => [[...each.rows]], Math.ceil(table.rows.length / 2));
}

function cut(table, listsIn, place) {
  const copy = table.closest(".part").cloneNode(true);
  copy.querySelector(".note")?.remove();
  const later = listsIn(table).flatMap((list) => list.slice(place));
  const earlier = listsIn(copy.querySelector("table")).flatMap((list) => list.slice(1, place));
  for (const each of [...later, ...earlier]) each.remove();
  return copy;
}

function makeRoomForPicture(body) {
  const width = body.querySelector(".picture")?.style.getPropertyValue("--width") ?? "0px";
  body.style.setProperty("--beside", `clamp(620px, ${width} * 1.6, 750px)`);
}

function fits(body) {
  makeRoomForPicture(body);
  const hasOnePicture = body.querySelectorAll(".picture").length <= 1;
  return hasOnePicture && !isTooWide(body) && body.scrollHeight <= body.clientHeight;
}

/** Words that do not introduce a picture would seem to be about it, and may be about the last. */
function misleads(part) {
  const others = part.parentElement.querySelector(".text:not([data-leads])");
  return part.matches(".picture") && others !== null;
}

/** Words that read something on an earlier slide start a slide, where it can be repeated. */
function isAdrift(part) {
  return part.matches("[data-reads]") && !part.parentElement.querySelector(EXHIBITS);
}

function isWordy(body) {
  const words = [...body.querySelectorAll(".points .text")].map((part) => part.textContent.trim());
  return words.length > 1 && words.join("").length > MOST_LETTERS;
}

function isTooWide(body) {
  return [...body.children].some((part) => part.scrollWidth > part.clientWidth + 1);
}

function bodyOf(slide) {
  return slide.querySelector(".body");
}

function gatherNotes(slide) {
  const notes = slide.appendChild(document.createElement("aside"));
  notes.className = "notes";
  for (const note of slide.querySelectorAll(".note")) {
    notes.append(note.content);
    note.remove();
  }
}
