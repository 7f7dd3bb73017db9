// What makes a text box bearable for Python: indentation, and a height that fits.

const INDENT = "    ";

export function makeEditor(box, onSubmit) {
  let tabIndents = false; // only once they are writing, so that Tab can pass through the page
  box.addEventListener("input", () => {
    tabIndents = "indents" in box.dataset;
    fit(box);
  });
  box.addEventListener("pointerdown", () => {
    tabIndents = "indents" in box.dataset;
  });
  box.addEventListener("blur", () => {
    tabIndents = false;
  });
  box.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
    if (key === "Escape") tabIndents = false;
    if (key === "Enter" && !isComposing && (shiftKey || ctrlKey || metaKey)) onSubmit();
    else if (key === "Tab" && tabIndents) shiftLines(box, shiftKey);
    else return;
    event.preventDefault();
  });
  // Not on keydown, since a phone's keyboard does not say which key was pressed.
  box.addEventListener("beforeinput", (event) => {
    const before = box.value.slice(lineStart(box), box.selectionStart);
    const isInIndent = box.selectionStart === box.selectionEnd && /^( {4})+$/.test(before);
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      type(`\n${before.match(/^ */)[0]}${before.trimEnd().endsWith(":") ? INDENT : ""}`);
    } else if (event.inputType === "deleteContentBackward" && isInIndent) {
      box.selectionStart -= INDENT.length;
    }
  });
  new ResizeObserver(() => fit(box)).observe(box.parentElement);
}

export function fit(box) {
  const hidden = box.scrollHeight - box.clientHeight;
  if (hidden > 0) box.style.height = `${box.offsetHeight + hidden}px`;
}

function lineStart(box) {
  return box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
}

function shiftLines(box, isLeftwards) {
  const isOnePlace = box.selectionStart === box.selectionEnd;
  if (isOnePlace && !isLeftwards) return type(INDENT);
  const [start, caret] = [lineStart(box), box.selectionEnd];
  const end = `${box.value}\n`.indexOf("\n", isOnePlace ? caret : caret - 1);
  const lines = box.value.slice(start, end);
  const shifted = isLeftwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
  box.setSelectionRange(start, end);
  type(shifted);
  const moved = Math.max(start, caret + shifted.length - lines.length);
  box.setSelectionRange(isOnePlace ? moved : start, moved);
}

// Unlike setting the value, this can be undone.
function type(text) {
  document.execCommand("insertText", false, text);
}
