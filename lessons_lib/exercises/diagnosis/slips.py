"""Slips that show in the value alone, and can happen in any exercise."""

import math
from collections.abc import Callable, Hashable
from typing import Any

from ..content import Exercise
from ..text import range_in_words
from ..values import (
    Closeness,
    each_number,
    exactly,
    is_number,
    leaves,
    parts_of,
    same,
    shown,
    to_digits,
)
from .findings import Finding

_SCALES = {
    100: Finding(
        "percentage",
        "That is 100 times too large. If it is a percentage, give the share instead, so that "
        "100% is 1.",
    ),
    0.01: Finding(
        "hundredth",
        "That is 100 times too small. Check whether a share or a percentage is wanted, and "
        "whether you divided by 100 twice.",
    ),
    10: Finding(
        "decimal-point", "That is exactly ten times too large. Has a decimal point slipped?"
    ),
    0.1: Finding(
        "decimal-point", "That is exactly ten times too small. Has a decimal point slipped?"
    ),
}
_RELATIONS: list[tuple[Callable[[float], float], Finding]] = [
    (lambda x: -x, Finding("wrong-sign", "That equals the answer with the opposite sign.")),
    (abs, Finding("sign-lost", "That equals the size of the answer, but its minus sign is lost.")),
    (lambda x: max(x, 0), Finding("sign-lost", "That is 0 where the answer is below 0.")),
    (lambda x: 1 - x, Finding("complement", "That equals 1 minus the answer.")),
    (lambda x: 1 / x, Finding("upside-down", "That equals the answer upside down.")),
    (lambda x: x * x, Finding("no-root", "That equals the square of the answer.")),
    (math.sqrt, Finding("extra-step", "That equals the square root of the answer.")),
    (lambda x: 2 * x, Finding("not-halved", "That equals twice the answer.")),
    (lambda x: x / 2, Finding("not-doubled", "That equals half of the answer.")),
]


def in_form(given: Any, expected: Any, from_function: bool = False) -> Finding | None:
    """For an answer that is the wrong kind of thing."""
    if isinstance(expected, float) and math.isnan(expected) and not is_number(given):
        return Finding("undefined", 'For a value that is undefined, give `float("nan")`.')
    wants_numbers = all(map(is_number, leaves(expected)))
    if wants_numbers and any(isinstance(leaf, str) for leaf in leaves(given)):
        sentence = "That is text. Give numbers, with no quotes or % sign: `0.375` or `3 / 8`."
        from_code = "Your function gives text, where numbers are wanted."
        return Finding("text", from_code if from_function else sentence)
    if is_number(expected) and isinstance(given, list):
        typed = "If you typed a comma in a number, note that Python writes `0.375` and `1000`."
        cause = "Is the last step missing, such as a sum or a mean?" if from_function else typed
        return Finding("several", f"That is several values, and one number is wanted. {cause}")
    if isinstance(expected, dict) and not (isinstance(given, dict) and set(given) == set(expected)):
        keys = ", ".join(f'`"{key}"`' for key in expected)
        return Finding("keys", f"A dictionary is wanted, with exactly these keys: {keys}.")
    if isinstance(expected, list) and is_number(given):
        return Finding("single", "That is one number, and several values are wanted.")
    if isinstance(expected, list) and isinstance(given, set):
        return Finding("set", "That is a set, which has no order. A list is wanted.")
    if isinstance(expected, list) and isinstance(given, dict):
        return Finding(
            "keys", "That is a dictionary. Give just the values, in the order asked for."
        )
    return None


def in_value(given: Any, expected: Any, close: Closeness) -> Finding | None:
    """For an answer with the right digits, or nearly."""
    for scale, slip in _SCALES.items():
        if same(given, times(scale, expected), close):
            return slip
    if same(given, times(100, expected), _rounded_to_places):
        return _SCALES[100]
    if same(given, expected, to_digits(2)) or same(given, expected, _rounded_to_places):
        sentence = "That equals the answer rounded too much. Keep three digits or more."
        return Finding("rounded", sentence)
    return None


def one_step_away(given: Any, expected: Any, close: Closeness = exactly) -> Finding | None:
    """For values that are one step from the right ones."""
    for change, slip in _RELATIONS:
        try:
            if same(given, each_number(change, expected), close):
                return slip
        except (ArithmeticError, ValueError):
            continue
    return None


def nearly(given: Any, expected: Any) -> Finding | None:
    def is_near(theirs: float, ours: float) -> bool:
        return exactly(theirs, ours) or (
            isinstance(ours, float) and math.isclose(theirs, ours, rel_tol=0.01)
        )

    sentence = (
        "That is close, but not close enough. If you rounded on the way, leave the arithmetic to "
        "Python instead. If you did not, check which numbers you used."
    )
    return Finding("rounded", sentence) if same(given, expected, is_near) else None


def impossible(exercise: Exercise, given: Any) -> Finding | None:
    limits = exercise.limits or exercise.stated_limits
    if not (limits and (outside := _outside(exercise, limits, [given]))):
        return None
    low, high = limits
    if math.isinf(low) or math.isinf(high):
        rule = f"cannot be below {low:g}" if math.isinf(high) else f"cannot be above {high:g}"
    else:
        rule = f"lies between {low:g} and {high:g}"
    sentence = f"The answer {rule}, so {shown(outside[0])} is impossible."
    return Finding("impossible", sentence.replace("-", "−"))


def not_as_asked(exercise: Exercise, given: list[Any]) -> Finding | None:
    """For values outside the range that the prompt states. It says nothing of the right ones."""
    limits = exercise.stated_limits
    if not (limits and (outside := _outside(exercise, limits, given))):
        return None
    value = shown(outside[0]).replace("-", "−")
    sentence = f"You gave {value}, and the exercise asks for a value that is "
    sentence += f"{range_in_words(*limits)}."
    if limits[1] == 1 and abs(outside[0]) > 1:
        sentence += " If yours is a percentage, divide it by 100."
    return Finding("impossible", sentence)


def _outside(exercise: Exercise, limits: tuple[float, float], given: list[Any]) -> list[float]:
    """A part whose right value can be outside too, such as a count beside a share, is let be."""

    def found_in(answers: list[Any]) -> list[tuple[Hashable, float]]:
        return [
            (key, value)
            for answer in answers
            for key, part in parts_of(answer).items()
            for value in filter(is_number, leaves(part))
            if value < limits[0] - 1e-9 or value > limits[1] + 1e-9
            if not any(to_digits(3)(value, float(limit)) for limit in limits)  # as marking allows
        ]

    theirs = found_in(given)
    unlimited = dict(found_in(exercise.right_answers())) if theirs else {}
    return [value for key, value in theirs if key not in unlimited]


def times(scale: float, value: Any) -> Any:
    return each_number(lambda number: number * scale, value)


def _rounded_to_places(given: float, expected: float) -> bool:
    """Too many faults give 0 or 1 for a coarse rounding to be the likely cause of those."""
    places = [2] if given in (0, 1) else [2, 1] if abs(expected) < 1 else [2, 1, 0]
    return exactly(given, expected) or (
        math.isfinite(expected) and any(exactly(given, round(expected, n)) for n in places)
    )
