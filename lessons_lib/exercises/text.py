"""The course's own Markdown: authors' comments, and places for an exercise's numbers."""

import math
import re
from collections.abc import Mapping
from typing import Any

_PLACE = re.compile(r"\{\{(\w+)(%?)\}\}")


def without_comments(text: str) -> str:
    """Drop the comments that tie a number in the prose to its source."""
    return re.sub(r"<!--.*?-->", "", text, flags=re.DOTALL)


def places_in(text: str) -> set[str]:
    return {name for name, _ in _PLACE.findall(text)}


def range_in_words(low: float, high: float) -> str:
    """
    >>> range_in_words(-1, 1), range_in_words(0, math.inf), range_in_words(-math.inf, 1)
    ('from −1 to 1', 'at least 0', 'at most 1')
    """
    words = "at least {{low}}" if math.isinf(high) else "from {{low}} to {{high}}"
    return filled_in("at most {{high}}" if math.isinf(low) else words, {"low": low, "high": high})


def filled_in(text: str, numbers: Mapping[str, Any]) -> str:
    """The text with a number in each place. A % in the place shows a share as a percentage.

    >>> filled_in("{{p%}} of {{n}}, {{x}} and {{y}}", {"p": 0.07, "n": 30000, "x": -2, "y": [1]})
    '7% of 30,000, −2 and `[1]`'
    """

    def stated(place: re.Match[str]) -> str:
        value = numbers.get(place[1], place[0])  # `faults_in` names a place that has no number
        if isinstance(value, str):
            return value
        if not isinstance(value, int | float):
            return f"`{value!r}`"
        return f"{value * (100 if place[2] else 1):,.10g}{place[2]}".replace("-", "−")

    return _PLACE.sub(stated, text)
