"""Start the course by the README's command, and drive it in Chromium."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
# The headless shell draws pages as Chromium does, and opens each in two thirds of the time.
_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)
# The browser's own toolbar takes a second to draw for each new profile.
_TOOLBAR = ["InitialWebUI", "PreloadTopChromeWebUI"]
_TOOLBAR += ["WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"]
# Our list replaces Playwright's, so it repeats that.
_AS_IN_PLAYWRIGHT = [
    *("AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin"),
    "ThirdPartyStoragePartitioning",
]
QUIET = [
    "--font-render-hinting=none",  # so that lines wrap in the headless shell as in Chromium
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    f"--disable-features={','.join(_TOOLBAR + _AS_IN_PLAYWRIGHT)}",
]
AXE = Path(sys.prefix, "lib", "node_modules", "axe-core", "axe.min.js")
_NOTEBOOK = "jupyterapp.shell.currentWidget"
expect.set_options(timeout=30_000)


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def serious_faults(page, selector, must_pass, only=None):
    """What axe-core finds. One rule must have passed, or it may have looked at nothing."""
    if not AXE.exists():
        missing("axe-core is not installed. See .ci/run.")
    page.add_script_tag(path=AXE)
    # To preload, it would fetch a style sheet's imports itself, from the wrong folder.
    # It names only one of the parts that pass each rule, which halves the time.
    options = {"preload": False, "resultTypes": ["violations"]}
    options |= {"runOnly": only} if only else {}
    found = page.evaluate("given => axe.run(...given)", [selector, options])
    assert any(rule["id"] == must_pass for rule in found["passes"])
    serious = [rule for rule in found["violations"] if rule["impact"] in ("serious", "critical")]
    return [(rule["id"], node["html"][:200]) for rule in serious for node in rule["nodes"]]


@contextlib.contextmanager
def server(scratch, command=None, port=0):
    """Run `start.py`, or `command`, on a copy in `scratch`, and give the address that it prints."""
    if not CHROMIUM:
        missing("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    command = command or [sys.executable, "start.py", "--folder", scratch / "my-lessons"]
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind(("127.0.0.1", port))
        port = probe.getsockname()[1]
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(scratch / name) for name in private}
    # What is due for review changes at midnight, so the server is in a zone where it is midday.
    environment["TZ"] = f"DAY{time.gmtime().tm_hour - 12:+d}"
    options = ["--no-browser", "--port", str(port), "--LabApp.expose_app_in_browser=True"]
    log = scratch / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*command, *options],
            cwd=ROOT,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        for _ in range(1800):
            printed = log.read_text(encoding="utf-8", errors="replace")
            address = re.search(r"http://127\.0\.0\.1:(\d+)/\S*token=\w+\s", printed)
            if address and _is_listening(int(address[1])):  # it prints a moment before it listens
                break
            assert process.poll() is None, printed
            time.sleep(0.1)
        assert address, printed
        yield address[0].strip()
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            for each in [*psutil.Process(process.pid).children(recursive=True), process]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()
        while _is_listening(port):  # so that another server can have it
            time.sleep(0.05)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def blank_page(width, height):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = chromium.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(90_000)
        yield page
        chromium.close()


@contextlib.contextmanager
def browser(address, width=1200, height=900):
    with blank_page(width, height) as page:
        page.goto(address)
        page.wait_for_function("window.jupyterapp")
        page.evaluate("jupyterapp.restored.then(() => null)")
        yield Lab(page)


class Lab:
    def __init__(self, page):
        self.page = page

    def command(self, name, **arguments):
        script = "([name, a]) => jupyterapp.commands.execute(name, a).then(r => r === true)"
        return self.page.evaluate(script, [name, arguments])

    def wait_for_kernel(self):
        kernel = f"{_NOTEBOOK}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(
            f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'"
        )

    def path(self):
        self.wait_for_kernel()
        return self.page.evaluate(f"{_NOTEBOOK}.context.path")

    def open(self, name):
        # Saved first, since a tab that goes in the middle of a save leaves an error dialog.
        self.page.evaluate(
            """async () => {
                for (const tab of [...jupyterapp.shell.widgets('main')]) {
                    if (tab.context?.model.dirty) await tab.context.save();
                    tab.dispose();
                }
                await jupyterapp.serviceManager.sessions.shutdownAll();
            }"""
        )
        self.command("docmanager:open", path=f"{name}.ipynb")
        self.wait_for_kernel()

    def run_all(self):
        """False if a cell raised."""
        return self.command("notebook:run-all-cells")

    def sources(self):
        cells = f"[...{_NOTEBOOK}.model.cells]"
        return self.page.evaluate(f"{cells}.map(cell => cell.sharedModel.getSource())")

    def cell(self, containing):
        """Scroll to the first cell with this text, make it active, and give its locator."""
        index = next(i for i, source in enumerate(self.sources()) if containing in source)
        self.page.evaluate(
            f"""async index => {{
                const notebook = {_NOTEBOOK}.content;
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, 'center');
                notebook.activeCell.node.dataset.test = index;
            }}""",
            index,
        )
        return self.page.locator(f".jp-Cell[data-test='{index}']")

    def rewrite_and_run(self, containing, old, new):
        cell = self.cell(containing)
        self.page.evaluate(
            f"""([old, replacement]) => {{
                const model = {_NOTEBOOK}.content.activeCell.model.sharedModel;
                model.setSource(model.getSource().replace(old, replacement));
            }}""",
            [old, new],
        )
        self.command("notebook:run-cell")
        return cell
