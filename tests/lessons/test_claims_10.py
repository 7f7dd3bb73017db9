"""What lesson 10 says of one split holds for others, and its exercises accept other routes."""

import numpy as np
import pytest

from lessons_lib import datasets, metrics
from lessons_lib.exercises import catalogue, judge

from . import cells


@pytest.mark.parametrize("shift", range(10))
def test_naive_bayes_ranks_well_and_is_far_too_sure(shift):
    run = cells.run("10", "bayes =", "baseline =", shift=shift)
    y, bayes, logistic, baseline = run.y, run.bayes, run.logistic, run.baseline
    assert min(metrics.roc_auc_score(y, p) for p in (bayes, logistic)) > 0.98
    assert 6.5 < metrics.log_loss(y, bayes) / metrics.log_loss(y, logistic) < 10
    assert metrics.log_loss(y, bayes) == pytest.approx(metrics.log_loss(y, baseline), rel=0.15)
    assert 2 < metrics.brier_score_loss(y, bayes) / metrics.brier_score_loss(y, logistic) < 4
    assert np.sum(abs(y - bayes) > 0.999) >= 10 > 1 >= np.sum(abs(y - logistic) > 0.999)
    assert y[bayes <= 0.2].mean() > 10 * bayes[bayes <= 0.2].mean()


def test_radius_perimeter_and_area_say_much_the_same():
    X, _ = datasets.breast_cancer()
    assert np.corrcoef(X[:, [0, 2, 3]].T).min() > 0.98


def test_the_textbook_formulas_pass_when_clipped_at_both_ends():
    def binary(y_true, y_proba):
        y, p = np.array(y_true), np.clip(y_proba, 1e-9, 1 - 1e-9)
        return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))

    def multiclass(y_rows, p_rows):
        return -np.sum(y_rows * np.log(np.clip(p_rows, 1e-9, 1 - 1e-9))) / len(y_rows)

    assert judge(catalogue.by_slug()["write-log-loss"], binary).passed
    assert judge(catalogue.by_slug()["write-multiclass-log-loss"], multiclass).passed
