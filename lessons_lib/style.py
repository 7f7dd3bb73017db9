"""The course's visual language: colours, marks and number formats."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

INK = "#1f2933"
MUTED = "#5f6b76"
FAINT = "#d9dee3"
HIGHLIGHT = "#d9cff2"

# From the Okabe-Ito palette, which stays distinct with colour-blindness.
BLUE, AMBER, GREEN, VERMILLION, PINK = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
PURPLE = "#5b3a94"
# For curves and models, so that they are never mistaken for an outcome. Vary the dashes too.
SERIES = (PURPLE, GREEN, INK, PINK)


@dataclass(frozen=True)
class Mark:
    """How a case is drawn. Circles are positive and squares negative. Filled means flagged."""

    name: str
    colour: str
    shape: Literal["o", "s"]
    filled: bool = True


OUTCOMES = {
    "tp": Mark("true positive", BLUE, "o"),
    "fn": Mark("false negative", "#b2182b", "o", filled=False),
    "fp": Mark("false positive", AMBER, "s"),
    "tn": Mark("true negative", "#757f8a", "s", filled=False),
}
# Cases on which no decision has been made yet.
POSITIVE = Mark("positive", VERMILLION, "o")
NEGATIVE = Mark("negative", GREEN, "s")

UNDEFINED = "undefined (0/0)"


def rounded(value: float, places: int = 0) -> float:
    """The value rounded as on paper, where a half goes up, away from 0.

    Python's `round` and its formats send an exact half to the even digit, and most halves are
    stored a little too high or too low.

    >>> rounded(0.125, 2), rounded(1.005, 2), rounded(1 - 0.9995, 3), rounded(-2.5)
    (0.13, 1.01, 0.001, -3.0)
    """
    if not math.isfinite(value):
        return value
    step = Fraction(10) ** -places
    steps = round(abs(Fraction(str(float(value)))) / step, 9)  # beyond that is floating-point noise
    return math.copysign(math.floor(steps + Fraction(1, 2)) * step, value)


def percent(share: float, places: int = 1) -> str:
    """A share as a percentage, which is never rounded to 0% or 100%.

    >>> percent(0.625), percent(1), percent(0.9996), percent(math.nan)
    ('62.5%', '100%', '99.96%', 'undefined (0/0)')
    """
    if math.isnan(share):
        return UNDEFINED
    while places < 6 and 1e-9 < share < 1 - 1e-9 and rounded(share * 100, places) in (0, 100):
        places += 1
    return f"{rounded(share * 100, places):.10g}%"


def fraction(part: int, whole: int) -> str:
    """A share with its denominator in sight.

    >>> fraction(5, 8), fraction(0, 0)
    ('5/8 = 62.5%', 'undefined (0/0)')
    """
    return f"{part:,}/{whole:,} = {percent(part / whole)}" if whole else UNDEFINED


def decimal(value: float, places: int = 3) -> str:
    """A number that is no share, such as a loss or a correlation.

    >>> decimal(0.72004), decimal(-1e-9), decimal(math.inf)
    ('0.720', '0.000', 'infinite')
    """
    if math.isnan(value):
        return UNDEFINED
    return "infinite" if math.isinf(value) else f"{rounded(value, places):z,.{places}f}"


def significant(value: float, digits: int = 3) -> str:
    """A number of any size, to so many significant digits.

    >>> significant(0.03125), significant(2.0), significant(1.125e9)
    ('0.0313', '2', '1.13e+09')
    """
    if value and math.isfinite(value):
        value = rounded(value, digits - 1 - math.floor(math.log10(abs(value))))
    return f"{value:.{digits}g}"
