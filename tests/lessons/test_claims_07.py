"""What lesson 07 says of the digits does not depend on how the folds were shuffled."""

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from lessons_lib import datasets, metrics

PIXELS, DIGIT = datasets.digits()
KEPT = (DIGIT != 8) | (np.cumsum(DIGIT == 8) <= 15)


def predictions(rows, seed):
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    return DIGIT[rows], cross_val_predict(GaussianNB(), PIXELS[rows], DIGIT[rows], cv=folds)


def averages(y_true, y_pred):
    kinds = ("macro", "weighted", "micro")
    return np.array([metrics.f1_score(y_true, y_pred, average=kind) for kind in kinds])


@pytest.mark.parametrize("seed", range(10))
def test_rare_eights_drown_in_false_alarms_and_only_macro_falls_far(seed):
    balanced = averages(*predictions(slice(None), seed))
    y_true, y_pred = predictions(KEPT, seed)
    macro_fall, *other_falls = balanced - averages(y_true, y_pred)
    eights = metrics.count_outcomes(y_true == 8, y_pred == 8)
    assert np.ptp(balanced) < 0.005
    assert macro_fall > 0.03
    assert max(other_falls) < 0.015
    assert eights.recall > 0.5
    assert eights.f1 < 0.3
    assert averages(y_true, y_pred)[2] == pytest.approx(metrics.accuracy_score(y_true, y_pred))


def test_beta_squared_is_not_the_price_of_a_miss_in_false_alarms():
    misses = metrics.Counts(tp=50, fn=50, fp=0, tn=900)
    false_alarms = metrics.Counts(tp=100, fn=0, fp=50, tn=850)
    assert misses.accuracy == false_alarms.accuracy
    assert misses.f1 < false_alarms.f1
