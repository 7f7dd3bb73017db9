"""Draw a lesson's wide pictures again for a phone, from the statements that lead to them."""

import ast
import contextlib
import io
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode

from ...display.cards import card_as_html
from ...exercises import Exercise, catalogue, judge
from ...paths import NOTEBOOKS
from ...plots.canvas import Picture, narrow
from ...plots.restacking import restack
from .. import sources
from . import pictures
from .cell_names import linked_to


def added_to(notebook: NotebookNode) -> tuple[NotebookNode, list[str]]:
    """The notebook with a narrow picture beside each wide one, and the warnings.

    This runs in a process of its own.
    """
    warnings = []
    with narrow(), contextlib.chdir(NOTEBOOKS), contextlib.redirect_stdout(io.StringIO()):
        for output, html in _drawn_again(notebook):
            try:
                output.data["text/html"] = pictures.paired(output.data["text/html"], html)
            except pictures.DifferentPictureError as error:
                warnings.append(f"A phone gets the wide picture. {error}")
    return notebook, warnings


def _drawn_again(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, str]]:
    """Each stored output that has a wide picture, with the HTML that its cell gives now."""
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
            yield outputs[place], _html_of(shown)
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


def _html_of(shown: Any) -> str:
    if isinstance(shown, Picture):
        restack(shown.ax.figure)
    return shown if isinstance(shown, str) else shown._repr_html_()
