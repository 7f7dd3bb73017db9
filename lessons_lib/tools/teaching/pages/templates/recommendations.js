// Keeps the teacher's marks in the browser, and saves them as a file for `lessons grade`.
const page = document.querySelector(".reading");
const forms = [...page.querySelectorAll("form")];
const unsaved = new Set();

const keyOf = (form) => `metrics-lessons/reading/${form.dataset.version}`;
const linesOf = (form) => [...form.querySelectorAll("fieldset")].map((line) => line.name);
const isRead = (form) => linesOf(form).every((line) => form[`mark-${line}`].value !== "");

function readingIn(form) {
  const given = linesOf(form).filter((line) => form[`mark-${line}`].value !== "");
  const marks = given.map((line) => [line, Number(form[`mark-${line}`].value)]);
  return { marks: Object.fromEntries(marks), comment: form.comment.value };
}

function fill(form, reading) {
  for (const [line, mark] of Object.entries(reading.marks)) form[`mark-${line}`].value = mark;
  form.comment.value = reading.comment;
}

// Only what was changed here is saved, so that one marker's file cannot undo another's marks.
const changed = new Set();

function remember(form) {
  const kept = {
    reading: readingIn(form),
    over: form.dataset.reading,
    isSaved: !unsaved.has(form),
  };
  localStorage.setItem(keyOf(form), JSON.stringify(kept));
}

function recall(form) {
  const kept = JSON.parse(localStorage.getItem(keyOf(form)));
  // Once a saved mark has been graded in, the folder's is the newer.
  if (!kept || (kept.isSaved && kept.over !== form.dataset.reading)) return;
  fill(form, kept.reading);
  changed.add(form);
  if (!kept.isSaved) unsaved.add(form);
}

function report() {
  for (const form of forms) form.classList.toggle("is-read", isRead(form));
  const waiting = [...unsaved].filter(isRead).length;
  page.querySelector("[role=status]").textContent =
    `Marked: ${forms.filter(isRead).length} of ${forms.length}. Not yet saved: ${waiting}.`;
  page.querySelector("[name=next]").disabled = forms.every(isRead);
  page.querySelector("[name=save]").disabled = ![...changed].some(isRead);
}

function save() {
  const ready = [...changed].filter(isRead);
  const readings = Object.fromEntries(ready.map((form) => [form.dataset.version, readingIn(form)]));
  const text = JSON.stringify({ format: Number(page.dataset.format), readings }, null, 1);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "rubric-marks.json";
  link.click();
  for (const form of ready) unsaved.delete(form);
  report();
  ready.forEach(remember);
}

function goToTheNextUnread() {
  const form = forms.find((each) => !isRead(each));
  form.scrollIntoView();
  form.querySelector("input").focus({ preventScroll: true });
}

page.addEventListener("input", ({ target: { form } }) => {
  changed.add(form);
  unsaved.add(form);
  report();
  remember(form);
});
page.addEventListener("submit", (event) => event.preventDefault());
page.querySelector("[name=save]").addEventListener("click", save);
page.querySelector("[name=next]").addEventListener("click", goToTheNextUnread);
// A browser may be set to store nothing.
window.addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

for (const form of forms) fill(form, JSON.parse(form.dataset.reading));
try {
  forms.forEach(recall);
} finally {
  report();
}
