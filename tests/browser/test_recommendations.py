"""Marking recommendations in a browser, on the stored project."""

import csv
import zipfile
from pathlib import Path

import pytest

from lessons_lib.tools import cli

from . import lab


@pytest.fixture
def folder(tmp_path):
    if not lab.CHROMIUM:
        lab.missing("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    with zipfile.ZipFile(Path(__file__).parents[1] / "stored_work" / "project-3.zip") as archive:
        archive.extractall(tmp_path)
    assert cli.main(["grade", str(tmp_path / "hw")]) == 0
    return tmp_path / "hw"


def saved_and_graded(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save marks").click()
    assert cli.main(["grade", str(folder), "--rubric", str(download.value.path())]) == 0
    with (folder / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: (row["score"], row["status"]) for row in csv.DictReader(file)}


def test_marks_that_are_clicked_last_a_reload_and_reach_the_gradebook(folder):
    with lab.blank_page(1366, 657) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto((folder / "recommendations.html").as_uri())
        assert page.get_by_role("status").inner_text() == "Marked: 1 of 3. Not yet saved: 0."
        page.get_by_role("button", name="Next unread").click()
        for key in ("Space", "Tab", "ArrowRight", "Tab", "ArrowRight", "ArrowRight", "Tab"):
            page.keyboard.press(key)
        page.keyboard.type("Say what it costs.")
        page.locator("form").last.get_by_role("radio").first.click()  # only begun
        page.reload()
        assert page.get_by_role("status").inner_text() == "Marked: 2 of 3. Not yet saved: 1."
        assert saved_and_graded(page, folder) == {
            "ada": ("9.5", "graded"),
            "bo": ("5.5", "graded"),
            "cy": ("7", "unread"),
        }
        page.reload()
        assert page.get_by_role("status").inner_text() == "Marked: 2 of 3. Not yet saved: 0."
    assert "Say what it costs." in (folder / "feedback/bo.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["recommendations.html", "class.html", "feedback/ada.html"])
def test_a_projects_pages_fit_a_phone_and_pass_axe(folder, name):
    with lab.blank_page(390, 800) as page:
        page.goto((folder / name).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert lab.serious_faults(page, "html", must_pass="document-title") == []
