// Drag a slider's place in the picture, in a notebook and on the web. dragging.py gives the
// geometry, in shares of the picture.

const REACH = 32; // pixels from a line to the farthest corner of its hold, in handles.css
const SLOP = 4; // pixels that a finger moves before its direction is known

class Handle {
  position = 0;

  constructor(drag) {
    Object.assign(this, drag);
    this.element = document.createElement("div");
    this.element.className = "lesson-handle";
    this.element.classList.toggle("lesson-on-a-mark", drag.isMark);
    Object.assign(this.element.dataset, { control: drag.control, along: drag.along });
    this.element.style.cssText = `--from: ${drag.across[0]}; --to: ${drag.across[1]}`;
    this.element.innerHTML = '<div class="lesson-hold"><div class="lesson-grip"></div></div>';
  }

  show(position) {
    this.position = position;
    const share = `${100 * this.places[position]}%`;
    this.element.style.translate = this.along === "x" ? share : `0 ${share}`;
  }

  /** Pixels from a point on the screen to its line. */
  distanceTo(point, picture) {
    const other = this.along === "x" ? "y" : "x";
    const size = { x: picture.width, y: picture.height };
    const onScreen = (axis, share) => picture[axis] + share * size[axis];
    const [from, to] = this.across.map((share) => onScreen(other, share));
    const beside = point[this.along] - onScreen(this.along, this.places[this.position]);
    return Math.hypot(beside, Math.max(from - point[other], 0, point[other] - to));
  }

  positionNearest(place) {
    const gaps = this.places.map((each) => Math.abs(each - place));
    return gaps.indexOf(Math.min(...gaps));
  }
}

/**
 * `layer` covers the picture. `move` is given a control's name and its new position, and
 * `approach` the name of one that may be about to move.
 */
export class Handles {
  #handles = [];
  #press; // where the pointer went down, and once that is known, the handle that it holds

  constructor(layer, move, approach = () => {}) {
    Object.assign(this, { layer, move, approach });
    layer.classList.add("lesson-handles");
    layer.ariaHidden = "true"; // the sliders do the same, with labels and keys
    layer.addEventListener("pointerdown", (event) => this.#begin(event));
    layer.addEventListener("pointermove", (event) => this.#follow(event));
    layer.addEventListener("pointerleave", () => this.#press || this.#highlight());
    layer.addEventListener("mousedown", (event) => event.preventDefault()); // selects no text
    for (const end of ["pointerup", "pointercancel"]) {
      layer.addEventListener(end, (event) => this.#end(event));
    }
  }

  lay(drags) {
    this.#press = undefined;
    this.#handles = drags.map((drag) => new Handle(drag));
    this.layer.replaceChildren(...this.#handles.map(({ element }) => element));
  }

  show(positions) {
    for (const handle of this.#handles) {
      if (handle.control in positions) handle.show(positions[handle.control]);
    }
  }

  #begin(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const { x, y, pointerId } = event;
    this.#press = { x, y, pointerId, picture: this.layer.getBoundingClientRect() };
    event.target.setPointerCapture(pointerId);
    this.#highlight(this.#nearest(event));
    if (event.pointerType !== "touch") this.#take(this.#nearest(event));
  }

  #take(handle) {
    if (handle) Object.assign(this.#press, { handle, place: handle.places[handle.position] });
    else this.#press = undefined;
    this.#highlight(handle);
  }

  #follow(event) {
    if (!this.#press) return event.buttons || this.#highlight(this.#nearest(event));
    if (event.pointerId !== this.#press.pointerId) return;
    const moved = { x: event.x - this.#press.x, y: event.y - this.#press.y };
    if (!this.#press.handle) {
      if (Math.hypot(moved.x, moved.y) < SLOP) return;
      this.#take(this.#nearest(this.#press, Math.abs(moved.x) > Math.abs(moved.y) ? "x" : "y"));
      if (!this.#press) return;
    }
    // By as far as the pointer has moved, so that a line does not jump to hide under a finger.
    const { handle, place, picture } = this.#press;
    const length = handle.along === "x" ? picture.width : picture.height;
    const position = handle.positionNearest(place + moved[handle.along] / length);
    if (position === handle.position) return;
    this.show({ [handle.control]: position });
    this.move(handle.control, position);
  }

  #end({ pointerId, pointerType }) {
    if (pointerId !== this.#press?.pointerId) return;
    this.#press = undefined;
    if (pointerType === "touch") this.#highlight();
  }

  #nearest(point, along) {
    const handles = this.#handles.filter((handle) => !along || handle.along === along);
    const picture = this.layer.getBoundingClientRect();
    const distances = handles.map((handle) => handle.distanceTo(point, picture));
    const least = Math.min(...distances);
    // A deck is scaled, and its holds with it.
    const isInReach = least <= (REACH * picture.width) / this.layer.offsetWidth;
    return isInReach ? handles[distances.indexOf(least)] : undefined;
  }

  #highlight(chosen) {
    if (chosen?.element.matches(".lesson-nearest")) return;
    for (const each of this.#handles) {
      each.element.classList.toggle("lesson-nearest", each === chosen);
    }
    if (chosen) this.approach(chosen.control);
  }
}

// In a notebook, one move is with the kernel at a time, and only the newest waits for it.
function render({ model, el }) {
  const waiting = new Map();
  let isAnswered = true;
  const layer = el.appendChild(document.createElement("div"));
  const handles = new Handles(layer, (control, position) => {
    waiting.set(control, position);
    sendNext();
  });

  function sendNext() {
    if (!isAnswered || !waiting.size) return;
    const [[control, position]] = waiting;
    waiting.delete(control);
    isAnswered = false;
    model.send({ control, position });
  }

  // An answer to an earlier move must not pull a handle back from the pointer.
  function follow() {
    if (isAnswered) handles.show({ ...model.get("positions"), ...Object.fromEntries(waiting) });
  }

  layer.style.setProperty("--shape", model.get("shape"));
  handles.lay(model.get("drags"));
  follow();
  model.on("change:positions", follow);
  model.on("change:moves_made", () => {
    isAnswered = true;
    follow();
    sendNext();
  });
  layer.addEventListener("pointerdown", () => {
    isAnswered = true; // in case an answer was lost with the connection
  });
}

export default { render };
