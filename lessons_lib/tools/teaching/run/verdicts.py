"""Judge one answer to homework, in a form that can be stored."""

import itertools
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from ....exercises import ByHand, FunctionExercise, Item, Question, Result, judge, judge_choice
from ....exercises.judging import NOT_FINISHED, is_right
from ....exercises.personal import personal
from ....exercises.values import parts_of, plain, same, shown, to_digits
from ....practice.cells import NOT_SET, left_over


def as_stored(result: Result) -> dict[str, Any]:
    return {key: getattr(result, key) for key in ("status", "message", "details", "mistake")}


def verdicts_on(
    item: Item, answer: Any, run: list[str], own: list[str], others: list[str]
) -> dict[str, Any]:
    """A verdict on the numbers of one of the student's `own` IDs: any for which it is right.

    `run` has the cells so far. `right_for` has those of the `others` for which it would be right.
    """
    if isinstance(answer, Iterator):  # or the first verdict would use it up
        answer = _listed(answer)
    right_for = [each for each in [*own, *others] if _is_right(item, answer, each)]
    counts = next((each for each in own if each in right_for), own[0])
    if counts not in right_for and (result := left_over(item, run)) is not None:
        given = ""
    elif isinstance(item, Question):
        result, given = judge_choice(item, answer), item.letter_in(answer) or _as_text(answer)
    elif isinstance(item, ByHand):
        result, given = _by_hand(item, answer, run, counts, right_for), _as_text(answer)
    else:
        result, given = judge(item, answer), ""
    verdict = as_stored(result)
    if isinstance(item, FunctionExercise) and result.passed:
        right_for = others
    is_own_work = result.mistake not in (NOT_SET, "other-numbers", "lessons-numbers")
    if isinstance(item, ByHand) and not result.passed and is_own_work:
        verdict["marks"] = max(_share_right(item, answer, each) for each in own) or None
    return {
        "verdict": verdict | {"given": given, "numbers_of": counts},
        "is_begun": result.heading == NOT_FINISHED,
        "right_for": [each for each in others if each in right_for],
    }


def _is_right(item: Item, answer: Any, student: str) -> bool:
    """A function is the same for everyone, and is run only once, for its verdict."""
    if isinstance(item, Question):
        return judge_choice(item, answer).passed
    own = personal(item, student)
    return isinstance(own, ByHand) and is_right(own, answer)


def _share_right(exercise: ByHand, answer: Any, student: str) -> float:
    own = personal(exercise, student)
    assert isinstance(own, ByHand)
    expected = plain(own.reference(**own.numbers))
    try:
        given = plain(answer, like=expected)
    except Exception:  # the student's own class
        return 0
    # In a list of another length, no value can be matched with its place.
    if type(given) is not type(expected) or (
        isinstance(given, list) and len(given) != len(expected)
    ):
        return 0
    wanted, given = parts_of(expected), parts_of(given)
    return fmean(key in given and same(given[key], wanted[key], to_digits(3)) for key in wanted)


def _by_hand(
    exercise: ByHand, answer: Any, run: list[str], student: str, right_for: list[str]
) -> Result:
    if right_for and student not in right_for:
        sentence = "That equals the answer for another ID's numbers, and not for yours."
        return Result("wrong", sentence, mistake="other-numbers")
    if student not in right_for and is_right(exercise, answer):
        sentence = (
            "That equals the answer for the numbers in the lesson. Homework gives you numbers of "
            "your own."
        )
        return Result("wrong", sentence, mistake="lessons-numbers")
    own = personal(exercise, student)
    assert isinstance(own, ByHand)
    return judge(own, answer, run)


def _listed(answer: Iterator[Any]) -> list[Any]:
    return list(itertools.islice(answer, 100_000))


def _as_text(answer: Any) -> str:
    try:
        return "" if answer is ... else shown(answer)
    except Exception:  # the student's own class
        return type(answer).__name__
