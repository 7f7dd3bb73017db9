"""The HTML of a question, an exercise, an explorer and a cell's pictures, for a page or a slide."""

import copy
from pathlib import Path

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from nbformat import NotebookNode

from ....display.formulas import with_mathml
from ....display.option_labels import invitation, option_html
from ....display.questions import reply_to
from ....display.templating import renderer
from ....exercises import (
    ByHand,
    Card,
    Exercise,
    PointToLine,
    Question,
    TableExercise,
    hints,
    stub_cell,
)
from ..checking import boxes, checker
from ..drawing import pictures
from ..drawing.frames import Outline, Recipe

_render = renderer(__package__)
_CLEARED_PROGRESS = {"text/plain": ""}  # which would be an empty box


def question(question: Question) -> str:
    options = [
        (letter, option_html(question, letter), card(reply_to(question, letter)))
        for letter in question.lettered
    ]
    return _render(
        "question.html",
        question=question,
        text=with_mathml(question.text),
        options=options,
        is_program=isinstance(question, PointToLine),
        invitation=invitation(question),
    )


def exercise(exercise: Exercise) -> str:
    return _render(
        "exercise.html",
        exercise=exercise,
        stub=stub(exercise),
        labels=boxes.labels(exercise) if isinstance(exercise, ByHand) else {},
        answer_key=_answer_key(exercise) if isinstance(exercise, ByHand) else "",
        help=_help(exercise),
    )


def table_exercise(
    exercise: TableExercise, cell: NotebookNode, site: Path, addresses: dict[str, str]
) -> str:
    """The verdict that its code gets untouched, if that has a picture, and its help."""
    shown = (output.get("data", {}).get("text/html", "") for output in cell.outputs)
    verdict = next((html for html in shown if "<img " in html), "")
    return _render(
        "table_exercise.html",
        exercise=exercise,
        verdict=Markup(pictures.taken_out_of(verdict, site)),
        help=_help(exercise),
        **addresses,
    )


def explorer(recipe: Recipe, outline: Outline, cell: NotebookNode, site: Path, live: str) -> str:
    """`live` is the address of the scripts and frames."""
    still = cell.outputs[-1].data
    return _render(
        "explorer.html",
        name=recipe.name,
        folder=f"{live}/{recipe.name}",
        outline=outline,
        still=pictures.saved(still["image/png"], site),
        still_words=still["text/plain"],
    )


def outputs(cell: NotebookNode, site: Path) -> list[NotebookNode]:
    """What a cell of code shows, with each picture saved as a file of the site."""
    shown = [copy.deepcopy(each) for each in cell.outputs if each.get("data") != _CLEARED_PROGRESS]
    for output in shown:
        if "text/html" in output.get("data", {}):
            output.data["text/html"] = pictures.taken_out_of(output.data["text/html"], site)
    return shown


def stub(exercise: Exercise) -> str:
    """Without its `check` line."""
    return stub_cell(exercise).rpartition("\n")[0].rstrip()


def card(card: Card) -> Markup:
    return Markup(checker.html(card))


def _help(exercise: Exercise) -> Markup:
    solved = boxes.solution(exercise) if isinstance(exercise, ByHand) else hints.solution(exercise)
    return card(Card("Stuck?", "", hints=hints.hints(exercise), solution=solved))


def _answer_key(exercise: ByHand) -> Markup:
    return htmlsafe_json_dumps(boxes.answer_key(exercise), default=checker.html)
