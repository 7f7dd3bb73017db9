// JupyterLab scrolls to the next cell before an output arrives, which leaves the output anywhere.
import { BAR_HEIGHT } from "./bar.js";

const MARGIN = 6;
const NARROWEST = 720; // pixels of notebook, below which a picture's labels are hard to read
const following = new WeakMap(); // for each notebook, how to stop following what it follows

function reveal(notebook, node) {
  const scroller = notebook.outerNode;
  const [view, box] = [scroller, node].map((each) => each.getBoundingClientRect());
  if (!box.height) return;
  const above = box.top - view.top - MARGIN;
  const below = box.bottom - view.bottom + BAR_HEIGHT + MARGIN;
  scroller.scrollTop += Math.min(above, Math.max(below, 0)); // if both ends cannot show, the top
}

// Widgets and pictures come late, so keep it in view until the learner does something.
function follow(notebook, choose) {
  following.get(notebook)?.();
  const leave = new AbortController();
  const observer = new ResizeObserver(() => reveal(notebook, choose()));
  const stop = () => {
    observer.disconnect();
    leave.abort();
  };
  following.set(notebook, stop);
  for (const name of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(name, stop, { capture: true, passive: true, signal: leave.signal });
  }
  for (const cell of notebook.widgets) observer.observe(cell.node);
}

// The whole cell if it fits, and otherwise its output.
function followCell(notebook, cell) {
  const fits = () => cell.node.offsetHeight + BAR_HEIGHT < notebook.outerNode.clientHeight;
  follow(
    notebook,
    () => (fits() || !cell.outputArea?.widgets.length ? cell : cell.outputArea).node,
  );
}

export async function goTo(notebook, cell) {
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  notebook.deselectAll();
  await notebook.scrollToItem(notebook.activeCellIndex, "center");
  cell.node.focus({ preventScroll: true });
  followCell(notebook, cell);
}

export const outputsOf = (cell) =>
  Array.from({ length: cell.model.outputs?.length ?? 0 }, (_, i) => cell.model.outputs.get(i));

export const hasError = (cell) => outputsOf(cell).some(({ type }) => type === "error");

export function keepOutputsInView(panel, { actions }) {
  const notebook = panel.content;
  const isJustRun = (cell) =>
    [0, 1].includes(notebook.activeCellIndex - notebook.widgets.indexOf(cell));
  const scheduled = new Set();
  let failed;

  function onScheduled(_, { notebook: where, cell }) {
    if (where !== notebook) return;
    if (!scheduled.size) {
      failed = undefined;
      queueMicrotask(() => scheduled.clear()); // Run All schedules its cells in one go
    }
    scheduled.add(cell);
  }

  function onExecuted(_, { notebook: where, cell, success }) {
    if (where !== notebook || cell.model.type !== "code" || failed) return;
    if (isJustRun(cell)) {
      if (cell.model.outputs.length) followCell(notebook, cell);
    } else if (!success && hasError(cell)) {
      failed = cell;
      goTo(notebook, cell);
    }
  }

  actions.executionScheduled.connect(onScheduled, panel);
  actions.executed.connect(onExecuted, panel);
  // A reply or a hint opens below the button, which may be at the foot of the screen.
  notebook.node.addEventListener("click", ({ target }) => {
    const opened = target.closest("summary")?.parentNode ?? target.closest(".lesson-question");
    if (opened) follow(notebook, () => opened);
  });
}

export function makeRoom(panel, { app, actions }) {
  function closeSidebarIfNarrow() {
    if (panel.isVisible && panel.node.offsetWidth < NARROWEST) app.shell.collapseLeft?.();
  }
  const afterLayout = () => setTimeout(closeSidebarIfNarrow, 200);
  window.addEventListener("resize", afterLayout);
  panel.disposed.connect(() => window.removeEventListener("resize", afterLayout));
  actions.executionScheduled.connect(closeSidebarIfNarrow, panel);
  Promise.all([app.restored, panel.revealed]).then(afterLayout);
}
