"""Numbers as a person writes them: without floating-point noise, and with a half rounded up."""

import math
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, TypeVar

from .....exercises.values import each_number, is_number

_MOST_ITEMS = 20
_Item = TypeVar("_Item")


def tidy(value: Any) -> Any:
    """The value without noise, in the containers that it came in.

    >>> tidy({"x": (0.1 + 0.7, 0.3 - 0.1 - 0.2), "n": 10**12 + 1})
    {'x': (0.8, 0.0), 'n': 1000000000001}
    """
    if type(value) is dict:
        return {key: tidy(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(tidy, value))
    if isinstance(value, float):
        return 0.0 if abs(value) < 1e-13 else float(f"{value:.10g}")
    return value


def rounded(number: float, digits: int) -> float:
    """To so many significant digits, but keeping all that are before the point.

    >>> [rounded(x, 3) for x in (0.3125, -0.3125, 2 / 3, 49133.5, 19999.999999999996)]
    [0.313, -0.313, 0.667, 49134.0, 20000.0]
    """
    if isinstance(number, int) or not abs(number) < 1e15:
        return number
    exact = Decimal(repr(tidy(number)))
    last_place = Decimal(10) ** min(0, exact.adjusted() + 1 - digits)
    return float(exact.quantize(last_place, ROUND_HALF_UP))


def as_answer(value: Any) -> Any:
    """A plain value as a student would give it: to three digits, unless a fourth makes it exact."""
    return each_number(lambda x: rounded(x, 4 if rounded(x, 4) == tidy(x) else 3), value)


def written(value: Any) -> str:
    """
    >>> written([-2, 0.00001, 20000.0]), written([[1, 2], [3]]), written(math.nan)
    ('−2, 0.00001 and 20,000', '(1, 2) and (3)', 'undefined')
    """
    if isinstance(value, dict):
        return "; ".join(f"{key}: {written(item)}" for key, item in value.items())
    if isinstance(value, list | tuple | set):
        items = sorted(value, key=repr) if isinstance(value, set) else value
        *others, last = [_inside_a_list(item) for item in items] or ["none"]
        return f"{', '.join(others)} and {last}" if others else last
    if isinstance(value, bool) or not is_number(value):
        return str(value)
    if math.isnan(value):
        return "undefined"
    digits = f"{Decimal(repr(tidy(value))):,f}".removesuffix(".0")
    return digits.replace("-", "−").replace("Infinity", "∞")


def written_answer(value: Any) -> str:
    """
    >>> written_answer(0.3125), written_answer(0.41025)
    ('0.3125', '≈ 0.410')
    """
    short = as_answer(value)
    if short == tidy(value) or (is_number(value) and math.isnan(value)):
        return written(short)
    if not is_number(value) or abs(short) >= 100:
        return f"≈ {written(short)}"
    places = 2 - Decimal(repr(short)).adjusted()
    return f"≈ {short:.{places}f}".replace("-", "−")


def shortened(items: Sequence[_Item], write: Callable[[_Item], str], between: str = ", ") -> str:
    """
    >>> shortened(range(4), str), shortened(range(5000), str, " + ")
    ('0, 1, 2, 3', '0 + 1 + 2 + … + 4999')
    """
    if len(items) <= _MOST_ITEMS:
        return between.join(map(write, items))
    return between.join([*map(write, items[:3]), "…", write(items[-1])])


def as_code(value: Any) -> str:
    """As Python, for what a function takes and gives.

    >>> as_code([(1 / 3, 0.1 + 0.7), {"b", "a"}])
    "[(0.3333333333, 0.8), {'a', 'b'}]"
    """
    if isinstance(value, dict):
        return "{" + shortened(list(value), lambda key: f"{key!r}: {as_code(value[key])}") + "}"
    if isinstance(value, set | frozenset):
        return "{" + shortened(sorted(map(as_code, value)), str) + "}" if value else "set()"
    if isinstance(value, list | tuple):
        items = shortened(value, as_code)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return repr(rounded(float(value), 10)).removesuffix(".0")
    text = repr(value)
    is_unfit = " at 0x" in text or "\n" in text  # an address varies by run, and a table is long
    return f"<{type(value).__name__}>" if is_unfit else text


def _inside_a_list(item: Any) -> str:
    if isinstance(item, list | tuple):
        return f"({', '.join(map(_inside_a_list, item))})"
    return written(item)
