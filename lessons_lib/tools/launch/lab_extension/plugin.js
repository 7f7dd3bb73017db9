// What the lessons need from JupyterLab itself, also when no kernel is running.
import { blurAfterOpenQuestions } from "./blur.js";
import { offerToCarryOn } from "./carry_on.js";
import { sayIfEarlier } from "./earlier.js";
import { makeCellsWaitForTheKernel, watchForTheServer } from "./kernel.js";
import { keepKeysInPanels, typeInNewCells } from "./keys.js";
import { openLinksInPanels } from "./links.js";
import { pointToNewerFile, saveAsTheyGo } from "./saving.js";
import { keepOutputsInView, makeRoom } from "./view.js";
import { addZipButtons } from "./work_zip.js";

const LESSON_IMPORT = /^from lessons_lib\b/m;

function addStyle() {
  const href = new URL("style.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

// Each feature leans on parts of JupyterLab that a release may change, so each fails by itself.
function turnOn(features, ...parts) {
  for (const feature of features) {
    const attempt = async () => feature(...parts);
    attempt().catch((error) => console.warn(`metrics-lessons: ${feature.name} is off.`, error));
  }
}

async function adopt(panel, lab) {
  await panel.context.ready;
  const { model } = panel;
  turnOn([sayIfEarlier, blurAfterOpenQuestions], panel, lab);
  if (model.getMetadata("metrics_lessons")?.lesson === "glossary") {
    panel.addClass("lesson-glossary");
    turnOn([saveAsTheyGo], panel, lab); // a kernel changes it, and closing would ask to save
    return;
  }
  // Other notebooks that share this JupyterLab are left as they are.
  if (![...model.cells].some((cell) => LESSON_IMPORT.test(cell.sharedModel.getSource()))) return;
  panel.addClass("lesson-notebook");
  turnOn([saveAsTheyGo, watchForTheServer, makeCellsWaitForTheKernel], panel, lab);
  turnOn([keepOutputsInView, openLinksInPanels, makeRoom, typeInNewCells], panel, lab);
  if (!model.getMetadata("metrics_lessons")) return;
  turnOn([offerToCarryOn, addZipButtons, pointToNewerFile], panel, lab);
}

export const plugin = ({ notebook, apputils, widgets }) => ({
  id: "metrics-lessons:plugin",
  autoStart: true,
  requires: [notebook.INotebookTracker],
  activate(app, tracker) {
    const lab = { app, tracker, apputils, actions: notebook.NotebookActions, ...widgets };
    turnOn([addStyle, keepKeysInPanels], lab);
    tracker.forEach((panel) => void adopt(panel, lab));
    tracker.widgetAdded.connect((_, panel) => adopt(panel, lab));
  },
});
