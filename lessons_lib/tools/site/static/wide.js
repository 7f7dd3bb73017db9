// Code, tables and formulas that are wider than a phone.

const GIVES_NO_SIGN = ".lesson-formula, .text_html, .lesson-table";

export function setUpWideParts() {
  for (const printed of document.querySelectorAll(".cell_output pre")) {
    const lengths = printed.textContent.split("\n").map((line) => line.length);
    printed.style.setProperty("--columns", Math.max(...lengths));
  }
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) follow(target);
  });
  for (const part of document.querySelectorAll(`article :is(pre, ${GIVES_NO_SIGN})`)) {
    observer.observe(part);
  }
}

function follow(part) {
  const isWide = part.scrollWidth > part.clientWidth + 1;
  if (isWide) part.tabIndex = 0; // so that keys can scroll it
  if (part.nextElementSibling?.matches(".lesson-more")) part.nextElementSibling.remove();
  if (isWide && part.matches(GIVES_NO_SIGN)) {
    const note = '<p class="lesson-aside lesson-more">Scroll sideways for the rest →</p>';
    part.insertAdjacentHTML("afterend", note);
  }
}
