// What a panel needs in any notebook program, and ipywidgets cannot do from Python.

const CONTROLS = ".noUi-handle, .ui-slider-handle, select, input"; // ipywidgets 8, and 7
const READOUT = ".lesson-readout input";

function describeForScreenReaders(panel) {
  for (const control of panel.querySelectorAll(CONTROLS)) {
    const label = control.closest(".lesson-controls > div")?.querySelector(".widget-label");
    const part = control.closest(".lesson-readout") ? ", typed" : "";
    if (label) control.setAttribute("aria-label", label.textContent + part);
  }
  for (const live of panel.querySelectorAll(".lesson-live, .lesson-feedback, .lesson-refusal")) {
    live.setAttribute("aria-live", "polite");
  }
}

// What is typed after a click, or after Enter, replaces the number that is there.
function selectReadout({ target }) {
  if (target.matches(READOUT)) target.select();
}

// Python rewrites the box after Enter, which would undo a selection that was made at once.
function replaceEnteredReadout({ target, key }) {
  if (!target.matches(READOUT) || key === "Shift") return;
  if (target.hasAttribute("data-entered") && key.length === 1) target.select();
  target.toggleAttribute("data-entered", key === "Enter");
}

// Someone who presses "Hide and type" expects to type at once.
function sendLettersToTheTextBox(event) {
  const isLetter = /^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (isLetter && !event.target.matches("input, select")) {
    event.currentTarget.querySelector(".lesson-typed input")?.focus();
  }
}

function setUp(panel) {
  if (!panel || panel.dataset.setUp) return;
  panel.dataset.setUp = "yes";
  panel.tabIndex = -1; // so that a click anywhere in it gives it the keys
  panel.addEventListener("focusin", selectReadout);
  panel.addEventListener("click", selectReadout);
  panel.addEventListener("keydown", replaceEnteredReadout, true); // the box keeps its keys to itself
  panel.addEventListener("keydown", sendLettersToTheTextBox);
  describeForScreenReaders(panel);
  // Its other widgets, and their classes, may arrive later. A new picture changes none of them.
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => !target.closest(".lesson-live > *, .lesson-result"))) {
      describeForScreenReaders(panel);
    }
  }).observe(panel, { childList: true, subtree: true, attributeFilter: ["class"] });
}

// A widget is drawn before it is in the page. A custom element is told when it gets there.
class Setup extends HTMLElement {
  connectedCallback() {
    setTimeout(() => setUp(this.closest(".lesson-panel"))); // ipywidgets adds classes just after
  }
}

if (!customElements.get("lesson-setup")) customElements.define("lesson-setup", Setup);

export default {
  render: ({ el }) => el.append(document.createElement("lesson-setup")),
};
