// Show a frame: its layers over the background, and its numbers.

const SVG = "http://www.w3.org/2000/svg";

export class Stage {
  #layers = [];

  constructor(panel, viewBox) {
    this.list = panel.querySelector(".lesson-numbers");
    this.svg = document.createElementNS(SVG, "svg");
    this.svg.setAttribute("viewBox", viewBox);
    this.svg.style.cssText = "display: block; width: 100%; height: 100%";
    // In a tree of its own, since two explorers' pictures may use the same names.
    panel.querySelector(".lesson-live").attachShadow({ mode: "open" }).append(this.svg);
  }

  show({ layers, numbers }) {
    resize(this.svg, layers.length, () => document.createElementNS(SVG, "g"));
    for (const [i, layer] of layers.entries()) {
      if (layer !== this.#layers[i]) this.svg.children[i].innerHTML = layer;
    }
    this.#layers = layers;

    resize(this.list, numbers.length, newRow);
    for (const [i, pair] of numbers.entries()) {
      for (const [j, words] of pair.entries()) {
        const part = this.list.children[i].children[j];
        if (part.textContent !== words) part.textContent = words;
      }
    }
  }
}

function resize(parent, count, newChild) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(newChild());
}

function newRow() {
  const row = document.createElement("div");
  row.append(document.createElement("dt"), document.createElement("dd"));
  return row;
}
