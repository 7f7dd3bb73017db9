"""The exact sign test, on the cases that only one of two models gets right."""

import numpy as np

from ..cases import Cases


def is_a_lead(wins: int, losses: int) -> bool:
    """Whether the wins are more, with a two-sided p-value under 0.05.

    >>> is_a_lead(5, 0), is_a_lead(6, 0), is_a_lead(0, 6)
    (False, True, False)
    """
    tosses, tails = wins + losses, np.arange(1, losses + 1)
    log_ways = np.append(0, np.cumsum(np.log((tosses - tails + 1) / tails)))
    return bool(2 * np.exp(log_ways - tosses * np.log(2)).sum() < 0.05)


def leads(metric: str, ours: Cases, theirs: Cases) -> bool:
    """Whether our labels lead on the cases that the metric counts.

    Some metrics, such as cost, weigh the classes unequally, so a lead in one class will do.
    """
    right, also_right = ours.truth == ours.predicted, theirs.truth == theirs.predicted
    wins, losses = (
        np.bincount(ours.truth[only], minlength=len(ours.classes))
        for only in (right & ~also_right, also_right & ~right)
    )
    overall, each_class = (wins.sum(), losses.sum()), list(zip(wins, losses, strict=True))
    counted = {"accuracy": [overall], "specificity": each_class[:1], "recall": each_class[1:]}
    return any(is_a_lead(*pair) for pair in counted.get(metric, [overall, *each_class]))
