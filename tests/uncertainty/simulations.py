"""Simulations in which the true value of a metric is known. Each gives (truth, one interval)."""

import math

import numpy as np
from scipy.stats import norm

from lessons_lib import metrics, uncertainty
from lessons_lib.metrics import Counts


def _counts(rng, positives, recall=0.9, specificity=0.99, prevalence=0.05):
    shares = [recall, 1 - recall, 1 - specificity, specificity]
    shares = np.multiply(shares, [prevalence] * 2 + [1 - prevalence] * 2)
    drawn = rng.multinomial(round(positives / prevalence), shares)
    true = (shares * 1e9).round()
    return (Counts(tp=tp, fn=fn, fp=fp, tn=tn) for tp, fn, fp, tn in (true, drawn))


def recall_by_wilson(rng, positives):
    return 0.9, uncertainty.wilson(rng.binomial(positives, 0.9), positives)


def recall_by_bootstrap(rng, positives):
    found = rng.binomial(positives, 0.9)
    cells = [found, positives - found]
    return 0.9, uncertainty.bootstrap_cells(lambda c: c[0] / positives, cells, resamples=400)


def balanced_accuracy(rng, positives):
    true, c = _counts(rng, positives)
    interval = uncertainty.mean_of_shares([c.tp, c.tn], [c.tp + c.fn, c.tn + c.fp])
    return true.balanced_accuracy, interval


def f1(rng, positives):
    true, drawn = _counts(rng, positives)
    return true.f1, uncertainty.bootstrap_counts(lambda c: c.f1, drawn, resamples=400)


def mcc(rng, positives):
    true, drawn = _counts(rng, positives)
    return true.mcc, uncertainty.bootstrap_counts(lambda c: c.mcc, drawn, resamples=400)


def auc(rng, positives, true=0.9):
    y = np.repeat([1, 0], [positives, 19 * positives])
    return true, uncertainty.delong(y, rng.normal(y * norm.ppf(true) * math.sqrt(2)))


def average_precision(rng, positives):
    """The same two bells as for AUC. The truth is the mean precision over the positives' scores."""
    gap, y = norm.ppf(0.9) * math.sqrt(2), np.repeat([1, 0], [positives, 19 * positives])
    recall = (np.arange(2000) + 0.5) / 2000
    true = np.mean(recall / (recall + 19 * norm.sf(gap + norm.isf(recall))))
    metric = metrics.average_precision_score
    return true, uncertainty.bootstrap(metric, y, rng.normal(y * gap), resamples=200)


def macro_f1(rng, cases):
    """Three classes, of which the smallest has about `cases`. Each has a recall of 0.8."""

    def metric(cells):
        matrix = cells.reshape(3, 3)
        with np.errstate(invalid="ignore"):
            return np.mean(2 * np.diag(matrix) / (matrix.sum(axis=0) + matrix.sum(axis=1)))

    shares = (np.array([[0.1], [0.3], [0.6]]) * (0.1 + 0.7 * np.eye(3))).ravel()
    drawn = rng.multinomial(10 * cases, shares)
    return metric(shares), uncertainty.bootstrap_cells(metric, drawn, resamples=400)


def mae(rng, cases):
    return math.sqrt(2 / math.pi), uncertainty.mean_loss(np.abs(rng.normal(size=cases)))


def mse(rng, cases):
    return 1, uncertainty.mean_loss(rng.normal(size=cases) ** 2)


def r2(rng, cases):
    predicted, errors = rng.normal(size=(2, cases))
    truth = predicted + errors
    return 0.5, uncertainty.one_minus_ratio(errors**2, (truth - truth.mean()) ** 2)


def r2_by_bootstrap(rng, cases):
    predicted, errors = rng.normal(size=(2, cases))
    interval = uncertainty.bootstrap(metrics.r2_score, predicted + errors, predicted, resamples=200)
    return 0.5, interval


def log_loss(rng, positives):
    """Calibrated probabilities from a beta(1, 19), whose mean entropy is a harmonic sum."""
    p = rng.beta(1, 19, 20 * positives)
    losses = -np.log(np.where(rng.uniform(size=len(p)) < p, p, 1 - p))
    true = (sum(1 / k for k in range(2, 21)) + 19 / 20) / 20
    return true, uncertainty.mean_loss(losses)


def difference_in_accuracy(rng, cases):
    """Both models are right on half of the cases. One is right 80% of the time, and one 70%."""
    kind = rng.choice(3, cases, p=[0.5, 0.3, 0.2])
    first, second = kind != 2, kind != 1
    accuracy = lambda y_true, y_pred: np.mean(y_true == y_pred)  # noqa: E731
    y = np.ones(cases, bool)
    return 0.1, uncertainty.bootstrap_difference(accuracy, y, first, second, resamples=200)


def _in_groups(rng, groups):
    """Groups of 1 to 19 rows, and a standard normal value of which half belongs to the group."""
    group = np.repeat(np.arange(groups), rng.randint(1, 20, groups))
    return group, (rng.normal(size=groups)[group] + rng.normal(size=len(group))) / math.sqrt(2)


def _right_in_groups(rng, groups):
    group, hardness = _in_groups(rng, groups)
    return group, np.ones(len(group), bool), hardness < norm.ppf(0.8)


def accuracy_ignoring_groups(rng, groups):
    _, _, right = _right_in_groups(rng, groups)
    cells = [right.sum(), (~right).sum()]
    return 0.8, uncertainty.bootstrap_cells(lambda c: c[0] / len(right), cells, resamples=400)


def accuracy_by_group(rng, groups):
    group, y, right = _right_in_groups(rng, groups)
    return 0.8, uncertainty.bootstrap(metrics.accuracy_score, y, right, groups=group, resamples=400)


def auc_by_group(rng, groups):
    """Every other group is positive, in all its rows."""
    group, noise = _in_groups(rng, groups)
    y, metric = group % 2, metrics.roc_auc_score
    scores = y * norm.ppf(0.8) * math.sqrt(2) + noise
    return 0.8, uncertainty.bootstrap(metric, y, scores, groups=group, resamples=400)


def mae_by_group(rng, groups):
    (group, errors), metric = _in_groups(rng, groups), metrics.mean_absolute_error
    interval = uncertainty.bootstrap(metric, errors, 0 * errors, groups=group, resamples=400)
    return math.sqrt(2 / math.pi), interval


def difference_by_group(rng, groups):
    """One model is right 80% of the time. The other, at 70%, does best where the first fails."""
    group, hardness = _in_groups(rng, groups)
    columns = np.ones(len(group), bool), hardness < norm.ppf(0.8), -hardness < norm.ppf(0.7)
    metric = metrics.accuracy_score
    return 0.1, uncertainty.bootstrap_difference(metric, *columns, groups=group, resamples=400)


def coverage(simulation, size, repeats):
    """The share of repeats whose interval held the truth. Having no interval counts as a miss."""
    rng = np.random.RandomState(0)
    runs = (simulation(rng, size) for _ in range(repeats))
    return np.mean([truth in interval for truth, interval in runs])
