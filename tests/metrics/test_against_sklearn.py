"""A scikit-learn name gives scikit-learn's answer, on ties, rare classes and many classes."""

import inspect
import math

import numpy as np
import pytest
import sklearn.metrics as sk
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from lessons_lib import metrics as m

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
generators = st.integers(0, 2**32).map(np.random.default_rng)
sizes = st.integers(2, 150)


@st.composite
def labelled(draw, most_classes=25):
    rng, rows, classes = draw(generators), draw(sizes), draw(st.integers(2, most_classes))
    names = draw(
        st.sampled_from([np.arange(25), np.arange(25) * 7 - 30, np.arange(25).astype(str)])
    )
    shares = rng.dirichlet(np.full(classes, draw(st.sampled_from([0.2, 5]))))
    truth, guess = rng.choice(classes, size=(2, rows), p=shares)
    truth[:2] = 0, 1
    return names[truth], names[np.where(rng.random(rows) < 0.5, truth, guess)]


@st.composite
def scored(draw):
    rng, rows = draw(generators), draw(sizes)
    truth = (rng.random(rows) < draw(st.sampled_from([0.02, 0.5, 0.95]))).astype(int)
    truth[:2] = 0, 1
    return truth, rng.beta(1 + truth, 1).round(draw(st.sampled_from([0, 1, 2, 12])))


def pairs_of_functions(**options):
    for name in ("precision_score", "recall_score", "f1_score", "fbeta_score"):
        beta = {"beta": 0.5} if name == "fbeta_score" else {}
        yield getattr(m, name), getattr(sk, name), options | beta


@given(labelled(most_classes=2), st.booleans())
def test_binary(pair, first):
    for ours, theirs, options in pairs_of_functions(pos_label=pair[0][int(first)].item()):
        assert_allclose(ours(*pair, **options), theirs(*pair, **options, zero_division=np.nan))


@given(labelled(), st.booleans())
def test_averages(pair, choose_labels):
    labels = np.unique(pair[0])[::-2] if choose_labels else None
    for ours, theirs, options in pairs_of_functions(labels=labels):
        each = theirs(*pair, **options, average=None, zero_division=np.nan)
        assert_allclose(ours(*pair, **options, average=None), each)
        assert_allclose(ours(*pair, **options, average="macro"), each.mean())
        for average in ("micro", "weighted"):
            value = ours(*pair, **options, average=average)
            if math.isnan(value):
                assert np.isnan(each).any()
            else:
                assert_allclose(value, theirs(*pair, **options, average=average))


@given(labelled())
def test_matrix_accuracy_and_mcc(pair):
    for labels in (None, np.unique(pair[0])[::-2]):
        ours, theirs = (lib.confusion_matrix(*pair, labels=labels) for lib in (m, sk))
        assert_array_equal(ours, theirs)
    assert_allclose(m.accuracy_score(*pair), sk.accuracy_score(*pair))
    expected = sk.matthews_corrcoef(*pair) if len(set(pair[1])) > 1 else np.nan
    assert_allclose(m.matthews_corrcoef(*pair), expected, atol=1e-12)


@given(scored())
def test_scores(pair):
    for name in ("roc_auc_score", "average_precision_score", "log_loss", "brier_score_loss"):
        assert_allclose(getattr(m, name)(*pair), getattr(sk, name)(*pair), atol=1e-12)
    assert_allclose(m.roc_curve(*pair), sk.roc_curve(*pair, drop_intermediate=False))
    curves = m.precision_recall_curve(*pair), sk.precision_recall_curve(*pair)
    for ours, theirs in zip(*curves, strict=True):
        assert_allclose(ours, theirs)


@given(scored(), st.sampled_from([-1, 0, 0.3, 0.55, 1, 2, math.inf]))
def test_counts_at_a_threshold(pair, threshold):
    truth, score = pair
    counts = m.counts_by_threshold(truth, score).at(threshold)
    tn, fp, fn, tp = sk.confusion_matrix(truth, score >= threshold).ravel()
    assert counts == m.Counts(tp=tp, fn=fn, fp=fp, tn=tn)
    assert_allclose(counts.balanced_accuracy, sk.balanced_accuracy_score(truth, score >= threshold))
    assert_allclose(counts.mcc, m.matthews_corrcoef(truth, score >= threshold), atol=1e-12)


@given(labelled(), generators)
def test_tables_of_probabilities(pair, rng):
    truth = pair[0]
    table = rng.dirichlet(np.full(len(set(truth)), 0.3), size=len(truth))
    # Written out, because the oldest scikit-learn that we allow has no Brier score for tables.
    outcomes = np.equal.outer(truth, np.unique(truth))
    brier = sum(map(sk.brier_score_loss, outcomes.T, table.T)) / (2 if table.shape[1] == 2 else 1)
    if "scale_by_half" in inspect.signature(sk.brier_score_loss).parameters:
        assert_allclose(brier, sk.brier_score_loss(truth, table))
    for name, expected in ("log_loss", sk.log_loss(truth, table)), ("brier_score_loss", brier):
        assert_allclose(getattr(m, name)(truth, table), expected)
        backwards = getattr(m, name)(truth, table[:, ::-1], labels=np.unique(truth)[::-1])
        assert_allclose(backwards, expected)


@given(generators, sizes, st.sampled_from([1e-6, 1, 1e9]))
def test_regression(rng, rows, scale):
    pair = rng.normal(5, size=(2, rows)) * scale
    for name in (
        "mean_absolute_error",
        "mean_squared_error",
        "root_mean_squared_error",
        "r2_score",
    ):
        assert_allclose(getattr(m, name)(*pair), getattr(sk, name)(*pair))
