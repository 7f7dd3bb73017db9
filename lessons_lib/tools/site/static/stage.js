// Show an explorer's picture. The next ones can be drawn ahead, unseen, so that a key need only
// uncover one. A picture is a function that gives its layers; see frames.js.
import { resize } from "./children.js";
import { Unseen } from "./unseen.js";

const SVG = "http://www.w3.org/2000/svg";

export class Stage {
  constructor(panel, viewBox) {
    this.element = panel.querySelector(".lesson-stage");
    this.viewBox = viewBox;
    this.slides = [];
  }

  show(picture) {
    const slide = this.#slideWith(picture) ?? this.shown ?? this.#newSlide();
    slide.draw(picture);
    if (slide === this.shown) return;
    this.shown?.setLive(false);
    slide.setLive(true);
    this.shown = slide;
  }

  drawAhead(pictures) {
    const isSpare = (slide) => slide !== this.shown && !pictures.includes(slide.picture);
    for (const picture of pictures) {
      if (!this.#slideWith(picture)) (this.slides.find(isSpare) ?? this.#newSlide()).draw(picture);
    }
  }

  #slideWith(picture) {
    return this.slides.find((slide) => slide.picture === picture);
  }

  #newSlide() {
    const slide = new Slide(this.element, this.viewBox);
    this.slides.push(slide);
    return slide;
  }
}

class Slide extends Unseen {
  #layers = [];

  constructor(stage, viewBox) {
    super(stage.appendChild(document.createElement("div")));
    this.svg = document.createElementNS(SVG, "svg");
    this.svg.setAttribute("viewBox", viewBox);
    this.svg.setAttribute("part", "picture");
    this.element.className = "lesson-slide";
    this.element.style.backgroundImage = `url("${stage.querySelector("img").src}")`;
    // In a tree of its own, since two pictures may use the same names.
    this.element.attachShadow({ mode: "open" }).append(this.svg);
  }

  draw(picture) {
    if (picture === this.picture) return;
    const layers = picture();
    resize(this.svg, layers.length, () => document.createElementNS(SVG, "g"));
    for (const [i, layer] of layers.entries()) {
      if (layer !== this.#layers[i]) this.svg.children[i].innerHTML = layer;
    }
    this.picture = picture;
    this.#layers = layers;
  }
}
