// Start reveal.js, and share the keys between it and an explorer's controls.

const { Reveal, RevealNotes, fitSlides } = window;
const root = document.documentElement;
const USES_ARROWS = "input, select, [role=slider]";

let isDark = matchMedia("(prefers-color-scheme: dark)").matches;

function showTheme() {
  root.dataset.theme = isDark ? "dark" : "light";
}

function changeTheme() {
  isDark = !isDark;
  showTheme();
}

function enlarge() {
  Reveal.getCurrentSlide().classList.toggle("enlarged");
}

// A clicker sends these, and a focused slider would take them for a tenth of its length.
function turnByClicker(event) {
  const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
  const isLeaving = event.key === "Escape" && event.target.matches(USES_ARROWS);
  if (!(turn || isLeaving) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  document.activeElement.blur();
  if (Reveal.isPaused()) Reveal.togglePause(false);
  else turn?.();
}

function isForTheDeck({ key, target }) {
  const presses = [" ", "Enter"].includes(key) && target.matches?.("a, button");
  return !presses && !target.matches?.(USES_ARROWS);
}

async function start() {
  const slides = document.querySelector(".slides");
  slides.getBoundingClientRect(); // lays them out, which makes the browser ask for their fonts
  await document.fonts.ready;
  fitSlides(slides);
  root.classList.add("fitted");
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 6,
    minScale: 0.1,
    center: false,
    controls: "speaker-only",
    hash: true,
    hashOneBasedIndex: true,
    slideNumber: "c/t",
    navigationMode: "linear",
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    keyboardCondition: isForTheDeck,
    plugins: [RevealNotes],
  });
  Reveal.addKeyBinding({ keyCode: 68, key: "D", description: "Light or dark" }, changeTheme);
  Reveal.addKeyBinding({ keyCode: 90, key: "Z", description: "Enlarge the picture" }, enlarge);
  Reveal.on("slidechanged", ({ previousSlide }) => previousSlide?.classList.remove("enlarged"));
  addEventListener("keydown", turnByClicker, true);
  for (const button of document.querySelectorAll(".title button")) {
    button.addEventListener("click", () => {
      button.blur();
      if (button.dataset.key) Reveal.triggerKey(button.dataset.key.charCodeAt(0));
      else print();
    });
  }
}

showTheme();
addEventListener("beforeprint", () => root.removeAttribute("data-theme"));
addEventListener("afterprint", showTheme);
root.classList.toggle("from-a-file", location.protocol === "file:");
start();
