// The picture or printed output that a question is about, which must be seen with it.

/** Undefined for a question that stands alone. */
export function outputFor(panel) {
  if (!("aboutTheOutput" in panel.dataset)) return undefined;
  const outputs = [...document.querySelectorAll(".cell_output:not(.lesson-exhibit)")];
  return outputs.findLast(
    (each) => each.compareDocumentPosition(panel) === Node.DOCUMENT_POSITION_FOLLOWING,
  );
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
