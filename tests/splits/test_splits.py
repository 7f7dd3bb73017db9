"""Folds share out the rows, and cross-validation agrees with scikit-learn's."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import model_selection as sk
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, SGDClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline

from lessons_lib import datasets, metrics, splits

seeds = st.integers(0, 2**32 - 1)
X, y = datasets.wine()
FOLDS = splits.stratified_folds(y, 4)


@st.composite
def labels_and_k(draw):
    labels = draw(st.lists(st.sampled_from("aaaabbcde"), min_size=2, max_size=80))
    return np.array(labels), draw(st.integers(2, len(labels)))


def as_lists(folds):
    return [fold.tolist() for fold in folds]


def as_pairs(folds):
    return [(np.setdiff1d(np.concatenate(folds), fold), fold) for fold in folds]


@given(labels_and_k(), seeds)
def test_folds_are_disjoint_cover_every_row_and_differ_by_one_at_most(drawn, seed):
    labels, k = drawn
    for folds in (
        splits.ordered_folds(len(labels), k),
        splits.shuffled_folds(len(labels), k, seed=seed),
        splits.stratified_folds(labels, k, seed=seed),
    ):
        assert len(folds) == k
        assert sorted(np.concatenate(folds)) == list(range(len(labels)))
        assert np.ptp([len(fold) for fold in folds]) <= 1


@given(labels_and_k(), seeds)
def test_stratified_folds_share_out_each_class(drawn, seed):
    labels, k = drawn
    folds = splits.stratified_folds(labels, k, seed=seed)
    for label in set(labels):
        assert np.ptp([np.sum(labels[fold] == label) for fold in folds]) <= 1


@given(labels_and_k(), seeds)
def test_ordered_shuffled_and_single_folds_are_scikit_learns(drawn, seed):
    labels, k = drawn
    rows = len(labels)
    for ours, theirs in (
        (splits.ordered_folds(rows, k), sk.KFold(k)),
        (splits.shuffled_folds(rows, k, seed=seed), sk.KFold(k, shuffle=True, random_state=seed)),
        (splits.leave_one_out(rows), sk.LeaveOneOut()),
    ):
        assert as_lists(ours) == as_lists(fold for _, fold in theirs.split(labels))


@given(st.integers(10, 300), st.floats(0.1, 0.9), seeds)
def test_hold_out_divides_the_rows_in_the_share_asked(rows, share, seed):
    training, validation = splits.hold_out(rows, share, seed=seed)
    assert sorted([*training, *validation]) == list(range(rows))
    assert abs(len(validation) - share * rows) <= 0.5


@pytest.mark.parametrize(
    ("split", "data"),
    [(splits.hold_out, 50), (splits.shuffled_folds, 50), (splits.stratified_folds, y)],
)
def test_the_seed_decides_the_split(split, data):
    assert as_lists(split(data, seed=1)) == as_lists(split(data, seed=1)) != as_lists(split(data))


@settings(max_examples=10)
@given(st.integers(2, 6), seeds)
def test_cross_validation_is_scikit_learns(k, seed):
    folds = splits.shuffled_folds(len(y), k, seed=seed)
    result, pairs = splits.cross_validate(GaussianNB(), X, y, folds), as_pairs(folds)
    theirs = sk.cross_val_score(GaussianNB(), X, y, cv=pairs)
    assert_allclose([*result.per_fold, result.mean], [*theirs, theirs.mean()])
    assert_array_equal(result.predictions, sk.cross_val_predict(GaussianNB(), X, y, cv=pairs))


def test_a_regression_with_another_metric():
    features, target = datasets.diabetes()
    folds, model = splits.ordered_folds(len(target)), LinearRegression()
    ours = splits.cross_validate(model, features, target, folds, metric=metrics.r2_score)
    assert_allclose(ours.per_fold, sk.cross_val_score(model, features, target))


def test_lists_arrays_and_pandas_are_all_taken_by_position():
    index = np.arange(len(y))[::-1]
    names = np.array(["a", "b", "c"])[y]
    expected = splits.cross_validate(MultinomialNB(), X, y, FOLDS).per_fold
    for table, labels in (
        (X.tolist(), names.tolist()),
        (pd.DataFrame(X, index=index), pd.Series(names, index=index + 7, dtype="category")),
        (sparse.csr_matrix(X), pd.DataFrame(y, index=index)),
    ):
        folds = splits.stratified_folds(labels, 4)
        assert as_lists(folds) == as_lists(FOLDS)
        result = splits.cross_validate(MultinomialNB(), table, labels, iter(as_lists(folds)))
        assert_allclose(result.per_fold, expected)


def test_a_dataframe_keeps_its_column_names():
    model = make_pipeline(make_column_transformer(("passthrough", ["c0", "c6"])), GaussianNB())
    assert splits.cross_validate(model, pd.DataFrame(X).add_prefix("c"), y, FOLDS).mean > 0.8


class Memoriser:
    """Says 1 to any row that it has ever been fitted on. Its `fit` returns nothing."""

    def __init__(self):
        self.seen = []

    def fit(self, X, y):
        self.seen.extend(X)

    def predict(self, X):
        return [int(row in self.seen) for row in X]


def test_no_round_sees_its_own_fold_and_the_callers_model_is_untouched():
    model = Memoriser()
    result = splits.cross_validate(model, list("abcdef"), [1] * 6, splits.leave_one_out(6))
    assert (result.mean, model.seen) == (0, [])


def test_what_a_scikit_learn_model_had_learnt_does_not_leak():
    fresh, fitted = (SGDClassifier(warm_start=True, random_state=0) for _ in range(2))
    learnt = fitted.fit(X, y).coef_.copy()
    results = [splits.cross_validate(model, X, y, FOLDS).predictions for model in (fresh, fitted)]
    assert_array_equal(*results)
    assert_array_equal(fitted.coef_, learnt)
    assert not hasattr(fresh, "coef_")


def validate(**changes):
    usual = {"model": Memoriser(), "X": [0, 1, 2, 3], "y": [0, 1, 0, 1], "folds": [[0, 1], [2, 3]]}
    return splits.cross_validate(**usual | changes)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: splits.ordered_folds(3, 4), "only 3 rows.*Use k=3 or fewer"),
        (lambda: splits.stratified_folds([0, 1, 1], 4), "only 3 rows"),
        (lambda: splits.shuffled_folds(9, 1), "k is 1.*Use k=2 or more"),
        (lambda: splits.ordered_folds(9, 2.5), "k must be a whole number"),
        (lambda: splits.ordered_folds(y), r"not the data itself. Pass len\(y\)"),
        (lambda: splits.leave_one_out(1), "number of rows must be a whole number, 2 or more"),
        (lambda: splits.shuffled_folds(9, seed=None), "seed must be a whole number"),
        (lambda: splits.shuffled_folds(9, seed=2**32), "(?i)seed must be between"),
        (lambda: splits.hold_out(10, 20), "between 0 and 1. For 20%, pass 0.2"),
        (lambda: splits.hold_out(10, 0.01), "validation set empty. Use a larger"),
        (lambda: splits.hold_out(10, 0.99), "training set empty. Use a smaller"),
        (lambda: splits.stratified_folds(10), "y must be a list or array"),
        (lambda: splits.stratified_folds([0.5, 1.5], 2), "measurement.*shuffled_folds"),
        (lambda: splits.stratified_folds([0, np.nan], 2), "missing.*position 1"),
        (lambda: splits.stratified_folds(X), "single column"),
        (lambda: validate(y=[0, 1, 0]), "X has 4 rows and y has 3. Give each"),
        (lambda: validate(X={"a": [0, 1, 2, 3]}), "X is a dict. Pass a list"),
        (lambda: validate(model=GaussianNB), r"Add brackets.*GaussianNB\(\)"),
        (lambda: validate(model=len), "fit and predict"),
        (lambda: validate(folds=2), "folds is 2.*shuffled_folds"),
        (lambda: validate(folds=[]), "no rows in folds"),
        (lambda: validate(folds=[0, 1, 0, 1]), r"folds\[0\] is not a list of whole numbers"),
        (lambda: validate(folds=sk.KFold(2).split(range(4))), "keep only the validation rows"),
        (lambda: validate(folds=[[True, False], [False, True]]), "not a list of whole numbers"),
        (lambda: validate(folds=[[1, 2], [3, 4]]), "has row 4.*from 0 to 3"),
        (lambda: validate(folds=[[0, 1], [2, -1]]), "has row -1"),
        (lambda: validate(folds=[[0, 1], [2]]), "in no fold: 3.*exactly one fold"),
        (lambda: validate(folds=[[0, 1], [1, 2, 3]]), "more than once: 1"),
        (lambda: validate(folds=[[0, 1], [], [2, 3]]), "Rounds with an empty fold: 2"),
        (lambda: validate(folds=[[0, 1, 2, 3]]), "nothing to train on"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_fix(call, message):
    with pytest.raises(ValueError, match=message):
        call()
