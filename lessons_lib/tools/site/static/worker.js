// Runs site/checking/checker.py on Pyodide, away from the page, so that no answer can freeze it.

const PACKAGES = "/packages";
let pyodide;
let checker;
let hasNumpy = false;

async function bytesAt(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.arrayBuffer();
}

async function start(python) {
  postMessage({ loading: "python" });
  const [{ loadPyodide }, { default: createPyodideModule }, library] = await Promise.all([
    import(`${python}pyodide.js`),
    import(`${python}pyodide.asm.js`),
    bytesAt(new URL("library.zip", import.meta.url)),
    // Pyodide waits for ever for a file that does not come. Once these have, they are cached.
    ...["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => bytesAt(python + name)),
  ]);
  const env = { PYTHONPATH: PACKAGES };
  pyodide = await loadPyodide({ indexURL: python, createPyodideModule, env });
  unpack(library);
  checker = pyodide.pyimport("lessons_lib.tools.site.checking.checker");
}

async function addNumpy(python) {
  postMessage({ loading: "numpy" });
  unpack(await bytesAt(`${python}numpy.zip`));
  pyodide.runPython("import numpy, lessons_lib.metrics");
  hasNumpy = true;
}

function unpack(archive) {
  pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

addEventListener("message", async ({ data: { name, request, python } }) => {
  try {
    if (!checker) await start(python);
    if (!hasNumpy && checker.needs_numpy(request)) await addNumpy(python);
    postMessage({ isRunning: true });
    postMessage({ reply: checker[name](request) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
