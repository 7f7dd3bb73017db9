// For a class or a phone: a panel's link, and a panel that fills the screen.
import { exhibit } from "./exhibits.js";

const SMALLEST_TEXT = 13; // pixels
let projected;
let added; // to the panel, while it fills the screen

export function setUpSharing() {
  for (const panel of document.querySelectorAll(".lesson-panel")) {
    const on = (name, act) =>
      panel.querySelector(`.lesson-${name}`)?.addEventListener("click", act);
    on("project", () => project(projected ? undefined : panel));
    panel.addEventListener("click", fit); // after the button that was pressed has done its work
    // Until this, the panel is out of the page, and the browser then puts back its own scroll.
    panel.addEventListener("fullscreenchange", () => {
      if (document.fullscreenElement) return;
      project();
      requestAnimationFrame(() => returnTo(panel));
    });
    on("link", ({ currentTarget }) => copy(currentTarget));
  }
  addEventListener("keydown", ({ key }) => key === "Escape" && project());
  addEventListener("resize", fit);
}

// The class does the work, since an iPhone lets no page take the whole screen.
function project(panel) {
  const changed = panel ?? projected;
  if (!changed) return;
  projected = panel;
  changed.classList.toggle("lesson-projected", Boolean(panel));
  document.documentElement.classList.toggle("lesson-projecting", Boolean(panel));
  changed.querySelector(".lesson-project").textContent = panel
    ? "Leave full screen"
    : "Full screen";
  if (panel) {
    added = panel.matches(".lesson-explorer") ? addTitle(panel) : exhibit(panel);
    panel.requestFullscreen?.().catch(() => {});
  } else {
    added?.remove();
    changed.style.fontSize = "";
    if (document.fullscreenElement) document.exitFullscreen();
    returnTo(changed);
  }
}

function addTitle(panel) {
  const heading = (panel.closest("section") ?? document).querySelector("h1, h2, h3, h4");
  const title = document.createElement("p");
  title.className = "lesson-title";
  title.textContent = heading.textContent;
  panel.prepend(title);
  return title;
}

function returnTo(panel) {
  const block = panel.offsetHeight < innerHeight * 0.9 ? "center" : "start";
  panel.scrollIntoView({ block, behavior: "instant" });
}

/** Make a question's text smaller until it fits with its reply. */
function fit() {
  if (!projected?.matches(".lesson-question")) return;
  projected.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(projected).fontSize);
  while (projected.scrollHeight > projected.clientHeight && size > SMALLEST_TEXT) {
    size -= 0.5;
    projected.style.fontSize = `${size}px`;
  }
}

// It is in the address bar too, so nothing is lost where there is no clipboard.
async function copy(link) {
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    return;
  }
  link.textContent = "Copied";
  setTimeout(() => {
    link.textContent = "Link";
  }, 2000);
}
