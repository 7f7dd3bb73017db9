"""The front page's opening. Its words, question and explorer are those of the first lesson."""

import random
from pathlib import Path
from typing import Any

from ....display.formulas import with_mathml
from ....examples import THOUSAND_NOBODY
from ....exercises import Question, catalogue
from ... import sources
from .. import cells
from ..drawing.frames import Outline, Recipe
from . import panels

_IN_A_ROW = 50


def opening(outlines: dict[Recipe, Outline], site: Path, live: str) -> dict[str, Any]:
    """The values for front.html. It has no explorer if the first lesson's was not drawn."""
    lesson = sources.lessons()[0]
    notebook = sources.read(lesson)
    question = next(each for each in catalogue.of_lesson(lesson) if isinstance(each, Question))
    values = {
        "puzzle": with_mathml(_first_paragraph(notebook.cells[0].source)),
        "crowd": _crowd(),
        "slug": question.slug,
        "question": panels.question(question),
        "explorer": "",
    }
    for index, cell in enumerate(notebook.cells):
        if (recipe := cells.recipe_at(notebook, index)) and recipe in outlines:
            return values | {
                "explorer": panels.explorer(recipe, outlines[recipe], cell, site, live),
                "caption": with_mathml(_first_paragraph(notebook.cells[index - 1].source)),
            }
    return values


def _first_paragraph(markdown: str) -> str:
    paragraphs = cells.for_the_web(markdown).split("\n\n")
    return next(each for each in paragraphs if not each.startswith("#"))


def _crowd() -> dict[str, Any]:
    """The question's people in rows, with the row and column of each who is ill."""
    total, ill = THOUSAND_NOBODY.total, THOUSAND_NOBODY.tp + THOUSAND_NOBODY.fn
    places = random.Random(5).sample(range(total), ill)
    return {
        "columns": _IN_A_ROW,
        "rows": total // _IN_A_ROW,
        "ill": [divmod(place, _IN_A_ROW) for place in places],
    }
