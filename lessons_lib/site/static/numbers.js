// The numbers beside an explorer's picture.
import { resize } from "./children.js";

export class Numbers {
  #width;
  #height;

  constructor(panel) {
    this.list = panel.querySelector(".lesson-numbers");
    for (const part of this.list.querySelectorAll(":empty")) part.append("");
    new ResizeObserver(([{ contentRect }]) => this.#makeRoom(contentRect)).observe(this.list);
  }

  show(numbers) {
    resize(this.list, numbers.length, newRow);
    for (const [i, pair] of numbers.entries()) {
      for (const [j, words] of pair.entries()) {
        const text = this.list.children[i].children[j].firstChild;
        if (text.data !== words) text.data = words;
      }
    }
  }

  // Numbers wrap differently at each setting. Their room only grows, so the page does not shake.
  #makeRoom({ width, height }) {
    this.#height = width === this.#width ? Math.max(height, this.#height) : height;
    this.#width = width;
    this.list.parentElement.style.cssText = `contain: size layout; height: ${this.#height}px`;
  }
}

function newRow() {
  const row = document.createElement("div");
  for (const tag of ["dt", "dd"]) row.appendChild(document.createElement(tag)).append("");
  return row;
}
