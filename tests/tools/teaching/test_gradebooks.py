"""Whose a file is, and what goes back to Canvas and Moodle."""

import csv
import io

import pytest

from lessons_lib.tools.sources import CourseError
from lessons_lib.tools.teaching.assign import assignments
from lessons_lib.tools.teaching.marks import gradebooks
from lessons_lib.tools.teaching.marks.grades import Grade
from lessons_lib.tools.teaching.run import match_students

from .classroom import LESSON

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Auctions (7),HW 3: Six in a thousand (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,50.00,10.00,(read only)
"Ng, Zoë",101,S1,zng,-A,47.00,,80
"Li, Bo",102,S2,bli,A,41.00,9.00,60
"Oz, Cy",103,S3,coz,B,38.00,EX,40
"""
MOODLE = """\
\ufeffID,Vollständiger Name,E-Mail-Adresse,Gruppe,Bewertung,Bestwertung,Änderbar,Geändert,Kommentar
Teilnehmer/in55,Zoë Ng,zoe@example.org,1,,"20,00",Ja,-,"- gut, ""=1""
 weiter so "
Teilnehmer/in56,Bo Li,bo@example.org,1,,"20,00",Ja,-,NA
Teilnehmer/in57,Cy Oz,cy@example.org,1,,"20,00",Ja,-,
"""


def imported(room, scores, column="", grades=None, replace_marks=False):
    """Give the same `grades` again for a later batch."""
    assignment, grades = assignments.load(room.hw), {} if grades is None else grades
    ((name, slugs),) = assignment.lessons.items()
    for student, score in scores.items():
        grades.setdefault(student, Grade(student, name, len(slugs))).given_score = score
    header = column and gradebooks.column_named(assignment, column)
    (made,) = gradebooks.imports(assignment, list(grades.values()), header, replace_marks)
    return list(csv.reader(io.StringIO(made.content.lstrip("\ufeff")))), made.account


def test_canvas_gets_only_graded_rows_and_nobody_stops_being_excused(room):
    room.assign(CANVAS)
    rows, account = imported(room, {"zng": 3, "bli": None, "coz": 4})
    assert rows == [
        ["Student", "ID", "Section", "HW 3: Six in a thousand (8)"],
        ["Points Possible", "", "", "10.00"],
        ["Ng, Zoë", "101", "'-A", "7.50"],
    ]
    assert "fills the column 'HW 3: Six in a thousand (8)'" in account
    assert "excused: 1" in account


def test_a_column_that_only_looks_alike_is_left_alone(room):
    room.assign(CANVAS, lesson="09")
    rows, account = imported(room, {"zng": 3})
    assert [row[-1] for row in rows] == ["09 AUC", "4", "3.00"]
    assert "adds a new column" in account


@pytest.mark.parametrize("column", ["auctions", "Auctions (7)", "7"])
def test_a_column_can_be_chosen(room, column):
    room.assign(CANVAS, lesson="05 06")
    rows, account = imported(room, {"zng": 2}, column)
    assert [row[-1] for row in rows] == ["Auctions (7)", "50.00"]
    assert "'zng': 47.00 there, and 12.50 here" in account
    rows, _ = imported(room, {"zng": 2}, column, replace_marks=True)
    assert [row[-1] for row in rows] == ["Auctions (7)", "50.00", "12.50"]
    with pytest.raises(CourseError, match=r"no columns called 'Auc'\. It has: 'Auctions \(7\)'"):
        imported(room, {}, "Auc")


def test_a_half_is_rounded_up(room):
    room.assign(CANVAS.replace("10.00", "0.50"))
    assert imported(room, {"zng": 1})[0][-1][-1] == "0.13"


@pytest.mark.parametrize(("maximum", "grade"), [('"20,00"', "15,00"), ("20", "15.00")])
def test_moodle_gets_only_the_columns_that_it_needs(room, maximum, grade):
    date = "Montag, 4. Januar 2027, 09:15"
    room.assign(MOODLE.replace('"20,00"', maximum).replace("-,NA", f'"{date}",=1+1'))
    assert imported(room, {"zoe@example.org": 3, "bo@example.org": 3})[0] == [
        ["ID", "Bewertung", "Geändert"],
        ["Teilnehmer/in55", grade, "-"],
        ["Teilnehmer/in56", grade, date],
    ]


def test_a_formula_in_a_roster_stays_text(room):
    room.assign(CANVAS.replace('"Ng, Zoë"', "=1+1").replace("-A", "@SUM(1)"))
    assert imported(room, {"zng": 3})[0][-1] == ["'=1+1", "101", "'@SUM(1)", "7.50"]


@pytest.mark.parametrize(
    ("exports", "is_left_out"),
    [
        (["7.50"], False),
        (["7,5"], False),
        ([""], False),  # our file was never imported
        (["8.00"], True),
        (["0.00"], True),
        (["7.50", ""], True),  # cleared
        (["8.00", ""], True),  # an older export, given to `assign` by mistake
        (["8.00", "7.50"], False),  # put back to ours
    ],
)
@pytest.mark.parametrize("kind", ["canvas", "moodle"])
def test_an_import_undoes_no_change_that_an_export_showed(room, kind, exports, is_left_out):
    student, roster = {
        "canvas": ("zng", CANVAS.replace("47.00,,", '47.00,"{}",')),
        "moodle": (
            "bo@example.org",
            MOODLE.replace("20,", "10,").replace("bo@example.org,1,", 'bo@example.org,1,"{}"'),
        ),
    }[kind]
    grades = {}
    for shown in ["", *exports]:
        room.assign(roster.format(shown), "--short")
        imported(room, {student: 3}, grades=grades)
    rows, account = imported(room, {student: 4}, grades=grades)
    assert (len(rows) == 1 + (kind == "canvas"), repr(student) in account) == (is_left_out,) * 2


@pytest.mark.parametrize("change", [(",102,", ",102.0,"), ("Student,ID", "STUDENT,ID")])
def test_a_canvas_export_that_was_changed_is_refused(room, capsys, change):
    assert room.assign(CANVAS.replace(*change).replace(",,,,,,Manual Posting,\n", "")) == 1
    assert "just as Canvas exports it" in capsys.readouterr().err


def test_canvass_test_student_is_no_student(room):
    room.assign(CANVAS + '"Student, Test",199,,0a1b2c3d,A,,,\n"Student, Test",104,S4,test,A,,,\n')
    assert [s.id for s in assignments.load(room.hw).students] == ["zng", "bli", "coz", "test"]


@pytest.mark.parametrize(
    ("roster", "file", "student"),
    [
        (CANVAS, "ngzoe_LATE_101_9_hw_103_1_.ipynb", "zng"),
        (CANVAS, "download/libo_102_8_work.zip/zng.ipynb", "bli"),
        (MOODLE, "Zoë Ng_55_assignsubmission_file/hw.ipynb", "zoe@example.org"),
        (MOODLE, "Zo├½ Ng_55_assignsubmission_file_hw.ipynb", "zoe@example.org"),
        (MOODLE, "Li Bo_56_assignsubmission_file_/hw.ipynb", "bo@example.org"),
        (MOODLE, "Teilnehmerin_56_assignsubmission_file/hw.ipynb", "bo@example.org"),
        (MOODLE, "Team Red_56_assignsubmission_file/hw.ipynb", None),
        (MOODLE, "Al Ek_99_assignsubmission_file/Bo Li.ipynb", None),
    ],
)
def test_whose_a_file_is(room, roster, file, student):
    room.assign(roster, "--short")
    assignment = assignments.load(room.hw)
    found = match_students.owner(file, assignment.students, assignment.roster)
    assert (found and found.id) == student


def test_a_changed_login_is_the_same_student(room, capsys):
    room.assign(CANVAS)
    key = room.key("zng")
    room.assign(changed := CANVAS.replace(",zng,", ",zoe.new,"))
    zoe, *others = assignments.load(room.hw).students
    assert (zoe.id, zoe.is_called("Zoe.New"), len(others), room.key("zng")) == ("zng", True, 2, key)
    assert imported(room, {"zng": 4})[0][-1] == ["Ng, Zoë", "101", "'-A", "10.00"]

    assert room.assign(f"{changed}Newcomer,104,S4,zng,A,,,\n") == 1
    assert "passed from one student to another" in capsys.readouterr().err


@pytest.mark.parametrize("typed", ["S1", "zng"])
def test_either_of_a_students_ids_gives_numbers_that_count(room, typed):
    room.assign(CANVAS)
    notebook = assignments.load(room.hw).notebook(LESSON, "S1")
    assert "'S1'" in notebook.cells[1].source
    notebook.cells[1].source = notebook.cells[1].source.replace("S1", typed)
    room.hand_in("zng", notebook)
    mark = room.grade()["zng"]
    assert (mark["score"], mark["note"]) == ("4", "")
