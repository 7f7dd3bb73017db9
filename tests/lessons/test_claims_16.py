"""What lesson 16 says of its simulations holds for most seeds, and its counts add up."""

import numpy as np
import pytest
from scipy.stats import binom

from lessons_lib import uncertainty
from lessons_lib.exercises import catalogue

from . import cells


def test_the_clinics_add_up_to_the_total():
    run = cells.run("16", "clinics = {")
    for outcome in ("tp", "fn", "fp", "tn"):
        added = sum(getattr(counts, outcome) for counts in run.clinics.values())
        assert added == getattr(run.all_clinics, outcome)


def test_the_worst_of_forty_towns_is_usually_nearest_to_the_right_option():
    question = catalogue.by_slug()["worst-of-forty-towns"]
    options = np.array([float(option.text.rstrip("%")) / 100 for option in question.options])
    worst = [cells.run("16", "size=40)", shift=shift).finds.min() / 30 for shift in range(40)]
    assert np.mean([question.options[abs(options - each).argmin()].right for each in worst]) > 0.85


def test_about_two_studies_in_three_accuse_a_town():
    too_low = [found for found in range(31) if uncertainty.wilson(found, 30).high < 0.8]
    one_town = binom.pmf(too_low, 30, 0.8).sum()
    assert round(1 / one_town, -1) == 40
    for shift in range(5):
        share = np.mean(cells.run("16", "scares =", shift=shift).scares)
        assert share == pytest.approx(1 - (1 - one_town) ** 40, abs=0.04)
        assert 0.6 < share < 0.7


def test_the_margin_of_a_disparity_holds_the_truth_nineteen_times_in_twenty():
    first, second = np.random.RandomState(0).binomial(100, [0.8, 0.7], (20_000, 2)).T / 100
    margin = 2 * np.sqrt(first * (1 - first) / 100 + second * (1 - second) / 100)
    assert np.mean(abs(first - second - 0.1) <= margin) == pytest.approx(0.95, abs=0.01)


@pytest.mark.parametrize("shift", range(10))
def test_the_disparity_outlives_the_column_but_not_its_proxy(shift):
    run = cells.run("16", "diagnosed = ", "really_found = {}", shift=shift)
    found = run.really_found
    told, proxy, neither = (row["town"] - row["countryside"] for row in found.values())
    assert told > proxy > told / 2 > 0.12
    assert abs(neither) < 0.07
    assert all(0.45 < share < 0.6 for share in found["blood"].values())


@pytest.mark.parametrize("shift", range(3))
def test_a_lower_threshold_mends_the_blood_only_model_and_not_the_others(shift):
    run = cells.run("16", "diagnosed = ", "really_found = {}", "taught = {}", shift=shift)
    diagnoses, truth = run.taught.values()
    assert diagnoses["AUC"] == truth["AUC"]
    assert diagnoses["recall at 0.5"] < truth["recall at 0.5"] - 0.15
    assert diagnoses["recall at 0.3"] == pytest.approx(truth["recall at 0.5"], abs=0.05)
    for name in ("blood, miles, rural", "blood, miles"):
        X = np.column_stack(run.features[name])
        model = run.LogisticRegression().fit(X[run.training], run.diagnosed[run.training])
        flags, unseen = model.predict_proba(X)[:, 1] >= 0.3, run.ill & ~run.training
        assert flags[unseen & ~run.rural].mean() > flags[unseen & run.rural].mean() + 0.1


def test_every_draw_of_the_group_left_out_is_a_whole_number_of_people():
    exercise = catalogue.by_slug()["recall-of-the-rest"]
    for numbers in [exercise.numbers, *(exercise.numbers_for(str(seed)) for seed in range(300))]:
        old = numbers["positives"] - numbers["young"]
        found = exercise.reference(**numbers) * old
        assert found == pytest.approx(round(found))
        assert 0 < round(found) < old
