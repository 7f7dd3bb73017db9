"""What lesson 11 says of one split holds for most others, and its search accepts other routes."""

import numpy as np
import pytest

from lessons_lib import metrics
from lessons_lib.exercises import catalogue, judge

from . import cells

SEARCH = "def validation_scores", "chosen ="
LATER = "test_cost =", "floor_threshold =", "top_forty =", "rivals =", "lowest =", "checked ="


def claims(run):
    cost, lowest = run.test_cost, run.lowest
    auc = {name: metrics.roc_auc_score(run.y_rest, scores) for name, scores in run.rivals.items()}
    return {
        "both lower thresholds beat a half": max(cost["formula"], cost["search"]) < cost["a half"],
        "validation flatters the search": run.costs.min() / len(run.y_rest) < cost["search"],
        "the top forty are nearly all cancers": run.top_forty.tp >= 36,
        "the floor is missed": run.on_test.at(run.floor_threshold).recall < 0.95,
        "radius has the higher AUC": auc["radius"] > auc["concavity"],
        "radius wins at equal prices": lowest["radius", 1] < lowest["concavity", 1],
        "concavity wins at nine to one": lowest["concavity", 9] < lowest["radius", 9],
        "the test set agrees": run.checked["concavity"] < run.checked["radius"],
    }


@pytest.fixture(scope="module")
def splits():
    return [claims(cells.run("11", *SEARCH, *LATER, shift=shift)) for shift in range(20)]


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

    assert judge(catalogue.by_slug()["write-cheapest-threshold"], search).passed
    run = cells.run("11", *SEARCH)
    scores = run.validation_scores([run.RADIUS, run.TEXTURE])
    assert run.chosen == search(run.y_rest, scores, cost_fp=1, cost_fn=9)
