"""What lesson 12 says of the diabetes data does not depend on the split."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, QuantileRegressor
from sklearn.model_selection import train_test_split

from lessons_lib import answers, datasets, metrics
from lessons_lib.exercises import judge

X, Y = datasets.diabetes()
SPLITS = [train_test_split(X, Y, random_state=seed) for seed in range(20)]
LOSSES = (metrics.mean_absolute_error, metrics.mean_squared_error)


@pytest.mark.parametrize("split", SPLITS)
def test_the_model_beats_the_baseline_and_the_fault_makes_it_predict_too_low(split):
    X_train, X_valid, y_train, y_valid = split
    model = LinearRegression().fit(X_train, y_train)
    y_pred, baseline = model.predict(X_valid), np.full(len(y_valid), y_train.mean())
    y_faulty = model.predict(X_valid - 8 * (np.arange(X.shape[1]) == 2))
    mae = [metrics.mean_absolute_error(y_valid, each) for each in (y_pred, baseline, y_faulty)]
    assert mae[0] < min(mae[1:])
    assert 0.25 < metrics.r2_score(y_valid, y_pred) < 0.65
    assert -0.15 < metrics.r2_score(y_valid, baseline) <= 0
    assert 0.35 < np.mean(y_valid > y_pred) < 0.65 < np.mean(y_valid > y_faulty)


def test_each_model_wins_its_own_loss_in_training_but_not_always_in_validation():
    winners = set()
    for X_train, X_valid, y_train, y_valid in SPLITS:
        models = [QuantileRegressor(quantile=0.5, alpha=0), LinearRegression()]
        for model in models:
            model.fit(X_train, y_train)
        for own, loss in enumerate(LOSSES):
            training = [loss(y_train, model.predict(X_train)) for model in models]
            assert np.argmin(training) == own
            assert max(training) < 1.1 * min(training)
            winners.add((own, np.argmin([loss(y_valid, m.predict(X_valid)) for m in models])))
    assert winners == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_total_mixed_with_a_mean_in_r2_is_named():
    exercise = answers.by_slug()["r2-by-hand"]
    assert judge(exercise, 1 - 12 / 10).mistake == "total-over-mean"
    assert judge(exercise, 1 - 3 / 40).mistake == "mean-over-total"
