// An exercise's panel: what is typed, its buttons and its verdict.
// Code is judged by site/checking/checker.py. Boxes get a quick verdict first, which that may add to.

import { asStored, isSame, joined, workIn } from "../answers/entries.js";
import * as store from "../answers/store.js";
import { whenNear } from "../near.js";
import * as python from "../python.js";
import { boxesIn, codeFor } from "./as_code.js";
import { Boxes } from "./boxes.js";
import { Editor } from "./editor.js";
import { quickVerdict } from "./quick_verdict.js";

const LOADING = { python: "Loading Python…", numpy: "Loading numpy…" };
const NOT_LOADED =
  "Python could not be loaded. Check your connection and press Check again, or reload the page.";
const exercises = new Map();

export function setUpExercises() {
  for (const panel of document.querySelectorAll(".lesson-exercise")) {
    exercises.set(panel.dataset.slug, new Exercise(panel));
  }
}

class Exercise {
  #key; // only a by-hand exercise has this, and boxes
  #boxes;
  #editor;
  #inUse;
  #chosen; // the boxes or the editor, once the visitor has picked one
  #waiting; // the check that Python has yet to answer
  #loading = "";
  #failure = "";
  #shown;

  constructor(panel) {
    this.part = (name) => panel.querySelector(`.lesson-${name}`);
    this.slug = panel.dataset.slug;
    const onChange = () => {
      this.#save();
      python.prepare({ slug: this.slug }); // in case it is needed by the time they have finished
    };
    const acts = { onChange, onSubmit: () => this.#check() };
    this.#editor = new Editor(this.part("code"), acts);
    if (this.part("boxes")) {
      this.#key = JSON.parse(panel.querySelector("script").textContent);
      this.#boxes = new Boxes(this.part("boxes"), acts);
    }
    // It may have been typed in before this had loaded, and shown what was stored.
    const early = this.#boxes ?? this.#editor;
    if (early.isTouched) this.#use(early.value);

    const on = (name, act) => this.part(name)?.addEventListener("click", act);
    on("check", () => this.#check());
    on("reset", () => this.#reset());
    on("switch", () => this.#switch());
    on("swap", () => this.#use(store.read(this.slug).others[0]));
    on("discard", () => this.#discard());
    this.part("check").disabled = false;
    store.follow(() => this.#show());
    python.followLoading((what) => {
      this.#loading = LOADING[what];
      this.#showStatus();
    });
    whenNear(this.#editor.element, async () => {
      await this.#editor.load().catch(console.error); // the plain box still works
      python.prepare({ slug: this.slug });
    });
  }

  /** As a notebook's cell would have it. */
  get code() {
    const work = workIn(store.read(this.slug)) ?? this.#editor.stub;
    return typeof work === "string" ? work : codeFor(this.#key, work);
  }

  #save() {
    const { code } = store.read(this.slug);
    const work = this.#inUse.value;
    const isInBoxes = this.#inUse === this.#boxes;
    this.#chosen = isInBoxes ? undefined : this.#editor;
    if (isInBoxes && code && !boxesIn(this.#key, code)) this.#use(work);
    else store.update(this.slug, asStored(work));
  }

  /** Put this in use, and keep what was there as another version. */
  #use(work) {
    const entry = store.read(this.slug);
    this.#chosen = undefined;
    store.update(this.slug, joined({ ...entry, ...asStored(work) }, entry));
  }

  #switch() {
    this.#chosen = this.#inUse === this.#boxes ? this.#editor : this.#boxes;
    this.#show();
    this.#showStatus();
    this.#inUse.focus();
  }

  #discard() {
    if (confirm("Remove this other version? The one in use stays.")) {
      store.update(this.slug, { others: store.read(this.slug).others.slice(1) });
    }
  }

  #reset() {
    if (confirm("Clear your answer, and start this exercise again?")) {
      store.update(this.slug, { ...asStored(undefined), checked: undefined });
    }
  }

  async #check() {
    const isInBoxes = this.#inUse === this.#boxes;
    if (this.#waiting && !isInBoxes && !this.#waiting.boxes) return;
    if (workIn(store.read(this.slug)) !== undefined) this.#save(); // in the form that is checked
    const work = asStored(this.#inUse.value);
    // A phone's keyboard would cover the verdict.
    if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();

    const { isFinal, likely, ...quick } = isInBoxes ? quickVerdict(this.#key, work.boxes) : {};
    if (quick.status) this.#record({ ...quick, ...work });
    this.#waiting = isFinal ? undefined : work;
    this.#failure = "";
    this.#showStatus();
    if (isFinal) return;

    const verdict = await this.#askPython(work, likely);
    if (this.#waiting !== work) return; // it has been checked again since
    this.#waiting = undefined;
    this.#failure = verdict ? "" : NOT_LOADED;
    this.#showStatus();
    if (!verdict) return;
    if (quick.status) this.#addTo({ ...quick, ...work }, verdict);
    else this.#record({ ...verdict, ...work });
  }

  /** Undefined if Python could not be loaded. */
  async #askPython({ code, boxes }, likely) {
    const { slug } = this;
    try {
      if (boxes) return await python.call("diagnose", { slug, boxes, likely });
      return await python.call("check", { slug, code, earlier: codeAbove(slug) });
    } catch (error) {
      if (!(error instanceof python.Stopped)) return console.error(error);
      python.prepare({ slug });
      return { status: "stopped", html: document.getElementById("lesson-stopped").innerHTML };
    }
  }

  #record(checked) {
    const { isDone, tries = 0 } = store.read(this.slug);
    this.#shown = undefined; // so that the same verdict is seen to arrive again
    this.part("verdict").classList.remove("lesson-continued");
    store.update(this.slug, {
      checked,
      isDone: isDone || checked.status === "right",
      tries: tries + Number(!isDone && checked.status !== "not attempted"),
    });
    this.#bringVerdictIntoView();
  }

  /** The diagnosis begins with the quick verdict's words, so the card only grows. */
  #addTo(quick, { status, html }) {
    const isStillShown = isSame(store.read(this.slug).checked, quick);
    if (!isStillShown || status !== quick.status || html === quick.html) return;
    this.part("verdict").classList.add("lesson-continued");
    store.update(this.slug, { checked: { ...quick, html } });
    if (this.part("changed").hidden) this.#bringVerdictIntoView();
  }

  /** Unless they have gone on to read something else. */
  #bringVerdictIntoView() {
    const { top, bottom } = this.#inUse.element.parentElement.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) this.part("verdict").scrollIntoView({ block: "nearest" });
  }

  #show() {
    const entry = store.read(this.slug);
    const work = workIn(entry);
    this.#showWork(work, entry.checked);
    this.part("reset").hidden = work === undefined || !this.#inUse.isTouched;
    const isOld = entry.checked && !isSame(workIn(entry.checked), work ?? this.#inUse.value);
    this.part("changed").hidden = !isOld;
    this.#showOthers(entry.others ?? []);
    this.#showVerdict(entry.checked);
  }

  #showWork(work, checked) {
    this.#editor.show(this.code);
    this.#inUse = this.#editor;
    if (!this.#boxes) return;
    const boxes = typeof work === "string" ? boxesIn(this.#key, work) : (work ?? {});
    this.#boxes.show(boxes ?? {}, checked);
    this.#inUse = this.#chosen ?? (boxes ? this.#boxes : this.#editor);
    for (const each of [this.#boxes, this.#editor]) each.element.hidden = each !== this.#inUse;
    const toBoxes = this.#key.names.length > 1 ? "Use the boxes" : "Use the box";
    this.part("switch").textContent = this.#inUse === this.#boxes ? "Use Python" : toBoxes;
  }

  #showOthers([first = "", ...rest]) {
    const line = ([name, text]) => (name ? `${name}: ${text}` : text);
    this.part("other").hidden = !first;
    this.part("other-count").textContent = rest.length ? ` (1 of ${rest.length + 1})` : "";
    this.part("other-code").textContent =
      typeof first === "string" ? first : Object.entries(first).map(line).join("\n");
  }

  #showVerdict(checked) {
    if (this.#shown === JSON.stringify(checked ?? null)) return;
    this.#shown = JSON.stringify(checked ?? null);
    this.part("verdict").innerHTML = checked?.html ?? "";
    this.part("printed").textContent = checked?.printed ?? "";
    this.part("printed").hidden = !checked?.printed;
    const hasOwnHelp = Boolean(this.part("verdict").querySelector(".lesson-solution"));
    this.part("help").hidden = hasOwnHelp;
    this.part("help").classList.toggle("lesson-solved", checked?.status === "right");
  }

  /** Boxes do not wait for Python, so they speak of it only while it looks into an answer. */
  #showStatus() {
    const forCode = this.#loading || (this.#waiting && "Checking…");
    const forBoxes = this.#waiting && "Looking closer…";
    const busy = this.#inUse === this.#boxes ? forBoxes : forCode;
    this.part("status").textContent = this.#failure || busy || "";
    this.part("status").classList.toggle("lesson-busy", Boolean(busy) && !this.#failure);
  }
}

function codeAbove(slug) {
  const cells = JSON.parse(document.getElementById("lesson-code").textContent);
  const own = cells.findIndex((cell) => cell.slug === slug);
  const filledIn = (cell) => (cell.slug ? { ...cell, code: exercises.get(cell.slug).code } : cell);
  return cells.slice(0, own).map(filledIn);
}
