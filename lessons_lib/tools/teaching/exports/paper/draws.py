"""Choose each variant's numbers, from among an exercise's draws, to suit a calculator."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .....exercises import ByHand, Mistake, judge
from .....exercises.judging import is_right
from .....exercises.values import is_number, leaves, plain
from .written_numbers import as_answer, rounded, tidy, written

_CANDIDATES = 12


def variants_of(exercise: ByHand, count: int) -> Iterator[ByHand]:
    """A variant's numbers do not depend on how many variants come after it."""
    if not exercise.draw:
        yield from [exercise] * count
        return
    used = [answer_to(exercise)]  # the lesson's own, which students have seen

    def drawbacks(candidate: ByHand) -> tuple[int, ...]:
        answer = answer_to(candidate)
        effort = _digits(plain(candidate.numbers)) + _digits(answer)
        return _confusions(candidate), used.count(answer), effort

    for variant in range(1, count + 1):
        draws = (exercise.numbers_for(f"paper/{variant}/{i}") for i in range(_CANDIDATES))
        best = min((replace(exercise, numbers=tidy(dict(draw))) for draw in draws), key=drawbacks)
        used.append(answer_to(best))
        yield best


def answer_to(exercise: ByHand) -> Any:
    return tidy(plain(exercise.reference(**exercise.numbers)))


def wrong_answers(exercise: ByHand) -> Iterator[tuple[Mistake, Any]]:
    """Each mistake and its value, unless it has none on these numbers or happens to be right."""
    for mistake in exercise.mistakes:
        with contextlib.suppress(ArithmeticError, ValueError):  # such as 0/0, or the log of 0
            value = tidy(plain(mistake.compute(**exercise.numbers)))
            if not is_right(exercise, value):
                yield mistake, value


def _confusions(exercise: ByHand) -> int:
    """How many of the answers, right or wrong, a marker could not tell once they are rounded."""
    told = sum(
        judge(exercise, as_answer(value)).mistake == mistake.name
        for mistake, value in wrong_answers(exercise)
    )
    told += is_right(exercise, as_answer(answer_to(exercise)))
    return len(exercise.mistakes) + 1 - told


def _digits(value: Any) -> int:
    """How many significant digits there are to key in or copy down."""
    numbers = (written(rounded(abs(leaf), 6)) for leaf in leaves(value) if is_number(leaf))
    return sum(len(number.replace(",", "").replace(".", "").strip("0")) for number in numbers)
