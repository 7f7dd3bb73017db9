import { inTheCopy } from "./earlier.js";

// JupyterLab follows a link to another notebook from a text cell, but not from inside a widget.
export function openLinksInPanels(panel, { app }) {
  panel.node.addEventListener("click", async (event) => {
    const link = event.target.closest(".lesson-panel a[href*='.ipynb']");
    if (!link) return;
    event.preventDefault();
    const [file, heading] = link.getAttribute("href").split("#");
    const path = inTheCopy(panel, file);
    const opened = await app.commands.execute("docmanager:open", { path });
    await opened.revealed;
    if (heading) opened.setFragment(`#${decodeURIComponent(heading)}`);
  });
}
