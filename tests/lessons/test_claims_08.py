"""Lesson 08's claims do not rest on its seed."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from lessons_lib import metrics
from lessons_lib.exercises import catalogue, judge

from . import cells


@pytest.fixture(scope="module")
def runs():
    texts = "train_test_split(", "def fit_and_predict", "def on_the_list", "timid ="
    return [cells.run("08", *texts, shift=shift) for shift in range(20)]


def test_the_two_features_are_texture_and_smoothness(runs):
    names = list(load_breast_cancer().feature_names)
    columns = [names.index("mean texture"), names.index("mean smoothness")]
    assert runs[0].small == pytest.approx(runs[0].fit_and_predict(columns))


def test_the_full_curve_is_nowhere_below_the_small_one(runs):
    def holds(run):
        fpr, tpr, _ = metrics.roc_curve(run.y_valid, run.full)
        points = zip(*metrics.roc_curve(run.y_valid, run.small)[:2], strict=True)
        return all(tpr[fpr <= across].max() >= up - 0.025 for across, up in points)  # two cases

    assert np.mean([holds(run) for run in runs]) >= 0.9


def test_the_fixed_list_suits_the_small_model_and_misses_the_timid_one(runs):
    def holds(run):
        small, listed, timid = (
            metrics.roc_auc_score(run.y_valid, scores)
            for scores in (run.small, run.on_the_list(run.small), run.timid)
        )
        hidden = len(set(run.on_the_list(run.timid))) == 1 and timid > 0.95
        return abs(small - listed) < 0.01 and hidden

    assert np.mean([holds(run) for run in runs]) >= 0.9


def test_rounding_down_gives_the_points_of_the_fixed_list(runs):
    def holds(run):
        tried = (metrics.count_outcomes(run.y_valid, run.small >= step / 50) for step in range(51))
        points = {(counts.false_positive_rate, counts.recall) for counts in tried}
        fpr, tpr, _ = metrics.roc_curve(run.y_valid, run.on_the_list(run.small))
        return points == set(zip(fpr, tpr, strict=True))

    assert np.mean([holds(run) for run in runs]) >= 0.9


def test_a_curve_by_another_route_passes():
    def by_the_library(y_true, y_score):
        return np.column_stack(metrics.roc_curve(y_true, y_score)[:2])

    assert judge(catalogue.by_slug()["write-roc-curve"], by_the_library).passed
