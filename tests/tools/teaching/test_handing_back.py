"""Shares of a mark, files that go with homework, and what goes back to the class."""

import csv
import json
import re
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

from lessons_lib.tools import cli

from .classroom import answered

pytestmark = pytest.mark.slow
MINE = """
import pandas as pd
from lessons_lib.exercises import ByHand, WriteAnalysis

WAITS = pd.read_csv("tables/waits.csv")

def thirds(whole):
    return {"one": whole / 3, "two": 2 * whole / 3, "three": whole}
def mean_wait(table):
    return table["wait"].mean()

mine = [
    ByHand(slug="thirds", prompt="Share it.", reference=thirds, numbers={"whole": len(WAITS)}),
    WriteAnalysis(
        slug="wait", prompt="The mean.", reference=mean_wait,
        table=lambda: pd.read_csv("tables/waits.csv"),
    ),
]
"""
CANVAS = "Student,ID,SIS Login ID,Section\n=Ada,11,ada,A\nBo,12,bo,A\nCy,13,cy,A\n"
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed\n"
    "Participant 71,Ada_L 2,ada@x.example,Submitted,,10.00,Yes\n"
    "Participant 72,Bo,bo@x.example,Submitted,,10.00,Yes\n"
)
NAME = "homework_06"


def assign(room, roster, with_data=True):
    (room.root / "tables").mkdir(exist_ok=True)
    (waits := room.root / "tables/waits.csv").write_text("wait\n" + "1\n4\n9\n" * 3 + "20\n")
    (room.root / "mine.py").write_text(MINE)
    options = ["--short", "--extra", str(room.root / "mine.py"), "--exercises", "thirds", "wait"]
    return room.assign(roster, *options, *["--data", str(waits)] * with_data)


def test_data_reaches_the_student_the_keys_and_the_grader(room, capsys):
    assert assign(room, CANVAS, with_data=False) == 1
    assert "with --data" in capsys.readouterr().err
    assert assign(room, CANVAS) == 0
    (room.root / "tables/waits.csv").unlink()
    key = nbformat.read(room.hw / f"keys/ada/{NAME}.ipynb", as_version=4)
    for folder in ("keys/ada", "release"):
        NotebookClient(key, resources={"metadata": {"path": room.hw / folder}}).execute()
        assert "right form" in key.cells[-1].outputs[-1].data["text/plain"]
    assert [row["score"] for row in room.grade(room.hw / "keys").values()] == ["2"] * 3


@pytest.mark.parametrize(("is_new", "scores"), [(True, ["1.67", "1.33", "1"]), (False, ["1"] * 3)])
def test_each_value_earns_a_share_but_only_in_a_new_folder(room, is_new, scores):
    assign(room, CANVAS)
    if not is_new:
        saved = json.loads(room.page("assignment.json"))
        del saved["with_shares"]
        (room.hw / "assignment.json").write_text(json.dumps(saved))
    answers = {"ada": "3.33, two=6.67, three=9", "bo": "10/3, two=..., three=...", "cy": "0"}
    for student, answer in answers.items():
        notebook = answered(room.key(student, NAME), "thirds", f"answer = dict(one={answer})")
        room.hand_in(student, notebook)
    assert [row["score"] for row in room.grade().values()] == scores
    assert ("It earned 0.67 of its mark" in room.page("feedback/ada.html")) == is_new
    assert [row["note"] for row in room.grade().values()] == [""] * 3


def pages_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_canvas_can_tell_whose_each_page_is_and_which_upload_it_answers(room, capsys):
    assign(room, CANVAS)
    files = {"ada_LATE_11_901_1_2.ipynb": "ada", "bo_12_902_work.ipynb": "bo", "cy/hw.ipynb": "cy"}
    room.grade(room.zipped({name: room.key(student, NAME) for name, student in files.items()}))
    pages = pages_in(room.hw / "canvas-feedback.zip")
    # Canvas takes the first two parts that are numbers.
    owners = {tuple(filter(str.isdigit, name.split("_")))[:2]: p for name, p in pages.items()}
    assert owners.keys() == {("11", "901"), ("12", "902")}
    assert owners["12", "902"].endswith(room.page("feedback/bo.html"))
    assert "did not come from Canvas's download: 1" in capsys.readouterr().out


def test_canvas_takes_the_page_of_a_student_whose_upload_could_not_be_read(room):
    room.assign(CANVAS)
    room.grade(room.zipped({"bo_12_902_work.pdf": "%PDF"}))
    pages = pages_in(room.hw / "canvas-feedback.zip")
    assert "Your work could not be marked" in pages["student_12_902_feedback.html"]


def test_moodle_can_tell_whose_each_page_is(room):
    assign(room, MOODLE)
    key = room.key("ada@x.example", NAME)
    room.grade(room.zipped({"Ada L 2_71_assignsubmission_file/hw.ipynb": key}))
    ((name, page),) = pages_in(room.hw / "moodle-feedback.zip").items()
    assert name.split("_", 4)[1:] == ["71", "assignsubmission", "file", "feedback.html"]
    assert re.search("Feedback for Ada_L 2.*2 of 2", page, re.S)


def test_the_terms_spreadsheet_never_replaces_one_that_was_edited(room):
    def term():
        assert cli.main(["term", str(room.hw), "--out", str(room.root / "term.html")]) == 0
        return sorted(path.name for path in room.root.glob("term*.csv"))

    assign(room, CANVAS)
    room.grade()
    term()
    room.hand_in("ada", room.key("ada", NAME))
    room.grade()
    assert term() == ["term.csv"]
    with (sheet := room.root / "term.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[:3] == [
            ["student", "name", "total", "out_of", "hw: 06 Six in a thousand (of 2)"],
            ["ada", "'=Ada", "2", "2", "2"],
            ["bo", "Bo", "0", "2", ""],
        ]
    sheet.write_bytes(edited := sheet.read_bytes() + b"my own notes\n")
    assert term() == term() == ["term-2.csv", "term.csv"]
    assert sheet.read_bytes() == edited
