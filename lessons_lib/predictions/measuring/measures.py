"""The metrics of a report, with their baselines and their intervals for independent cases."""

import math
from dataclasses import replace

import numpy as np

from ... import metrics, uncertainty
from ...metrics.counts import fbeta, mcc
from ...metrics.inputs import Array, Floats
from ...metrics.labels import each_against_the_rest, macro_average
from ...uncertainty import FEWEST_CASES, MOST_TO_RESAMPLE, Interval, too_few, wilson
from ..cases import Cases
from . import interval_rules
from .costs import Costs
from .jackknife_metrics import losses


def class_sizes(cases: Cases) -> Array:
    if cases.task == "regression":
        return np.zeros(0, int)
    return np.bincount(cases.truth, minlength=len(cases.classes))


def confusion(cases: Cases) -> Array | None:
    if cases.task == "regression" or cases.predicted is None:
        return None
    classes = len(cases.classes)
    cells = np.bincount(cases.truth * classes + cases.predicted, minlength=classes**2)
    return cells.reshape(classes, classes)


def baselines(cases: Cases, sizes: Array, costs: Costs | None) -> dict[str, float]:
    """What the best model that ignores the features gets on these cases."""
    if cases.task == "regression":
        return _baselines_for_amounts(cases.truth)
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


def intervals(
    cases: Cases, sizes: Array, matrix: Array | None, costs: Costs | None
) -> dict[str, Interval]:
    if cases.task == "regression":
        assert cases.predicted is not None
        return _regression(cases.truth, cases.predicted)
    found, binary = {}, cases.task == "binary"
    if matrix is not None:
        present = (sizes > 0) | (len(sizes) == 2)
        found["accuracy"] = wilson(np.trace(matrix), sizes.sum())
        found["balanced_accuracy"] = uncertainty.mean_of_shares(
            np.diag(matrix)[present], sizes[present]
        )
        found |= _two_classes(matrix) if binary else _many_classes(matrix)
        if sizes.sum() - np.trace(matrix) < interval_rules.FEWEST_MISTAKES:
            for name in interval_rules.FROM_COUNTS:
                if name in found and not math.isnan(found[name].low):
                    found[name] = Interval(
                        found[name].estimate, note=interval_rules.TOO_FEW_MISTAKES
                    )
        if costs:
            found["cost"] = costs.interval(as_counts(matrix))
    if cases.scores is not None and binary:
        found |= _ranking(cases.truth, cases.scores, sizes.min())
    if cases.scores is not None and cases.has_probabilities:
        enough = (sizes if binary else sizes[sizes > 0]).min() >= FEWEST_CASES
        for name, each in losses(cases.truth, cases.scores).items():
            found[name] = uncertainty.mean_loss(each) if enough else too_few(each.mean())
    return found


def as_counts(matrix: Array) -> metrics.Counts:
    (tn, fp), (fn, tp) = matrix
    return metrics.Counts(tp=tp, fn=fn, fp=fp, tn=tn)


def _two_classes(matrix: Array) -> dict[str, Interval]:
    c = as_counts(matrix)
    return {
        "precision": wilson(c.tp, c.tp + c.fp),
        "recall": wilson(c.tp, c.tp + c.fn),
        "specificity": wilson(c.tn, c.tn + c.fp),
        "npv": wilson(c.tn, c.tn + c.fn),
        "f1": uncertainty.bootstrap_counts(lambda counts: counts.f1, c),
        "f2": uncertainty.bootstrap_counts(lambda counts: counts.fbeta(2), c),
        "mcc": uncertainty.bootstrap_counts(lambda counts: counts.mcc, c),
    }


def _many_classes(matrix: Array) -> dict[str, Interval]:
    """Resample only the cells that have cases, since most of a big matrix is empty."""
    rows, columns = np.nonzero(matrix)
    seen, sizes = matrix.sum(axis=0) + matrix.sum(axis=1) > 0, matrix.sum(axis=1)

    def outcomes(cells: Array) -> list[Array]:
        weighted = [(rows, cells * (rows == columns)), (rows, cells), (columns, cells)]
        totals = [np.bincount(where, weights, len(matrix))[seen] for where, weights in weighted]
        return each_against_the_rest(*totals)

    def macro_f1(cells: Array) -> float:
        tp, fn, fp, _ = outcomes(cells)
        return macro_average(fbeta(tp, fn, fp, beta=1))

    measured = {"macro_f1": macro_f1, "mcc": lambda cells: mcc(*outcomes(cells))}
    cells, enough = matrix[rows, columns], sizes[sizes > 0].min() >= FEWEST_CASES
    found = {
        name: uncertainty.bootstrap_cells(f, cells) if enough else too_few(f(cells))
        for name, f in measured.items()
    }
    if (seen & (sizes == 0)).any():  # macro F1 would jump in the resamples that lack the label
        found["macro_f1"] = Interval(macro_f1(cells), note=interval_rules.STRAY_LABEL)
    return found


def _ranking(truth: Array, scores: Floats, fewest: int) -> dict[str, Interval]:
    average_precision, auc = metrics.average_precision_score, uncertainty.delong(truth, scores)
    if fewest < FEWEST_CASES:
        interval = too_few(average_precision(truth, scores))
    elif interval_rules.hardly_overlap(auc.estimate, fewest):
        interval = Interval(average_precision(truth, scores), note=interval_rules.HARDLY_OVERLAP)
    elif len(truth) <= 5 * MOST_TO_RESAMPLE:
        interval = uncertainty.bootstrap(average_precision, truth, scores)
    else:
        interval = Interval(average_precision(truth, scores), note="too many cases to resample")
    return {"roc_auc": auc, "average_precision": interval}


def _regression(truth: Floats, predicted: Floats) -> dict[str, Interval]:
    sizes = np.abs(truth - predicted)
    squares = sizes**2
    mse = uncertainty.mean_loss(squares)
    rmse = replace(mse, estimate=mse.estimate**0.5, low=mse.low**0.5, high=mse.high**0.5)
    r2 = _r2(truth, predicted, squares, mse)
    return {"mae": uncertainty.mean_loss(sizes), "mse": mse, "rmse": rmse, "r2": r2}


def _baselines_for_amounts(truth: Floats) -> dict[str, float]:
    # About the median, the absolute errors add up to the upper half minus the lower half.
    half, variance = len(truth) // 2, float(truth.var())
    halves = np.partition(truth, half)
    about_median = float(halves[len(truth) - half :].sum() - halves[:half].sum()) / len(truth)
    return {"mae": max(0.0, about_median), "mse": variance, "rmse": variance**0.5, "r2": 0}


def _r2(truth: Floats, predicted: Floats, squares: Floats, mse: Interval) -> Interval:
    if truth.min() == truth.max() or math.isnan(mse.low):
        return Interval(metrics.r2_score(truth, predicted), note=mse.note)
    if len(truth) < interval_rules.FEWEST_FOR_R2:
        return Interval(metrics.r2_score(truth, predicted), note=interval_rules.TOO_FEW_FOR_R2)
    if len(truth) <= MOST_TO_RESAMPLE:
        return uncertainty.bootstrap(metrics.r2_score, truth, predicted)
    return uncertainty.one_minus_ratio(squares, (truth - truth.mean()) ** 2)
