"""What lesson 11 says of one split holds for most others, and its search accepts other routes."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lessons_lib import answers, datasets, metrics
from lessons_lib.exercises import judge

RADIUS, TEXTURE, CONCAVITY = 0, 1, 26


def lowest_cost(y_true, scores, cost_fn):
    counts = metrics.counts_by_threshold(y_true, scores)
    return np.min(counts.fp + cost_fn * counts.fn)


def measure(X, y, seed):
    X_rest, X_test, y_rest, y_test = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=seed
    )
    model = make_pipeline(StandardScaler(), LogisticRegression())
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    both, radius, concavity = (
        cross_val_predict(model, X_rest[:, columns], y_rest, cv=folds, method="predict_proba")[:, 1]
        for columns in ([RADIUS, TEXTURE], [RADIUS], [CONCAVITY])
    )
    counts = metrics.counts_by_threshold(y_rest, both)
    costs = counts.fp + 9 * counts.fn
    model.fit(X_rest[:, [RADIUS, TEXTURE]], y_rest)
    test_scores = model.predict_proba(X_test[:, [RADIUS, TEXTURE]])[:, 1]
    on_test = metrics.counts_by_threshold(y_test, test_scores)
    half, formula, search = (
        (got.fp + 9 * got.fn) / got.total
        for got in map(on_test.at, (0.5, 0.1, counts.thresholds[costs.argmin()]))
    )
    floor = counts.thresholds[counts.tp >= 0.95 * y_rest.sum()].max()

    def cost_on_test(column, scores):
        each = metrics.counts_by_threshold(y_rest, scores)
        threshold = each.thresholds[(each.fp + 9 * each.fn).argmin()]
        proba = model.fit(X_rest[:, [column]], y_rest).predict_proba(X_test[:, [column]])[:, 1]
        got = metrics.counts_by_threshold(y_test, proba).at(threshold)
        return got.fp + 9 * got.fn

    return {
        "both lower thresholds beat a half": max(formula, search) < half,
        "validation flatters the search": costs.min() / len(y_rest) < search,
        "the top forty are nearly all cancers": on_test.at(np.sort(test_scores)[-40]).tp >= 36,
        "the floor is missed": on_test.at(floor).recall < 0.95,
        "radius has the higher AUC": (
            metrics.roc_auc_score(y_rest, radius) > metrics.roc_auc_score(y_rest, concavity)
        ),
        "radius wins at equal prices": (
            lowest_cost(y_rest, radius, 1) < lowest_cost(y_rest, concavity, 1)
        ),
        "concavity wins at nine to one": (
            lowest_cost(y_rest, concavity, 9) < lowest_cost(y_rest, radius, 9)
        ),
        "the test set agrees": cost_on_test(CONCAVITY, concavity) < cost_on_test(RADIUS, radius),
    }


@pytest.fixture(scope="module")
def splits():
    X, y = datasets.breast_cancer()
    return [measure(X, y, seed) for seed in range(20)]


@pytest.mark.parametrize(
    ("claim", "least", "most"),
    [
        ("both lower thresholds beat a half", 0.9, 1),
        ("validation flatters the search", 0.55, 1),
        ("the top forty are nearly all cancers", 0.8, 1),
        ("the floor is missed", 0.2, 0.8),
        ("radius has the higher AUC", 0.8, 1),
        ("radius wins at equal prices", 0.8, 1),
        ("concavity wins at nine to one", 0.8, 1),
        ("the test set agrees", 0.7, 0.95),
    ],
)
def test_share_of_splits(splits, claim, least, most):
    assert least <= np.mean([split[claim] for split in splits]) <= most


def test_the_library_does_the_search_that_the_learner_writes():
    def search(y_true, scores, cost_fp, cost_fn):
        counts = metrics.counts_by_threshold(y_true, scores)
        return counts.thresholds[(cost_fp * counts.fp + cost_fn * counts.fn).argmin()]

    assert judge(answers.by_slug()["write-cheapest-threshold"], search).passed
