// The picture or printed output that a question is about, which must be seen with it.

/** Undefined for a question that stands alone. */
export function outputFor(panel) {
  if (!("aboutTheOutput" in panel.dataset)) return undefined;
  const outputs = [...document.querySelectorAll(".cell_output:not(.lesson-exhibit)")];
  const output = outputs.findLast(
    (each) => each.compareDocumentPosition(panel) === Node.DOCUMENT_POSITION_FOLLOWING,
  );
  // One printed line is a result that the question repeats.
  const isOneLine = !output?.querySelector("img") && !output?.textContent.trim().includes("\n");
  return isOneLine ? undefined : output;
}

/** Put a copy of it in the panel, and return that, unless the panel has one or needs none. */
export function exhibit(panel) {
  const output = outputFor(panel);
  if (!output || panel.querySelector(".lesson-exhibit")) return undefined;
  const copy = output.cloneNode(true);
  copy.classList.add("lesson-exhibit");
  panel.prepend(copy);
  return copy;
}
