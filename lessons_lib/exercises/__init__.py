"""What an exercise is, and how an answer is judged. It needs only the standard library."""

from .cards import Card, Result
from .content import (
    ByHand,
    Exercise,
    FunctionExercise,
    Item,
    MatchedQuestion,
    Mistake,
    Option,
    ProjectPart,
    Question,
    Repair,
    TableExercise,
    WriteAnalysis,
    WriteFunction,
)
from .judging import judge, judge_choice, judge_form
from .mistake_names import Slip
from .point_to_line import Line, PointToLine
from .solutions import answer_name, solution_code, solved_cell, stub_cell
from .tasks import Task

__all__ = [
    "ByHand",
    "Card",
    "Exercise",
    "FunctionExercise",
    "Item",
    "Line",
    "MatchedQuestion",
    "Mistake",
    "Option",
    "PointToLine",
    "ProjectPart",
    "Question",
    "Repair",
    "Result",
    "Slip",
    "TableExercise",
    "Task",
    "WriteAnalysis",
    "WriteFunction",
    "answer_name",
    "judge",
    "judge_choice",
    "judge_form",
    "solution_code",
    "solved_cell",
    "stub_cell",
]
