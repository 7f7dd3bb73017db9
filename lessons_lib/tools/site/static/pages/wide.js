// Tables, printed lines and formulas that are wider than a phone.

const TABLES = ".lesson-table:not(.lesson-page *)"; // a report lays out its own
const GIVES_NO_SIGN = `${TABLES}, .lesson-formula, .text_html, .cell_output pre`;
const NARROWER_LAYOUTS = ["names-above", "labelled"];
const CRAMPED = { lines: 4, width: 150 };
const STARTS_A_COLUMN = /(?<=\S {2,})(?=[A-Za-z])|(?<= )(?=\(\d)/;
const ROW_OF_NUMBERS = /( +[\d.]+){8}$/;

export function setUpWideParts() {
  for (const printed of document.querySelectorAll(".cell_output pre")) markColumns(printed);
  for (const table of document.querySelectorAll(`${TABLES} table`)) labelCells(table);
  const widths = new WeakMap();
  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      if (widths.get(target) === contentRect.width) continue;
      widths.set(target, contentRect.width);
      // Not at once, since an observer may not resize what it observes.
      requestAnimationFrame(() => fit(target));
    }
  });
  for (const part of document.querySelectorAll(`article :is(pre, ${GIVES_NO_SIGN})`)) {
    observer.observe(part);
  }
}

/** So that a long line breaks between its columns. Rows of bare numbers scroll instead. */
function markColumns(printed) {
  const lines = printed.textContent.trimEnd().split("\n");
  printed.style.setProperty("--columns", Math.max(...lines.map((line) => line.length)));
  const isGrid = lines.filter((line) => ROW_OF_NUMBERS.test(line)).length > 1;
  printed.classList.toggle("lesson-unbroken", isGrid);
  const columnsOf = (line) => `${line}\n`.split(STARTS_A_COLUMN).map((text) => span([text]));
  printed.replaceChildren(...lines.map((line) => span(columnsOf(line), "lesson-printed-line")));
}

function span(children, className = "") {
  const made = Object.assign(document.createElement("span"), { className });
  made.append(...children);
  return made;
}

function labelCells(table) {
  const labels = [...table.rows[0].cells].map((cell) => cell.textContent.trim());
  table.style.setProperty("--other-columns", labels.length - 1);
  for (const cell of table.querySelectorAll("td")) cell.dataset.label = labels[cell.cellIndex];
}

function fit(part) {
  if (part.matches(TABLES)) {
    delete part.dataset.layout;
    for (const layout of NARROWER_LAYOUTS) {
      if (isWide(part) || [...part.querySelectorAll("td")].some(isCramped)) {
        part.dataset.layout = layout;
      }
    }
  }
  if (part.matches(".lesson-formula")) {
    part.classList.remove("lesson-smaller");
    part.classList.toggle("lesson-smaller", isWide(part));
  }
  if (part.scrollWidth > part.clientWidth) part.tabIndex = 0; // so that keys can scroll it
  if (part.nextElementSibling?.matches(".lesson-more")) part.nextElementSibling.remove();
  if (isWide(part) && part.matches(GIVES_NO_SIGN)) {
    const note = '<p class="lesson-aside lesson-more">Scroll sideways for the rest →</p>';
    part.insertAdjacentHTML("afterend", note);
  }
}

function isWide(part) {
  return part.scrollWidth > part.clientWidth + 1;
}

function isCramped(cell) {
  const text = new Range();
  text.selectNodeContents(cell);
  const { height, width } = text.getBoundingClientRect();
  const lines = Math.round(height / Number.parseFloat(getComputedStyle(cell).lineHeight));
  return lines >= CRAMPED.lines && width < CRAMPED.width;
}
