"""Lesson 09's claims do not rest on its seed."""

import numpy as np
import pytest
import sklearn.metrics

from lessons_lib import metrics
from lessons_lib.exercises import catalogue, judge

from . import cells


@pytest.fixture(scope="module")
def runs():
    texts = "train_test_split(", "full_scores =", "top ="
    return [cells.run("09", *texts, shift=shift) for shift in range(20)]


def test_the_timid_model_ranks_nearly_as_well_and_flags_nothing(runs):
    def holds(run):
        y, full, timid = run.y_valid, run.scores["full"], run.scores["timid"]
        gap = metrics.roc_auc_score(y, full) - metrics.roc_auc_score(y, timid)
        return abs(gap) < 0.03 and timid.max() < 0.5 and metrics.recall_score(y, full >= 0.5) > 0.85

    assert np.mean([holds(run) for run in runs]) >= 0.9


def test_the_timid_model_is_far_from_calibrated(runs):
    def holds(run):
        return run.scores["timid"][run.top].mean() < 0.4 and run.y_valid[run.top].mean() > 0.9

    assert np.mean([holds(run) for run in runs]) >= 0.9


def test_the_auc_of_decisions_is_balanced_accuracy_and_usually_lower(runs):
    def holds(run):
        y, full = run.y_valid, run.full_scores
        of_decisions = metrics.roc_auc_score(y, full >= 0.5)
        balanced = metrics.count_outcomes(y, full >= 0.5).balanced_accuracy
        assert of_decisions == pytest.approx(balanced)
        return of_decisions < metrics.roc_auc_score(y, full)

    assert np.mean([holds(run) for run in runs]) >= 0.9


@pytest.mark.parametrize("prevalence", [0.02, 0.4])
def test_the_baselines_of_random_scores(prevalence):
    y = np.arange(10_000) < 10_000 * prevalence
    draws = np.random.RandomState(0).rand(20, len(y))
    assert np.mean([metrics.roc_auc_score(y, s) for s in draws]) == pytest.approx(0.5, abs=0.015)
    precisions = [metrics.average_precision_score(y, s) for s in draws]
    assert np.mean(precisions) == pytest.approx(prevalence, rel=0.1)


@pytest.mark.parametrize(
    ("slug", "function"),
    [
        ("write-auc-by-pairs", sklearn.metrics.roc_auc_score),
        ("write-area-under-roc", sklearn.metrics.auc),
    ],
)
def test_an_answer_by_another_route_passes(slug, function):
    assert judge(catalogue.by_slug()[slug], function).passed
