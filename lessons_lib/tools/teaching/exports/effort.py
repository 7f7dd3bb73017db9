"""The minutes that a problem takes, from what it asks. Nobody has been timed."""

import re

from ....exercises import (
    ByHand,
    Exercise,
    Item,
    MatchedQuestion,
    PointToLine,
    Question,
    solution_code,
    stub_cell,
)
from ....exercises.text import without_comments
from .paper.working import working

QUESTION, BY_HAND, FUNCTION, FLAW = "question", "by hand", "function", "find the flaw"
METHOD = (
    "The minutes are estimates, and have not been timed on people. They allow for 150 words a "
    "minute, 5 seconds a number, and 15 seconds for each line of code to read. A question adds "
    "a minute to decide, or half of one in the tests before and after. An exercise adds a minute "
    "to plan, then half a minute for each step of working, or a minute for each line to write "
    "(two for a long one)."
)
_WORD, _NUMBER, _LINE_TO_READ = 1 / 150, 5 / 60, 15 / 60
_DECIDING, _PLANNING, _STEP, _LINE_TO_WRITE = 1, 1, 0.5, 1
_LONG_LINE = 50  # characters
_A_NUMBER = re.compile(r"(?<!\w)\d[\d,]*(?:\.\d+)?")
_A_CLAIM = re.compile(r"(Does the claim hold|Does that follow|Is that sound)\?")


def kind(item: Item) -> str:
    if isinstance(item, Question):
        is_claim = _A_CLAIM.search(" ".join(item.text.split()))
        return FLAW if is_claim or isinstance(item, PointToLine) else QUESTION
    return BY_HAND if isinstance(item, ByHand) else FUNCTION


def minutes(item: Item) -> float:
    """To the nearest half."""
    if isinstance(item, Question):
        work = _of_question(item)
    elif isinstance(item, ByHand):
        work = _reading(item.text) + _PLANNING + _of_working(item)
    else:
        work = _reading(item.text) + _PLANNING + _of_function(item)
    return round(2 * work) / 2


def _reading(text: str) -> float:
    return _WORD * len(without_comments(text).split())


def _numbers(text: str) -> float:
    return _NUMBER * len(_A_NUMBER.findall(without_comments(text)))


def _of_question(question: Question) -> float:
    if isinstance(question, PointToLine):
        choosing = _LINE_TO_READ * len(question.code.splitlines())
    else:
        choosing = sum(_reading(option.text) for option in question.options)
    deciding = _DECIDING / 2 if isinstance(question, MatchedQuestion) else _DECIDING  # no sums
    return _reading(question.text) + _numbers(question.text) + choosing + deciding


def _of_working(exercise: ByHand) -> float:
    """Working that is more than arithmetic counts a step for each line of its code."""
    steps = [step.arithmetic for step in working(exercise)] or _lines(solution_code(exercise))
    return sum(_STEP + _numbers(step) for step in steps)


def _of_function(exercise: Exercise) -> float:
    given = _lines(stub_cell(exercise))[:-1]  # the last is the call of `check`
    new = [line for line in _lines(solution_code(exercise)) if line not in given]
    to_write = sum(2 if len(line) > _LONG_LINE else 1 for line in new)
    return _LINE_TO_READ * len(given) + _LINE_TO_WRITE * to_write


def _lines(code: str) -> list[str]:
    """Those that do some work."""
    lines = (line.partition("#")[0].strip() for line in code.splitlines())
    return [line for line in lines if len(line) > 1 and not line.startswith(("import ", "from "))]
