"""Read a number from the text beside an explorer, so that a task judges what the learner sees."""

import math
import re

_NUMBER = re.compile(r"(-?\d[\d,]*(?:\.\d+)?)(%?)")


def number_in(text: str, place: int = -1) -> float:
    """The number at this place in the text: the last, by default. A percentage gives a share.

    >>> number_in("1,511/2,000 = 75.6%"), number_in("1,511/2,000 = 75.6%", 0)
    (0.756, 1511.0)
    >>> number_in("undefined (0/0)")
    nan
    """
    if "undefined" in text:
        return math.nan
    digits, percent = _NUMBER.findall(text.replace("−", "-"))[place]
    return round(float(digits.replace(",", "")) / (100 if percent else 1), 9)
