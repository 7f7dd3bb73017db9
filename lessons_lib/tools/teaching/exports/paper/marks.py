"""A problem's marks on paper, and how the key divides them."""

import math
from typing import NamedTuple

from .....exercises import Item, MatchedQuestion
from .. import effort
from .problems import Problem


class Marks(NamedTuple):
    """`each` is for one of the `parts`, which are the answer's values or a function's blanks."""

    parts: int
    each: int

    @property
    def total(self) -> int:
        return self.parts * self.each


def marks_of(item: Item, problem: Problem) -> Marks:
    """As near to a mark a minute as whole marks for each part allow. A half goes up."""
    if isinstance(item, MatchedQuestion):  # as in homework, so that the two tests can be compared
        return Marks(1, 1)
    parts = len(problem.labels) or len(problem.blanks) or 1
    return Marks(parts, max(1, math.floor(effort.minutes(item) / parts + 0.5)))


def scheme(problem: Problem, marks: Marks) -> str:
    parts, each = marks
    if problem.blanks:
        return f"{each} for {'each' if parts > 1 else 'the'} blank."
    if problem.stub and each > 1:
        return (
            f"{each - each // 2} for a sound method, and {each // 2} for code that returns just "
            "what is asked, in every case."
        )
    if not problem.labels:
        return f"{each} for the right answer, and none for any other."
    division = f"{each - 1} for the working, and 1 for the value"
    if parts == 1:
        return f"{division}." if each > 1 else "1 for the value."
    shares = f"{each} for each value ({', '.join(problem.labels)})"
    return f"{shares}. Of those, {division}." if each > 1 else f"{shares}."
