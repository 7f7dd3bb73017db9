// Runs before the page is drawn, so that what follows a question is never seen unblurred.
// A browser loads no modules from a file, so there the page stays as it is with scripts off.
if (location.protocol !== "file:") document.documentElement.classList.add("scripted");
