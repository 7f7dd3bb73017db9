"""An interval for a mean gain, from each student's own difference."""

import math
from collections.abc import Sequence
from statistics import fmean

from ....uncertainty import Interval

FEWEST_STUDENTS = 5
_SQUARES_PER_QUESTION = 2  # chosen by simulation: see docs/before-and-after.md


def paired_interval(differences: Sequence[int], questions: int) -> Interval:
    """Student's t at 95%, as a share of the `questions`. Each difference is a number of them.

    In a small class everyone may happen to gain much the same, and t alone would then be too sure.
    So a little is added to the sum of squares, which in a large class makes next to no difference.

    >>> paired_interval([1, 1, 1, 1, 1], questions=2)
    0.500 (95% paired t interval -0.121 to 1.000)
    """
    from scipy import stats

    count, mean = len(differences), fmean(differences)
    if count < FEWEST_STUDENTS:
        return Interval(mean / questions, note="too few students")
    squares = sum((each - mean) ** 2 for each in differences)
    squares += _SQUARES_PER_QUESTION * questions
    margin = float(stats.t.ppf(0.975, count - 1)) * math.sqrt(squares / (count - 1) / count)
    low, high = max((mean - margin) / questions, -1), min((mean + margin) / questions, 1)
    return Interval(mean / questions, low, high, "paired t")
