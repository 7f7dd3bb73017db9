"""What a student's sheet shows of a problem. Its template is given nothing else."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from markupsafe import Markup

from .....display.formulas import with_mathml
from .....display.option_labels import program_html
from .....exercises import (
    ByHand,
    Item,
    PointToLine,
    Question,
    WriteFunction,
    solution_code,
    stub_cell,
)
from .....exercises.text import places_in, without_comments
from .....exercises.values import is_number, plain
from ..exam_notes import on_paper
from .working import working
from .written_numbers import written


@dataclass(frozen=True)
class Problem:
    """`room` is in lines of handwriting, and `labels` name the values wanted.

    `stub` is the code to start from, cut at each blank if only those are to be filled in.
    """

    title: str
    text: Markup
    options: dict[str, str] = field(default_factory=dict)
    stub: list[str] = field(default_factory=list)
    room: int = 0
    labels: list[str] = field(default_factory=list)
    is_program: bool = False

    @property
    def blanks(self) -> list[str]:
        """Letters, since a number could be read as part of the code."""
        return [chr(ord("A") + place) for place in range(len(self.stub) - 1)]


def problem(item: Item) -> Problem:
    if isinstance(item, PointToLine):
        return Problem(item.title, with_mathml(item.text) + program_html(item), is_program=True)
    if isinstance(item, Question):
        options = {letter: without_comments(each.text) for letter, each in item.lettered.items()}
        return Problem(item.title, with_mathml(on_paper(item.text)), options=options)
    if isinstance(item, WriteFunction):
        return _of_function(item)
    assert isinstance(item, ByHand)
    numbers = {name: _in_prose(item.numbers[name]) for name in places_in(item.prompt)}
    text = with_mathml(on_paper(replace(item, numbers=numbers).text))
    room = _within(3, len(working(item)) + 2, 7)
    labels = list(labelled(item, plain(item.reference(**item.numbers))))
    return Problem(item.title, text, room=room, labels=labels)


def _of_function(exercise: WriteFunction) -> Problem:
    stub = stub_cell(exercise).rpartition("\n")[0].rstrip()
    text = with_mathml(on_paper(exercise.text))
    if "..." in stub and re.search(r"Fill\s+in\s+the\s+(\w+\s+)?blank", exercise.text):
        return Problem(exercise.title, text, stub=stub.split("..."))
    room = _within(6, len(solution_code(exercise).splitlines()) + 3, 14)
    return Problem(exercise.title, text, stub=[stub], room=room)


def labelled(exercise: ByHand, answer: Any) -> dict[str, Any]:
    """The parts of a plain answer, right or wrong, under the labels of their lines."""
    expected = exercise.reference(**exercise.numbers)
    if isinstance(answer, dict):
        return {label(exercise, str(key)): value for key, value in answer.items()}
    if isinstance(expected, tuple) and isinstance(answer, list):
        return {f"Value {i}": value for i, value in enumerate(answer, start=1)}
    return {"Answer": answer}


def label(exercise: ByHand, name: str) -> str:
    """The name with a capital, and with any abbreviation in it spelt as the exercise spells it."""
    capitals = re.findall(
        r"\b[A-Z][A-Z\d]+\b|(?<=\w )[A-Z]\b", f"{exercise.title} {exercise.prompt}"
    )
    known = {*capitals, "TP", "FN", "FP", "TN", "MSE", "DCG"}
    words = name.replace("_", " ").split()
    text = " ".join(word.upper() if word.upper() in known else word for word in words)
    return text[:1].upper() + text[1:]


def _in_prose(value: Any) -> Any:
    items = plain(value)
    is_numbers = isinstance(items, list) and items and all(map(is_number, items))
    return written(items) if is_numbers else value


def _within(least: int, value: int, most: int) -> int:
    return max(least, min(value, most))
