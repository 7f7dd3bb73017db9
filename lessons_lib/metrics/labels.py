"""Metrics for predicted labels, with two classes or many."""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .counts import Counts, count_outcomes, ratio
from .inputs import Array, Label

Average = Literal["binary", "macro", "micro", "weighted"] | None


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> Array:
    """Count the cases by actual class (rows) and predicted class (columns).

    Classes are in sorted order unless `labels` gives another. So for 0 and 1, TN is top left.

    >>> confusion_matrix([1, 1, 0, 0, 0], [1, 0, 0, 0, 0]).tolist()
    [[3, 0], [1, 1]]
    """
    actual, predicted, classes = inputs.numbered_classes(y_true, y_pred, labels, pad_binary=True)
    size = classes + 1  # one more row and column, for the classes that `labels` leaves out
    cells = np.bincount(actual * size + predicted, minlength=size * size)
    return cells.reshape(size, size)[:classes, :classes]


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Right answers / all answers.

    >>> accuracy_score(["pear", "apple", "pear", "fig"], ["pear", "apple", "fig", "fig"])
    0.75
    """
    actual, predicted = inputs.label_pair(y_true, y_pred)
    return float(np.mean(actual == predicted))


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: Average = "binary",
) -> Any:
    """TP / (TP + FP): a float, or with average=None an array with one for each class.

    >>> precision_score([1, 0, 0, 0], [1, 1, 0, 0])
    0.5
    """
    return _averaged(lambda counts: counts.precision, y_true, y_pred, labels, pos_label, average)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: Average = "binary",
) -> Any:
    """TP / (TP + FN): a float, or with average=None an array with one for each class.

    >>> recall_score([1, 1, 1, 1], [1, 0, 0, 0])
    0.25
    """
    return _averaged(lambda counts: counts.recall, y_true, y_pred, labels, pos_label, average)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: Average = "binary",
) -> Any:
    """2 TP / (2 TP + FN + FP): a float, or with average=None an array with one for each class.

    >>> f1_score([1, 1, 1, 1], [1, 0, 0, 0])
    0.4
    """
    return _averaged(lambda counts: counts.f1, y_true, y_pred, labels, pos_label, average)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: Average = "binary",
) -> Any:
    """Like F1, but recall weighs beta² times as much as precision in the harmonic mean.

    >>> fbeta_score([1, 1, 1, 1], [1, 0, 0, 0], beta=0.5)
    0.625
    """
    return _averaged(lambda counts: counts.fbeta(beta), y_true, y_pred, labels, pos_label, average)


def matthews_corrcoef(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The correlation of actual and predicted classes. For two classes it is `Counts.mcc`.

    (right answers - those expected by chance), scaled so that all right gives 1.

    >>> matthews_corrcoef([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 0, 0, 0])
    0.5
    """
    classes = _each_against_the_rest(y_true, y_pred, None)
    n = classes[0].total
    beyond_chance = sum(n * c.tp - (c.tp + c.fn) * (c.tp + c.fp) for c in classes)
    actual_spread = n**2 - sum((c.tp + c.fn) ** 2 for c in classes)
    predicted_spread = n**2 - sum((c.tp + c.fp) ** 2 for c in classes)
    return ratio(beyond_chance, math.sqrt(actual_spread * predicted_spread))


def _each_against_the_rest(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None
) -> list[Counts]:
    """Let each class in turn be the positive one."""
    actual, predicted, classes = inputs.numbered_classes(y_true, y_pred, labels)
    tp = np.bincount(actual[actual == predicted], minlength=classes + 1)
    fn = np.bincount(actual, minlength=classes + 1) - tp
    fp = np.bincount(predicted, minlength=classes + 1) - tp
    tn = len(actual) - tp - fn - fp
    return [Counts(tp=tp[i], fn=fn[i], fp=fp[i], tn=tn[i]) for i in range(classes)]


def _averaged(
    metric: Callable[[Counts], float],
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label | None,
    average: Average,
) -> float | Array:
    inputs.option(average, "average", ["binary", "macro", "micro", "weighted", None])
    if average == "binary":
        return metric(count_outcomes(y_true, y_pred, pos_label=pos_label))
    classes = _each_against_the_rest(y_true, y_pred, labels)
    if average == "macro":  # every class counts the same
        return sum(map(metric, classes)) / len(classes)
    if average == "weighted":  # a class counts once for each of its cases
        weighted = sum(metric(c) * (c.tp + c.fn) for c in classes if c.tp + c.fn)
        return ratio(weighted, sum(c.tp + c.fn for c in classes))
    if average == "micro":  # add up the counts first
        tp, fn, fp, tn = np.sum([(c.tp, c.fn, c.fp, c.tn) for c in classes], axis=0)
        return metric(Counts(tp=tp, fn=fn, fp=fp, tn=tn))
    return np.array([metric(c) for c in classes])
