"""What lesson 15 shows with one seed holds for most."""

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from lessons_lib import linked_rows, splits

from . import cells

SEEDS = range(1, 4)


def test_shuffled_and_stratified_folds_find_skill_and_grouped_folds_do_not():
    for shift in SEEDS:
        run = cells.run("15", "stratified = ", "grouped = ", shift=shift)
        assert min(run.shuffled.mean, run.stratified.mean) > 0.9
        assert max(abs(run.grouped.mean - 0.5), abs(run.theirs.mean() - 0.5)) < 0.12


def test_the_leak_needs_several_rows_that_are_alike():
    def shuffled(each, likeness, seed):
        X, y, _ = linked_rows.scans(100, each, likeness=likeness, seed=seed)
        folds = splits.shuffled_folds(len(y), seed=seed)
        return splits.cross_validate(KNeighborsClassifier(1), X, y, folds).mean

    for each, likeness in ((1, 0.9), (10, 0)):
        assert abs(np.mean([shuffled(each, likeness, seed) for seed in range(20)]) - 0.5) < 0.04
    assert min(shuffled(2, 0.9, seed) for seed in SEEDS) > 0.8


@pytest.mark.filterwarnings("ignore:The groups parameter is ignored")
def test_scikit_learn_ignores_groups_given_a_plain_number_of_folds():
    X, y, patient = linked_rows.scans(100, 10)
    rows = np.random.RandomState(0).permutation(len(y))
    model = KNeighborsClassifier(1)
    assert cross_val_score(model, X[rows], y[rows], groups=patient[rows], cv=5).mean() > 0.9


def test_only_resampling_patients_holds_the_truth_as_often_as_it_should():
    for shift in (200, 400):  # far enough apart to share no test set
        run = cells.run("15", "by_patient = ", "wilson_held = ", shift=shift)
        scans, patients = (each.high - each.low for each in (run.by_scan, run.by_patient))
        assert patients > 3 * scans
        assert run.wilson_held < 60
        assert run.grouped_held >= 89


@pytest.fixture(scope="module", params=SEEDS[:2])
def bakery(request):
    texts = "mixed = ", "nightly = ", "forest_r2 = ", "forecasts = ", "tried = ", "informed = "
    return cells.run("15", *texts, shift=request.param)


def test_shuffling_flatters_the_forest_and_a_high_r2_loses_to_both_baselines(bakery):
    assert bakery.forward.mean > 3 * bakery.mixed.mean
    assert -bakery.minus_mae == pytest.approx(bakery.forward.per_fold)
    assert bakery.forest_r2 > 0.7
    forest, yesterday, last_week = bakery.maes.values()
    assert forest > yesterday > last_week
    assert forest > 2 * last_week


def test_being_up_to_date_matters_far_more_than_seeing_the_future(bakery):
    future = bakery.nightly_mae - bakery.shuffled_mae
    assert bakery.stale_mae - bakery.nightly_mae > 4 * future > 0


def test_trained_nightly_the_forest_beats_last_week(bakery):
    days = bakery.some_days
    assert bakery.nightly_mae < bakery.mae(bakery.shop.sold[days], bakery.last_week[days])


def test_the_days_that_choose_how_far_to_look_back_come_before_those_that_judge_it(bakery):
    assert bakery.trial.rows.max() < bakery.informed.rows.min()
    assert bakery.relative < 0.75
    assert (bakery.informed.per_fold < bakery.naive_maes).all()


def test_shuffling_does_little_for_a_model_that_has_the_recent_sales():
    for shift in SEEDS:
        forward, shuffled = cells.run("15", "either_way = ", shift=shift).either_way.values()
        assert shuffled == pytest.approx(forward, rel=0.05)
