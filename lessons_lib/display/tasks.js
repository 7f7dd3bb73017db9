// An explorer's tasks, one at a time. The web edition uses this file too.

const REST = 700; // milliseconds on one setting, so that sweeping past it ticks nothing
const FLAGGED = 5000; // milliseconds for which a tick that is out of view is pointed out

export class TaskList {
  onChoose; // takes the place in the list of the task that is now shown
  #current;
  #done = new Set();
  #flagTimer;
  #isPressed = false;
  #onRest;
  #timer;

  /** `list` is made from tasks.html. Its listeners on the window last until `signal` aborts. */
  constructor(list, signal) {
    this.tasks = [...list.querySelectorAll("[data-task]")];
    this.choices = [...list.querySelectorAll(".lesson-task-choices button")];
    this.news = list.querySelector(".lesson-task-news");
    this.flag = list.querySelector(".lesson-task-flag");
    this.flag.addEventListener("click", () => {
      this.flag.togglePopover(false);
      list.scrollIntoView({ block: "nearest" });
    });
    for (const [i, choice] of this.choices.entries()) {
      choice.addEventListener("click", () => this.#choose(this.tasks[i]));
    }
    for (const task of this.tasks) this.#setUpButtonsOf(task);
    const on = (name, act) => addEventListener(name, act, { capture: true, signal });
    // A list or a menu that opens keeps the release to itself.
    on("pointerdown", ({ button, target }) => this.#press(!button && !target.closest("select")));
    for (const name of ["pointerup", "pointercancel", "keyup"]) on(name, () => this.#press(false));
    signal?.addEventListener("abort", () => this.whenAtRest(undefined));
  }

  /** Call this at every move. It acts only if no other move follows, and nothing is held. */
  whenAtRest(act) {
    clearTimeout(this.#timer);
    this.#onRest = act;
    if (!act || this.#isPressed) return;
    this.#timer = setTimeout(() => {
      this.#onRest = undefined;
      act();
    }, REST);
  }

  /** Explain the tasks that this setting does. Call it before they are shown as done. */
  explain(slugs) {
    const passed = this.tasks.filter((task) => slugs.includes(task.dataset.task));
    const fresh = passed.filter((task) => !this.#done.has(task));
    if (passed.includes(this.#current)) open(this.#current, "shows");
    if (!fresh.length) return;
    // A task that the learner is still working on stays in view.
    const isFinished = this.#done.has(this.#current);
    this.#choose(isFinished ? fresh[0] : this.#current, fresh);
    for (const task of fresh) open(task, "shows");
    this.news.textContent = fresh.map(announcement).join(" ");
    this.#flagIfOutOfView(fresh[0]);
  }

  /** `isDone` takes a slug. The first call also picks the task to begin with. */
  showDone(isDone) {
    this.#done = new Set(this.tasks.filter((task) => isDone(task.dataset.task)));
    for (const [i, task] of this.tasks.entries()) {
      const done = this.#done.has(task);
      for (const part of [task, this.choices[i]]) part?.classList.toggle("lesson-task-done", done);
      this.choices[i]?.setAttribute("aria-label", `Task ${i + 1}${done ? ", done" : ""}`);
      task.querySelector(".lesson-task-state").textContent = done ? " done" : "";
      task.querySelector("[data-opens=nudge]").hidden = done;
    }
    if (!this.#current) this.#choose(this.#firstLeftFrom(0) ?? this.tasks[0]);
    this.#offerNext();
  }

  #setUpButtonsOf(task) {
    for (const button of task.querySelectorAll("[data-opens]")) {
      button.addEventListener("click", () => {
        const isOpen = button.getAttribute("aria-expanded") === "true";
        open(task, isOpen ? undefined : button.dataset.opens);
      });
    }
    task.querySelector(".lesson-task-next").addEventListener("click", () => {
      const next = this.#firstLeftFrom(this.tasks.indexOf(task));
      this.choices[this.tasks.indexOf(next)].focus({ preventScroll: true });
      this.#choose(next);
    });
  }

  #choose(chosen, alsoShown = []) {
    const isAnother = this.#current && chosen !== this.#current;
    if (isAnother) this.news.textContent = wordsIn(chosen, ".lesson-task-sentence");
    this.#current = chosen;
    for (const [i, task] of this.tasks.entries()) {
      task.classList.toggle("lesson-task-shown", task === chosen || alsoShown.includes(task));
      this.choices[i]?.setAttribute("aria-current", task === chosen);
      if (task !== chosen) open(task, undefined);
    }
    this.onChoose?.(this.tasks.indexOf(chosen));
    this.#offerNext();
  }

  // To scroll there would move the picture from under the learner's finger.
  #flagIfOutOfView(task) {
    const { bottom } = task.querySelector(".lesson-task-head").getBoundingClientRect();
    if (bottom <= innerHeight) return;
    this.flag.togglePopover(true);
    clearTimeout(this.#flagTimer);
    this.#flagTimer = setTimeout(() => this.flag.togglePopover(false), FLAGGED);
  }

  #offerNext() {
    const isTime = this.#done.has(this.#current) && this.#firstLeftFrom(0);
    for (const task of this.tasks) {
      task.querySelector(".lesson-task-next").hidden = !isTime || task !== this.#current;
    }
  }

  #firstLeftFrom(place) {
    return [...this.tasks.slice(place), ...this.tasks].find((task) => !this.#done.has(task));
  }

  #press(isPressed) {
    this.#isPressed = isPressed;
    this.whenAtRest(this.#onRest);
  }
}

/** Show one of a task's notes, or neither. */
function open(task, name) {
  for (const note of task.querySelectorAll("[data-note]")) note.hidden = note.dataset.note !== name;
  for (const button of task.querySelectorAll("[data-opens]")) {
    button.setAttribute("aria-expanded", button.dataset.opens === name);
  }
}

function announcement(task) {
  const [sentence, shows] = [".lesson-task-sentence", "[data-note=shows]"];
  return `Task done: ${wordsIn(task, sentence)} ${wordsIn(task, shows)}`;
}

function wordsIn(task, selector) {
  return task.querySelector(selector).textContent.trim();
}

// The browser's half of explorers/task_list.py.
function render({ model, el }) {
  el.innerHTML = model.get("html");
  const stopper = new AbortController();
  const list = new TaskList(el, stopper.signal);
  const showDone = () => list.showDone((slug) => model.get("done").includes(slug));
  const wait = () => {
    const move = model.get("passing_move");
    list.whenAtRest(move ? () => model.send(move) : undefined);
  };
  model.on("change:done", showDone);
  model.on("change:passing_move", wait);
  model.on("msg:custom", (slugs) => list.explain(slugs));
  showDone();
  wait();
  return () => stopper.abort();
}

export default { render };
