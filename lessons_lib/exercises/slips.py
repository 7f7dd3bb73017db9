"""Slips that can happen in any exercise, so that no lesson has to list them."""

import math
from collections.abc import Callable
from typing import Any

from .values import Closeness, each_number, exactly, is_number, leaves, same, to_digits

POWER = "Python writes a power with `**`, not `^`."
_PLAIN_LISTS = (
    "These are plain lists. To pick several items, use a loop, or turn the list into an array "
    "with `np.array`."
)
_SCALES = {
    100: (
        "percentage",
        "That is 100 times too large. If it is a percentage, give the share instead: 0.375, "
        "not 37.5.",
    ),
    0.01: (
        "hundredth",
        "That is 100 times too small. Check whether a share or a percentage is wanted, and "
        "whether you divided by 100 twice.",
    ),
    10: ("decimal-point", "That is exactly ten times too large. Has a decimal point slipped?"),
    0.1: ("decimal-point", "That is exactly ten times too small. Has a decimal point slipped?"),
}


def slip_in_form(given: Any, expected: Any, from_function: bool = False) -> tuple[str, str] | None:
    """The name and sentence for an answer that is the wrong kind of thing."""
    if isinstance(expected, float) and math.isnan(expected) and not is_number(given):
        return "undefined", 'For a value that is undefined, give `float("nan")`.'
    wants_numbers = all(map(is_number, leaves(expected)))
    if wants_numbers and any(isinstance(leaf, str) for leaf in leaves(given)):
        return "text", "That is text. Give numbers, with no quotes or % sign: `0.375` or `3 / 8`."
    if is_number(expected) and isinstance(given, list):
        typed = "If you typed a comma in a number, note that Python writes `0.375` and `1000`."
        cause = "Is the last step missing, such as a sum or a mean?" if from_function else typed
        return "several", f"That is several values, and one number is wanted. {cause}"
    if isinstance(expected, dict) and not (isinstance(given, dict) and set(given) == set(expected)):
        keys = ", ".join(f'`"{key}"`' for key in expected)
        return "keys", f"A dictionary is wanted, with exactly these keys: {keys}."
    if isinstance(expected, list) and is_number(given):
        return "single", "That is one number, and several values are wanted."
    return None


def slip_in_value(given: Any, expected: Any, close: Closeness) -> tuple[str, str] | None:
    """The name and sentence for an answer with the right digits, or that is not yet a share."""
    for scale, slip in _SCALES.items():
        if same(given, each_number(_times(scale), expected), close):
            return slip
    if same(given, expected, to_digits(2)) or same(given, expected, _nearly):
        return "rounded", (
            "That is close, but not close enough. If you rounded, at the end or on the way, leave "
            "the arithmetic to Python instead. If you did not, check which numbers you used."
        )
    if _is_count_for_a_share(leaves(given), leaves(expected)):
        return "count", (
            "That is a whole number, and the answer lies between 0 and 1. If you counted "
            "something, what should the count be divided by? If it is a percentage, give the share."
        )
    return None


def slip_in_code(error: BaseException) -> str | None:
    """What Python's message means, for the errors that formulas bring."""
    advice = {
        "'float' object is not callable": "Python needs a `*` between a number and a bracket.",
        "'int' object is not callable": "Python needs a `*` between a number and a bracket.",
        "for ^": POWER,
        "list indices must be integers or slices, not list": _PLAIN_LISTS,
        "list indices must be integers or slices, not tuple": _PLAIN_LISTS,
    }
    return next((words for sign, words in advice.items() if sign in str(error)), None)


def _is_count_for_a_share(given: list[Any], expected: list[Any]) -> bool:
    are_shares = all(isinstance(each, float) and 0 <= each <= 1 for each in expected)
    are_whole = all(is_number(each) and each % 1 == 0 for each in given)
    return are_shares and are_whole and any(each > 1 for each in given)


def _nearly(given: float, expected: float) -> bool:
    is_near = isinstance(expected, float) and math.isclose(given, expected, rel_tol=0.01)
    return is_near or exactly(given, expected)


def _times(scale: float) -> Callable[[float], float]:
    return lambda number: number * scale
