"""A report's page, on a phone and on paper."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from lessons_lib.predictions import Report
from lessons_lib.predictions.cases import Cases
from tests.predictions.simulated_reports import World, grouping

from . import lab

LONG = "a_name_that_goes_on_and_on_with_no_space_in_it"
PAST_THE_EDGE = """[...document.querySelectorAll('h1, h2, li, p, table, img')]
    .filter(e => e.getBoundingClientRect().left + e.scrollWidth > innerWidth).map(e => e.tagName)"""

SCROLLS_AND_SAYS_SO = """[...document.querySelectorAll('.lesson-table')].map(box =>
    [box.scrollWidth > box.clientWidth + 1,
     box.querySelector('.lesson-scroll-hint').offsetHeight > 0])"""


def many_classes(names, most):
    size = len(names)
    counts = np.random.default_rng(0).integers(most // 2, most, size * size)
    truth, predicted = np.divmod(np.repeat(np.arange(size * size), counts), size)
    cases = Cases(task="multiclass", truth=truth, predicted=predicted, classes=names)
    return Report(f"{LONG * 2}.csv", cases, [])


def every_option():
    cases = World(cluster_size=5).draw(np.random.default_rng(0), 200)
    cases = replace(cases, rival=replace(cases.rival, column=LONG), classes=[LONG, LONG.upper()])
    groups = grouping(LONG, cases.clusters.codes % 3)
    return Report(f"{LONG * 2}.csv", replace(cases, groups=groups), [], costs=(500, 20))


@pytest.fixture
def page():
    if not lab.CHROMIUM:
        lab.missing("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    with lab.blank_page(390, 800) as page:
        yield page


@pytest.mark.parametrize(
    "report", [every_option, lambda: many_classes([f"class {i}" for i in range(10)], 90)]
)
def test_it_fits_a_phone(page, report):
    page.set_content(report().to_html())
    assert page.evaluate(PAST_THE_EDGE) == []
    assert not any(map(any, page.evaluate(SCROLLS_AND_SAYS_SO)))


def test_a_table_says_that_it_scrolls_only_while_it_does(page):
    page.set_content(many_classes([*"abcdefghijkl"], 2000).to_html())
    no, yes = [False, False], [True, True]
    assert page.evaluate(SCROLLS_AND_SAYS_SO)[:2] == [no, yes]
    page.set_viewport_size({"width": 1000, "height": 800})
    assert page.evaluate(SCROLLS_AND_SAYS_SO) == [no, no, no]


def test_a_matrix_too_wide_for_a_phone_scrolls_alone_and_prints_whole(page, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on PATH.")
    report = many_classes([f"{LONG}_{letter}" for letter in "abcdefghijkl"], 20_000)
    page.set_content(report.to_html())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    margins = dict.fromkeys(["left", "right", "top", "bottom"], "2cm")
    page.pdf(path=tmp_path / "report.pdf", format="A4", margin=margins)
    command = ["pdftotext", "-raw", tmp_path / "report.pdf", "-"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "scrolls" not in printed
    for row in report.matrix:
        assert " ".join(f"{count:,}" for count in row) in printed
