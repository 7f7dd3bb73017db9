"""What lesson 22 says of one draw holds for most others, and its exercises' reasons are true."""

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression

from lessons_lib import metrics
from lessons_lib.exercises import catalogue, stub_cell
from lessons_lib.exercises.judging import on_tables
from lessons_lib.paths import NOTEBOOKS

from . import cells

SCORED = "swab_model = "


@pytest.fixture(autouse=True)
def beside_the_data(monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)


def test_a_balanced_set_flatters_precision_and_weights_undo_that():
    for shift in range(8):
        run = cells.run("22", SCORED, "half_and_half = ", "weighted_precision = ", shift=shift)
        assert 0.6 < run.balanced.precision < 0.7
        assert run.balanced.recall == run.everyone.recall
        assert run.weighted_precision == pytest.approx(run.everyone.precision, abs=0.02)


def test_no_score_is_so_near_the_threshold_that_another_machine_would_flag_others():
    assert abs(cells.run("22", SCORED).later_swabs["score"] - 0.06).min() > 0.001


@pytest.mark.parametrize("shift", [20, 40])
def test_more_rows_close_in_on_the_truth_only_when_drawn_from_everyone(shift):
    run = cells.run("22", SCORED, "sources = ", shift=shift)
    for name in run.sources:
        small, large = (np.array(run.recalls[name, size]) for size in (500, 50000))
        assert large.std() < small.std() / 4
        bias = large.mean() - 100 * run.true_recall
        assert abs(bias) < 1 if name == "everyone" else bias > 6


@pytest.mark.parametrize("shift", [10, 20])
def test_either_forest_can_win_by_its_seed(shift):
    without, with_rooms = cells.run("22", "def errors_of", shift=shift).maes.values()
    assert min(with_rooms.max() - without.min(), without.max() - with_rooms.min()) > 300


def test_the_remodelling_year_is_the_best_of_the_seven_features_tried():
    run = cells.run("22", "def errors_of", "paired = ")
    others = ["bedrooms", "full_baths", "half_baths", "rooms", "fireplaces", "month_sold"]
    for column in others:
        errors = run.errors_of(LinearRegression(), [*run.usual, column])
        assert stats.ttest_rel(run.before, errors).pvalue > run.paired.pvalue


def test_the_catch_is_the_average_over_ways_of_breaking_ties():
    run = cells.run("22", SCORED, "priorities = ")

    def with_ties_broken(priority, seed):
        swabs = run.later_swabs.assign(priority=priority).sample(frac=1, random_state=seed)
        place = swabs.groupby("pan_day")["priority"].rank(method="first", ascending=False)
        return swabs["positive"][place <= 10].sum()

    for name, priority in run.priorities.items():
        catches = [with_ties_broken(priority, seed) for seed in range(60)]
        assert run.caught[name][10] == pytest.approx(np.mean(catches), abs=3 * stats.sem(catches))


def test_the_sample_by_flags_is_of_the_lessons_swabs_and_its_weights_undo_its_flattery():
    later = cells.run("22", SCORED).later_swabs
    exercise = catalogue.find("sampled-by-flag")
    checked = exercise.fresh_table()
    assert checked["flagged"].sum() == round(later["flagged"].sum() / 2)
    assert (~checked["flagged"]).sum() == round((~later["flagged"]).sum() / 5)
    truth = metrics.recall_score(later["positive"], later["flagged"])
    as_it_stands = metrics.recall_score(checked["positive"], checked["flagged"])
    assert abs(exercise.reference(checked) - truth) < 0.08 < as_it_stands - truth


def test_the_model_contents_a_few_more_sellers_than_the_rule_and_under_half():
    exercise = catalogue.find("agents-rule-of-thumb")
    model, rule = exercise.reference(exercise.fresh_table())
    assert rule + 0.02 < model < min(rule + 0.07, 0.5)


def test_weighted_counts_make_wilsons_interval_too_narrow_when_false_alarms_are_few():
    runs = [cells.run("22", SCORED, "times_as_wide = ", shift=shift) for shift in (1, 2, 3)]
    assert all(run.times_as_wide[0.06] < 1.4 < run.times_as_wide[0.12] for run in runs)


def test_a_lucky_seed_that_is_typed_in_passes_the_placebos():
    exercise = catalogue.find("repair-best-tree")
    code = stub_cell(exercise).partition("check(")[0]

    def with_only(seed):
        names = {}
        exec(code.replace("range(25)", f"[{seed}]"), names)
        return names["evaluate"]

    luckiest = max(map(with_only, range(25)), key=lambda each: each(exercise.fresh_table()))
    assert luckiest(exercise.fresh_table()) == pytest.approx(0.70, abs=0.005)  # as the lesson says
    assert on_tables.audited(exercise, luckiest).passed
