// The text below a question often answers it, so it is blurred while the learner is at the question.
import { Bar } from "./bar.js";
import { goTo } from "./view.js";

const OPEN_QUESTION = ".lesson-unanswered:not(.jupyter-widgets-disconnected)";

export function blurAfterOpenQuestions(panel, lab) {
  const notebook = panel.content;
  const bar = new Bar(panel, lab, { floating: true });
  const waived = new WeakSet();
  let asking;

  const nearby = () =>
    [0, -1].map((offset) => notebook.widgets[notebook.activeCellIndex + offset]).filter(Boolean);

  function update() {
    const found = nearby().find(
      (cell) => !waived.has(cell) && cell.node.querySelector(OPEN_QUESTION),
    );
    if (found === asking) return;
    asking = found;
    const at = asking ? notebook.widgets.indexOf(asking) : Infinity;
    for (const [i, cell] of notebook.widgets.entries()) cell.toggleClass("lesson-blurred", i > at);
    if (!asking) return bar.hide();
    bar.show("What follows the question is blurred until you choose an option.", {
      "Go to the question": () => goTo(notebook, found),
      "Read on anyway": () => {
        waived.add(found);
        update();
        notebook.activate();
      },
    });
  }

  const observer = new MutationObserver(update);
  function follow() {
    observer.disconnect();
    for (const { node } of nearby()) {
      observer.observe(node, { subtree: true, childList: true, attributeFilter: ["class"] });
    }
    update();
  }
  notebook.activeCellChanged.connect(follow);
  follow();
}
