"""What an exercise is, and how an answer is judged. It needs only the standard library."""

from typing import Any

from .cards import Card, Result
from .content import ByHand, Exercise, Item, Mistake, Option, Question, WriteFunction
from .judging import judge, judge_choice, judge_form
from .mistake_names import Slip
from .solutions import answer_name, solution_code, solved_cell, stub_cell

__all__ = [
    "ByHand",
    "Card",
    "Exercise",
    "Item",
    "Mistake",
    "Option",
    "Question",
    "QuestionPanel",
    "Result",
    "Slip",
    "WriteFunction",
    "answer_name",
    "judge",
    "judge_choice",
    "judge_form",
    "solution_code",
    "solved_cell",
    "stub_cell",
]


def __getattr__(name: str) -> Any:
    if name == "QuestionPanel":  # released from here, but it needs ipywidgets
        from ..display.questions import QuestionPanel

        return QuestionPanel
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
