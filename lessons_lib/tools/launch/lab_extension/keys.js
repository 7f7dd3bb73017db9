// In JupyterLab a bare letter is a command, such as "cut this cell". In a panel it must not be.
const OURS = ".lesson-panel, .lesson-card";
const LIVE = ".lesson-panel:not(.jupyter-widgets-disconnected)";
const UNCHECKED = ".lesson-edited input"; // a review's box, which Shift+Enter checks
const ADDS_A_CELL = ["notebook:insert-cell-above", "notebook:insert-cell-below"];

export function keepKeysInPanels({ app, tracker }) {
  function onKey(event) {
    const ours = event.target.closest?.(OURS);
    const cell = tracker.activeCell;
    if (!ours || !cell?.node.contains(ours)) return;

    const savesOrRuns = (event.ctrlKey || event.metaKey) && ["s", "Enter"].includes(event.key);
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !savesOrRuns);

    const goesOn = event.key === "Enter" && event.shiftKey && !event.target.matches(UNCHECKED);
    if (!goesOn && event.key !== "Escape") return;
    event.preventDefault(); // or Enter would press the button that has the focus
    event.stopPropagation();
    cell.node.focus({ preventScroll: true });
    if (!goesOn) return;
    // A live panel has nothing to gain from being made again.
    const notebook = tracker.currentWidget.content;
    const onlyMoves = ours.matches(LIVE) && !cell.model.isDirty && cell !== notebook.widgets.at(-1);
    app.commands.execute(`notebook:${onlyMoves ? "move-cursor-down" : "run-cell-and-select-next"}`);
  }

  function onPointer({ target }) {
    const card = target.closest?.(".lesson-card");
    if (card) card.tabIndex = -1; // so that a click anywhere in it gives it the keys
  }

  window.addEventListener("keydown", onKey, true);
  window.addEventListener("pointerdown", onPointer, true);
}

// Someone who adds a cell with a button expects to type in it. The keys A and B do as before.
export function typeInNewCells(panel, { app }) {
  async function onCommand(_, { id, args }) {
    if (!ADDS_A_CELL.includes(id) || !args.toolbar || panel !== app.shell.currentWidget) return;
    await panel.content.activeCell.ready;
    // JupyterLab is waiting for that too, to put the focus on the cell's border.
    setTimeout(() => app.commands.execute("notebook:enter-edit-mode"));
  }
  app.commands.commandExecuted.connect(onCommand, panel);
}
