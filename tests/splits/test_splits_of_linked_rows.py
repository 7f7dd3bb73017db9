"""Grouped folds and forward splits, against scikit-learn's."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import model_selection as sk
from sklearn.linear_model import LinearRegression

from lessons_lib import datasets, metrics, splits
from lessons_lib.splits import Split
from lessons_lib.uncertainty import bootstrap, bootstrap_difference

X, y = datasets.diabetes()


def as_lists(rounds):
    return [[rows.tolist() for rows in each] for each in rounds]


@given(st.lists(st.sampled_from("aaabbcdefg"), max_size=60), st.data(), st.integers(0, 2**32 - 1))
def test_grouped_folds_keep_groups_whole_and_are_as_even_as_scikit_learns(names, data, seed):
    groups = np.array([*names, "a", "b"])
    k = data.draw(st.integers(2, len(set(groups))))
    folds = splits.grouped_folds(groups, k, seed=seed)
    assert sorted(np.concatenate(folds)) == list(range(len(groups)))
    assert sum(len(set(groups[fold])) for fold in folds) == len(set(groups))
    theirs = [fold for _, fold in sk.GroupKFold(k).split(groups, groups=groups)]
    assert sorted(map(len, folds)) == sorted(map(len, theirs))


def test_the_seed_decides_which_groups_go_together():
    groups = pd.Series(np.arange(60) % 20, index=np.arange(60)[::-1], dtype="category")
    one, again, other = as_lists(splits.grouped_folds(groups, seed=seed) for seed in (0, 0, 1))
    assert one == again != other


DAY = np.random.RandomState(0).randint(9, size=40)
DATES = pd.Series(pd.date_range("2031-03-01", periods=9)[DAY])


@pytest.mark.parametrize(
    "groups",
    [
        DATES,
        DATES.to_numpy("datetime64[D]"),
        DATES.dt.tz_localize("UTC"),
        DATES.dt.to_period("D"),
        DATES.astype("category"),
        DATES - DATES.min(),
        list(DATES.dt.date),
        pd.cut(DAY, 9),
    ],
)
def test_dates_and_bands_group_the_rows_as_their_numbers_do(groups):
    assert as_lists(splits.grouped_folds(groups, 3)) == as_lists(splits.grouped_folds(DAY, 3))
    mae, columns = metrics.mean_absolute_error, (y[:40], X[:40, 0], y[40:80])
    for method, given_columns in [(bootstrap, columns[:2]), (bootstrap_difference, columns)]:
        found, right = (method(mae, *given_columns, groups=g, resamples=20) for g in (groups, DAY))
        assert found == right


@given(st.integers(2, 60), st.integers(2, 12), st.integers(0, 12))
def test_forward_splits_are_scikit_learns_and_refuse_what_it_refuses(rows, k, gap):
    try:
        theirs = as_lists(sk.TimeSeriesSplit(k, gap=gap).split(np.zeros(rows)))
    except ValueError:
        with pytest.raises(ValueError, match="Use "):
            splits.forward_splits(rows, k, gap=gap)
    else:
        assert as_lists(splits.forward_splits(rows, k, gap=gap)) == theirs


def test_cross_validation_trains_only_on_a_splits_training_rows():
    rounds = splits.forward_splits(len(y), 4, gap=30)
    ours = splits.cross_validate(LinearRegression(), X, y, iter(rounds), metric=metrics.r2_score)
    theirs = sk.cross_val_score(LinearRegression(), X, y, cv=sk.TimeSeriesSplit(4, gap=30))
    assert_allclose(ours.per_fold, theirs)
    assert_array_equal(ours.rows, np.arange(90, 442))
    past, later = rounds[-1]
    last = LinearRegression().fit(X[past], y[past]).predict(X[later])
    assert_allclose(ours.predictions[-len(later) :], last)


def test_cross_validation_takes_grouped_folds():
    groups = np.arange(len(y)) % 37
    folds = splits.grouped_folds(groups)
    ours = splits.cross_validate(LinearRegression(), X, y, folds, metric=metrics.r2_score)
    pairs = [(np.delete(np.arange(len(y)), fold), fold) for fold in folds]
    assert_allclose(ours.predictions, sk.cross_val_predict(LinearRegression(), X, y, cv=pairs))
    assert_array_equal(ours.rows, np.arange(len(y)))


def validate(folds):
    mae = metrics.mean_absolute_error
    return splits.cross_validate(LinearRegression(), X[:4], y[:4], folds, metric=mae)


def test_a_split_that_is_not_in_a_list_is_two_folds_with_a_warning():
    with pytest.warns(UserWarning, match="put it in a list"):
        assert len(validate(splits.hold_out(4, 0.5)).per_fold) == 2
    assert len(validate([splits.hold_out(4, 0.5)]).per_fold) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: splits.grouped_folds(list("aabbcc"), 4), "only 3 groups.*k=3 or fewer"),
        (lambda: splits.grouped_folds(list("aaa"), 2), "names 1 group,"),
        (lambda: splits.grouped_folds([], 2), "names 0 groups"),
        (lambda: splits.grouped_folds(list("abc"), 1), "Use k=2 or more"),
        (lambda: splits.grouped_folds(100), "groups must be a list"),
        (lambda: splits.grouped_folds(["a", None, "b"], 2), "missing.*position 1"),
        (lambda: splits.grouped_folds([1, 2, np.nan], 2), "missing.*position 2"),
        (lambda: splits.grouped_folds(DATES.shift(1)), r"missing.*\(NaT\) at position 0"),
        (lambda: splits.grouped_folds(DATES.dt.to_period("D").shift(1)), "missing.*position 0"),
        (lambda: splits.grouped_folds([{}, {}], 2), "cannot be sorted"),
        (lambda: splits.grouped_folds([1, "1", 2], 2), "only numbers, or only text"),
        (lambda: splits.grouped_folds(X), "one name or number for each row"),
        (lambda: splits.forward_splits(y), r"Pass len\(y\)"),
        (lambda: splits.forward_splits(5, 5), "Use k=4 or fewer"),
        (lambda: splits.forward_splits(20, 4, gap=4), "Use gap=3 or less"),
        (lambda: splits.forward_splits(20, gap=-1), "gap must be a whole number"),
        (lambda: validate([Split([0, 1], [1, 2])]), "train on a validation row: 1"),
        (lambda: validate([Split([0], [1]), Split([], [2])]), "no training rows: 2"),
        (lambda: validate([Split([0], [1]), Split([0], [])]), "no validation rows: 2"),
        (lambda: validate([Split([0], [1]), [2, 3]]), "mixes Splits"),
        (lambda: validate([Split([4], [1])]), r"training has row 4"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_fix(call, message):
    with pytest.raises(ValueError, match=message):
        call()
