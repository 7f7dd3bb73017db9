"""Grading adds to what is there, and keeps a teacher's corrections."""

import pytest

from lessons_lib.tools import cli
from lessons_lib.tools.teaching.marks import grades_csv
from lessons_lib.tools.teaching.run import grading

from .classroom import Classroom, answered
from .test_gradebooks import MOODLE
from .test_own_exercises import EXAMPLE

pytestmark = pytest.mark.slow

NAME = "homework_06"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW: Six in a thousand (77),Current Score
    Points Possible,,,,,10.00,(read only)
"One, Student",101,S0,one,A,,
"Two, Student",102,S1,two,A,,
"Three, Student",103,S2,three,A,6.00,
"""


def wrong(room, student):
    return answered(room.key(student, NAME), "count-a-crowd", "answer = 0.5")


def scores(marks):
    return [(mark["score"], mark["note"]) for mark in marks.values()]


def edit(room, old, new):
    text = room.page("grades.csv")
    assert old in text
    (room.hw / "grades.csv").write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def first(room):
    room.assign(CANVAS, "--short")
    batch = room.zipped({"onestudent_101_900_hw.ipynb": wrong(room, "one")}, "first.zip")
    assert scores(room.grade(batch)) == [("3", ""), ("", ""), ("", "")]
    return batch


def test_a_late_batch_changes_only_its_own_students(room, first):
    page = room.page("feedback/one.html")
    marks = room.grade(room.zipped({"twostudent_LATE_102_901_hw.ipynb": room.key("two", NAME)}))
    assert scores(marks) == [("3", ""), ("4", "late"), ("", "")]
    assert room.page("feedback/one.html") == page
    assert [(row[1], row[-1]) for row in room.rows("canvas.csv")[2:]] == [
        ("101", "7.50"),
        ("102", "10.00"),
    ]


def test_a_second_try_counts_unless_it_is_blank_or_older(room, first):
    second = [("4", "replaces an earlier score of 3"), ("", ""), ("", "")]
    tried = room.zipped({"onestudent_101_905_hw.ipynb": room.key("one", NAME)})
    assert scores(room.grade(tried)) == second
    assert scores(room.grade(first)) == second
    blank = (room.hw / "release" / f"{NAME}.ipynb").read_bytes()
    for content, why in ((blank, "has no answers"), ("{", "is not a notebook")):
        mark = room.grade(room.zipped({"onestudent_101_909_hw.ipynb": content}))["one"]
        assert (mark["score"], mark["note"].count("set aside")) == ("4", 1)
        assert why in mark["note"]


def test_a_correction_stands_until_it_is_undone_or_the_work_changes(room, first):
    edit(room, f"one,{NAME},3,", f"one,{NAME},3.5,")
    edit(room, f"two,{NAME},,4,missing,", f"two,{NAME},2,4,missing,on paper")
    corrected = [("3.5", "you changed the score from 3"), ("2", "on paper"), ("", "")]
    assert scores(room.grade()) == corrected
    assert scores(room.grade(first)) == corrected
    assert [row[-1] for row in room.rows("canvas.csv")[2:]] == ["8.75", "5.00"]
    assert "3.5 of 4" in room.page("feedback/one.html")
    assert "on paper" not in room.page("feedback/two.html")

    edit(room, f"one,{NAME},3.5,", f"one,{NAME},3,")
    room.hand_in("two", room.key("two", NAME))
    assert scores(room.grade())[:2] == [
        ("3", ""),
        ("4", "came after the first batch; replaces an earlier score of 2"),
    ]


def test_a_correction_as_excel_saves_it_in_europe(room, first):
    text = room.page("grades.csv").lstrip("\ufeff").replace(",", ";").replace(";3;", ";3,5;")
    (room.hw / "grades.csv").write_bytes(text.encode("cp1252"))
    assert room.grade()["one"]["score"] == "3.5"


def test_a_spreadsheet_left_open_brings_no_old_mark_back(room, first):
    old = (room.hw / "grades.csv").read_bytes()
    room.grade(room.zipped({"onestudent_101_905_hw.ipynb": room.key("one", NAME)}))
    (room.hw / "grades.csv").write_bytes(old)
    assert room.grade()["one"]["score"] == "4"


def test_a_spreadsheet_that_cannot_be_read_is_kept(room, first, capsys):
    (room.hw / "grades.csv").write_text("my corrections")
    assert room.grade()["one"]["score"] == "3"
    assert room.page("earlier/1-grades.csv") == "my corrections"
    assert "so it was not read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda room: edit(room, ",3,4,", ",30,4,"), "line 2, has the score '30'"),
        (lambda room: (room.hw / "marks.json").write_text("{"), "marks.json is damaged"),
        (lambda room: (room.hw / "earlier").write_text(""), "Cannot write to"),
        (lambda room: (room.hw / "canvas-2.csv").mkdir(), "Cannot write to"),
    ],
    ids=["score", "marks.json", "folder", "file"],
)
def test_a_fault_in_the_folder_is_found_before_grading(room, capsys, monkeypatch, spoil, message):
    room.assign(CANVAS, "--short")
    rows = [grades_csv._HEADER, ["one", NAME, "3", "4", "graded", ""]]
    (room.hw / "grades.csv").write_text(grades_csv.as_csv(rows), encoding="utf-8")
    spoil(room)
    before = room.page("grades.csv")
    monkeypatch.delattr(grading, "grade")
    assert room.try_to_grade() == 1
    assert message in capsys.readouterr().err
    assert room.page("grades.csv") == before


def test_marks_from_before_marks_json_stand(room, first):
    (room.hw / "marks.json").unlink()
    page = room.page("feedback/one.html")
    room.hand_in("two", room.key("two", NAME))
    assert scores(room.grade()) == [("3", ""), ("4", "came after the first batch"), ("", "")]
    assert room.page("feedback/one.html") == page
    assert scores(room.grade(first))[0] == ("3", "")


def test_the_term_follows_a_student_whose_login_changed(room, first, capsys):
    folders = [room.hw, room.root / "hw2", room.root / "hw3"]
    for room.hw in folders[:0:-1]:
        room.assign(CANVAS.replace(",one,", ",<one>,"), lesson="04 05")
    room.grade(room.hw / "keys")
    assert cli.main(["term", *map(str, folders), "--out", str(room.hw / "term.html")]) == 0
    page = room.page("term.html")
    assert page.count('<section class="student"') == 3
    assert "One, Student</a></th><td>11 of 12</td>" in page
    assert "Two, Student</a></th><td>8 of 12</td>" in page
    assert page.count("Not right: ") == 1
    assert "hw3 has not been graded" in capsys.readouterr().err


def in_the_term(room):
    """Each student's total and score, in the order of their names."""
    assert cli.main(["term", str(room.hw), "--out", str(room.hw / "term.html")]) == 0
    return [(row[2], row[4]) for row in room.rows("term.csv")[1:]]


def test_the_terms_spreadsheet_has_a_bare_number_only_if_it_is_final(room, first):
    room.grade(room.zipped({"twostudent_102_901_hw.ipynb": "damaged"}))
    assert in_the_term(room) == [("3", "3"), ("0", ""), ("0 so far", "unreadable")]
    edit(room, f"two,{NAME},,", f"two,{NAME},1,")
    assert in_the_term(room)[2] == ("1", "1")
    edit(room, ",score,", ",mark,")
    assert in_the_term(room)[0] == ("3 so far", "3 so far")


def test_another_homework_replaces_no_mark(room, first, capsys):
    other = Classroom(room.root / "submissions")
    other.assign(CANVAS)
    marks = room.grade(room.zipped({"onestudent_101_905_hw.ipynb": other.key("one")}))
    assert marks["one"]["score"] == "3"
    assert marks["one"]["note"].endswith("is another homework")
    assert "Is this the right download?" in capsys.readouterr().err


def test_forgetting_short_the_second_time_makes_no_second_homework(room, first, capsys):
    assert room.assign(CANVAS) != 0
    assert "ask for the same again: 06 --short" in capsys.readouterr().err


def test_an_import_file_that_is_no_longer_written_is_put_away(room, first):
    room.assign(CANVAS, lesson="07")
    room.grade(first)
    assert not (room.hw / "canvas.csv").exists()
    assert list(room.hw.glob("earlier/*-canvas.csv"))


def test_a_correction_is_read_though_the_spreadsheet_dropped_an_ids_zeros(room):
    room.assign("student\n007\n", "--short")
    room.hand_in("007", wrong(room, "007"))
    room.grade()
    edit(room, f"007,{NAME},3,", f"7,{NAME},3.5,")
    assert room.grade()["007"]["score"] == "3.5"


def test_marks_from_before_a_change_to_the_teachers_exercises_are_flagged(room, capsys):
    room.assign(CANVAS, "--short", "--extra", str(EXAMPLE))
    one = room.zipped({"onestudent_101_900_hw.ipynb": room.key("one", NAME)}, "one.zip")
    room.grade(one)
    (room.hw / "extra.py").write_text(room.page("extra.py") + "\nmended = True\n", encoding="utf-8")
    marks = room.grade(room.zipped({"twostudent_102_901_hw.ipynb": room.key("two", NAME)}))
    assert marks["one"]["note"] == "marked before extra.py was changed"
    assert "changed: 'one'. Grade their batches again" in capsys.readouterr().err
    assert [score.endswith("so far") for _, score in in_the_term(room)] == [True, False, False]
    assert room.grade(one)["one"]["note"] == ""


def test_a_correction_belongs_to_the_notebook_that_it_corrected(room, first, capsys):
    edit(room, f"one,{NAME},3,", f"one,{NAME},3.5,")
    left_open = (room.hw / "grades.csv").read_bytes()
    assert room.grade()["one"]["score"] == "3.5"
    room.grade(room.zipped({"onestudent_101_905_hw.ipynb": room.key("one", NAME)}))
    for sheet in (left_open, left_open.replace(b"3.5", b"2")):
        (room.hw / "grades.csv").write_bytes(sheet)
        assert room.grade()["one"]["score"] == "4"
    assert "corrects an earlier notebook" in capsys.readouterr().err

    room.hand_in("one", wrong(room, "one"), "onestudent_101_900_hw.ipynb")
    assert room.grade()["one"]["score"] == "2"
    assert f"The mark of 'one' in {NAME} fell from 4 to 2." in capsys.readouterr().out


def test_an_older_download_that_was_never_graded_replaces_nothing(room, first, capsys):
    assert (
        room.grade(room.zipped({"onestudent_101_850_hw.ipynb": room.key("one", NAME)}))["one"][
            "score"
        ]
        == "3"
    )
    assert "onestudent_101_850_hw.ipynb is older" in capsys.readouterr().out


def test_a_date_in_a_files_name_is_not_canvass_number(room):
    room.assign("student\nada\n", "--short")
    room.grade(room.zipped({"ada/hw_2026_12_final.ipynb": wrong(room, "ada")}))
    later = room.zipped({"ada/hw_2027_01_final.ipynb": room.key("ada", NAME)})
    assert room.grade(later)["ada"]["score"] == "4"


def test_a_correction_in_canvas_is_left_alone_and_named(room, first, capsys):
    room.assign(CANVAS.replace("one,A,,", "one,A,9.00,"), "--short")
    assert room.rows("canvas.csv")[2:] == []
    capsys.readouterr()
    room.grade(room.zipped({"twostudent_102_901_hw.ipynb": room.key("two", NAME)}))
    assert [row[1] for row in room.rows("canvas.csv")[2:]] == ["102"]
    assert "'one': 9.00 there, and 7.50 here" in capsys.readouterr().out
    room.grade(None, "--replace-marks")
    assert [row[1] for row in room.rows("canvas.csv")[2:]] == ["101", "102"]


def test_a_batch_that_matches_nobody_is_not_the_first_and_its_files_can_be_credited(room, capsys):
    room.assign(CANVAS, "--short")
    files = {f"anon_{s}X_9_hw.ipynb": room.key(s, NAME) for s in ("one", "two")}
    room.grade(anonymous := room.zipped(files, "anonymous.zip"))
    assert "graded anonymously" in capsys.readouterr().out
    room.hand_in("three", room.key("three", NAME))
    assert scores(room.grade())[2] == ("4", "")
    room.hand_in("one", room.key("one", NAME))
    assert scores(room.grade())[0] == ("4", "")
    room.grade(anonymous)
    assert ["anon_oneX" in room.page("class.html"), "anon_twoX" in room.page("class.html")] == [
        False,
        True,
    ]


def test_a_corrected_page_does_not_send_the_student_to_the_teacher(room):
    room.assign(CANVAS, "--short")
    room.hand_in("one", room.key("two", NAME))
    score = room.grade()["one"]["score"]
    assert "tell your teacher" in room.page("feedback/one.html")
    edit(room, f"one,{NAME},{score},", f"one,{NAME},4,")
    room.grade()
    assert "tell your teacher" not in room.page("feedback/one.html")


def test_two_rows_that_disagree_are_refused(room, first, capsys):
    edit(room, f"two,{NAME},,", f"one,{NAME},1,")
    assert room.try_to_grade() == 1
    assert "give 'one' different scores" in capsys.readouterr().err


def test_the_term_refuses_folders_whose_ids_do_not_overlap(room, first, capsys):
    folders = [room.hw, room.root / "hw2"]
    room.hw = folders[1]
    room.assign(MOODLE, "--short")
    room.grade()
    assert cli.main(["term", *map(str, folders), "--out", str(room.root / "term.html")]) == 1
    assert "IDs in hw2 do not overlap with those in hw" in capsys.readouterr().err
    assert not (room.root / "term.html").exists()
