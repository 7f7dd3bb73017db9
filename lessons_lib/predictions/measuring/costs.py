"""What a model's mistakes cost, and the threshold at which they would have cost least."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ...metrics import Counts, count_outcomes
from ...tables import Fix, Refusal, option
from ...uncertainty import Interval, wilson
from ..cases import Cases
from .thresholds import cheapest_cut


class Costs(NamedTuple):
    miss: float
    alarm: float

    def for_each_case(self, counts: Counts) -> float:
        return (self.miss * counts.fn + self.alarm * counts.fp) / counts.total

    def baseline(self, negatives: int, positives: int) -> float:
        """The cheaper of flagging nothing and flagging everything."""
        return min(self.miss * positives, self.alarm * negatives) / (negatives + positives)

    def interval(self, counts: Counts) -> Interval:
        """Wilson's margins for the two kinds of mistake, priced and added in squares."""
        shares = [wilson(mistakes, counts.total) for mistakes in (counts.fn, counts.fp)]
        priced = list(zip(self, shares, strict=True))
        below = math.hypot(*(price * (share.estimate - share.low) for price, share in priced))
        above = math.hypot(*(price * (share.high - share.estimate) for price, share in priced))
        cost = self.for_each_case(counts)
        return Interval(
            cost, max(0.0, cost - below), min(max(self), cost + above), "square-and-add"
        )


@dataclass(frozen=True)
class Cut:
    """A threshold, with its counts and its cost for each case. Infinity flags nothing."""

    threshold: float
    counts: Counts
    cost: float


def checked(costs: Any, cases: Cases) -> Costs:
    pair = list(costs) if isinstance(costs, tuple | list | np.ndarray) else []
    if len(pair) != 2 or not all(isinstance(x, Real) and 0 <= float(x) < math.inf for x in pair):
        raise Refusal(
            f"{option('costs')} takes two numbers of 0 or more, the cost of a miss and then of a "
            f"false alarm, not {costs!r}."
        )
    if not any(pair):
        raise Refusal(f"With both costs 0, no mistake costs anything. See {option('costs')}.")
    if cases.task != "binary":
        raise Refusal(
            f"Misses and false alarms need two classes, but this task is {cases.task}. "
            f"Leave out {option('costs')}.",
            Fix("Without costs", costs=None),
        )
    return Costs(*map(float, pair))


def cut_at(threshold: float, cases: Cases, costs: Costs) -> Cut:
    assert cases.scores is not None
    counts = count_outcomes(cases.truth, cases.scores >= threshold)
    return Cut(threshold, counts, costs.for_each_case(counts))


def cheapest(cases: Cases, costs: Costs) -> Cut:
    assert cases.scores is not None
    return cut_at(cheapest_cut(cases.truth, cases.scores, *costs), cases, costs)
