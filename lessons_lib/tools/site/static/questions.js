// A question's buttons. Its replies are in the page already.
import * as store from "./answers/store.js";

export function setUpQuestions() {
  for (const panel of document.querySelectorAll(".lesson-question")) setUp(panel);
}

function setUp(panel) {
  const { slug } = panel.dataset;
  const part = (name) => panel.querySelector(`.lesson-${name}`);
  const buttons = [...panel.querySelectorAll(".lesson-options button")];
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const { first = button.value } = store.read(slug);
      store.update(slug, { first, latest: button.value, others: undefined });
      part("tools").scrollIntoView({ block: "nearest" }); // the reply is just above them
    });
  }
  part("clear").addEventListener("click", () => {
    store.update(slug, { first: undefined, latest: undefined, others: undefined });
    buttons[0].focus();
  });

  const invitation = part("invitation").textContent;
  const nameOf = (letter) => buttons.find(({ value }) => value === letter)?.dataset.name ?? letter;
  let shown;
  store.follow(() => {
    const { first, latest, others = [] } = store.read(slug);
    part("invitation").textContent = latest
      ? otherChoices(first, latest, others, nameOf)
      : invitation;
    if (latest === shown) return;
    shown = latest;
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === latest);
    const reply = panel.querySelector(`[data-letter="${latest}"] .lesson-card`);
    part("feedback").replaceChildren(reply?.cloneNode(true) ?? "");
    part("clear").hidden = !reply;
  });
}

function otherChoices(first, latest, others, nameOf) {
  const elsewhere = others.length ? `Elsewhere you chose ${others.map(nameOf).join(" and ")}.` : "";
  return first === latest ? elsewhere : `Your first choice was ${nameOf(first)}. ${elsewhere}`;
}
