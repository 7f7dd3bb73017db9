// The numbers beside an explorer's picture. The next ones can be drawn ahead, on covers. A cover
// hides the list only until the list has caught up, since the list is what is read out or copied.
import { resize } from "./children.js";
import { Unseen } from "./unseen.js";

export class Numbers {
  #covers = [];
  #shown;
  #width;
  #height;

  constructor(panel) {
    this.list = panel.querySelector(".lesson-numbers");
    for (const part of this.list.querySelectorAll(":empty")) part.append("");
    new ResizeObserver(([{ contentRect }]) => this.#makeRoom(contentRect)).observe(this.list);
  }

  show(numbers) {
    this.#shown = numbers;
    this.#use(this.#covers.find((cover) => cover.numbers === numbers));
  }

  settle() {
    if (this.#shown) this.#use(undefined);
  }

  drawAhead(next) {
    this.settle();
    for (const [i, numbers] of next.entries()) {
      this.#covers[i] ??= this.#newCover();
      this.#covers[i].numbers = numbers;
      write(this.#covers[i].element, numbers);
    }
  }

  #use(cover) {
    for (const each of this.#covers) each.setLive(each === cover);
    if (!cover) write(this.list, this.#shown);
  }

  #newCover() {
    const list = this.list.parentElement.appendChild(document.createElement("dl"));
    return new Unseen(
      Object.assign(list, { className: "lesson-numbers lesson-cover", inert: true }),
    );
  }

  // Numbers wrap differently at each setting. Their room only grows, so the page does not shake.
  #makeRoom({ width, height }) {
    this.#height = width === this.#width ? Math.max(height, this.#height) : height;
    this.#width = width;
    this.list.parentElement.style.cssText = `contain: size layout; height: ${this.#height}px`;
  }
}

function write(list, numbers) {
  resize(list, numbers.length, newRow);
  for (const [i, pair] of numbers.entries()) {
    for (const [j, words] of pair.entries()) {
      const text = list.children[i].children[j].firstChild;
      if (text.data !== words) text.data = words;
    }
  }
}

function newRow() {
  const row = document.createElement("div");
  for (const tag of ["dt", "dd"]) row.appendChild(document.createElement(tag)).append("");
  return row;
}
