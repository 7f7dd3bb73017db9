// A by-hand exercise's boxes, each with its value so far, and the keys that a phone lacks.
import { workedOut } from "./arithmetic.js";

export class Boxes {
  #inputs;

  constructor(element, { onChange, onSubmit }) {
    this.element = element;
    this.#inputs = [...element.querySelectorAll("input")];
    let [latest] = this.#inputs;
    element.addEventListener("input", onChange);
    for (const input of this.#inputs) {
      input.addEventListener("focus", () => {
        latest = input;
      });
      input.addEventListener("keydown", ({ key, isComposing, repeat }) => {
        if (key !== "Enter" || isComposing || repeat) return;
        const empty = this.#inputs.find((each) => !each.value.trim());
        if (empty && input.value.trim()) empty.focus();
        else onSubmit();
      });
    }
    for (const key of element.querySelectorAll("button")) {
      // If the box lost the focus, the phone would put its keyboard away.
      key.addEventListener("mousedown", (event) => event.preventDefault());
      key.addEventListener("click", () => {
        latest.focus();
        // Unlike setting the value, this can be undone, and scrolls to the caret.
        document.execCommand("insertText", false, key.value);
      });
    }
  }

  get value() {
    return Object.fromEntries(this.#inputs.map((input) => [input.name, input.value]));
  }

  get isTouched() {
    return this.#inputs.some((input) => input.value);
  }

  /** A mark from `checked` stays for as long as its box has the text that got it. */
  show(boxes, checked) {
    for (const input of this.#inputs) {
      const text = boxes[input.name] ?? "";
      if (input.value !== text) input.value = text;
      const mark = checked?.boxes?.[input.name] === text ? checked.marks?.[input.name] : "";
      input.ariaInvalid = String(mark === "unreadable");
      input.parentElement.classList.toggle("lesson-right", mark === "right");
      const words = [valueInWords(text), mark === "right" && "✓ right"];
      input.nextElementSibling.textContent = words.filter(Boolean).join(" ");
    }
  }

  focus() {
    this.#inputs[0].focus();
  }
}

function valueInWords(text) {
  const { value } = workedOut(text);
  if (value === undefined || value === Number(text)) return "";
  const short = Number(value.toPrecision(6));
  const isExact = short === Number(value.toPrecision(12));
  return `${isExact ? "=" : "≈"} ${short}`.replace("-", "−");
}
