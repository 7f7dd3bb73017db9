"""Cross-validation gives each metric the output that scikit-learn's scorers would."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as theirs
from sklearn import model_selection as sk
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.multiclass import OutputCodeClassifier
from sklearn.naive_bayes import GaussianNB

from lessons_lib import datasets, metrics, splits

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
X, y = datasets.breast_cancer()
NAMES = np.array(["well", "ill"])[y]  # the positive class sorts first
FOLDS = splits.stratified_folds(y)


def ours(metric, model=None, X=X, y=y, folds=FOLDS, **options):
    model = model or GaussianNB()
    return splits.cross_validate(model, X, y, folds, metric=metric, **options).per_fold


def expected(scoring, model=None, X=X, y=y, folds=FOLDS):
    pairs = [(np.delete(np.arange(len(y)), fold), fold) for fold in folds]
    return np.abs(sk.cross_val_score(model or GaussianNB(), X, y, cv=pairs, scoring=scoring))


@pytest.mark.parametrize("library", [metrics, theirs])
@pytest.mark.parametrize(
    ("name", "scoring"),
    [
        ("roc_auc_score", "roc_auc"),
        ("average_precision_score", "average_precision"),
        ("log_loss", "neg_log_loss"),
        ("brier_score_loss", "neg_brier_score"),
        ("f1_score", "f1"),
    ],
)
def test_each_metric_gets_what_it_needs(library, name, scoring):
    metric, right = getattr(library, name), expected(scoring)
    assert_allclose(ours(metric), right)
    assert_allclose(ours(partial(metric)), right)


@pytest.mark.parametrize("model", [GaussianNB(), RidgeClassifier()])
@pytest.mark.parametrize("library", [metrics, theirs])
def test_scores_are_for_the_class_that_pos_label_names(library, model):
    metric = partial(library.average_precision_score, pos_label="ill")
    assert_allclose(ours(metric, model, y=NAMES), expected("average_precision", model))


def test_scikit_learns_own_choice_of_positive_class_is_followed():
    assert_allclose(ours(theirs.roc_auc_score, y=NAMES), expected("roc_auc", y=NAMES))
    assert_allclose(ours(theirs.average_precision_score, y=2 - y), expected("average_precision"))


def test_many_classes_get_a_column_each_in_the_metrics_order():
    features, kinds = datasets.wine()
    wine = {"X": features, "y": kinds, "folds": splits.stratified_folds(kinds)}
    right = expected("neg_log_loss", **wine)
    assert_allclose(ours(metrics.log_loss, **wine), right)
    assert_allclose(ours(partial(metrics.log_loss, labels=[2, 0, 1]), **wine), right)
    auc = partial(theirs.roc_auc_score, multi_class="ovr")
    assert_allclose(ours(auc, **wine), expected("roc_auc_ovr", **wine))


def test_a_class_that_training_lacks_has_a_probability_of_0():
    features, kinds = datasets.wine()
    by_class = {"X": features, "y": kinds, "folds": [np.flatnonzero(kinds == k) for k in range(3)]}
    assert_allclose(ours(partial(metrics.log_loss, labels=[0, 1, 2]), **by_class), 36.0437, 1e-5)
    with pytest.raises(ValueError, match="no training row of class 0"):
        ours(theirs.top_k_accuracy_score, RidgeClassifier(), **by_class)


def test_a_learners_metric_asks_by_its_parameters_name_or_by_needs():
    def brier(y_true, y_proba):
        return np.mean((y_true - y_proba) ** 2)

    assert_allclose(ours(brier), expected("neg_brier_score"))
    assert_allclose(ours(lambda a, b: brier(a, b), needs="probabilities"), ours(brier))
    assert_allclose(ours(lambda a, y_score: theirs.roc_auc_score(a, y_score)), expected("roc_auc"))
    assert_allclose(ours(brier, needs="predictions"), 1 - expected("accuracy"))


def test_a_wrapper_that_does_not_ask_is_warned():
    with pytest.warns(UserWarning, match='uses roc_auc_score.*needs="scores"'):
        ours(lambda a, b: metrics.roc_auc_score(a, b))


def test_predictions_stay_labels():
    by_auc = splits.cross_validate(GaussianNB(), X, y, FOLDS, metric=metrics.roc_auc_score)
    plain = splits.cross_validate(GaussianNB(), X, y, FOLDS)
    assert_array_equal(by_auc.predictions, plain.predictions)


def test_a_regressions_predictions_serve_as_scores():
    right = expected(theirs.make_scorer(theirs.roc_auc_score), LinearRegression())
    assert_allclose(ours(metrics.roc_auc_score, LinearRegression()), right)


class Large:
    def fit(self, X, y):
        pass

    def predict(self, X):
        return X[:, 0] > 15


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ours(metrics.log_loss, RidgeClassifier()), "has no predict_proba"),
        (lambda: ours(metrics.roc_auc_score, Large()), "needs scores.*predict gives labels"),
        (lambda: ours(metrics.roc_auc_score, OutputCodeClassifier(GaussianNB())), "gives labels"),
        (lambda: ours(metrics.roc_auc_score, y=NAMES), "Say which is positive"),
        (lambda: ours(partial(metrics.log_loss, pos_label="Ill"), y=NAMES), "pos_label is 'Ill'"),
        (lambda: ours(metrics.roc_auc_score, needs="proba"), "needs must be one of"),
        (lambda: ours("roc_auc"), "Pass a function"),
        (lambda: ours(theirs.get_scorer("roc_auc")), "Pass a function"),
    ],
)
def test_what_cannot_be_given_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
