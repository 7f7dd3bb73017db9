// For a class or a phone: a panel's link, a panel that fills the screen, and a larger picture.

const HEADER = 64; // pixels that the theme's bar covers
let projected;

export function setUpSharing() {
  for (const panel of document.querySelectorAll(".lesson-panel")) {
    const on = (name, act) =>
      panel.querySelector(`.lesson-${name}`)?.addEventListener("click", act);
    on("project", () => project(projected ? undefined : panel));
    on("link", ({ currentTarget }) => copy(currentTarget));
    on("enlarge", ({ currentTarget }) => {
      const isLarge = panel.classList.toggle("lesson-enlarged");
      currentTarget.textContent = isLarge ? "Whole picture" : "Larger picture";
      panel.querySelector(".lesson-window").tabIndex = isLarge ? 0 : -1;
    });
  }
  addEventListener("keydown", ({ key }) => key === "Escape" && project());
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || project());
  addEventListener("hashchange", showTheLinked);
  showTheLinked();
}

// At the foot of the screen, since its task is above it, and the task's answer below.
function showTheLinked() {
  const panel = document.getElementById(location.hash.slice(1));
  if (panel?.matches(".lesson-panel") && panel.offsetHeight < innerHeight - HEADER) {
    panel.scrollIntoView({ block: "end" });
  }
}

function outputAbove(panel) {
  const parts = [...document.querySelectorAll(".cell_output, .lesson-panel")];
  const copy = parts[parts.indexOf(panel) - 1].cloneNode(true);
  copy.classList.add("lesson-exhibit");
  return copy;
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
  changed.querySelector(".lesson-exhibit")?.remove();
  if (panel) {
    if ("aboutTheOutput" in panel.dataset) panel.prepend(outputAbove(panel));
    panel.requestFullscreen?.().catch(() => {});
  } else {
    if (document.fullscreenElement) document.exitFullscreen();
    changed.scrollIntoView({ block: "center", behavior: "instant" });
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
