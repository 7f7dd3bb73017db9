"""One metric on the same rows gets one interval, under its right name."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lessons_lib import uncertainty
from lessons_lib.predictions import Report, read_predictions
from lessons_lib.predictions.measuring import jackknife
from tests.predictions.simulated_reports import World

ASAH = Path(__file__).parents[3] / "shared" / "reference" / "asah.csv"


def parts(intervals):
    return {
        (key, part): value for key, each in intervals.items() for part, value in vars(each).items()
    }


def assert_same(found, right):
    assert parts(found) == pytest.approx(parts(right), nan_ok=True)


def table_of(cases):
    table = pd.DataFrame({"y_true": cases.truth})
    if cases.task == "binary":
        return table.assign(y_score=cases.scores.round(2), old=cases.rival.scores)
    if cases.task == "multiclass":
        table[["p_0", "p_1", "p_2"]] = cases.scores
    return table.assign(y_pred=cases.predicted, old=cases.rival.predicted)


@pytest.mark.parametrize("seed", range(18))
def test_the_same_rows_get_the_same_intervals_wherever_they_appear(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    task, clustered = ("binary", "multiclass", "regression")[seed % 3], seed % 2
    # So that small files are pooled too: neither, the whole alone, or its groups as well.
    monkeypatch.setattr(jackknife, "MOST_UNITS", (4000, 350, 60)[seed // 6])
    world = World(task, 3 * clustered, skill=rng.uniform(0.5, 3), prevalence=rng.uniform(0.1, 0.5))
    cases = world.draw(rng, rng.integers(400, 500))
    table = table_of(cases).assign(site=rng.choice([*"ab"], len(cases.truth), p=[0.7, 0.3]))
    always = {}
    if clustered:
        table["patient"], always = [f"P{i}" for i in cases.clusters.codes], {"cluster": "patient"}
    table = table.sample(frac=1, random_state=seed)

    plain = read_predictions(table, **always).intervals
    assert sum(not math.isnan(each.low) for each in plain.values()) >= 2
    asked = always | {"against": "old", "costs": world.costs}
    full = read_predictions(table, by="site", **asked)
    assert_same({key: full.intervals[key] for key in plain}, plain)
    for name, rows in table.groupby("site"):
        alone = read_predictions(rows, **asked)
        assert_same(full.groups[name].intervals, alone.intervals)
        assert_same(full.groups[name].comparison.difference, alone.difference)


def test_average_precision_on_20_000_rows_has_one_interval():
    table = table_of(World().draw(np.random.default_rng(0), 20_000)).assign(site="a")
    report = read_predictions(table, by="site")
    found = report.intervals["average_precision"]
    assert found.low < found.estimate < found.high
    assert_same(report.groups["a"].intervals, report.intervals)


def test_clusters_of_one_row_each_change_no_interval():
    table = table_of(World().draw(np.random.default_rng(0), 300)).assign(patient=range(300))
    plain, clustered = (
        read_predictions(table, against="old", cluster=cluster) for cluster in (None, "patient")
    )
    assert_same(clustered.intervals, plain.intervals)
    assert_same(clustered.difference, plain.difference)


def delongs_paired_ends(truth, first, second):
    """From every pair of a positive and a negative, and the two models' covariance."""
    wins = [(np.sign(s[truth == 1, None] - s[truth == 0]) + 1) / 2 for s in (first, second)]
    means = [[each.mean(axis) for each in wins] for axis in (0, 1)]
    covariance = sum(np.cov(both) / len(both[0]) for both in means)
    error = math.sqrt([1, -1] @ covariance @ [1, -1])
    return stats.norm.interval(0.95, wins[0].mean() - wins[1].mean(), error)


@pytest.mark.parametrize(("size", "places"), [(150, 1), (400, 9), (4500, 2)])
def test_aucs_and_their_difference_get_delongs_intervals(size, places):
    cases = World(prevalence=0.3 if size < 1000 else 0.02).draw(np.random.default_rng(size), size)
    y, new, old = cases.truth, cases.scores.round(places), cases.rival.scores
    table = pd.DataFrame({"y_true": y, "y_score": new, "old": old})
    report = read_predictions(table, against="old")
    found = report.difference["roc_auc"]
    assert (found.low, found.high) == pytest.approx(delongs_paired_ends(y, new, old))
    assert_same({"auc": report.intervals["roc_auc"]}, {"auc": uncertainty.delong(y, new)})
    assert "except that AUC's is DeLong's." in repr(report)


@pytest.mark.skipif(not ASAH.exists(), reason="The aSAH data is not part of the project.")
def test_the_paired_interval_is_the_one_that_proc_publishes():
    report = read_predictions(ASAH, score="wfns", against="s100b")
    found = report.difference["roc_auc"]
    assert (found.low, found.high) == pytest.approx((0.0104062, 0.1742144), abs=1e-7)


def test_scores_in_the_same_order_have_no_interval_for_a_difference_in_auc():
    table = table_of(World().draw(np.random.default_rng(0), 300))
    found = read_predictions(table.assign(old=table.y_score**2), against="old").difference
    assert (found["roc_auc"].estimate, math.isnan(found["roc_auc"].low)) == (0, True)


@pytest.mark.parametrize(
    ("cluster_size", "shares", "sums", "auc"),
    [
        (0, "Wilson", "square-and-add", "DeLong"),
        (3, "cluster-adjusted Wilson", "widened jackknife", "jackknife"),
    ],
)
def test_each_interval_has_its_right_name(cluster_size, shares, sums, auc, monkeypatch):
    monkeypatch.setattr("lessons_lib.predictions.showing.pictures._pictures", lambda *_: [])
    cases = World(cluster_size=cluster_size).draw(np.random.default_rng(0), 300)
    report = Report("", cases, [], costs=(5, 1))
    right = dict.fromkeys(report.intervals, "jackknife") | {"roc_auc": auc}
    right |= dict.fromkeys(["accuracy", "precision", "recall", "specificity", "npv"], shares)
    right |= dict.fromkeys(["balanced_accuracy", "cost"], sums)
    assert {key: each["method"] for key, each in report.to_dict()["intervals"].items()} == right
    cells = [row[2] for row in report.tables()["Metrics"][1:]]
    assert [cell.partition("(")[2] for cell in cells] == [f"{name})" for name in right.values()]
    for shown in (repr(report), report.to_html()):
        assert [cell for cell in cells if cell not in shown] == []


def test_a_difference_in_a_share_stays_within_100_points():
    table = pd.DataFrame({"y_true": [0, 1] * 10, "y_pred": [0, 1] * 10, "old": [1, 0] * 10})
    found = read_predictions(table, against="old").difference["recall"]
    assert 0 < found.low < found.high == 1


def test_rmses_interval_is_the_root_of_mses():
    found = Report("", World("regression").draw(np.random.default_rng(0), 50), []).intervals
    mse, rmse = found["mse"], found["rmse"]
    assert (rmse.low**2, rmse.high**2) == pytest.approx((mse.low, mse.high))
