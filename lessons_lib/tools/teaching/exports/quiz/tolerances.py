"""The range of typed numbers that a quiz takes for one value."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal


@dataclass(frozen=True)
class Tolerance:
    """Everything within `margin` of `value`. It is symmetric, since Moodle has no other kind."""

    value: Decimal
    margin: Decimal = Decimal(0)

    @property
    def low(self) -> Decimal:
        return self.value - self.margin

    @property
    def high(self) -> Decimal:
        return self.value + self.margin

    def gap_to(self, other: "Tolerance") -> Decimal:
        """Zero or less if some number is within both."""
        return max(self.low - other.high, other.low - self.high)


def for_answer(number: float) -> Tolerance:
    """A count must be exact, as it must in a notebook."""
    return Tolerance(Decimal(number)) if isinstance(number, int) else three_digits(number)


def three_digits(number: float) -> Tolerance:
    """Takes the number rounded or cut off at three significant digits, or at any more.

    >>> near = three_digits(2 / 3)
    >>> written(near.low), written(near.value), written(near.high)
    ('0.666', '0.666667', '0.667334')
    """
    if abs(number) < 1e-12:
        return Tolerance(Decimal(0))
    exact = Decimal(f"{number:.12g}")  # or 0.7999999999999999 would be cut off at 0.799
    third_digit = Decimal(1).scaleb(exact.adjusted() - 2)
    value = exact.quantize(third_digit.scaleb(-3))
    cut_off = exact.quantize(third_digit, ROUND_DOWN)
    return Tolerance(value, max(third_digit / 2, abs(value - cut_off)))


def written(number: Decimal) -> str:
    """With no exponent and no needless zeros.

    >>> written(Decimal("2.50E+3")), written(Decimal("-0.0"))
    ('2500', '0')
    """
    return f"{number.normalize() + 0:f}"
