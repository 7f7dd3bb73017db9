"""Lesson 06's claims hold beyond its three models."""

from itertools import product

from lessons_lib import metrics


def test_mcc_is_near_1_only_when_precision_and_recall_both_are():
    for tp, fn, fp, tn in product([1, 3, 10, 100, 10_000], repeat=4):
        counts = metrics.Counts(tp=tp, fn=fn, fp=fp, tn=tn)
        assert counts.mcc <= (counts.precision * counts.recall) ** 0.5


def test_balanced_accuracy_can_be_high_while_most_alarms_are_false():
    counts = metrics.Counts(tp=6, fn=0, fp=50, tn=944)
    assert counts.balanced_accuracy > 0.95
    assert counts.precision < 0.5
