"""A learner brings work back into a lesson that has other work, and looks at what was kept."""

import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from lessons_lib.practice.record import Record
from lessons_lib.tools import sources
from lessons_lib.tools.copies import backups, updating, work_zip

from . import lab
from .learner import at_a_laptop

LESSON = "06_six_in_a_thousand"
BALANCED, CROWD = "balanced-accuracy-by-hand", "count-a-crowd"
RIGHT = "(6 / 10 + 891 / 990) / 2"
OLD = "This is an old version"


def copy_with(folder, status, answers):
    """A copy in which every cell has been run, as far as the last of the answers."""
    updating.copy_course(folder, lessons=["06", "07"])
    notebook = nbformat.read(path := folder / f"{LESSON}.ipynb", as_version=4)
    left = dict(answers)
    for cell in notebook.cells:
        if left and cell.cell_type == "code":
            cell.execution_count = 1
            if question := sources.question_in(cell):
                Record(folder / "my-record").add(question, "a", "wrong")
            if value := left.pop(slug := sources.exercise_in(cell), None):
                cell.source = cell.source.replace("...", value)
                Record(folder / "my-record").add(slug, value, status)
    nbformat.write(notebook, path)
    return path


def test_carry_on_and_then_bring_back_a_lesson_that_got_further(tmp_path):
    copy_with(tmp_path / "my-lessons", "wrong", {BALANCED: "0.123"})
    there = copy_with(tmp_path / "there", "right", {BALANCED: RIGHT, CROWD: "0.456"})
    work_zip.pack(there.parent, archive := tmp_path / "work.zip")
    with lab.server(tmp_path) as address, at_a_laptop(address) as me:
        button, dialog = me.toolbar.get_by_text("Bring work back"), me.page.get_by_role("dialog")
        me.carry_on()
        me.pick_file(button, archive)
        expect(dialog).to_contain_text(f"differently in the two places, in {LESSON}.ipynb")
        me.keys.press("Enter")
        me.toolbar.get_by_text("Carry on").click()
        expect(me.active).to_contain_text('check("write-mcc"', timeout=90_000)
        expect(me.cell(RIGHT)).to_contain_text("Right.")
        expect(me.cell(CROWD)).to_contain_text("0.456")
        expect(me.cells.filter(has_text="Your other version.")).to_contain_text("0.123")

        me.wait_until_idle()
        me.pick_file(button, archive)
        expect(dialog).to_contain_text("All the work in this zip is here already.")


def test_carry_on_stops_at_the_end_of_a_finished_lesson_and_not_at_an_optional_step(tmp_path):
    updating.copy_course(folder := tmp_path / "my-lessons", lessons=["06"])
    notebook = nbformat.read(path := folder / f"{LESSON}.ipynb", as_version=4)
    notebook.cells = [
        new_markdown_cell("# A lesson"),
        new_code_cell("from lessons_lib.practice import ask, progress", execution_count=1),
        new_code_cell('progress("06")'),
        new_markdown_cell("## Optional: more"),
        new_code_cell('ask("first-surprise")'),
        new_code_cell("6 * 7"),
    ]
    nbformat.write(notebook, path)
    with lab.server(tmp_path) as address, at_a_laptop(address) as me:
        me.bar_button("Carry on").click()
        expect(me.active).to_contain_text("not started", timeout=90_000)
        expect(me.notebook.locator(".lesson-question")).to_have_count(0)

        me.step_past("6 * 7")  # and so past the question, which is left unanswered
        me.cells.first.click()
        me.toolbar.get_by_text("Carry on").click()
        expect(me.active).to_contain_text("6 * 7", timeout=90_000)


def test_an_earlier_version_says_so_and_leads_back(tmp_path):
    folder = tmp_path / "my-lessons"
    path = copy_with(folder, "right", {BALANCED: RIGHT})
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.metrics_lessons.source = "an older version"
    nbformat.write(notebook, path)
    backups.keep(folder / "glossary.ipynb")
    entries = set(folder.glob("my-record/*"))
    with lab.server(tmp_path) as address, at_a_laptop(address) as me:
        tab = me.page.locator("#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current")
        expect(me.notebook).not_to_contain_text(OLD)
        me.cells.first.get_by_role("link").click()
        expect(tab).to_have_text(f"{LESSON}_1.ipynb")
        expect(me.notebook.get_by_text(OLD)).to_be_visible()
        expect(me.toolbar.get_by_text("Download my work")).to_be_visible()
        expect(me.notebook.get_by_text("Carry on")).to_have_count(0)
        me.begin()
        me.choose("gap-in-accuracy", "b")
        assert set(folder.rglob("my-record/*")) == entries

        with me.page.expect_download() as download:
            me.toolbar.get_by_text("Download my work").click()
        with zipfile.ZipFile(download.value.path()) as packed:
            names = set(packed.namelist())
        assert {path.name, f"earlier-versions/{LESSON}_1.ipynb"} < names
        assert {f"my-record/{entry.name}" for entry in entries} < names

        me.bar_button("Open the current version").click()
        expect(tab).to_have_text(path.name)
        me.cells.first.get_by_role("link").click()
        expect(tab).to_have_text(f"{LESSON}_1.ipynb")
        me.notebook.get_by_role("link", name="07").last.click()
        expect(tab).to_contain_text("07_")
        expect(me.notebook).not_to_contain_text(OLD)

        me.page.locator(".jp-DirListing-item", has_text="earlier-versions").dblclick()
        me.page.locator(".jp-DirListing-item", has_text="glossary_1").dblclick()
        expect(tab).to_have_text("glossary_1.ipynb")
        (folder / "glossary.ipynb").unlink()
        me.bar_button("Open the current version").click()
        expect(me.page.locator(".jp-DirListing-item", has_text="my-record")).to_be_visible()
