"""The baseline of each metric in a report."""

import numpy as np

from ... import metrics
from ...metrics.inputs import Array, Floats
from ..cases import Cases
from .costs import Costs


def baselines(cases: Cases, sizes: Array, costs: Costs | None) -> dict[str, float]:
    """What the best model that ignores the features gets on these cases."""
    if cases.task == "regression":
        return _for_amounts(cases.truth)
    shares, binary = sizes[sizes > 0] / sizes.sum(), cases.task == "binary"
    found: dict[str, float] = {}
    if cases.predicted is not None:
        classes = 2 if len(sizes) == 2 else len(shares)
        found |= {"accuracy": shares.max(), "balanced_accuracy": 1 / classes, "mcc": 0}
        if binary:
            flag_all = metrics.Counts(tp=sizes[1], fn=0, fp=sizes[0], tn=0)
            found |= {"precision": flag_all.precision, "f1": flag_all.f1, "f2": flag_all.fbeta(2)}
    if costs:
        found["cost"] = costs.baseline(*sizes)
    if cases.scores is not None and binary:
        found |= {"roc_auc": 0.5, "average_precision": sizes[1] / sizes.sum()}
    if cases.has_probabilities:
        found["log_loss"] = -float(shares @ np.log(shares))
        if binary:
            found["brier"] = sizes.prod() / sizes.sum() ** 2
    return found


def _for_amounts(truth: Floats) -> dict[str, float]:
    # About the median, the absolute errors add up to the upper half minus the lower half.
    half, variance = len(truth) // 2, float(truth.var())
    halves = np.partition(truth, half)
    about_median = float(halves[len(truth) - half :].sum() - halves[:half].sum()) / len(truth)
    return {"mae": max(0.0, about_median), "mse": variance, "rmse": variance**0.5, "r2": 0}
