"""Metrics for predicted probabilities.

`y_proba` is the probability of the positive class, or a table with a column for each class.
Columns follow `labels` as given, or else the sorted labels of `y_true`.
"""

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .inputs import Array, Floats, Label

EPSILON = float(np.finfo(np.float64).eps)


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
) -> float:
    """The mean of -ln(the probability given to what really happened).

    It is large, but never infinite, when something that was given a probability of 0 happens.

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    truth, p = inputs.class_probabilities(y_true, y_proba, labels, pos_label)
    return float(log_loss_of_each(truth, p).mean())


def log_loss_of_each(truth: Array, p: Floats) -> Floats:
    """Probabilities are clipped to stay just inside 0 and 1, since -ln(0) is infinite."""
    given_to_truth = np.where(truth, p, 1 - p) if p.ndim == 1 else p[np.arange(len(p)), truth]
    return np.asarray(-np.log(given_to_truth.clip(EPSILON, 1 - EPSILON)))


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
) -> float:
    """The mean of (probability - outcome)², where the outcome is 1 or 0.

    With three classes or more, each case adds up the squares of all its columns.

    >>> brier_score_loss([1, 0], [0.5, 0.0])
    0.125
    """
    truth, p = inputs.class_probabilities(y_true, y_proba, labels, pos_label)
    if p.ndim == 1:
        return float(np.mean((p - truth) ** 2))
    outcomes = truth[:, np.newaxis] == np.arange(p.shape[1])
    mean_square = float(np.sum((p - outcomes) ** 2) / len(p))
    return mean_square / 2 if p.shape[1] == 2 else mean_square  # two columns say one thing twice
