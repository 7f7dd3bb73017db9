/** Add or remove children at the end, so that the rest need not be drawn again. */
export function resize(parent, count, newChild) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(newChild());
}
