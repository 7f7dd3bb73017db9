// "Your answers", on every page: save them to a file, bring them back, or forget them.
import { answersIn, fileOf, Refused } from "./backup.js";
import { isAnswer, joined } from "./entries.js";
import * as store from "./store.js";

const dialog = document.querySelector(".lesson-answers");
const part = (name) => dialog.querySelector(`.lesson-${name}`);
const counted = (count) => (count === 1 ? "1 answer" : `${count} answers`);

export function setUpAnswers() {
  for (const button of document.querySelectorAll(".lesson-open-answers")) {
    button.addEventListener("click", () => {
      say("");
      dialog.showModal();
      show();
    });
  }
  const on = (name, act) => part(name).addEventListener("click", act);
  const chooser = dialog.querySelector("input");
  on("save", save);
  on("bring", () => chooser.click());
  on("forget", forget);
  on("close", () => dialog.close());
  on("doubled", ({ target }) => target.matches("a") && dialog.close());
  on("bring-left", () => bring(store.leftInFormat1(), store.leftInFormat1()));
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    try {
      bring(await answersIn(file));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      say(`Nothing was changed. ${error.message}`);
    } finally {
      chooser.value = ""; // so that the same file can be chosen again
    }
  });
  store.follow(show);
}

function show() {
  document.querySelector(".lesson-unsaved").hidden = !store.hasUnsaved();
  if (!dialog.open) return;
  part("count").textContent = counted(store.all().length);
  part("left").hidden = !store.leftInFormat1().length;
  for (const item of dialog.querySelectorAll("li")) {
    item.hidden = !store.read(item.dataset.slug).others?.length;
  }
  part("doubled").hidden = !dialog.querySelector("li:not([hidden])");
}

function save() {
  const answers = store.all();
  if (!answers.length) return say("There is no answer to save yet.");
  const file = fileOf(answers);
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
  say(`Look for ${file.name} in your downloads. It has ${counted(answers.length)}.`);
}

function bring(answers, copied) {
  const counts = { added: 0, doubled: 0, same: 0 };
  const together = answers.map(([slug, brought]) => {
    const here = store.read(slug);
    const [before, after] = [joined(here, {}), joined(here, brought)];
    if (after.others.length > before.others.length) counts[isAnswer(here) ? "doubled" : "added"]++;
    else counts[JSON.stringify(after) === JSON.stringify(before) ? "same" : "added"]++;
    return [slug, after];
  });
  if (!store.replace(together, copied)) {
    return say("Nothing was changed, because this browser's storage is full or turned off.");
  }
  const { added, doubled, same } = counts;
  const sentences = [
    added ? `Brought back ${counted(added)}.` : !doubled && "There was nothing new to bring back.",
    doubled && `${counted(doubled)} differed from this browser's, so both versions are kept.`,
    same && `This browser had ${counted(same)} already.`,
  ];
  say(sentences.filter(Boolean).join(" "));
}

function forget() {
  if (!confirm("Remove every answer that this browser has kept for this site?")) return;
  store.forgetAll();
  say(
    store.all().length
      ? "They could not be forgotten, because this browser's storage is full."
      : "Your answers on this site are forgotten.",
  );
}

function say(words) {
  part("outcome").textContent = words;
}
