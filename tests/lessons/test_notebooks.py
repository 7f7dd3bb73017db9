"""The committed notebooks. nbval runs each of them blank."""

import json
import re

import jupytext
import nbformat
from jupytext.config import load_jupytext_config

from lessons_lib.exercises import ByHand, Exercise, Question, catalogue
from lessons_lib.exercises.judging.on_tables import NOT_REPAIRED
from lessons_lib.paths import NOTEBOOKS, SCRIPTS
from lessons_lib.tools import sources


def content(notebook):
    return [(c.cell_type, c.source, c.metadata.get("tags", [])) for c in notebook.cells]


def outputs_of(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def verdict_in(cell):
    """The cell's only output, apart from the line that showed a placebo test's progress."""
    (text,) = filter(None, (output.data["text/plain"] for output in cell.outputs))
    return text


def test_the_pair_agrees(lesson):
    script = jupytext.read(SCRIPTS / f"{lesson}.py")
    notebook, advice = sources.read(lesson), f"run: lessons refresh {lesson}"
    assert content(notebook) == content(script), advice
    assert notebook.metadata.lesson == script.metadata.lesson, advice


def test_the_notebook_is_valid(lesson):
    nbformat.validate(sources.read(lesson))


def test_jupytext_pairs_the_two(lesson):
    path = str(NOTEBOOKS / f"{lesson}.ipynb")
    formats = load_jupytext_config(path).default_formats(path)
    paired = [p for p, _ in jupytext.paired_paths.paired_paths(path, "ipynb", formats)]
    assert str(SCRIPTS / f"{lesson}.py") in paired


def test_no_widget_state_is_committed(lesson):
    notebook = sources.read(lesson)
    assert "widgets" not in notebook.metadata
    assert "application/vnd.jupyter.widget" not in json.dumps(notebook)


def test_explorers_leave_a_picture_and_numbers(lesson):
    for cell in sources.read(lesson).cells:
        if cell.cell_type == "code" and re.match(r"explorers\.\w+\(", cell.source):
            (output,) = cell.outputs
            assert {"image/png", "text/plain"} <= set(output.data)
            assert output.metadata["image/png"]["alt"] == output.data["text/plain"]


def test_blank_stubs_say_not_attempted(lesson):
    for cell in sources.read(lesson).cells:
        if slug := sources.exercise_in(cell):
            assert verdict_in(cell).startswith(("Not attempted", NOT_REPAIRED)), slug


def test_solved_lesson_passes_every_check_without_a_warning(solved):
    cells = solved.cells
    for cell in cells:
        if slug := sources.exercise_in(cell):
            assert verdict_in(cell).startswith("Right."), slug
    assert [o.text for o in outputs_of(cells) if o.get("name") == "stderr"] == []


def test_lesson_has_enough_to_do(lesson):
    items = catalogue.of_lesson(lesson)
    exercises, by_hand, questions = (1, 1, 1) if lesson == "00_start_here" else (4, 2, 5)
    assert sum(isinstance(item, Exercise) for item in items) >= exercises
    assert sum(isinstance(item, ByHand) and bool(item.draw) for item in items) >= by_hand
    assert sum(isinstance(item, Question) for item in items) >= questions
