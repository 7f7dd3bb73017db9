"""A metric on a resample that happens to lack a class. You can skip this file."""

import functools
import inspect
import math

import numpy as np
from numpy.typing import ArrayLike

from ..metrics.inputs import Array
from .metric_needs import Metric

# Ours and scikit-learn's. They number the columns or the grades by the labels that they are shown.
_OF_COLUMNS = ("log_loss", "brier_score_loss", "top_k_accuracy_score", "hinge_loss")
_OF_GRADES = ("cohen_kappa_score",)


def for_resamples(metric: Metric, y_true: ArrayLike, y_pred: ArrayLike) -> Metric:
    """The metric, for resamples of these cases. It must already have accepted all of them.

    A metric that needs to know every class is told them. If another fails on a resample that lacks
    a class, it is undefined there.
    """
    columns = np.asarray(y_true), np.asarray(y_pred)
    told = _told_the_classes(metric, *columns)

    def value(*resample: Array) -> float:
        try:
            return told(*resample)
        except (ArithmeticError, LookupError, ValueError):
            if any(map(_lacks_a_class, resample, columns)):
                return math.nan
            raise

    return value


def _told_the_classes(metric: Metric, y_true: Array, y_pred: Array) -> Metric:
    function = metric.func if isinstance(metric, functools.partial) else metric
    name = getattr(function, "__name__", "")
    if name not in _OF_COLUMNS + _OF_GRADES:
        return metric
    labels = inspect.signature(metric).parameters.get("labels")
    classes = np.union1d(y_true, y_pred) if name in _OF_GRADES else np.unique(y_true)
    if labels is None or labels.default is not None or len(classes) < 2:
        return metric
    return functools.partial(metric, **{"labels": classes})


def _lacks_a_class(drawn: Array, column: Array) -> bool:
    has_labels = column.dtype.kind != "f" or not (column % 1).any()
    return has_labels and len(set(drawn.flat)) < len(set(column.flat))
