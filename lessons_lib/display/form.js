// The browser's half of form.py.

const TYPING = "input, textarea, [contenteditable='true']";
const EDITED = "lesson-edited"; // the JupyterLab extension's keys.js looks for this too

function focusOn(form) {
  const wanted = form.querySelector("[data-focus]");
  if (!wanted) return;
  wanted.focus({ preventScroll: true });
  wanted.setSelectionRange?.(wanted.value.length, wanted.value.length);
  form.scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  const { target, currentTarget: form, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (!target.matches("input")) {
    if (event.repeat) return; // a key that is held would answer the next question too
    return [...form.querySelectorAll("[data-key]")]
      .find((button) => button.dataset.key === key.toLowerCase())
      ?.click();
  }
  // With nothing new to check, Shift+Enter is the notebook's, and goes on to the next cell.
  if (key !== "Enter" || (event.shiftKey && !form.matches(`.${EDITED}`))) return;
  event.preventDefault();
  event.stopPropagation();
  const empty = [...form.querySelectorAll("input")].find((box) => !box.value.trim());
  if (empty && target.value.trim()) empty.focus();
  else form.querySelector("button").click();
}

// A widget is drawn before it is in the page, where it could not take the focus.
function whenShown(node, act) {
  const observer = new ResizeObserver(() => {
    if (!node.offsetHeight) return;
    observer.disconnect();
    act();
  });
  observer.observe(node);
}

function render({ model, el }) {
  const form = Object.assign(document.createElement("form"), { className: "lesson-form" });
  const isTypingElsewhere = () =>
    !form.contains(document.activeElement) && document.activeElement?.matches(TYPING);
  let drawn;

  function draw() {
    const mayFocus = !isTypingElsewhere();
    drawn = model.get("page");
    form.innerHTML = drawn.html;
    form.classList.remove(EDITED);
    if (mayFocus) focusOn(form);
  }

  form.addEventListener("keydown", onKey);
  form.addEventListener("input", () => form.classList.add(EDITED));
  // The second half of a double click may land on the next problem.
  form.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(form));
    model.send({ page: drawn.number, button: event.submitter.value, typed });
  });
  model.on("change:page", draw);
  draw();
  el.append(form);
  whenShown(form, () => isTypingElsewhere() || focusOn(form));
}

export default { render };
