// Runs before the page is drawn, so that neither the wrong colours nor held-back text is ever seen.
// A browser loads no modules from a file, so there the page stays as it is with scripts off.
if (location.protocol !== "file:") document.documentElement.classList.add("scripted");

{
  const KEY = "metrics-lessons/theme";
  const system = matchMedia("(prefers-color-scheme: dark)");
  const ofTheSystem = () => (system.matches ? "dark" : "light");
  const show = (theme) => {
    document.documentElement.dataset.theme = theme;
    document.querySelector(".site-dark")?.setAttribute("aria-pressed", theme === "dark");
  };
  const showTheChosen = () => {
    try {
      show(localStorage.getItem(KEY) ?? ofTheSystem());
    } catch {
      show(ofTheSystem()); // storage is turned off
    }
  };
  showTheChosen();
  system.addEventListener("change", showTheChosen);
  addEventListener("DOMContentLoaded", showTheChosen);
  addEventListener("click", ({ target }) => {
    if (!target.closest(".site-dark")) return;
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    show(theme);
    try {
      if (theme === ofTheSystem()) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, theme);
    } catch {} // then it lasts for this page alone
  });
}
