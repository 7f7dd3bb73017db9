"""What lesson 19 says of one simulated judge holds for most seeds."""

import numpy as np
import pytest

from lessons_lib import examples, metrics, uncertainty

from . import cells

TRUTH = 0.6


@pytest.fixture(scope="module")
def runs():
    texts = "def simulate", "resampled = []", "alone ="
    return [cells.run("19", *texts, shift=shift) for shift in range(20)]


def test_many_verdicts_close_in_on_the_wrong_rate():
    for shift in range(10):
        run = cells.run("19", "for size in", shift=shift)
        assert run.passed.mean() == pytest.approx(0.66, abs=0.005)
        assert TRUTH not in uncertainty.wilson(run.passed.sum(), run.size)


def test_the_corrected_interval_holds_the_truth_and_the_observed_one_does_not(runs):
    assert np.mean([run.low < TRUTH < run.high for run in runs]) >= 0.85
    assert not any(TRUTH in uncertainty.wilson(r.verdicts.sum(), len(r.verdicts)) for r in runs)


def test_the_person_alone_has_the_narrower_interval(runs):
    assert np.mean([r.alone.high - r.alone.low < r.high - r.low for r in runs]) >= 0.9


def test_taking_the_judges_rates_as_exact_usually_misses(runs):
    def holds_the_truth(run):
        observed = uncertainty.wilson(run.verdicts.sum(), len(run.verdicts))
        low, high = (run.correct(end, run.measured) for end in (observed.low, observed.high))
        return low < TRUTH < high

    assert np.mean([holds_the_truth(run) for run in runs]) < 0.5


def test_more_labels_narrow_the_estimate_and_more_verdicts_hardly_do():
    run = cells.run("19", "def simulate")

    def spread(judged, labelled):
        observed = run.rng.binomial(judged, 0.66, size=1000) / judged
        samples = (run.metrics.count_outcomes(*run.simulate(labelled)) for _ in observed)
        return np.std(list(map(run.correct, observed, samples)))

    usual = spread(10_000, 200)
    assert spread(100_000, 200) / usual == pytest.approx(1, abs=0.1)
    assert spread(10_000, 800) / usual == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(("good", "bad"), [(1, 999), (999, 1)])
def test_a_fallible_judges_kappa_is_near_0_when_the_answers_are_almost_all_alike(good, bad):
    counts = metrics.Counts(tp=9 * good, fn=good, fp=3 * bad, tn=7 * bad)
    assert 0 < metrics.cohen_kappa_score(*examples.as_labels(counts)) < 0.02


def test_a_sample_picked_by_the_verdicts_gives_the_judges_rates_only_when_weighted():
    good, passed = cells.run("19", "def simulate").simulate(100_000)
    rows = np.concatenate([np.flatnonzero(passed)[:5000], np.flatnonzero(~passed)[:5000]])
    stands_for = np.where(passed[rows], passed.sum(), (~passed).sum()) / 5000

    def rates(weights):
        right, kinds = good[rows] == passed[rows], (good[rows], ~good[rows])
        return [np.average(right[kind], weights=weights[kind]) for kind in kinds]

    assert rates(stands_for) == pytest.approx([0.9, 0.7], abs=0.02)
    assert min(abs(np.subtract(rates(np.ones(len(rows))), [0.9, 0.7]))) > 0.05
