// Jupyter's server hangs up on a message of 10 MiB, so a file goes in pieces.
const PIECE = 1_000_000;

async function send(file, model) {
  model.send({ name: file.name, size: file.size });
  if (file.size > model.get("most_bytes")) return;
  const piece = async (at) => new DataView(await file.slice(at, at + PIECE).arrayBuffer());
  let at = 0;
  for (; at + PIECE < file.size; at += PIECE) model.send({}, undefined, [await piece(at)]);
  model.set("value", [{ name: file.name, size: file.size, content: await piece(at) }]);
  model.save_changes();
}

function render({ model, el }) {
  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  chooser.style.display = "none";
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-button",
    textContent: model.get("description"),
    onclick: () => chooser.click(),
  });
  let sending = Promise.resolve(); // one file at a time, or their pieces would mix
  chooser.onchange = () => {
    const [file] = chooser.files;
    if (!file) return;
    sending = sending
      .then(() => send(file, model))
      .catch((error) =>
        model.send({ failure: `${file.name} could not be read: ${error.message}` }),
      );
    chooser.value = ""; // so that the same file can be chosen again, once it is mended
  };
  el.append(button, chooser);
}

export default { render };
