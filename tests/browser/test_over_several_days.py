"""A learner goes through a lesson, a restart, an update and a move, with real clicks and keys."""

import contextlib
import re
import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from . import lab
from .learner import LAPTOP, Learner, at_a_laptop

LESSON = "05_cancer_screening"
AS_FIRST_RELEASED = Path(__file__).with_name("05_first_release.json")  # blank, in format 1
SPECIFICITY = 'check("specificity-by-hand"'


def expect_their_work(me):
    question = me.cell('ask("which-test-is-more-accurate")')
    expect(question.locator(".lesson-chosen")).to_contain_text("b) ")
    expect(me.cell("15 / 50")).to_contain_text("Right.")
    expect(me.cell("# my own note")).to_contain_text("42")


def test_a_lesson_an_update_and_a_restart_with_the_tab_left_open(tmp_path):
    folder = tmp_path / "my-lessons"
    folder.mkdir()
    shutil.copy(AS_FIRST_RELEASED, folder / f"{LESSON}.ipynb")
    # Plain JupyterLab, which updates nothing.
    plain = [sys.executable, "-m", "jupyterlab", "--allow-root", f"--notebook-dir={folder}"]
    settings = lab.ROOT / "lessons_lib/tools/launch/lab_settings"
    plain += [
        f"--LabApp.app_settings_dir={settings}",
        f"--LabApp.default_url=/lab/tree/{LESSON}.ipynb",
    ]

    with contextlib.ExitStack() as server:
        address = server.enter_context(lab.server(tmp_path, plain))

        def restart():
            me.wait_until_saved()
            server.close()
            server.enter_context(lab.server(tmp_path, port=urlsplit(address).port))
            expect(me.notebook).to_contain_text("Python has stopped or restarted")

        with at_a_laptop(address) as me:
            me.begin()
            me.choose("which-test-is-more-accurate", "b")
            me.choose("out-of-whom", "a")
            me.choose("no-alarms", "a")
            me.answer(
                "precision-and-recall-by-hand", 'answer = {"precision": 15 / 50, "recall": 15 / 20}'
            )
            me.keys.press("a")
            me.write(me.active, "6 * 7  # my own note")
            me.step()

            restart()
            expect(me.cells.first).to_contain_text("This lesson has been updated.")
            me.carry_on()
            expect(me.active).to_contain_text(SPECIFICITY)
            me.expect_in_view(me.active)
            expect_their_work(me)
            expect(me.cell("hundred_people").locator(".jp-OutputArea-child")).to_have_count(0)
            assert [path.name for path in folder.glob(f"{LESSON}*")] == [f"{LESSON}.ipynb"]
            assert b"15 / 50" in (folder / "earlier-versions" / f"{LESSON}_1.ipynb").read_bytes()
            expect(me.answer("specificity-by-hand", "answer = 204 / 240")).to_contain_text("Right.")

            restart()
            me.menu("Run", "Run All Cells")
            expect(me.cell('progress("05")')).to_contain_text("5 of 9 steps done", timeout=90_000)
            expect(me.cell("hundred_people")).to_contain_text("4/10 = 40%")
            expect_their_work(me)
            me.wait_until_saved()

    # Another day, in a new tab.
    with lab.server(tmp_path) as address, at_a_laptop(address) as me:
        expect(me.notebook).to_contain_text("Welcome back.")
        me.carry_on()
        expect(me.active).to_contain_text('ask("search-results")')
        me.expect_in_view(me.active.locator(".lesson-question"))
        expect_their_work(me)
        with me.page.expect_download() as download:
            me.toolbar.get_by_text("Download my work").click()
        download.value.save_as(tmp_path / "work.zip")

    # A machine that has kept nothing, as on Binder.
    (tmp_path / "binder").mkdir()
    with lab.server(tmp_path / "binder") as address, at_a_laptop(address) as me:
        bring_back, dialog = (
            me.toolbar.get_by_text("Bring work back"),
            me.page.get_by_role("dialog"),
        )
        me.pick_file(bring_back, AS_FIRST_RELEASED)
        expect(dialog).to_contain_text("This is not a whole zip file.")
        me.keys.press("Enter")
        me.open(LESSON)
        me.pick_file(bring_back, tmp_path / "work.zip")
        expect(dialog).to_contain_text(f"Open {LESSON}.ipynb, and press Carry on.")
        me.keys.press("Enter")
        me.toolbar.get_by_text("Carry on").click()
        expect(me.notebook).to_contain_text("blurred until you choose", timeout=90_000)
        expect(me.cell('progress("05")')).to_contain_text("5 of 9 steps done")
        expect_their_work(me)
    assert not list(tmp_path.rglob("my-lessons-*.zip"))


def test_a_file_that_could_not_be_updated_points_to_the_one_to_use(tmp_path):
    old = tmp_path / "my-lessons" / f"{LESSON}.ipynb"
    old.parent.mkdir()
    old.write_bytes(AS_FIRST_RELEASED.read_bytes().replace(b'"format": 1', b'"format": 99'))
    with lab.server(tmp_path) as address, at_a_laptop(address) as me:
        expect(me.cells.first).to_contain_text("Use this file from now on.")
        me.open(LESSON)
        expect(me.notebook).to_contain_text(f"Go on in {LESSON}_v2.ipynb.")
        me.bar_button("Open it").click()
        expect(me.cells.first).to_contain_text("Use this file from now on.")


def test_shift_enter_before_the_kernel_is_up_and_then_a_second_tab(tmp_path):
    lesson = tmp_path / "my-lessons" / "00_start_here.ipynb"
    with lab.server(tmp_path) as address, lab.blank_page(*LAPTOP) as page:
        # Hold the kernel back, as a slow machine does.
        held = []
        page.route(
            re.compile(r"/api/sessions(\?|$)"),
            lambda route: (
                held.append(route) if route.request.method == "POST" else route.fallback()
            ),
        )
        page.goto(address)
        me = Learner(page)
        me.cells.first.click()
        for _ in range(4):
            me.keys.press("Shift+Enter")
        me.page.wait_for_timeout(3000)
        (request,) = held
        request.continue_()
        expect(me.notebook.get_by_role("button", name="All 6")).to_be_visible(timeout=90_000)
        me.answer("first-share", "answer = 0.111")
        me.wait_until_saved()

        # Another tab saves, and this one has not noticed.
        lesson.write_bytes(lesson.read_bytes().replace(b"0.111", b"0.222"))
        me.write(me.cell("0.111"), "answer = 0.333", 'check("first-share", answer)')
        me.step()
        expect(me.notebook).to_contain_text("has changed this file")
        me.step()
        assert b"0.222" in lesson.read_bytes()
        me.bar_button("Use that version").click()
        expect(me.notebook).to_contain_text("answer = 0.222")
        expect(me.notebook.get_by_text("has changed this file")).to_be_hidden()
        kept = [path.read_bytes() for path in lesson.parent.glob("earlier-versions/*.ipynb")]
        assert any(b"0.333" in content for content in kept)

        me.menu("Kernel", "Shut Down Kernel")
        me.write(me.cell("0.222"), "answer = 0.444")
        me.page.wait_for_timeout(200)
        me.wait_until_saved()
        assert b"0.444" in lesson.read_bytes()
