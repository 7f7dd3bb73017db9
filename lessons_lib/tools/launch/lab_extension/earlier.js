// A file in earlier-versions/ is an exact copy of a lesson, so only its place shows that it is old.
import { Bar } from "./bar.js";

export const isEarlier = ({ context }) => context.path.split("/").at(-2) === "earlier-versions";

// The path of a file among the lessons that are in use.
export const inTheCopy = ({ context }, name) =>
  context.path.replace(/(^|\/)(earlier-versions\/)*[^/]*$/, (_, slash) => slash + name);

// A kept file has its lesson's name and then a number. If the lesson has gone, show its folder.
async function openTheOneInUse(panel, { app }) {
  const folder = inTheCopy(panel, "");
  const { content: files } = await app.serviceManager.contents.get(folder);
  const [lesson] = files
    .filter(({ name }) =>
      panel.context.contentsModel.name.startsWith(name.replace(/\.ipynb$/, "_")),
    )
    .filter(({ type }) => type === "notebook")
    .sort((a, b) => b.name.length - a.name.length);
  await app.commands.execute("filebrowser:open-path", { path: lesson?.path ?? `/${folder}` });
}

export function sayIfEarlier(panel, lab) {
  if (!isEarlier(panel)) return;
  const bar = new Bar(panel, lab);
  bar.widget.addClass("lesson-earlier");
  bar.show("This is an old version, kept for you to copy from. Answers here are not recorded.", {
    "Open the current version": () => openTheOneInUse(panel, lab),
  });
  panel.context.urlResolver.path = inTheCopy(panel, panel.context.contentsModel.name); // for links
}
