"""Compare a learner's value with ours, whatever containers and number types each uses."""

import dataclasses
import itertools
import math
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

Closeness = Callable[[float, float], bool]
_LONGEST_SHOWN = 300
_MOST_ITEMS = 20_000  # a huge array or an endless generator must not hang the check


class TooLargeError(ValueError):
    pass


def plain(value: Any, like: Any = None) -> Any:
    """The value as Python's own numbers, text, lists, sets and dictionaries.

    What has both labels and an order, such as a pandas Series, is a dictionary if `like` is one.
    """
    if type(value) in (int, float):
        return value
    if isinstance(like, dict) and (
        labelled := getattr(value, "to_dict", getattr(value, "_asdict", None))
    ):
        value = labelled() if len(value) < _MOST_ITEMS else value
    return _plain(value, itertools.count())


def _plain(value: Any, items: Iterator[int]) -> Any:
    if next(items) > _MOST_ITEMS:
        raise TooLargeError
    numpy = sys.modules.get("numpy")  # nothing is an array until someone has imported it
    if numpy and hasattr(value, "to_numpy"):  # going through a DataFrame gives its columns' names
        value = value.to_numpy()
    if numpy and isinstance(value, numpy.ndarray | numpy.generic):
        if value.size > _MOST_ITEMS:
            raise TooLargeError
        value = value.tolist()
    if isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = vars(value)
    if isinstance(value, Mapping):
        return {_folded(_plain(key, items)): _plain(item, items) for key, item in value.items()}
    if isinstance(value, Set) and len(value) < _MOST_ITEMS:
        return set(value)
    if isinstance(value, Iterable):
        return [_plain(item, items) for item in value]
    return value


def parts_of(value: Any) -> dict[Hashable, Any]:
    """A plain value's items by key or position. A single value is the one part, None."""
    if isinstance(value, list):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {None: value}


def leaves(value: Any) -> list[Any]:
    """Everything inside a plain value."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | set):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def each_number(change: Callable[[float], Any], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: each_number(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [each_number(change, item) for item in value]
    return change(value) if is_number(value) and not isinstance(value, bool) else value


def is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def is_finite(value: Any) -> bool:
    return all(math.isfinite(leaf) for leaf in leaves(value) if is_number(leaf))


def exactly(given: float, expected: float) -> bool:
    """Equal but for floating-point noise. The tolerance is relative: 0.06% is not 0.6%."""
    both_undefined = math.isnan(given) and math.isnan(expected)
    return both_undefined or math.isclose(given, expected, rel_tol=1e-6, abs_tol=1e-12)


def to_digits(least: int) -> Closeness:
    """Also accept a result rounded, or cut off, at `least` significant digits or more."""

    def close(given: float, expected: float) -> bool:
        if exactly(given, expected):
            return True
        return abs(given - expected) <= leeway(expected) or any(
            exactly(given, each) for each in roundings(expected, least)
        )

    return close


def leeway(expected: float) -> float:
    """A large result may be rounded up, or cut off, to a whole number."""
    return 1.000001 if not isinstance(expected, int) and abs(expected) >= 1000 else 0


def roundings(expected: float, least: int) -> Iterator[float]:
    """A count has none.

    >>> sorted(set(roundings(0.12351, 3)))
    [0.123, 0.1235, 0.12351, 0.124]
    """
    if isinstance(expected, int) or not math.isfinite(expected) or expected == 0:
        return
    first = least - 1 - math.floor(math.log10(abs(expected)))
    nudged = expected * (1 + 1e-12)  # so that a half rounds up, as it does on paper
    for scale in (10.0**places for places in range(first, first + 6)):
        for shorten, value in ((round, expected), (round, nudged), (math.trunc, nudged)):
            yield shorten(value * scale) / scale


def written_as(value: Any, digits: int = 3) -> Any:
    """The value as someone would copy it down."""
    return each_number(lambda x: float(f"{x:.{digits}g}") if isinstance(x, float) else x, value)


def same(given: Any, expected: Any, close: Closeness = exactly) -> bool:
    """Whether two plain values agree."""
    if isinstance(expected, dict):
        return (
            isinstance(given, dict)
            and given.keys() == expected.keys()
            and all(same(given[key], expected[key], close) for key in expected)
        )
    if isinstance(expected, list):
        return (
            isinstance(given, list)
            and len(given) == len(expected)
            and all(same(g, e, close) for g, e in zip(given, expected, strict=True))
        )
    if is_number(expected):
        return is_number(given) and close(given, expected)
    return bool(_folded(given) == _folded(expected))


def shown(value: Any) -> str:
    text = repr(written_as(plain(value), digits=6))
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]} ..."


def _folded(value: Any) -> Any:
    return value.strip().casefold() if isinstance(value, str) else value
