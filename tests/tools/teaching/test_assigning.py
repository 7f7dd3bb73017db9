import json
import os
import re

import nbformat
import pytest
from nbclient import NotebookClient

from lessons_lib import homework
from lessons_lib.exercises import ByHand, catalogue
from lessons_lib.exercises.catalogue import course_map
from lessons_lib.exercises.personal import personal
from lessons_lib.exercises.text import filled_in
from lessons_lib.tools import cli, sources
from lessons_lib.tools.teaching.assign import assignments, handouts
from tests.lessons import prose

from .classroom import LESSON
from .test_own_exercises import SOURCE, saved


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.ipynb")}


@pytest.mark.slow
def test_the_release_runs_blank_and_shows_a_students_own_numbers(room):
    room.assign("student\nada\n")
    notebook = nbformat.read(room.hw / "release" / f"{LESSON}.ipynb", as_version=4)
    notebook.cells[1].source = notebook.cells[1].source.replace('""', '" ADA "')
    NotebookClient(notebook, kernel_name="python3").execute()
    shown = [o.get("data", {}) for cell in notebook.cells for o in cell.get("outputs", [])]
    prompts = [data["text/markdown"] for data in shown if "text/markdown" in data]
    key = ["".join(cell["source"]) for cell in room.key("ada")["cells"]]
    assert len(prompts) == 2
    assert all(prompt in key for prompt in prompts)
    assert "TP = 6, FN = 4, FP = 99" not in json.dumps(notebook)


@pytest.mark.parametrize("lesson", sources.lessons())
def test_personal_prompts_state_the_students_numbers_exactly(lesson):
    slugs = course_map.lessons()[lesson].slugs
    for exercise in map(catalogue.find, slugs):
        if isinstance(exercise, ByHand):
            labelled = re.sub(r"\{\{(\w+)%?\}\}", r"\g<0><!-- \1 -->", exercise.prompt)
            for student in map(str, range(20)):
                numbers = personal(exercise, student).numbers
                stated = prose.read(filled_in(labelled, numbers)).sourced
                assert {name for _, name in stated} == set(numbers)
                assert all(prose.agrees(written, numbers[name]) for written, name in stated)
    assert "<!--" not in json.dumps(handouts.homework(lesson, None, slugs, "ID", "", ""))


def test_check_gives_nothing_away():
    check = homework.Homework(LESSON, "ada").check
    exercise = personal(catalogue.find("count-a-crowd"), "ada")
    right = exercise.reference(**exercise.numbers)
    values = [right, 1 - right, 0.123, exercise.numbers["sensitivity"]]
    replies = [check("count-a-crowd", value) for value in values]
    replies += [check("write-bayes", lambda p, s, t: s), check("mcc-of-nobody", "a")]
    replies += [check("write-bayes", catalogue.by_slug()["write-bayes"].reference)]
    replies += [check("mcc-of-nobody", "c")]
    assert {(repr(reply), reply.passed, reply.mistake) for reply in replies} == {
        ("That has the right form. Homework does not say whether an answer is right.", False, None)
    }
    assert check("count-a-crowd", "24%").status == "wrong"
    assert check("count-a-crowd").status == "not attempted"
    assert check("write-bayes", lambda: 0).status == "crashed"


def test_assigning_again_adds_students_and_changes_no_notebook(room):
    room.assign("student\nada\nbo\n", "--exercises", "write-mcc", "count-a-crowd")
    before = snapshot(room.hw)
    assert room.assign("name;student\nCy;007\nAda;ADA\n") == 0
    assert snapshot(room.hw).items() > before.items()
    assert sorted(os.listdir(room.hw / "keys")) == ["007", "ada", "bo"]
    assert json.dumps(room.key("007")).count('check(\\"') == 2
    assert room.assign("student\nada\n", "--exercises", "write-bayes") == 1


def test_awkward_ids_get_safe_and_separate_folders(room):
    room.assign("student\nZoë Ng\nZoe Ng\n../../x\na/b\nCON\n李明\n")
    folders = os.listdir(room.hw / "keys")
    assert len(folders) == len(snapshot(room.root)) - 1 == 6
    assert all(name.isascii() and name.replace("-", "").isalnum() for name in folders)
    assert "CON" not in folders


@pytest.mark.parametrize(
    ("roster", "options", "message"),
    [
        ("student\nada\nbo\n Ada\n", [], "'Ada' is on line 2 and line 4"),
        ("student,name\nada,A\n,B\n", [], "Line 3, column 'student', is empty"),
        ("```csv\nstudent\nada\n```\n", [], "Line 4, column 'student', has '```'"),
        ("pupil,name\nada,A\n", [], "one column called 'student'"),
        ("student\nada\n", ["--exercises", "nope"], "has no 'nope'. It has: "),
    ],
)
def test_refusals_write_nothing(room, capsys, roster, options, message):
    assert room.assign(roster, *options) == 1
    assert message in capsys.readouterr().err
    assert not room.hw.exists()


def test_solutions_never_replace_a_learners_lessons(tmp_path):
    cli.main(["copy", str(tmp_path)])
    before = snapshot(tmp_path)
    cli.main(["solutions", str(tmp_path)])
    assert snapshot(tmp_path).items() > before.items()
    assert b"true_alarms / (true_alarms" in (tmp_path / f"{LESSON}_v2.ipynb").read_bytes()


def test_a_roster_that_is_not_unicode_shows_its_names_and_takes_an_encoding(tmp_path, capsys):
    (roster := tmp_path / "class.csv").write_bytes("student,name\ns1,Łukasz\n".encode("cp1250"))
    command = ["assign", LESSON, "--roster", str(roster), "--out", str(tmp_path / "hw")]
    assert cli.main(command) == 0
    warning = capsys.readouterr().err
    assert "'£ukasz'" in warning
    assert "--encoding" in warning
    assert cli.main([*command, "--encoding", "utf-8"]) == 1
    assert "not utf-8 text" in capsys.readouterr().err
    assert cli.main([*command, "--encoding", "cp1250"]) == 0
    assert [student.name for student in assignments.load(tmp_path / "hw").students] == ["Łukasz"]


def test_an_id_whose_encoding_is_only_a_guess_is_refused(tmp_path, capsys):
    (roster := tmp_path / "class.csv").write_bytes("student\nada\nŁukasz\n".encode("cp1250"))
    command = ["assign", LESSON, "--roster", str(roster), "--out", str(tmp_path / "hw")]
    assert cli.main(command) == 1
    assert re.search("Line 3.* only a guess.*--encoding", capsys.readouterr().err)
    assert not (tmp_path / "hw").exists()
    assert cli.main([*command, "--encoding", "cp1250"]) == 0
    assert assignments.load(tmp_path / "hw").students[1].id == "Łukasz"


@pytest.mark.slow
@pytest.mark.parametrize("path", ["'seeds.csv'", "r'{}/seeds.csv'"], ids=["beside", "absolute"])
def test_exercises_that_read_a_file_are_not_handed_out(room, capsys, monkeypatch, path):
    monkeypatch.chdir(room.root)
    (room.root / "seeds.csv").write_text("80")
    reads = f"{SOURCE}\nwith open({path.format(room.root)}) as file:\n    SEEDS = file.read()\n"
    assert room.assign("student\nada\n", "--extra", str(saved(room.root, reads))) == 1
    assert re.search(r"(?s)seeds\.csv.*with --data", capsys.readouterr().err)
    assert not room.hw.exists()


def test_a_notebook_left_by_another_assignment_is_not_taken_for_this_one(room, capsys):
    room.assign("student\nada\n", "--exercises", "write-mcc")
    (room.hw / "assignment.json").unlink()
    assert room.assign("student\nada\n") == 1
    assert "is not the notebook for this homework" in capsys.readouterr().err
    assert room.assign("student\nada\n", "--exercises", "write-mcc") == 0
