"""A student reopens their homework, and runs a cell before the one with their ID."""

import zipfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from lessons_lib.tools import sources

ADVICE = "the cell with your ID"


def outputs_of(*cells):
    notebook = new_notebook(cells=list(map(new_code_cell, cells)))
    NotebookClient(notebook, allow_errors=True).execute()
    return [str(cell.outputs) for cell in notebook.cells]


def test_homework_that_was_handed_out_long_ago_says_what_to_run():
    with zipfile.ZipFile(Path(__file__).parents[2] / "stored_work" / "format-2.zip") as archive:
        (name,) = (each for each in archive.namelist() if each.startswith("hw/release/0"))
        cells = nbformat.reads(archive.read(name).decode(), as_version=4).cells
    early = [c.source for c in cells if sources.exercise_in(c) or c.source.startswith("homework.")]
    assert any(source.startswith("homework.add") for source in early)
    answer = 'answer = 0.5\n\ncheck("count-a-crowd", answer)'
    early += ['hint("count-a-crowd")', answer.replace("0.5", "np.sqrt(0.25)"), answer]
    *before, _, after, misspelt = outputs_of(
        *early, cells[1].source.replace('""', '"ada"'), answer, answer.replace("0.5", "hlaf")
    )
    assert [ADVICE in output for output in before] == [True] * len(early)
    assert "That has the right form." in after
    assert "NameError" in misspelt
    assert ADVICE not in misspelt


def test_other_notebooks_are_left_as_they_are():
    names, *errors = outputs_of(
        "print([name for name in globals() if 'watch' in name or name == 're'])",
        "check(3)",
        "homework.sort()",
    )
    assert "[]" in names
    assert [("NameError" in each, ADVICE in each) for each in errors] == [(True, False)] * 2
