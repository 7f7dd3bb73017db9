"""The notebooks in a learner's copy that are no lessons. They are made here, and have no original.

A copy updates them as it does a lesson, so whatever a learner writes in one is kept.
"""

from collections.abc import Callable
from dataclasses import dataclass

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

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
