// Search, by section. It shows no extracts, since one could give a prediction away.

const MOST = 20;
const dialog = document.querySelector(".site-search");
const [box, status, list] = dialog.querySelectorAll("input, [role=status], ol");
let index;

export function setUpSearch() {
  const start = () => {
    dialog.showModal();
    box.select();
    showResults();
  };
  document.querySelector(".site-open-search").addEventListener("click", start);
  addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    event.preventDefault();
    start();
  });
  if (document.body.matches(".site-searching")) {
    box.value = new URLSearchParams(location.search).get("q") ?? "";
    start();
  }
  box.addEventListener("input", showResults);
  box.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await showResults();
    list.querySelector("a")?.click();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Escape") dialog.close(); // the box would first empty itself
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const stops = [box, ...list.querySelectorAll("a")];
    stops[stops.indexOf(event.target) + move]?.focus();
  });
}

/** In lower case, each after a space, with no plural's s, and with -ise for -ize. */
export function wordsIn(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => ` ${word.replace(/iz/, "is").replace(/(...[^s])s$/, "$1")}`).join("");
}

async function showResults() {
  let sections;
  try {
    index ??= fetchIndex();
    sections = await index;
  } catch {
    index = undefined;
    status.textContent = "Search could not be fetched. Check your connection, and try again.";
    return;
  }
  const phrase = wordsIn(box.value);
  const found = (phrase ? sections : [])
    .map((section) => ({ section, score: scoreOf(section.words, phrase) }))
    .filter(({ score }) => score)
    .sort((one, other) => other.score - one.score);
  list.replaceChildren(...found.slice(0, MOST).map(({ section }) => itemFor(section)));
  status.textContent = phrase ? counted(found.length) : "Type a word, such as recall.";
}

function counted(count) {
  if (count > MOST) return `The best ${MOST} of ${count} sections.`;
  return ["No section has those words.", "1 section."][count] ?? `${count} sections.`;
}

async function fetchIndex() {
  const sections = await (await fetch(dialog.dataset.index)).json();
  return sections.map(({ text, bold, ...section }) => {
    const heading = wordsIn(section.heading);
    return {
      ...section,
      words: { heading, bold: bold.map(wordsIn), all: heading + wordsIn(text) },
    };
  });
}

/** First the section that defines the phrase, then those that it heads, then those that use it. */
function scoreOf({ heading, bold, all }, phrase) {
  if (!phrase.match(/ \S+/g).every((word) => all.includes(word))) return 0;
  const uses = Math.min(all.split(phrase).length, 9);
  return uses + (heading.includes(phrase) ? 10 : 0) + (bold.includes(phrase) ? 20 : 0);
}

function itemFor({ file, anchor, page, heading }) {
  const [item, link, lesson] = ["li", "a", "span"].map((tag) => document.createElement(tag));
  link.href = `${file}?${new URLSearchParams({ find: box.value })}#${anchor}`;
  lesson.textContent = page;
  link.append(heading, " ", lesson);
  item.append(link);
  return item;
}
