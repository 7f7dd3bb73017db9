"""Lesson 18's claims do not rest on its seeds."""

import numpy as np
import pytest
import sklearn.metrics

from lessons_lib import explorers, metrics
from lessons_lib.exercises import catalogue, judge

from . import cells


def test_one_auc_for_all_rows_prefers_an_engine_whose_every_search_is_random():
    def holds(run):
        return (
            run.together["lazy"] > max(0.8, run.together["careful"])
            and abs(run.by_query["lazy"] - 0.5) < 0.03
            and run.by_query["careful"] > 0.9
        )

    assert np.mean([holds(cells.run("18", "breadth =", shift=s)) for s in range(20)]) >= 0.9


def test_the_new_engine_leads_by_more_than_luck_and_still_loses_some_queries():
    def holds(run):
        every = (metrics.precision_at_k, metrics.mean_reciprocal_rank, metrics.ndcg_score)
        leads = all(f(run.grades, run.new, k=5) > f(run.grades, run.old, k=5) for f in every)
        return leads and run.ndcg_lead.low > 0.05 and sum(run.new_each < run.old_each) >= 10

    runs = [cells.run("18", "two_search_engines(", "ndcg_lead =", shift=s) for s in range(10)]
    assert np.mean([holds(run) for run in runs]) >= 0.9


def test_judging_both_top_fives_is_cheaper_than_digging_down_the_old_lists():
    def measured(explorer, old_depth, new_depth):
        numbers = explorer.set(old_depth=old_depth, new_depth=new_depth).numbers
        old, new = (numbers[f"{name} engine's precision at 5"] for name in ("Old", "New"))
        return float(new.split("%")[0]) - float(old.split("%")[0])

    def holds(explorer):
        leads = [measured(explorer, *depths) for depths in [(5, 0), (20, 0), (5, 5)]]
        return leads[0] < -30 and leads[1] < 0 < leads[2]

    assert np.mean([holds(explorers.unjudged_results(seed)) for seed in range(10)]) >= 0.9


def test_an_ndcg_by_another_route_passes():
    def by_scikit_learn(shown, judged, k):
        best = sorted(judged, reverse=True)
        found, ideal = (
            sklearn.metrics.dcg_score([[*each, 0]], [range(len(each), -1, -1)], k=k, log_base=10)
            for each in (shown, best)
        )
        return found / ideal

    assert judge(catalogue.by_slug()["write-ndcg-at-k"], by_scikit_learn).passed


@pytest.mark.parametrize("seed", range(10))
def test_the_answers_by_hand_are_the_librarys(seed):
    mrr, ndcg = (catalogue.by_slug()[slug] for slug in ("mrr-by-hand", "ndcg-by-hand"))
    places, grades = mrr.numbers_for(str(seed)), ndcg.numbers_for(str(seed))
    found = [places["first"], places["second"], *[[]] * places["failed"]]
    labels = np.array([np.isin(range(1, 11), each) for each in found])
    expected = metrics.mean_reciprocal_rank(labels, [range(10, 0, -1)] * len(labels))
    assert mrr.reference(**places) == pytest.approx(expected)
    falling = [5, 4, 3, 2, 1]
    expected = metrics.ndcg_score([[*grades["shown"], grades["missed"]]], [falling], k=4)
    assert ndcg.reference(**grades) == pytest.approx(expected)
