"""Serve a built site under a sub-path, and visit it in Chromium."""

import contextlib
import functools
import http.server
import threading
from urllib.parse import quote

from playwright.sync_api import expect, sync_playwright

from ..lab import CHROMIUM, QUIET

REPO = "https://github.com/you/course"
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
LIVE, NUMBERS = ".lesson-frame", ".lesson-numbers"
_LAYERS = "live => [...live.shadowRoot.firstChild.children].map(layer => layer.innerHTML)"
PAIRS = "list => [...list.children].map(row => [...row.children].map(part => part.textContent))"
_SHOW_ALL = "try { sessionStorage.setItem('metrics-lessons/show-all', true) } catch {}"
# The worker loads nothing until its first message.
_HOLD_PYTHON = """{
    const started = new Promise(start => { window.startPython = start; });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        started.then(() => post.call(this, message));
    };
}"""


class Handler(http.server.SimpleHTTPRequestHandler):
    def handle(self):
        with contextlib.suppress(ConnectionError):  # the visitor went to another page
            super().handle()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(site, kind=Handler, at_root=False):
    folder, path = (site, "") if at_root else (site.parent, f"{quote(site.name)}/")
    handler = functools.partial(kind, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{path}"
        server.shutdown()


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


class Visitor:
    """One browser profile. `faults` gathers errors, and requests that fail or leave the site.

    Python takes seconds to load, so it is held back until `check`, unless `loads_python` is set.
    The visitor has ticked "Show the whole lesson", unless `predicts` is set.
    """

    def __init__(self, browser, address, loads_python=False, predicts=False, **options):
        self.address, self.faults, self.fetched = address, [], []
        self.context = browser.new_context(**(DESKTOP | options))
        self.context.set_default_timeout(60_000)
        self.context.on("request", self._note_request)
        self.context.on("response", lambda got: got.status < 400 or self.faults.append(got.url))
        self.context.on("weberror", lambda found: self.faults.append(str(found.error)))
        if not loads_python:
            self.context.add_init_script(_HOLD_PYTHON)
        if not predicts:
            self.context.add_init_script(_SHOW_ALL)
        self.page = self.context.new_page()

    def open(self, name, anchor=""):
        self.page.goto(f"{self.address}{name}.html{anchor and '#'}{anchor}")
        return self.page

    def question(self, slug):
        return self.page.locator(f"#question-{slug}")

    def exercise(self, slug):
        return self.page.locator(f"#answer-{slug}")

    def explorer(self, name):
        """Scrolled to, and with its first frame drawn."""
        panel = self.page.locator(f"#explorer-{name}")
        panel.evaluate("panel => panel.scrollIntoView({block: 'center'})")
        panel.locator(f"{LIVE} svg > g").first.wait_for(state="attached")
        return panel

    def editor(self, slug):
        """The box for code, once CodeMirror has it. Its text is also in the hidden <textarea>."""
        exercise = self.exercise(slug)
        if (switch := exercise.get_by_role("button", name="Use Python")).count():
            switch.click()
        exercise.scroll_into_view_if_needed()
        (editor := exercise.locator(".cm-content")).wait_for()
        return editor

    def check(self, slug, work=None):
        """Press Check, and give the verdict's text. `work` is code, or a list of boxes' texts."""
        exercise = self.exercise(slug)
        self.page.evaluate("window.startPython?.()")
        if isinstance(work, str):
            self.editor(slug).fill(work)
        elif work:
            for box, text in zip(exercise.locator("input").all(), work, strict=True):
                box.fill(text)
        exercise.get_by_role("button", name="Check").click()
        expect(exercise.locator(".lesson-status")).not_to_have_class(
            "lesson-status lesson-busy", timeout=120_000
        )
        return exercise.locator(".lesson-verdict").inner_text()

    def _note_request(self, request):
        if request.url.startswith(self.address):
            self.fetched.append(request.url.removeprefix(self.address))
        elif not request.url.startswith(("data:", "blob:")):
            self.faults.append(request.url)


def shown_by(panel):
    """An explorer's layers and numbers, once nothing is being fetched."""
    expect(panel.locator(".lesson-status")).to_have_text("", timeout=120_000)
    numbers = panel.locator(NUMBERS).evaluate(PAIRS)
    return panel.locator(LIVE).evaluate(_LAYERS), dict(numbers)
