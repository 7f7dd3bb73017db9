"""The class's page, a student's feedback and the term's page, on a phone and on paper."""

import re
import shutil
import subprocess

import pytest

from lessons_lib.tools import cli
from tests.tools.teaching.classroom import Classroom, answered

from . import lab

HOMEWORK = "homework_05_06"
LONG_NAME = "Maximiliana.Featherstonehaugh-Cholmondeley@students.example.org"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("class"))
    room.assign(f"student\nada\n{LONG_NAME}\nnobody\n", lesson="05 06")
    room.hand_in("ada", room.key("ada", HOMEWORK))
    work = answered(room.key("ada", HOMEWORK), "count-a-crowd", "answer = 1 / 0")
    wide = f"def mcc(tp, fn, fp, tn):\n    return {' + '.join(['tp * tn'] * 20)} + 12345"
    room.hand_in(LONG_NAME, answered(work, "write-mcc", wide, name="mcc"))
    room.grade()
    assert cli.main(["term", str(room.hw), "--out", str(room.hw / "term.html")]) == 0
    return room.hw


@pytest.fixture(params=["class.html", "feedback/ada.html", "feedback/Max*", "term.html"])
def page(request, graded):
    if not lab.CHROMIUM:
        lab.missing("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    (path,) = graded.glob(request.param)
    with lab.blank_page(390, 800) as page:
        page.goto(path.as_uri())
        yield page


def test_it_fits_a_phone_passes_axe_and_loses_nothing_in_print(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert lab.serious_faults(page, "html", must_pass="document-title") == []

    if not shutil.which("pdftotext"):
        lab.missing("pdftotext, from poppler-utils, is not on PATH.")
    read = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(format="A4"), capture_output=True)
    printed = re.sub(r"\W", "", read.stdout.decode())
    page.evaluate("document.querySelectorAll('math').forEach(formula => formula.remove())")
    words = re.findall(r"\w+", page.inner_text("body"))
    assert len(words) > 20
    assert [word for word in words if word not in printed] == []
