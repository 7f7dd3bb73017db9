"""JupyterLab's own script is rewritten on its way to Chromium, as a later release might be."""

import contextlib
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from . import lab
from .learner import LAPTOP, Learner

LESSON = "00_start_here.ipynb"
SAVE = r"async save\(\)\{"
# A pattern and its replacement, and the features that cannot work after it.
CHANGES = {
    "startKernel is renamed": ("startKernel", "launchKernel", {"makeCellsWaitForTheKernel"}),
    "a signal is renamed": (
        "executionScheduled",
        "executionQueued",
        {"keepOutputsInView", "makeRoom", "offerToCarryOn"},
    ),
    "bars have no place": ("contentHeader", "contentTop", {"watchForTheServer", "offerToCarryOn"}),
    "save cannot be replaced": (
        SAVE,
        "get save(){return this.write} async write(){",
        {"saveAsTheyGo"},
    ),
    "save takes an argument and calls itself": (
        SAVE,
        "async save(isReady){if(!isReady)return this.save(true);",
        set(),
    ),
    "files have no hash": (r"hash:\w+\.hash,", "", set()),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("course")
    with lab.server(scratch) as address:
        yield address, scratch / "my-lessons" / LESSON


@contextlib.contextmanager
def in_a_changed_jupyterlab(address, pattern, replacement):
    """A learner, and the features that say they are off."""
    changes, off = [], set()

    def rewrite(route):
        response = route.fetch()
        script, count = re.subn(pattern, replacement, response.text())
        changes.append(count)
        route.fulfill(response=response, body=script)

    with lab.blank_page(*LAPTOP) as page:
        page.route("**/jlab_core*.js*", rewrite)
        page.on("console", lambda said: off.update(re.findall(r"(\w+) is off\.", said.text)))
        page.goto(address)
        me = Learner(page)
        me.begin()
        assert any(changes), "JupyterLab's script has changed, and the pattern must follow."
        yield me, off


def type_in(me, text):
    me.write(me.notebook.locator(".jp-CodeCell").first, f"from lessons_lib import *  # {text}")


def expect_saved(me, file, text):
    for _ in range(600):  # well short of JupyterLab's own two minutes
        if text.encode() in file.read_bytes():
            break
        me.page.wait_for_timeout(100)
    assert text.encode() in file.read_bytes()
    me.wait_until_saved()
    expect(me.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("change", CHANGES)
def test_work_is_saved_as_it_is_typed_and_only_what_must_fail_does(change, course):
    (address, file), (pattern, replacement, lost) = course, CHANGES[change]
    with in_a_changed_jupyterlab(address, pattern, replacement) as (me, off):
        type_in(me, f"typed when {change}")
        expect_saved(me, file, f"typed when {change}")
        expect(me.toolbar.get_by_text("Download my work")).to_be_visible()
        assert off == lost


def test_ctrl_s_saves_if_the_method_that_we_replace_has_gone(course):
    address, file = course
    with in_a_changed_jupyterlab(address, r"\bsave\(\)", "persist()") as (me, off):
        type_in(me, "saved by hand")
        me.keys.press("ControlOrMeta+s")
        expect_saved(me, file, "saved by hand")
        expect(me.toolbar.get_by_text("Carry on")).to_be_visible()
        assert off == {"saveAsTheyGo"}


def test_the_servers_return_closes_its_warning_in_any_language_and_no_other_dialog(tmp_path):
    with contextlib.ExitStack() as server:
        address = server.enter_context(lab.server(tmp_path))
        german = "Fehler bei der Serververbindung"
        with in_a_changed_jupyterlab(address, "Server Connection Error", german) as (me, _):
            dialog = me.page.get_by_role("dialog")
            me.wait_until_saved()
            server.close()
            me.page.evaluate("jupyterapp.serviceManager.kernels.refreshRunning().catch(() => {})")
            expect(dialog).to_contain_text(german)
            expect(me.notebook).to_contain_text("The course is no longer running.")
            me.page.evaluate("void jupyterapp.commands.execute('help:about')")  # it waits its turn
            server.enter_context(lab.server(tmp_path, port=urlsplit(address).port))
            expect(me.notebook.get_by_text("The course is no longer running.")).to_be_hidden()
            expect(dialog).to_contain_text("Project Jupyter")
