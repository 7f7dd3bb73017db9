// The pages to print.

export function setUpSheets() {
  document.querySelector(".lesson-print button")?.addEventListener("click", () => print());
}
