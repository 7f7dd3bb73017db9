// JupyterLab loads an extension as a module federation container: an object with `init` and `get`.
// A bundler usually writes that. Ours is written out, so that the files beside it need no build.
{
  const here = document.currentScript.src;
  let offered;

  const fromJupyterLab = async (name) => {
    const [copy] = Object.values(offered[name]);
    return (await copy.get())();
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["metrics-lessons"] = {
    init(scope) {
      offered = scope;
    },
    async get() {
      const [ours, notebook, apputils, widgets] = await Promise.all([
        import(new URL("plugin.js", here)),
        ...["@jupyterlab/notebook", "@jupyterlab/apputils", "@lumino/widgets"].map(fromJupyterLab),
      ]);
      return () => ({ __esModule: true, default: ours.plugin({ notebook, apputils, widgets }) });
    },
  };
}
