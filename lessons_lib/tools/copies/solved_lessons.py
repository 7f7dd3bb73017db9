"""Lessons with every stub filled in from its reference."""

from pathlib import Path

from nbformat import NotebookNode

from ...exercises import catalogue, solved_cell
from ...practice.record import SOLVED_KEY
from .. import sources
from . import updating


def solved(lesson: str) -> NotebookNode:
    notebook = sources.blank(lesson)
    for cell in notebook.cells:
        if slug := sources.exercise_in(cell):
            cell.source = solved_cell(catalogue.find(slug))
    return notebook


def write_solutions(folder: Path) -> list[updating.Change]:
    return updating.copy_course(folder, solved, record=SOLVED_KEY)
