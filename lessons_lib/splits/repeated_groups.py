"""A metric on a resample of whole groups, without copying their rows. You can skip this file.

A resample is known by `times`: how often each group was drawn. Most metrics need only each group's
totals, so their time does not grow with the rows. AUC and average precision need only one sort.
"""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..metrics import inputs, labels, probabilities, ranking, regression
from ..metrics.counts import Counts, ratio
from ..metrics.inputs import Array, Label
from .missing_classes import for_resamples

OnResample = Callable[[Array], float]

_OF_COUNTS: dict[Any, Callable[..., float]] = {
    labels.precision_score: lambda counts: counts.precision,
    labels.recall_score: lambda counts: counts.recall,
    labels.f1_score: lambda counts: counts.f1,
    labels.fbeta_score: lambda counts, beta: counts.fbeta(beta),
}
_LOSS_OF_EACH: dict[Any, Callable[[Array, Array], Array]] = {
    probabilities.log_loss: probabilities.log_loss_of_each,
    probabilities.brier_score_loss: probabilities.brier_score_of_each,
}


def on_resample(
    metric: Callable[[Any, Any], float], y_true: ArrayLike, y_pred: ArrayLike, group: Array
) -> OnResample:
    """The metric as a function of `times`. `group` numbers each row's group from 0."""
    function, options = metric, {}
    if isinstance(metric, functools.partial) and not metric.args:
        function, options = metric.func, metric.keywords
    ours = getattr(function, "__module__", None) in {
        module.__name__ for module in (labels, probabilities, ranking, regression)
    }
    if ours and options.keys() <= {"pos_label", "beta"}:
        shortcut = _shortcut(function, y_true, y_pred, group, **options)
        if shortcut is not None:
            return shortcut
    measured = for_resamples(metric, y_true, y_pred)
    return _by_copying(measured, np.asarray(y_true), np.asarray(y_pred), group)


def _by_copying(
    metric: Callable[[Any, Any], float], y_true: Array, y_pred: Array, group: Array
) -> OnResample:
    if len(y_pred) != len(y_true):
        raise ValueError(f"The lengths must be equal, but they are {[len(y_true), len(y_pred)]}.")
    order, sizes = np.argsort(group, kind="stable"), np.bincount(group)
    y_true, y_pred, starts = y_true[order], y_pred[order], np.cumsum(sizes) - sizes

    def value(times: Array) -> float:
        lengths = np.repeat(sizes, times)
        # Each drawn group is a run of rows, moved from its place in the resample to its own start.
        rows = np.repeat(np.repeat(starts, times) - (np.cumsum(lengths) - lengths), lengths)
        rows += np.arange(len(rows))
        return metric(y_true[rows], y_pred[rows])

    return value


def _shortcut(
    metric: Any,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    group: Array,
    pos_label: Label | None = None,
    **beta: float,
) -> OnResample | None:
    if metric is labels.accuracy_score:
        return _mean(np.equal(*inputs.label_pair(y_true, y_pred)), group)
    if metric in _OF_COUNTS:
        formula = functools.partial(_OF_COUNTS[metric], **beta)
        return _of_counts(formula, *inputs.binary_labels(y_true, y_pred, pos_label), group)
    if metric is labels.matthews_corrcoef:
        actual, predicted, classes = inputs.numbered_classes(y_true, y_pred, None)
        binary = classes == 2
        return _of_counts(lambda c: c.mcc, actual == 1, predicted == 1, group) if binary else None
    if metric in _LOSS_OF_EACH:
        truth, p = inputs.class_probabilities(y_true, y_pred, None, pos_label)
        return _mean(_LOSS_OF_EACH[metric](truth, p), group)
    if metric is ranking.roc_auc_score:
        return _auc(*inputs.binary_scores(y_true, y_pred, pos_label), group)
    if metric is ranking.average_precision_score:
        return _average_precision(*inputs.binary_scores(y_true, y_pred, pos_label), group)
    if metric is regression.mean_absolute_error:
        return _mean(np.abs(np.subtract(*inputs.number_pair(y_true, y_pred))), group)
    if metric in (regression.mean_squared_error, regression.root_mean_squared_error):
        mse = _mean(np.subtract(*inputs.number_pair(y_true, y_pred)) ** 2, group)
        return mse if metric is regression.mean_squared_error else lambda t: math.sqrt(mse(t))
    if metric is regression.r2_score:
        return _r2(*inputs.number_pair(y_true, y_pred), group)
    return None


def _mean(values: Array, group: Array) -> OnResample:
    totals, sizes = np.bincount(group, values), np.bincount(group)
    return lambda times: float(totals @ times / (sizes @ times))


def _of_counts(
    formula: Callable[[Counts], float], actual: Array, flagged: Array, group: Array
) -> OnResample:
    cells = (actual & flagged, actual & ~flagged, ~actual & flagged, ~actual & ~flagged)
    totals = np.array([np.bincount(group, cell) for cell in cells])

    def value(times: Array) -> float:
        tp, fn, fp, tn = totals @ times
        return formula(Counts(tp=tp, fn=fn, fp=fp, tn=tn))

    return value


def _r2(actual: Array, predicted: Array, group: Array) -> OnResample:
    centred = actual - actual.mean()  # or large values would swamp their own spread
    mse, mean, mean_square = (
        _mean(values, group) for values in ((actual - predicted) ** 2, centred, centred**2)
    )

    def value(times: Array) -> float:
        square = mean_square(times)
        variance = square - mean(times) ** 2
        return 1 - mse(times) / variance if variance > 1e-12 * square else math.nan

    return value


def _auc(positive: Array, scores: Array, group: Array) -> OnResample:
    (positives, their_groups), (negatives, others) = _sorted_classes(positive, scores, group)
    below = np.searchsorted(negatives, positives, side="left")
    not_above = np.searchsorted(negatives, positives, side="right")

    def value(times: Array) -> float:
        copies, running = times[their_groups], _running_total(times[others])
        won = copies @ (running[below] + running[not_above]) / 2
        return ratio(won, copies.sum() * running[-1])

    return value


def _average_precision(positive: Array, scores: Array, group: Array) -> OnResample:
    (positives, their_groups), (negatives, others) = _sorted_classes(positive, scores, group)
    missed, cleared = np.searchsorted(positives, positives), np.searchsorted(negatives, positives)

    def value(times: Array) -> float:
        copies = times[their_groups]
        fn, tn = _running_total(copies), _running_total(times[others])
        tp, fp = fn[-1] - fn[missed], tn[-1] - tn[cleared]
        return ratio(copies @ (tp / np.maximum(tp + fp, 1)), fn[-1])

    return value


def _sorted_classes(positive: Array, scores: Array, group: Array) -> list[tuple[Array, Array]]:
    """For the positives and then the negatives: their scores in order, and the group of each."""
    order = np.argsort(scores)
    classes = order[positive[order]], order[~positive[order]]
    return [(scores[rows], group[rows]) for rows in classes]


def _running_total(copies: Array) -> Array:
    totals = np.zeros(len(copies) + 1, np.int64)
    np.cumsum(copies, out=totals[1:])
    return totals
