"""What lesson 17 says of one split holds for most others, and its explorers' tasks can be done."""

import math

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_validate

from lessons_lib import explorers, metrics, style
from lessons_lib.exercises import catalogue, judge
from lessons_lib.explorers.two_repairs import repaired

from . import cells

at_new_prevalence = catalogue.find("write-new-prevalence").reference
models_trained = catalogue.find("nested-fits-by-hand").reference

START = "def validation_scores"
TUNING = START, "def cost_in_minutes", "tuned_finder = ", "on_validation = "
LATER = (
    "nested = ",
    "judged, wanted",
    "by_cost = ",
    "misled = ",
    "mended = ",
    "rivals = ",
    "flagged = ",
    "bands = ",
)


def claims(run):
    judged, costs, curve = run.judged, run.costs, run.on_validation.mean(axis=1)
    auc = [metrics.roc_auc_score(run.y_rest, scores) for scores in run.rivals.values()]
    of = {name: run.measured[f"test_AUC of {name}"].mean() for name in ("labels", "scores")}
    return {
        "weights inflate": run.inherited.mean() > 1.3 * run.y_rest.mean(),
        "labels spoil AUC": of["labels"] < of["scores"] - 0.03,
        "nested is close": abs(run.search.best_score_ - run.nested["test_score"].mean()) < 0.02,
        "the curve flattens": 0 < curve[2] - curve[1] < curve[1] - curve[0],
        "sigmoid cuts the loss": judged["sigmoid"]["loss"] < 0.75 * judged["before"]["loss"],
        "sigmoid keeps AUC": math.isclose(judged["sigmoid"]["auc"], judged["before"]["auc"]),
        "isotonic loses more": judged["isotonic"]["loss"] > judged["sigmoid"]["loss"],
        "isotonic costs AUC": judged["isotonic"]["auc"] < judged["before"]["auc"],
        "near the formula": abs(run.final_finder.best_threshold_ - 0.1) < 0.05,
        "nan flags nearly all": run.misled.predict(run.X_rest).mean() > 0.99,
        "zero_division cures it": run.mended.predict(run.X_rest).mean() < 0.15,
        "weights rank no better": abs(auc[0] - auc[1]) < 0.01,
        "weights win at a half": costs["weights"][0] < costs["no weights"][0],
        "a threshold does as well": costs["no weights"][1] < costs["weights"][0] + 0.03,
        "both together cost more": costs["weights"][1] > costs["weights"][0],
        "the baselines are beaten": run.test_cost.high < 0.5,
        "the inherited model costs about the same": 0 in run.extra_cost,
        "calibrated on the test set": all(said in seen for said, seen in run.bands),
        "the inherited model expects too many": run.expected_before > 1.25 * run.y_test.sum(),
    }


@pytest.fixture(scope="module")
def other_splits():
    return [claims(cells.run("17", *TUNING, *LATER, shift=shift)) for shift in range(1, 6)]


def test_each_claim_holds_for_most_splits(other_splits):
    held = {claim: sum(split[claim] for split in other_splits) for claim in other_splits[0]}
    assert {claim: times for claim, times in held.items() if times < 4} == {}


def test_on_random_labels_only_best_score_flatters():
    runs = [cells.run("17", START, "nonsense = ", shift=shift) for shift in range(1, 9)]
    best = np.array([run.trees.best_score_ for run in runs])
    nested = np.array([run.nested_trees.mean() for run in runs])
    assert (best > 0.5).all()
    assert nested.min() < 0.5 < nested.max()
    assert abs(nested.mean() - 0.5) < 0.04 < best.mean() - nested.mean()


class OwnScores(ClassifierMixin, BaseEstimator):
    """Its one feature is its score."""

    fits = 0

    def __init__(self, unused=0):
        self.unused = unused

    def fit(self, X, y):
        OwnScores.fits += 1
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X):
        return X[:, 0]

    def predict(self, X):
        return (X[:, 0] > 0).astype(int)


def bells(positives, negatives):
    y = np.repeat([1, 0], [positives, negatives])
    return np.random.RandomState(0).normal(1.5 * y).reshape(-1, 1), y


def test_scikit_learn_trains_as_many_models_as_the_exercise_says():
    before = OwnScores.fits
    cross_validate(GridSearchCV(OwnScores(), {"unused": range(6)}, cv=4), *bells(20, 20), cv=5)
    assert OwnScores.fits - before == models_trained(candidates=6, inner=4, outer=5)


def test_a_weight_is_as_copies_are_and_the_odds_undo_it():
    X, y = bells(1000, 9000)
    copies = np.repeat(np.arange(len(y)), np.where(y, 9, 1))
    plain, weighted, oversampled = (
        model.predict_proba(X)[:, 1]
        for model in (
            LogisticRegression().fit(X, y),
            LogisticRegression(class_weight={0: 1, 1: 9}).fit(X, y),
            LogisticRegression().fit(X[copies], y[copies]),
        )
    )
    assert weighted == pytest.approx(oversampled, abs=1e-3)
    assert at_new_prevalence(weighted, 0.5, 0.1) == pytest.approx(plain, abs=0.02)


def test_the_correction_may_be_written_with_odds():
    def with_odds(p, old, new):
        if p == 1:
            return 1
        odds = p / (1 - p) * (new / (1 - new)) / (old / (1 - old))
        return odds / (1 + odds)

    assert judge(catalogue.by_slug()["write-new-prevalence"], with_odds).passed


def test_the_explorer_repairs_as_scikit_learn_does():
    X, y = bells(12, 28)
    new = np.linspace(-4, 5, 50)
    for method, ours in repaired(X[:, 0], y == 1, new).items():
        theirs = CalibratedClassifierCV(OwnScores(), method=method.lower(), ensemble=False)
        assert ours == pytest.approx(theirs.fit(X, y).predict_proba(new[:, None])[:, 1], abs=1e-4)


class OnlyProbabilities(ClassifierMixin, BaseEstimator):
    """Like naive Bayes, it has no `decision_function`. Its one feature is its log odds."""

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return (X[:, 0] > 0).astype(int)

    def predict_proba(self, X):
        return 1 / (1 + np.exp(X * [1, -1]))


def test_a_sigmoid_mends_less_when_it_is_given_only_probabilities():
    rng = np.random.RandomState(0)
    true = rng.normal(-0.5, 1.8, (10_000, 1))
    y = (rng.uniform(size=len(true)) < 1 / (1 + np.exp(-true[:, 0]))).astype(int)

    def brier(model, X):
        repair = CalibratedClassifierCV(model, method="sigmoid", ensemble=False).fit(X, y)
        return metrics.brier_score_loss(y, repair.predict_proba(X)[:, 1])

    for faulty in (true + np.log(9), 3 * true):
        assert brier(OnlyProbabilities(), faulty) > brier(OwnScores(), faulty) + 0.003


@pytest.mark.parametrize("seed", range(3))
def test_the_tasks_on_repairs(seed):
    explorer = explorers.two_repairs(seed)

    def shown(fault, cases):
        """Brier scores and AUCs: a row for before, sigmoid and isotonic, a column each sample."""
        each = [explorer.set(fault=fault, cases=cases, sample=s).numbers for s in range(1, 6)]
        words = np.array([[text.replace(",", "").split() for text in n.values()] for n in each])
        return words[..., 1].astype(float).T, words[..., 3].astype(float).T

    (_, sigmoid, isotonic), auc = shown("Too high", 100)
    assert sigmoid.mean() < isotonic.mean()
    assert (auc[1] == auc[0]).all()
    assert (auc[2] <= auc[0]).all()
    (_, sigmoid, isotonic), _ = shown("Lopsided", 300)
    assert isotonic.mean() < sigmoid.mean()
    assert seed > 0 or (isotonic < sigmoid).all()  # as the lesson says of its own five samples
    (_, best, isotonic), _ = shown("Too sure", 1000)
    assert isotonic.mean() < best.mean() + 0.005
    (_, sigmoid, _), _ = shown("Lopsided", 10_000)
    assert sigmoid.min() > best.mean() + 0.005


@pytest.mark.parametrize("seed", range(3))
def test_the_tasks_on_learning_curves(seed):
    explorer = explorers.learning_curves(seed)

    def shown(model, cases):
        numbers = explorer.set(model=model, cases=cases).numbers
        return float(numbers["Training"]), float(numbers["Validation"])

    assert shown("C = 10", 300)[0] == 1
    assert shown("C = 10", 300)[1] < shown("Ours", 300)[1]
    training, validation = shown("One row", 1000)
    assert abs(training - validation) < 0.06
    assert validation - shown("One row", 300)[1] < 0.03


def test_the_explorer_draws_the_lessons_own_learning_curve():
    run, explorer = cells.run("17", *TUNING), explorers.learning_curves()
    for size, folds in zip(run.sizes, run.on_validation, strict=True):
        assert explorer.set(cases=size).numbers["Validation"] == style.decimal(folds.mean(), 2)
