"""Draw a lesson's wide pictures again for a phone, from the statements that lead to them."""

import ast
import contextlib
import io
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode

from ....display.cards import card_as_html
from ....exercises import Exercise, catalogue, judge
from ....paths import NOTEBOOKS
from ....plots.canvas import Picture, narrow
from ....plots.restacking import restack
from ... import sources
from ..checking.cell_names import linked_to
from . import pictures


def added_to(notebook: NotebookNode) -> tuple[NotebookNode, list[str]]:
    """The notebook with a narrow picture beside each wide one, and any warning.

    This changes the working folder for a while, so the build runs it in another process.
    """
    try:
        with narrow(), contextlib.chdir(NOTEBOOKS), contextlib.redirect_stdout(io.StringIO()):
            for output, shown in drawn_again(notebook):
                html = shown if isinstance(shown, str) else shown._repr_html_()
                output.data["text/html"] = pictures.paired(output.data["text/html"], html)
    except Exception as error:  # a lesson's own code may raise anything
        return notebook, [f"A phone gets a wide picture. {type(error).__name__}: {error}"]
    return notebook, []


def drawn_again(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, Any]]:
    """Each stored output that has a wide picture, with what its cell shows now."""
    statements: list[str] = []
    outputs: dict[int, NotebookNode] = {}
    for cell in notebook.cells:
        statements += _statements(cell)
        if output := _wide_output(cell):
            outputs[len(statements) - 1] = output
    linked = {i for last in outputs for i in linked_to(statements[last], statements[:last])}
    names: dict[str, Any] = {}
    for place in sorted(linked | set(outputs)):
        if place in outputs:
            # The real `check` would write in the record of whoever builds the site.
            shown = eval(statements[place], names | {"check": _verdict})
            if isinstance(shown, Picture):
                restack(shown.ax.figure)
            yield outputs[place], shown
        else:
            exec(statements[place], names)


def _statements(cell: NotebookNode) -> list[str]:
    """Without a last line that only shows something else, which may be slow."""
    if cell.cell_type != "code" or (sources.exercise_in(cell) and not _wide_output(cell)):
        return []
    body = ast.parse(cell.source).body
    if body and isinstance(body[-1], ast.Expr) and cell.outputs and not _wide_output(cell):
        body.pop()
    return [*map(ast.unparse, body)]


def _wide_output(cell: NotebookNode) -> NotebookNode | None:
    for output in cell.get("outputs", []):
        if pictures.has_a_wide_one(output.get("data", {}).get("text/html", "")):
            found: NotebookNode = output
            return found
    return None


def _verdict(slug: str, answer: Any) -> str:
    exercise = catalogue.find(slug)
    assert isinstance(exercise, Exercise)
    return card_as_html(judge(exercise, answer))
