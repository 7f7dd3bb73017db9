// Keep an explorer's picture in step with its controls. Nothing here knows what it shows.
import { Handles } from "../handles.js";
import { whenNear } from "../near.js";
import * as python from "../python.js";
import { controlIn } from "./controls.js";
import { Numbers, Picture } from "./drawing.js";
import { Frames } from "./frames.js";
import { linkTo, movesInTheLink } from "./link.js";
import { Ticks } from "./ticks.js";

const NOT_FETCHED =
  "This setting could not be fetched. Check your connection and try again, or reload the page.";
const RETRIES = [0, 1000, 5000]; // milliseconds: a browser can say "online" before a fetch works
const PAUSE = 10; // milliseconds for a frame to reach the screen, once the browser has begun it

export function setUpExplorers() {
  for (const panel of document.querySelectorAll(".lesson-explorer")) new Explorer(panel);
}

class Explorer {
  #moves = []; // made by the visitor, and not yet shown
  #isBusy = false;
  #isVisitors = false; // whether they made the setting, and not the lesson or someone's link
  #framesByLayout = {};
  #tasksDone = []; // at the setting that is shown
  #cancelSettling;

  constructor(panel) {
    this.panel = panel;
    this.grid = JSON.parse(panel.dataset.grid);
    this.picture = new Picture(panel, this.grid.pictures);
    this.numbers = new Numbers(panel);
    const tasks = panel.querySelector(".lesson-tasks");
    this.ticks = tasks && new Ticks(tasks);
    this.status = panel.querySelector(".lesson-status");
    this.controls = [...panel.querySelectorAll(".lesson-control")].map(controlIn);
    for (const control of this.controls) control.takeFrom?.(); // it may have been moved already
    this.values = Object.fromEntries(this.controls.map(({ name, value }) => [name, value]));

    for (const control of this.controls) {
      control.row.addEventListener("input", ({ target }) => {
        control.takeFrom?.(target);
        this.#moveByHand({ [control.name]: control.value });
      });
      for (const sign of ["pointerenter", "focusin"]) {
        control.row.addEventListener(sign, () => this.#fetchAhead(control));
      }
    }
    this.handles = new Handles(
      panel.querySelector(".lesson-handles"),
      (name, position) => this.#moveByHand({ [name]: position }),
      (name) => this.#fetchAhead(this.controls.find((control) => control.name === name)),
    );
    panel.querySelector("form").addEventListener("input", ({ target }) => this.#keepInView(target));
    for (const button of panel.querySelectorAll("[data-preset]")) {
      button.addEventListener("click", () => this.#moveByHand(JSON.parse(button.dataset.preset)));
    }
    panel.addEventListener("lesson-solve", ({ detail }) => this.#solve(detail));
    panel.querySelector("form").addEventListener("submit", (event) => event.preventDefault());
    if (this.grid.typed) panel.addEventListener("keydown", (event) => this.#typeInTheBox(event));
    const retry = () => panel.matches(".lesson-failed") && this.#move({});
    addEventListener("online", () => RETRIES.map((wait) => setTimeout(retry, wait)));
    // The link may be copied while a frame is still on its way.
    panel.addEventListener("click", () => this.#updateLink(), { capture: true });
    addEventListener("hashchange", () => this.#followTheLink());
    this.#followTheLink();
    whenNear(panel, () => {
      this.#takeLayout();
      this.#move({});
      new ResizeObserver(() => this.#takeLayout() && this.#move({})).observe(panel);
      if (this.grid.typed) python.prepare({});
    });
  }

  /** Gives whether it changed. A panel that is hidden keeps the layout that it has. */
  #takeLayout() {
    const layout = this.picture.layoutWanted;
    if (this.frames && (layout === this.frames.layout || !this.panel.offsetWidth)) return false;
    this.#framesByLayout[layout] ??= new Frames(this.panel.dataset.folder, layout, this.grid);
    this.frames = this.#framesByLayout[layout];
    this.handles.lay(this.grid.pictures[layout].drags);
    this.handles.show(Object.assign({}, this.values, ...this.#moves));
    return true;
  }

  // One control at a time, as a visitor would, so that no link reaches a setting with no frame.
  #followTheLink() {
    for (const move of movesInTheLink(this.panel, this.controls)) {
      this.#isVisitors = false;
      this.#move(move);
    }
  }

  // For a slide. A setting that already does the task is kept, since the room may have found it.
  #solve({ slug, setting }) {
    if (!this.#isBusy && this.#tasksDone.includes(slug)) return;
    // It is a whole setting with a frame of its own, so no control need move another.
    Object.assign(this.values, setting);
    this.#moves = [];
    this.#isVisitors = false;
    this.#move({});
  }

  #moveByHand(changes) {
    this.#isVisitors = true;
    this.#move(changes);
  }

  #move(changes) {
    this.#moves.push(changes);
    this.ticks?.leave();
    this.#setControls(changes);
    if (this.frames && !this.#isBusy) this.#catchUp();
  }

  async #catchUp() {
    this.#isBusy = true;
    try {
      while (this.#moves.length) {
        // Where a move can move other controls, each is looked up from the setting before it.
        const moves = this.#moves.splice(0, this.grid.hasKnockOns ? 1 : Infinity);
        const changes = Object.assign({}, ...moves);
        Object.assign(this.values, changes, await this.#knockOnsOf(changes));
        const frame = await this.#frame();
        if (this.#moves.length) continue;
        this.#setControls(this.values);
        this.picture.show(frame.picture(), this.frames.layout);
        this.numbers.show(frame.numbers);
        this.#tasksDone = frame.tasks;
        this.#say("", "");
        if (this.#isVisitors) this.ticks?.arriveAt(frame);
      }
    } catch (error) {
      console.error(error);
      this.#fail();
    }
    this.#isBusy = false;
    this.#settleSoon();
  }

  #fail() {
    const moves = this.#moves.splice(0);
    if (!this.grid.hasKnockOns) Object.assign(this.values, ...moves);
    this.#setControls(this.values);
    this.#say("lesson-failed", NOT_FETCHED);
  }

  async #knockOnsOf(changes) {
    if (!this.grid.hasKnockOns) return {};
    const { knockOns } = await this.#fetched(this.#setting());
    return Object.assign({}, ...Object.entries(changes).map((move) => knockOns[move.join("-")]));
  }

  async #frame() {
    const text = this.controls.find(({ isText, name }) => isText && this.values[name]);
    if (!text) return this.#fetched(this.#setting());
    const { values, ...names } = this.grid.typed;
    const meant = Object.entries(this.values).map(([name, value]) => [
      name,
      name === text.name ? value : values[name][value],
    ]);
    // Even once it has loaded, since it may be busy with an exercise.
    this.#say("lesson-waiting", "Waiting for Python, to read what you typed…");
    const request = { ...names, values: Object.fromEntries(meant) };
    const { position, ...read } = await python.call("typed", request);
    return { ...(await this.#fetched(this.#setting(position))), ...read };
  }

  async #fetched(setting) {
    const { frames } = this; // the phone may be turned meanwhile
    const frame = frames.at(setting);
    if (frame) return frame;
    this.#say("lesson-waiting", "Loading…");
    await frames.fetch(setting);
    return frames.at(setting);
  }

  #setting(positionOfText = 0) {
    return this.controls.map(({ isText, name }) => (isText ? positionOfText : this.values[name]));
  }

  #settleSoon() {
    this.#cancelSettling?.();
    this.#cancelSettling = afterPaint(() => {
      for (const control of this.controls) control.settle?.();
      this.#updateLink();
    });
  }

  #updateLink() {
    const link = this.panel.querySelector(".lesson-link");
    link?.setAttribute("href", linkTo(this.panel, this.controls));
  }

  #fetchAhead(control) {
    if (!control.isText) this.frames?.fetchAlong(this.#setting(), [this.controls.indexOf(control)]);
  }

  // On a phone, the control that was last used stays on the screen with any part of the picture.
  #keepInView(part) {
    for (const { row } of this.controls) row.classList.toggle("lesson-in-use", row.contains(part));
  }

  #setControls(values) {
    for (const control of this.controls) {
      const value = values[control.name];
      if (value !== undefined && value !== control.value) control.value = value;
    }
    this.handles.show(values);
  }

  // The last setting's picture and numbers are hidden meanwhile, since they would be wrong.
  #say(state, words) {
    if (this.status.textContent === words) return;
    this.status.textContent = words;
    for (const each of ["lesson-waiting", "lesson-failed"]) {
      this.panel.classList.toggle(each, each === state);
    }
  }

  // Someone who presses "Hide and type" expects to type at once.
  #typeInTheBox({ key, ctrlKey, metaKey, target }) {
    if (/^\p{L}$/u.test(key) && !ctrlKey && !metaKey && target.matches("[type=radio]")) {
      this.controls.find(({ isText }) => isText).box.focus();
    }
  }
}

/** Act when the next frame is on the screen. Gives a function that calls it off. */
function afterPaint(act) {
  let timer;
  const frame = requestAnimationFrame(() => {
    timer = setTimeout(act, PAUSE);
  });
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}
