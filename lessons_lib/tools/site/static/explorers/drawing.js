// Show a frame's picture and numbers, changing only the parts that differ from the last frame.
const SVG = "http://www.w3.org/2000/svg";

export class Picture {
  #layers = [];
  #layout;
  #svg;

  constructor(panel, pictures) {
    this.stage = panel.querySelector(".lesson-stage");
    this.pictures = pictures;
  }

  /** "wide" or "narrow". The style sheet chooses, by the room that there is. */
  get layoutWanted() {
    return getComputedStyle(this.stage).getPropertyValue("--layout");
  }

  show(layers, layout) {
    if (layout !== this.#layout) this.#begin(layout);
    resize(this.#svg, layers.length, () => document.createElementNS(SVG, "g"));
    for (const [i, layer] of layers.entries()) {
      if (layer !== this.#layers[i]) this.#svg.children[i].innerHTML = layer;
    }
    this.#layers = layers;
  }

  // No sooner than a frame is shown, or every background would be fetched with the page.
  #begin(layout) {
    this.stage.querySelector(".lesson-frame")?.remove();
    this.#layout = layout;
    this.#layers = [];
    this.#svg = document.createElementNS(SVG, "svg");
    this.#svg.setAttribute("viewBox", this.pictures[layout].viewBox);
    this.#svg.setAttribute("part", "picture");
    const background = this.stage.querySelector(`[data-layout="${layout}"]`);
    const frame = this.stage.appendChild(document.createElement("div"));
    frame.className = "lesson-frame";
    frame.dataset.layout = layout;
    frame.style.backgroundImage = `url("${background.src}")`;
    // In a tree of its own, since two pictures may use the same names.
    frame.attachShadow({ mode: "open" }).append(this.#svg);
  }
}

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

function resize(parent, count, newChild) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(newChild());
}
