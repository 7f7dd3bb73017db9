// An explorer's controls. Each has a `value`: its position, or for a text box its text.

class Slider {
  constructor(row) {
    this.range = row.querySelector("input");
    this.list = row.querySelector("select");
    this.labels = [...this.list.options].map(({ text }) => text);
    this.readout = row.querySelector("select + span").firstChild;
  }
  get value() {
    return this.range.valueAsNumber;
  }
  set value(position) {
    this.range.value = position;
    this.readout.data = this.labels[position];
    this.range.setAttribute("aria-valuetext", this.labels[position]);
  }
  // Changing a <select> lays the whole page out, so it is covered by the readout, and can wait.
  settle() {
    this.list.selectedIndex = this.value;
  }
  takeFrom(target) {
    this.value = target === this.list ? this.list.selectedIndex : this.value;
  }
}

class Choice {
  constructor(row) {
    this.buttons = [...row.querySelectorAll("input")];
    this.labels = this.buttons.map((button) => button.parentElement.textContent);
  }
  get value() {
    return this.buttons.findIndex((button) => button.checked);
  }
  set value(position) {
    this.buttons[position].checked = true;
  }
}

class Typed {
  isText = true;
  constructor(row) {
    this.box = row.querySelector("input");
  }
  get value() {
    return this.box.value;
  }
  set value(text) {
    this.box.value = text;
  }
}

export function controlIn(row) {
  const Kind = row.matches(".lesson-slider")
    ? Slider
    : row.matches(".lesson-choice")
      ? Choice
      : Typed;
  return Object.assign(new Kind(row), { row, name: row.dataset.name });
}
