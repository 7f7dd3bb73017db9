"""Find and read the course's own notebooks."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..exercises.cell_code import slug_checked_in
from ..exercises.text import without_comments
from ..paths import NOTEBOOKS

if TYPE_CHECKING:
    from nbformat import NotebookNode

EXERCISE_TAG, PROMPT_TAG, MAP_TAG, ENDING_TAG = "exercise", "prompt", "map", "ending"
MAY_FAIL_TAG = "raises-exception"  # so that Run All goes on past an answer with an error in it
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


class CourseError(Exception):
    """Something that the user can put right. The message says what."""


def lessons() -> list[str]:
    return sorted(path.stem for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def resolve(name: str, among: list[str]) -> str:
    """The lesson meant by its name, its file or its number."""
    stem = Path(name).stem
    for lesson in among:
        if stem in (lesson, lesson[:2], lesson[:2].removeprefix("0")):
            return lesson
    raise CourseError(f"There is no lesson {name!r}. The lessons are: {', '.join(among)}.")


def read(lesson: str) -> NotebookNode:
    """Unlike `nbformat.read`, this does not validate, which takes longer than the reading."""
    from nbformat import v4

    notebook: NotebookNode = v4.reads((NOTEBOOKS / f"{lesson}.ipynb").read_bytes())
    return notebook


def blank(lesson: str) -> NotebookNode:
    """The lesson as a learner starts it: no outputs, no authors' comments and no pairing."""
    import nbformat

    notebook = read(lesson)
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            if exercise_in(cell):
                cell.metadata.tags.append(MAY_FAIL_TAG)
        else:
            cell.source = without_comments(cell.source).strip()
    return notebook


def exercise_in(cell: NotebookNode) -> str | None:
    """The slug that a stub checks. Other cells have none."""
    return slug_checked_in(cell.source) if has_tag(cell, EXERCISE_TAG) else None


def question_in(cell: NotebookNode) -> str | None:
    call = re.fullmatch(r'ask\("([^"]+)"\)', cell.source)
    return call[1] if call and cell.cell_type == "code" else None


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def is_generated(cell: NotebookNode) -> bool:
    """Whether `lessons refresh` wrote the cell."""
    return any(has_tag(cell, tag) for tag in (EXERCISE_TAG, PROMPT_TAG, MAP_TAG, ENDING_TAG))
