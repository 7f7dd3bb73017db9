"""The notebooks in a learner's copy that are no lessons. They are made here, and have no original.

A copy updates them as it does a lesson, so whatever a learner writes in one is kept.
"""

from collections.abc import Callable
from dataclasses import dataclass

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ...exercises.catalogue.matched_tests import AFTER, BEFORE
from ...practice.record import REVIEW_NOTEBOOK
from .. import sources
from ..authoring import glossary_cells


@dataclass(frozen=True)
class Extra:
    """`purpose` follows its link under the map. `cells` is given the copy's lessons."""

    name: str
    title: str
    purpose: str
    cells: Callable[[list[str]], list[NotebookNode]]

    def notebook(self, lessons: list[str]) -> NotebookNode:
        cells = self.cells(lessons)
        for number, cell in enumerate(cells):
            cell.id = f"{self.name}-{number}"  # not random, so that two copies are alike
        metadata = nbformat.from_dict({"kernelspec": sources.KERNEL})
        notebook: NotebookNode = new_notebook(cells=cells, metadata=metadata)
        return notebook


def _review_cells(lessons: list[str]) -> list[NotebookNode]:
    opening = (
        "# Review\n\n"
        "Working something out again, days later, is what makes it stay. Click in the cell below "
        "and press **Shift+Enter** for about ten minutes of problems from the lessons that you "
        "have done. What you get wrong comes back sooner. You can stop at any point."
    )
    ending = (
        "To practise one lesson, whether or not you have done it, put its number in the brackets: "
        f'`review("{lessons[-1][:2]}")`.\n\nBack to the [map]({lessons[0]}.ipynb).'
    )
    code = "from lessons_lib.practice import review\n\nreview()"
    return [new_markdown_cell(opening), new_code_cell(code), new_markdown_cell(ending)]


def _first_test_cells(lessons: list[str]) -> list[NotebookNode]:
    opening = (
        "# Where to start\n\n"
        "Twenty questions, in about 20 minutes, to find which lessons you could skip. They need no "
        "Python and no special words, and nobody expects you to know it all yet."
    )
    return _test_cells(BEFORE, opening, lessons)


def _second_test_cells(lessons: list[str]) -> list[NotebookNode]:
    opening = (
        "# What I learnt\n\n"
        "Twenty questions, in about 20 minutes, for when you have done the lessons up to 16, or "
        "all that you mean to. You take it once, and it ends with the answers."
    )
    return _test_cells(AFTER, opening, lessons)


def _test_cells(test: str, opening: str, lessons: list[str]) -> list[NotebookNode]:
    how = (
        "Click in the cell below and press **Shift+Enter**. Rather than guess, choose "
        "**I don't know**. You are told how you did at the end. Your answers are kept as you go, "
        "so you can stop, and run the cell again another day."
    )
    return [
        new_markdown_cell(f"{opening}\n\n{how}"),
        new_code_cell(f'from lessons_lib.practice import take_test\n\ntake_test("{test}")'),
        new_markdown_cell(f"Back to the [map]({lessons[0]}.ipynb)."),
    ]


EXTRAS = [
    Extra(
        REVIEW_NOTEBOOK,
        "Review",
        "gives you about ten minutes of mixed problems from the lessons that you have done.",
        _review_cells,
    ),
    Extra(
        "glossary",
        "Glossary",
        "says what each of the course's words means, and where it is explained.",
        glossary_cells.cells,
    ),
    Extra(
        "where_to_start",
        "Where to start",
        "is a test of about 20 minutes, which says which lessons you could skip.",
        _first_test_cells,
    ),
    Extra(
        "what_i_learnt",
        "What I learnt",
        "is a matching test, for when you have done the lessons.",
        _second_test_cells,
    ),
]


def is_extra(name: object) -> bool:
    return any(extra.name == name for extra in EXTRAS)


def linked(lesson: NotebookNode) -> NotebookNode:
    """Adds a link to each under the lesson's map, if it has one. Changes the notebook in place."""
    links = [f"[{extra.title}]({extra.name}.ipynb) {extra.purpose}" for extra in EXTRAS]
    for cell in lesson.cells:
        if sources.has_tag(cell, sources.MAP_TAG):
            cell.source = "\n\n".join([cell.source, *links])
    return lesson
