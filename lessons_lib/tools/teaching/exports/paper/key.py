"""What the key shows of a problem: its answer, the working, and the mistakes to look for."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from .....display.formulas import with_mathml
from .....exercises import ByHand, Item, Question, WriteFunction, solution_code
from .....exercises.attempts import Attempt, attempt
from .....exercises.values import each_number
from .draws import answer_to, wrong_answers
from .problems import label, labelled
from .working import Step, working
from .written_numbers import as_code, rounded, written_answer


class Wrong(NamedTuple):
    """What a marker would see, a line at a time, and what to say to it."""

    lines: list[str]
    meaning: Markup


@dataclass(frozen=True)
class Solution:
    answer: str
    reasoning: Markup
    mistakes: list[Wrong]
    steps: list[Step] = field(default_factory=list)
    code: str = ""


def solution(item: Item) -> Solution:
    if isinstance(item, Question):
        return _of_question(item)
    if isinstance(item, WriteFunction):
        mistakes = list(_wrong_functions(item))
        return Solution("", with_mathml(item.reasoning), mistakes, code=solution_code(item))
    assert isinstance(item, ByHand)
    return _by_hand(item)


def _of_question(question: Question) -> Solution:
    choices = {
        letter: Wrong([question.label(letter)], with_mathml(option.feedback))
        for letter, option in question.lettered.items()
    }
    right = choices.pop(question.right_letter)
    explained = [wrong for wrong in choices.values() if wrong.meaning]
    return Solution(right.lines[0], right.meaning, explained)


def _by_hand(exercise: ByHand) -> Solution:
    steps = [Step(label(exercise, name), sums) for name, sums in working(exercise)]
    mistakes = [
        Wrong(_values(exercise, value), with_mathml(mistake.sentence))
        for mistake, value in wrong_answers(exercise)
    ]
    answer = "; ".join(_values(exercise, answer_to(exercise)))
    code = "" if steps else _as_program(exercise)
    return Solution(answer, with_mathml(exercise.reasoning), mistakes, steps, code)


def _values(exercise: ByHand, answer: Any) -> list[str]:
    texts = {name: written_answer(value) for name, value in labelled(exercise, answer).items()}
    if list(texts) == ["Answer"]:
        return [texts["Answer"]]
    return [f"{name} {'' if text[:1] == '≈' else '= '}{text}" for name, text in texts.items()]


def _as_program(exercise: ByHand) -> str:
    function = WriteFunction(slug=exercise.slug, reference=exercise.reference, cases=[])
    numbers = ", ".join(f"{name}={as_code(value)}" for name, value in exercise.numbers.items())
    return f"{solution_code(function)}\n\nanswer = {exercise.reference.__name__}({numbers})"


def _wrong_functions(exercise: WriteFunction) -> Iterator[Wrong]:
    """A row for each sentence, with the first case that shows it: an ordinary one, if any."""
    names = list(inspect.signature(exercise.reference).parameters)
    for mistake in {mistake.sentence: mistake for mistake in exercise.mistakes}.values():
        rows: list[tuple[bool, int, list[str]]] = []
        for case in exercise.cases:
            right, wrong = attempt(exercise.reference, case), attempt(mistake.compute, case)
            if not wrong.agrees_with(right):
                given = (f"{n} = {as_code(value)}" for n, value in zip(names, case, strict=False))
                lines = [", ".join(given), _outcome(wrong), f"should give {_returned(right)}"]
                rows.append((not (right.is_ordinary and wrong.is_ordinary), len(rows), lines))
        if rows:
            yield Wrong(min(rows)[-1], with_mathml(mistake.sentence))


def _outcome(wrong: Attempt) -> str:
    return f"raises {type(wrong.error).__name__}" if wrong.error else f"gives {_returned(wrong)}"


def _returned(call: Attempt) -> str:
    return as_code(each_number(lambda number: rounded(number, 4), call.value))
