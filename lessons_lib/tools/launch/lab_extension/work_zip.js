// Buttons that take the lessons and the record away as one zip, and bring them back.
import { isEarlier } from "./earlier.js";
import { ensureKernel } from "./kernel.js";
import { catchUp } from "./saving.js";

const DOWNLOAD = "my-lessons.zip";

const beside = (panel, name) => panel.context.path.replace(/[^/]*$/, name);
const scratchName = () => `my-lessons-${Date.now()}.zip`;

// Calls a function of copies/work_zip.py on a file beside the notebook, and gives its news.
async function askPython(panel, action, file) {
  const said = `__import__("lessons_lib.tools.copies.work_zip", fromlist=["_"]).serve("${action}", "${file}")`;
  const request = { code: "", silent: true, user_expressions: { said } };
  const { content } = await panel.sessionContext.session.kernel.requestExecute(request).done;
  const reply = content.user_expressions?.said;
  if (reply?.status !== "ok") throw new Error(reply?.evalue ?? "Python was stopped. Try again.");
  return reply.data["application/json"].news;
}

function openLessons({ tracker }) {
  return tracker.filter(({ model }) => model?.getMetadata("metrics_lessons"));
}

async function getReady(panel, lab) {
  await ensureKernel(panel, lab); // first, since starting one changes the notebook
  for (const { model, context } of openLessons(lab)) if (model.dirty) await context.save();
}

async function download(panel, lab) {
  const { contents } = lab.app.serviceManager;
  const name = scratchName();
  await getReady(panel, lab);
  const asBytes = { type: "file", format: "base64", content: true };
  const { content } = await askPython(panel, "pack", name)
    .then(() => contents.get(beside(panel, name), asBytes))
    .finally(() => askPython(panel, "discard", name));
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: DOWNLOAD }).click();
}

function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function bringBack(panel, lab, file) {
  const name = scratchName();
  const upload = { type: "file", format: "base64", content: await inBase64(file) };
  await getReady(panel, lab);
  await lab.app.serviceManager.contents.save(beside(panel, name), upload);
  const news = await askPython(panel, "unpack", name).finally(async () => {
    await askPython(panel, "discard", name);
    for (const each of openLessons(lab)) await catchUp(each, lab); // a full disk may stop it midway
  });
  const body = new lab.Widget();
  body.addClass("lesson-news");
  body.node.textContent = news.join("\n\n") || "All the work in this zip is here already.";
  const title = news.length ? "Your work is back" : "Nothing new to bring back";
  await lab.apputils.showDialog({ title, body, buttons: [lab.apputils.Dialog.okButton()] });
}

export function addZipButtons(panel, lab) {
  const complain = (title) => (error) => lab.apputils.showErrorMessage(title, error.message);
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".zip" });
  chooser.onchange = () => {
    const [file] = chooser.files;
    if (file) bringBack(panel, lab, file).catch(complain("Your work could not be brought back"));
    chooser.value = "";
  };
  const add = (label, tooltip, onClick) =>
    panel.toolbar.insertAfter(
      isEarlier(panel) ? "cellType" : "lesson-carry-on",
      label,
      new lab.apputils.ToolbarButton({ label, tooltip, onClick }),
    );
  add("Bring work back", `Choose a ${DOWNLOAD} that you downloaded`, () => chooser.click());
  add("Download my work", "All your lessons and your record, as one file", () =>
    download(panel, lab).catch(complain("Your work could not be downloaded")),
  );
}
