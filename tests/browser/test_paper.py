"""Print the sheets in Chromium, and read the pages back."""

import re
import shutil
import subprocess

import pytest

from lessons_lib.tools import cli

from .lab import CHROMIUM, blank_page, missing


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_each_variant_starts_a_page_and_no_problem_is_split(tmp_path, size):
    if not CHROMIUM:
        missing("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    if not shutil.which("pdftotext"):
        missing("pdftotext, from poppler-utils, is not on PATH.")
    cli.main(["export", "12", "13", "--format", "paper", "--variants", "3", "--out", str(tmp_path)])
    with blank_page(800, 600) as page:
        page.goto((tmp_path / "lessons-12-13-sheets.html").as_uri())
        pdf = page.pdf(format=size)
    read = subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True)
    pages = read.stdout.decode().split("\f")[:-1]

    variants = [set(re.findall(r"Variant (\d)", text)) for text in pages]
    assert all(len(named) == 1 for named in variants)
    assert set.union(*variants) == {"1", "2", "3"}
    for text in pages:
        assert re.match(r"\s*(Lessons 12 and 13|\d+\. .*) +Variant \d", text), text
