"""The notebook in a student's hands."""

import json
import os
import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from lessons_lib.exercises import catalogue, solved_cell
from lessons_lib.exercises.personal import personal
from lessons_lib.paths import NOTEBOOKS
from lessons_lib.tools import cli, sources
from lessons_lib.tools.teaching.assign import handouts

from .classroom import LESSON, cell_of
from .test_own_exercises import EXAMPLE


def release(room, name, student):
    notebook = nbformat.read(room.hw / "release" / f"{name}.ipynb", as_version=4)
    notebook.cells[1].source = notebook.cells[1].source.replace('""', f'"{student}"')
    return notebook


def said(cell):
    return "\n".join(output["data"]["text/plain"] for output in cell.outputs)


@pytest.mark.slow
def test_short_homework_has_one_notebook_and_one_total(room):
    assert room.assign("student\nada\n", "--extra", str(EXAMPLE), lesson="07 5 06 05") == 0
    assert os.listdir(room.hw / "release") == ["homework_05_06_07.ipynb"]
    notebook = release(room, "homework_05_06_07", "ada")
    headings = [c.source for c in notebook.cells if c.source.startswith("## ")]
    assert headings == [
        "## 05 Cancer screening",
        "## 06 Six in a thousand",
        "## 07 F-scores",
        "## From your teacher",
    ]
    for cell in notebook.cells:
        if sources.exercise_in(cell):
            cell.source = solved_cell(personal(catalogue.find(cell.id), "ada"))
    NotebookClient(notebook).execute()
    assert json.dumps(notebook).count('"That has the right form.') == 17
    room.hand_in("ada", notebook)
    room.grade()
    rows = [row[:6] for row in room.rows("grades.csv")[1:]]
    assert rows == [["ada", "homework_05_06_07", "17", "17", "graded", ""]]


def test_short_homework_refuses_a_question_that_needs_its_lesson(room, capsys):
    assert (
        room.assign("student\nada\n", "--short", "--exercises", "useful-feature", lesson="1") == 1
    )
    assert "only inside its lesson" in capsys.readouterr().err
    assert not room.hw.exists()


def test_an_edited_notebook_is_refused_and_an_unedited_one_is_not(room, capsys):
    cli.main(["copy", str(room.root / "mine"), "--lessons", "06"])
    path = room.root / "mine" / f"{LESSON}.ipynb"
    for original in (path, NOTEBOOKS / path.name):
        assert room.assign("student\nada\n", lesson=str(original)) == 0
    path.write_bytes(path.read_bytes().replace(b"Six in a thousand", b"Our own"))
    for edited in (path, path.with_name("week3.ipynb")):
        path.rename(edited)
        assert room.assign("student\nada\n", lesson=str(edited)) == 1
        assert "--extra FILE" in capsys.readouterr().err


@pytest.mark.parametrize("lesson", sources.lessons())
def test_no_handout_offers_a_solution_or_the_lessons_check(lesson):
    cells = handouts.homework(lesson, None, handouts.default_slugs(lesson), "ID", "", "")
    text = "\n".join(cell.source for cell in cells)
    assert re.findall(r"solution|practice import .*check", text) == []


@pytest.mark.slow
def test_a_pasted_import_brings_back_neither_verdicts_nor_solutions(room):
    room.assign("student\nada\n", "--short")
    notebook = release(room, "homework_06", "ada")
    notebook.cells[3:] = map(
        new_code_cell,
        [
            "from lessons_lib.practice import hint, check",
            "check('count-a-crowd', 0.5)",
            "for _ in range(4): hint('count-a-crowd')",
        ],
    )
    *_, verdict, hints = map(said, NotebookClient(notebook).execute().cells[3:])
    assert verdict.startswith("That has the right form.")
    assert "Hint 2 of" in hints
    assert "solution" not in hints


def test_a_prompt_from_before_it_stated_its_range_is_not_taken_for_another_ids(room):
    room.assign("student\nada\n", "--short", "--exercises", "f1-by-hand", lesson="07")
    notebook = release(room, "homework_07", "ada")
    cell_of(notebook, "f1-by-hand").source = 'check("f1-by-hand", 0.001)'
    older = personal(catalogue.find("f1-by-hand"), "ada").markdown.replace(", from 0 to 1", "")
    notebook.cells.append(nbformat.v4.new_markdown_cell(older))
    assert older != personal(catalogue.find("f1-by-hand"), "ada").markdown
    room.hand_in("ada", notebook)
    mark = room.grade()["ada"]
    assert (mark["score"], mark["note"]) == ("0", "")


@pytest.mark.slow
def test_a_corrected_id_warns_the_student_and_then_the_teacher(room, monkeypatch):
    room.assign("student\nada\n", "--short", "--exercises", "count-a-crowd")
    notebook = release(room, "homework_06", "adaa")
    answer = cell_of(notebook, "count-a-crowd")
    answer.source = solved_cell(personal(catalogue.find("count-a-crowd"), "adaa"))
    correction = new_code_cell(notebook.cells[1].source.replace("adaa", "ada"))
    notebook.cells += [correction, new_code_cell(answer.source)]
    NotebookClient(notebook).execute()
    assert said(correction).startswith("Your ID has changed")
    assert "The numbers above are for another ID" in said(notebook.cells[-1])

    room.hand_in("ada", notebook)
    mark = room.grade()["ada"]
    assert (mark["score"], mark["note"]) == (
        "0",
        "the prompt of count-a-crowd shows another ID's numbers, and the answer is right for the "
        "ID 'adaa'",
    )
    assert "with the numbers for another ID" in room.page("feedback/ada.html")

    monkeypatch.setenv("JPY_SESSION_NAME", "work.ipynb")
    next_day = nbformat.v4.new_notebook(cells=[new_code_cell(correction.source)])
    NotebookClient(next_day, resources={"metadata": {"path": room.submissions / "ada"}}).execute()
    assert said(next_day.cells[0]).startswith("Your ID has changed")
