// Put a live explorer in place of its still picture. It moves from task to task, with its settings.
import * as store from "../answers/store.js";
import { setUpExplorers } from "../explorers/explorer.js";

const { Reveal } = window;

function bringTo(slide) {
  const panel = document.getElementById(`explorer-${slide.dataset.explorer}`);
  if (panel && !slide.contains(panel)) slide.querySelector(".body").append(panel);
}

// An explanation would be false of the picture under it, if the task had not been done.
function solveTask() {
  const slide = Reveal.getCurrentSlide();
  if (!slide.querySelector(".shows.visible")) return;
  bringTo(slide); // reveal.js may tell of the explanation before it tells of the slide
  const detail = { slug: slide.dataset.sets, setting: JSON.parse(slide.dataset.solvedAt) };
  slide
    .querySelector(".lesson-explorer")
    .dispatchEvent(new CustomEvent("lesson-solve", { detail }));
}

function start() {
  // In the speaker's view, a control would move nothing that the room sees.
  if (Reveal.isSpeakerNotes() || Reveal.isPrintView()) return;
  document.documentElement.classList.add("scripted");
  for (const panel of [...document.getElementById("explorers").content.children]) {
    const name = panel.id.replace("explorer-", "");
    panel.dataset.preventSwipe = "";
    document.querySelector(`[data-explorer="${name}"] .body`).append(panel);
  }
  bringTo(Reveal.getCurrentSlide());
  Reveal.on("slidechanged", ({ currentSlide }) => bringTo(currentSlide));
  setUpExplorers();
  for (const event of ["slidechanged", "fragmentshown"]) Reveal.on(event, solveTask);
  solveTask();
  store.follow(() => {
    for (const slide of document.querySelectorAll("[data-sets]")) {
      slide.classList.toggle("done", Boolean(store.read(slide.dataset.sets).isDone));
    }
  });
}

if (Reveal.isReady()) start();
else document.querySelector(".reveal").addEventListener("ready", start);
