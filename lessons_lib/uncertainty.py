"""Intervals: how far a metric on these cases may be from its value on all cases like them.

Every method assumes that the model was not tuned on the cases, and that they are independent. Given
`groups`, the bootstrap assumes only that the groups are.
`python -m tests.benchmarks.coverage` measures how often each interval holds the true value.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import style
from .metrics import Counts, counts_by_threshold, inputs
from .metrics.inputs import Array, Label
from .splits import repeated_groups
from .splits.missing_classes import for_resamples

# With fewer cases than this in a class, only intervals made from Wilson's keep their promise.
FEWEST_CASES = 30
# Past this many cases, a standard error does as well as the bootstrap.
MOST_TO_RESAMPLE = 2_000


@dataclass(frozen=True, repr=False)
class Interval:
    """`low` and `high` are nan if there is no honest interval, and then `note` says why.

    `undefined` counts the resamples in which the metric was 0/0, or failed for lack of a class.
    The interval is from the rest.
    """

    estimate: float
    low: float = math.nan
    high: float = math.nan
    method: str = ""
    level: float = 0.95
    undefined: int = 0
    note: str = ""

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __repr__(self) -> str:
        ends = f"{style.decimal(self.low)} to {style.decimal(self.high)}"
        span = f"{style.percent(self.level)} {self.method} interval {ends}"
        parts = ["no interval" if math.isnan(self.low) else span, self.note]
        return f"{style.decimal(self.estimate)} ({'; '.join(filter(None, parts))})"


def wilson(part: int, whole: int, *, level: float = 0.95) -> Interval:
    """For a share, such as a recall of 5 out of 6: the true shares that could well give it.

    >>> wilson(5, 6)
    0.833 (95% Wilson interval 0.436 to 0.970)
    """
    part, whole = inputs.whole_number(part, "part"), inputs.whole_number(whole, "whole")
    z = _z(level)
    if part > whole:
        raise ValueError(f"The part ({part}) is more than the whole ({whole}). Are they swapped?")
    if whole == 0:
        return Interval(math.nan, level=level)
    centre = (part + z**2 / 2) / (whole + z**2)
    reach = z * math.sqrt(part * (whole - part) / whole + z**2 / 4) / (whole + z**2)
    low, high = centre - reach if part else 0.0, centre + reach if part < whole else 1.0
    return Interval(part / whole, low, high, "Wilson", level)


def mean_of_shares(parts: Iterable[int], wholes: Iterable[int], *, level: float = 0.95) -> Interval:
    """For balanced accuracy. Each share's Wilson margins are combined as errors are, in squares.

    >>> mean_of_shares([5, 991], [6, 994])
    0.915 (95% square-and-add interval 0.717 to 0.983)
    """
    shares = [wilson(p, w, level=level) for p, w in zip(parts, wholes, strict=True)]
    mean = sum(share.estimate for share in shares) / len(shares)
    below = math.hypot(*(share.estimate - share.low for share in shares)) / len(shares)
    above = math.hypot(*(share.high - share.estimate for share in shares)) / len(shares)
    return Interval(mean, mean - below, mean + above, "square-and-add", level)


def bootstrap(
    metric: Callable[[Any, Any], float],
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    resamples: int = 1000,
    level: float = 0.95,
    seed: int = 0,
) -> Interval:
    """For any `metric(y_true, y_pred)`: draw the cases again with replacement, many times.

    If the rows come in groups, such as the scans of one patient, name each row's group in `groups`.
    Whole groups are then drawn. It is too narrow with few groups, or when a class has few cases.
    See `FEWEST_CASES`.
    """
    estimate = metric(y_true, y_pred)  # first, so that the metric can refuse bad input
    if groups is not None:
        group = inputs.group_numbers(groups, y_true)
        value = repeated_groups.on_resample(metric, y_true, y_pred, group)
        return _by_group(estimate, value, group, resamples, level, seed)
    draws = _redrawn([y_true, y_pred], resamples, seed)
    measured = for_resamples(metric, y_true, y_pred)
    return _percentiles(estimate, (measured(*columns) for columns in draws), level)


def bootstrap_difference(
    metric: Callable[[Any, Any], float],
    y_true: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    resamples: int = 1000,
    level: float = 0.95,
    seed: int = 0,
) -> Interval:
    """The first model's metric minus the second's. Each resample gives both the same cases."""
    estimate = metric(y_true, first) - metric(y_true, second)
    if groups is not None:
        group = inputs.group_numbers(groups, y_true)
        one, other = (
            repeated_groups.on_resample(metric, y_true, p, group) for p in (first, second)
        )
        return _by_group(estimate, lambda t: one(t) - other(t), group, resamples, level, seed)
    draws = _redrawn([y_true, first, second], resamples, seed)
    of_first, of_second = (for_resamples(metric, y_true, p) for p in (first, second))
    return _percentiles(estimate, (of_first(y, a) - of_second(y, b) for y, a, b in draws), level)


def bootstrap_cells(
    metric: Callable[[Array], float],
    cells: ArrayLike,
    *,
    resamples: int = 1000,
    level: float = 0.95,
    seed: int = 0,
) -> Interval:
    """The bootstrap for a metric that needs only counts. Its time does not grow with the cases."""
    counts = np.array([inputs.whole_number(count, "a count") for count in np.ravel(cells)])
    resamples, total = inputs.whole_number(resamples, "resamples", least=2), counts.sum()
    if total == 0:
        return Interval(math.nan, level=level)
    rng = np.random.RandomState(seed)
    draws = (rng.multinomial(total, counts / total) for _ in range(resamples))
    return _percentiles(metric(counts), map(metric, draws), level)


def bootstrap_counts(
    metric: Callable[[Counts], float],
    counts: Counts,
    *,
    resamples: int = 1000,
    level: float = 0.95,
    seed: int = 0,
) -> Interval:
    """For F1 or MCC, as in `bootstrap_counts(lambda c: c.f1, counts)`."""
    if min(counts.tp + counts.fn, counts.fp + counts.tn) < FEWEST_CASES:
        return too_few(metric(counts), level)
    return bootstrap_cells(
        lambda cells: metric(Counts(tp=cells[0], fn=cells[1], fp=cells[2], tn=cells[3])),
        [counts.tp, counts.fn, counts.fp, counts.tn],
        resamples=resamples,
        level=level,
        seed=seed,
    )


def delong(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label | None = None, level: float = 0.95
) -> Interval:
    """For AUC, from how much the share of pairs won varies from case to case."""
    counts, z = counts_by_threshold(y_true, y_score, pos_label=pos_label), _z(level)
    positives, negatives = int(counts.tp[-1]), int(counts.fp[-1])
    if not positives or not negatives:
        return Interval(math.nan, level=level)
    # At each distinct score: the share of negatives below it, and of positives above. Ties halve.
    beaten = 1 - (counts.fp[1:] + counts.fp[:-1]) / (2 * negatives)
    beating = (counts.tp[1:] + counts.tp[:-1]) / (2 * positives)
    auc = float(np.diff(counts.tp) @ beaten / positives)
    if min(positives, negatives) < FEWEST_CASES:
        return too_few(auc, level)
    variance = sum(
        np.diff(running) @ (shares - auc) ** 2 / (size * (size - 1))
        for running, shares, size in (
            (counts.tp, beaten, positives),
            (counts.fp, beating, negatives),
        )
    )
    if variance < 1e-24:
        return _no_spread(auc, level)
    # On the scale of log odds, so that the ends stay between 0 and 1.
    factor = math.exp(z * math.sqrt(variance) / (auc * (1 - auc)))
    low, high = (auc / (auc + (1 - auc) * f) for f in (factor, 1 / factor))
    return Interval(auc, low, high, "DeLong", level)


def mean_loss(losses: ArrayLike, *, level: float = 0.95, seed: int = 0) -> Interval:
    """For log loss, MAE or MSE, given each case's loss."""
    values, z = inputs.numbers(losses, "losses"), _z(level)
    if not len(values):
        raise ValueError("losses is empty. Give the loss of each case.")
    mean, size = float(values.mean()), len(values)
    if values.min() < 0:
        raise ValueError(f"A loss cannot be below 0, but one is {values.min():g}.")
    if size < FEWEST_CASES:
        return Interval(mean, level=level, note=f"needs {FEWEST_CASES} cases or more")
    variance = (float(values @ values) - size * mean**2) / (size - 1)
    if variance <= 1e-10 * mean**2:
        return _no_spread(mean, level)
    error = math.sqrt(variance / size)
    if size > MOST_TO_RESAMPLE:
        return Interval(mean, max(0.0, mean - z * error), mean + z * error, "standard error", level)
    # A few large losses skew the mean. So resample its distance in standard errors, in place of z.
    draws = np.random.RandomState(seed).choice(values, (1000, size))
    errors = draws.std(axis=1, ddof=1) / math.sqrt(size)
    distances = (draws.mean(axis=1) - mean) / np.maximum(errors, 1e-9 * error)
    above, below = np.quantile(distances, [(1 - level) / 2, (1 + level) / 2])
    if max(-above, below) > 1e6:
        return Interval(mean, level=level, note="too few cases differ from the rest to resample")
    low, high = float(mean - below * error), float(mean - above * error)
    return Interval(mean, max(0.0, low), high, "bootstrap", level)


def one_minus_ratio(losses: Array, baseline_losses: Array, *, level: float = 0.95) -> Interval:
    """For R² on many cases: 1 - mean(losses) / mean(baseline_losses), both on the same cases."""
    top, bottom = float(losses.mean()), float(baseline_losses.mean())
    # The variance of losses / top - baseline_losses / bottom, without making that array.
    own = losses @ losses / top**2 + baseline_losses @ baseline_losses / bottom**2
    variance = float(own - 2 * (losses @ baseline_losses) / (top * bottom)) / len(losses)
    if variance < 1e-10:
        return _no_spread(1 - top / bottom, level)
    error = math.sqrt(variance / len(losses))  # of the ratio's logarithm
    low, high = (1 - top / bottom * math.exp(z * error) for z in (_z(level), -_z(level)))
    return Interval(1 - top / bottom, low, high, "standard error", level)


def too_few(estimate: float, level: float = 0.95) -> Interval:
    return Interval(estimate, level=level, note=f"needs {FEWEST_CASES} cases or more in each class")


def _no_spread(estimate: float, level: float) -> Interval:
    return Interval(estimate, level=level, note="these cases show no variation to measure")


def _z(level: float) -> float:
    if not 0 < inputs.real_number(level, "level") < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, but it is {level!r}.")
    return NormalDist().inv_cdf((1 + level) / 2)


def _redrawn(columns: list[ArrayLike], resamples: int, seed: int) -> Iterable[list[Array]]:
    arrays, rng = [np.asarray(column) for column in columns], np.random.RandomState(seed)
    if len({len(array) for array in arrays}) > 1:
        raise ValueError(f"The lengths must be equal, but they are {[len(a) for a in arrays]}.")
    for _ in range(inputs.whole_number(resamples, "resamples", least=2)):
        rows = rng.randint(len(arrays[0]), size=len(arrays[0]))
        yield [array[rows] for array in arrays]


def _by_group(
    estimate: float,
    value: Callable[[Array], float],
    group: Array,
    resamples: int,
    level: float,
    seed: int,
) -> Interval:
    """`value` gives the metric from the number of times that each group was drawn."""
    count = int(group.max()) + 1
    draws = _redrawn([np.arange(count)], resamples, seed)
    values = (value(np.bincount(drawn, minlength=count)) for (drawn,) in draws)
    interval = _percentiles(estimate, values, level)
    if count == 1:
        return replace(interval, note="one group cannot show how groups vary")
    if count < FEWEST_CASES and not math.isnan(interval.low):
        warning = f"probably too narrow, with only {count} groups"
        return replace(interval, note="; ".join(filter(None, [warning, interval.note])))
    return interval


def _percentiles(estimate: float, resampled: Iterable[float], level: float) -> Interval:
    _z(level)
    values = np.fromiter(resampled, float)
    defined = values[~np.isnan(values)]
    undefined = len(values) - len(defined)
    note = f"undefined in {undefined:,} of {len(values):,} resamples" if undefined else ""
    if not len(defined):
        return Interval(float(estimate), level=level, undefined=undefined, note=note)
    low, high = np.quantile(defined, [(1 - level) / 2, (1 + level) / 2]).tolist()
    if math.isclose(low, high):
        flat = _no_spread(float(estimate), level)
        return replace(flat, undefined=undefined, note="; ".join(filter(None, [flat.note, note])))
    return Interval(float(estimate), low, high, "bootstrap", level, undefined, note)
