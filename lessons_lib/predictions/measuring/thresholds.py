"""Thresholds that are found from the cases."""

import math

import numpy as np

from ...metrics import counts_by_threshold
from ...metrics.inputs import Array, Floats


def cheapest_cut(positive: Array, scores: Floats, miss: float, alarm: float) -> float:
    """The threshold whose mistakes cost least. Infinity flags nothing. The highest wins a tie."""
    counts = counts_by_threshold(positive, scores)
    best = int(np.argmin(miss * counts.fn + alarm * counts.fp))
    if best == 0:
        return math.inf
    lowest_flagged = float(counts.thresholds[best])
    if best == len(counts.thresholds) - 1:
        return float(math.floor(lowest_flagged))
    return _roundest(float(counts.thresholds[best + 1]), lowest_flagged)


def cut_behind(flagged: Array, scores: Floats) -> float:
    """The threshold that comes nearest to giving these predictions: a half, if that gives them."""
    if np.array_equal(scores >= 0.5, flagged):
        return 0.5
    cut = cheapest_cut(flagged, scores, 1, 1)
    highest = float(scores.max())
    return _roundest(highest, math.floor(highest) + 1.0) if math.isinf(cut) else cut


def _roundest(below: float, above: float) -> float:
    """A number that is short to type, is more than `below`, and is at most `above`.

    >>> _roundest(0.2971, 0.3004), _roundest(0.31, 0.32)
    (0.3, 0.32)
    """
    tries = (round(x, places) for places in range(1, 17) for x in ((below + above) / 2, above))
    return next((cut + 0.0 for cut in tries if below < cut <= above), above)
