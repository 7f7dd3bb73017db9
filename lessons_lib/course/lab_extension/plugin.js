// What the lessons need from JupyterLab itself, also when no kernel is running.
import { blurAfterOpenQuestions } from "./blur.js";
import { offerToCarryOn } from "./carry_on.js";
import { sayIfEarlier } from "./earlier.js";
import { makeCellsWaitForTheKernel, watchForTheServer } from "./kernel.js";
import { keepKeysInPanels } from "./keys.js";
import { openLinksInPanels } from "./links.js";
import { addLuggageButtons } from "./luggage.js";
import { pointToNewerFile, saveAsTheyGo } from "./saving.js";
import { keepOutputsInView, makeRoom } from "./view.js";

const LESSON_IMPORT = /^from lessons_lib\b/m;

function addStyle() {
  const href = new URL("style.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

async function adopt(panel, lab) {
  await panel.context.ready;
  const { model } = panel;
  sayIfEarlier(panel, lab);
  blurAfterOpenQuestions(panel, lab);
  if (model.getMetadata("metrics_lessons")?.lesson === "glossary") {
    panel.addClass("lesson-glossary");
    saveAsTheyGo(panel, lab); // starting a kernel changes it, and closing would ask to save
    return;
  }
  // Other notebooks that share this JupyterLab are left as they are.
  if (![...model.cells].some((cell) => LESSON_IMPORT.test(cell.sharedModel.getSource()))) return;
  panel.addClass("lesson-notebook");
  keepOutputsInView(panel, lab);
  openLinksInPanels(panel, lab);
  makeRoom(panel, lab);
  watchForTheServer(panel, lab);
  makeCellsWaitForTheKernel(panel, lab);
  saveAsTheyGo(panel, lab);
  if (!model.getMetadata("metrics_lessons")) return;
  offerToCarryOn(panel, lab);
  addLuggageButtons(panel, lab);
  await pointToNewerFile(panel, lab);
}

export const plugin = ({ notebook, apputils, widgets }) => ({
  id: "metrics-lessons:plugin",
  autoStart: true,
  requires: [notebook.INotebookTracker],
  activate(app, tracker) {
    const lab = { app, tracker, apputils, actions: notebook.NotebookActions, ...widgets };
    addStyle();
    keepKeysInPanels(lab);
    tracker.forEach((panel) => void adopt(panel, lab));
    tracker.widgetAdded.connect((_, panel) => adopt(panel, lab));
  },
});
