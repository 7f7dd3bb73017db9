"""Whatever is right in a real kernel is right in the grader. Set SEEDS=5 to try more edits."""

import os

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from lessons_lib.tools import sources
from lessons_lib.tools.teaching.assign import assignments
from lessons_lib.tools.teaching.run import grading

from .edits import edited

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("SEEDS", "1")))
# Each further try fits all their models again. Lesson 21 has the same kinds of exercise.
SLOWEST = ("15", "22", "23")
SPY = """
from lessons_lib import exercises as _exercises, homework as _homework
from lessons_lib.exercises import catalogue as _answers
from lessons_lib.exercises.personal import personal as _personal
_right = {}
def _spy(self, slug, answer=...):
    item = _personal(_answers.find(slug), self.student)
    if isinstance(item, _exercises.Repair):  # the edits keep or spoil its figure, and that is quick
        _right[slug] = [answer(item.fresh_table())] == item.right_answers()
    else:
        _right[slug] = _exercises.judge(item, answer).passed
_homework.Homework.check = _spy
"""


def right_in_a_kernel(notebook, folder):
    cells = [
        new_code_cell(SPY),
        *notebook.cells,
        new_code_cell("print(*filter(_right.get, _right))"),
    ]
    spied = nbformat.v4.new_notebook(cells=cells)
    where = {"metadata": {"path": str(folder)}}
    NotebookClient(spied, kernel_name="python3", allow_errors=True, resources=where).execute()
    return set(spied.cells[-1].outputs[0].text.split())


def edited_key(room, lesson, seed):
    """The assignment, a student's notebook, and the slugs that it answers rightly."""
    room.assign("student\nada\n", lesson=lesson)
    assignment = assignments.load(room.hw)
    slugs = assignment.lessons[lesson]
    notebook, spoilt = edited(assignment.notebook(lesson, "ada"), slugs, f"{lesson}/{seed}")
    return assignment, notebook, set(slugs) - spoilt


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("lesson", [each for each in sources.lessons() if each[:2] not in SLOWEST])
def test_an_edited_key(room, lesson, seed):
    assignment, notebook, right = edited_key(room, lesson, seed)
    room.hand_in("ada", notebook)
    (grade,), _ = grading.grade(assignment, room.hw, room.submissions, lambda _: None)
    assert {slug for slug, answer in grade.results.items() if answer.passed} == right, grade.notes


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("lesson", ["04_confusion_matrix", "05_cancer_screening"])
def test_a_kernel_agrees_on_which_answers_the_edits_leave_right(room, lesson, seed):
    _, notebook, right = edited_key(room, lesson, seed)
    assert set() < right_in_a_kernel(notebook, room.root) <= right
