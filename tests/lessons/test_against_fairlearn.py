"""Lesson 16's figures for each group, and the gaps between groups, are fairlearn's."""

import math
import re
from functools import partial
from random import Random

import fairlearn.metrics as fairlearn
import numpy as np
import pytest
from matplotlib.text import Text
from sklearn.metrics import accuracy_score, precision_score

from lessons_lib import examples, explorers, style
from lessons_lib.exercises import catalogue
from lessons_lib.explorers.two_districts import _district
from lessons_lib.metrics import Counts

from . import cells

FIGURES = {
    "share flagged": fairlearn.selection_rate,
    "recall": fairlearn.true_positive_rate,
    "false positive rate": fairlearn.false_positive_rate,
    "precision": partial(precision_score, zero_division=np.nan),
}


def frame_of(groups, y_true, y_pred, figures=FIGURES):
    return fairlearn.MetricFrame(
        metrics=figures, y_true=y_true, y_pred=y_pred, sensitive_features=groups
    )


def cases_of(counts_by_group):
    """(groups, y_true, y_pred), with a place for each case."""
    groups = [name for name, counts in counts_by_group.items() for _ in range(counts.total)]
    return groups, *np.hstack([examples.as_labels(c) for c in counts_by_group.values()])


def share_in(fraction):
    """The share in a text such as "5/8 = 62.5%", whose two sides must agree."""
    part, whole, percent = re.fullmatch(r"(\d+)/(\d+) = (.+)", fraction.replace(",", "")).groups()
    assert percent == style.percent(int(part) / int(whole))
    return int(part) / int(whole)


def pairs_on_show(explorer):
    """The North's fraction and the South's, for each figure."""
    return [" ".join(pair.split()).split(" and ") for pair in explorer.numbers.values()]


def test_the_table_of_clinics():
    run = cells.run("16", "clinics = {")
    frame = frame_of(*cases_of(run.clinics), FIGURES | {"accuracy": accuracy_score})
    expected = {**dict(frame.by_group.iterrows()), "All": frame.overall}
    assert run.by_clinic.keys() == expected.keys()
    for name, row in run.by_clinic.items():
        assert [*map(share_in, row.values())] == pytest.approx(list(expected[name][list(row)]))


def test_the_table_of_districts_and_which_kinds_of_equality_it_meets():
    run = cells.run("16", "def four_figures")
    districts = {"North": run.north, "South": run.south}
    groups, y_true, y_pred = cases_of(districts)
    frame = frame_of(groups, y_true, y_pred)
    for name, counts in districts.items():
        shown = {figure: share_in(text) for figure, text in run.four_figures(counts).items()}
        assert shown == pytest.approx(frame.by_group.loc[name].to_dict())
    cases = {"y_true": y_true, "y_pred": y_pred, "sensitive_features": groups}
    assert fairlearn.demographic_parity_difference(**cases) == pytest.approx(0.38 - 0.17)
    assert fairlearn.equalized_odds_difference(**cases) == pytest.approx(0)
    assert frame.difference()["precision"] == pytest.approx(0.842 - 0.471, abs=0.001)


def test_the_explorer_starts_at_the_table_of_districts():
    run = cells.run("16", "def four_figures")
    north, south = (run.four_figures(counts).values() for counts in (run.north, run.south))
    shown = pairs_on_show(explorers.two_districts())
    assert shown == [list(pair) for pair in zip(north, south, strict=True)]


@pytest.mark.parametrize("seed", range(8))
def test_the_explorers_figures_and_gaps(seed):
    rng = Random(seed)
    north, south = rng.randint(0, 85) / 100, rng.randint(0, 85) / 100
    prevalence = rng.randint(2, 12) / 20
    explorer = explorers.two_districts().set(north=north, south=south, prevalence=prevalence)
    scores = [*_district(0.1), *_district(prevalence)]
    sizes = [len(each) for each in scores]
    y_pred = np.concatenate(scores) >= np.repeat([north, north, south, south], sizes)
    groups = np.repeat(["North", "North", "South", "South"], sizes)
    frame = frame_of(groups, np.repeat([1, 0, 1, 0], sizes), y_pred.astype(int))

    shown = [[*map(share_in, pair)] for pair in pairs_on_show(explorer)]
    assert np.transpose(shown) == pytest.approx(frame.by_group.to_numpy())
    gaps = [int(a.get_text().split()[0]) for a in explorer.moving if isinstance(a, Text)]
    assert gaps == [style.rounded(100 * gap) for gap in frame.difference()]


def test_the_recalls_with_and_without_the_column():
    run = cells.run("16", "diagnosed = ", "really_found = {}")
    held_out, places = ~run.training, np.where(run.rural, "countryside", "town")
    for name, columns in run.features.items():
        X = np.column_stack(columns)
        model = run.LogisticRegression().fit(X[run.training], run.diagnosed[run.training])
        y_true, y_pred = run.ill[held_out].astype(int), model.predict(X[held_out]).astype(int)
        frame = frame_of(places[held_out], y_true, y_pred, fairlearn.true_positive_rate)
        assert run.really_found[name] == pytest.approx(frame.by_group.to_dict())


def test_fairlearn_gives_zero_where_the_lesson_says_undefined():
    run = cells.run("16", "by_age = {}")
    table = run.patients
    frame = frame_of(table["age"], table["truth"], table["prediction"], FIGURES["recall"])
    ours = {age: counts.recall for age, counts in run.by_age.items()}
    assert math.isnan(ours["young"])
    assert frame.by_group.to_dict() == ours | {"young": 0}


def test_the_exercise_on_recall_in_a_group():
    exercise = catalogue.by_slug()["write-recall-in-a-group"]
    for group, groups, y_true, y_pred in exercise.all_cases:
        theirs = frame_of(groups, y_true, y_pred, FIGURES["recall"]).by_group[group]
        expected = theirs if (group, 1) in zip(groups, y_true, strict=True) else math.nan
        ours = exercise.reference(group, groups, y_true, y_pred)
        assert ours == pytest.approx(expected, nan_ok=True)


def test_the_exercise_on_the_gap_in_shares_flagged():
    exercise = catalogue.by_slug()["write-flagging-gap"]
    for groups, y_pred in exercise.all_cases:
        theirs = fairlearn.demographic_parity_difference(y_pred, y_pred, sensitive_features=groups)
        assert exercise.reference(groups, y_pred) == pytest.approx(theirs)


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_on_precision_in_two_groups(seed):
    exercise = catalogue.by_slug()["precision-in-two-groups"]
    numbers, crowds = exercise.numbers_for(str(seed)), {}
    for side in ("east", "west"):
        positives = round(10_000 * numbers[side])
        tp, fp = round(positives * numbers["recall"]), round((10_000 - positives) * numbers["fpr"])
        crowds[side] = Counts(tp=tp, fn=positives - tp, fp=fp, tn=10_000 - positives - fp)
    frame = frame_of(*cases_of(crowds), precision_score)
    assert exercise.reference(**numbers) == pytest.approx(frame.by_group.to_dict())
