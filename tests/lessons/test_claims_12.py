"""What lesson 12 says of the diabetes data does not depend on the split."""

import numpy as np
import pytest

from lessons_lib import metrics
from lessons_lib.exercises import catalogue, judge

from . import cells

SHIFTS = range(20)
LOSSES = (metrics.mean_absolute_error, metrics.mean_squared_error)


@pytest.mark.parametrize("shift", SHIFTS)
def test_the_model_beats_the_baseline_and_the_fault_makes_it_predict_too_low(shift):
    run = cells.run("12", "train_test_split(", "y_faulty =", shift=shift)
    y_valid, y_pred, baseline, y_faulty = run.y_valid, run.y_pred, run.baseline, run.y_faulty
    mae = [metrics.mean_absolute_error(y_valid, each) for each in (y_pred, baseline, y_faulty)]
    assert mae[0] < min(mae[1:])
    assert 0.25 < metrics.r2_score(y_valid, y_pred) < 0.65
    assert -0.15 < metrics.r2_score(y_valid, baseline) <= 0
    assert 0.35 < np.mean(y_valid > y_pred) < 0.65 < np.mean(y_valid > y_faulty)


def test_each_model_wins_its_own_loss_in_training_but_not_always_in_validation():
    winners = set()
    for shift in SHIFTS:
        run = cells.run("12", "train_test_split(", "mae_model =", shift=shift)
        models = run.mae_model, run.model
        for own, loss in enumerate(LOSSES):
            training = [loss(run.y_train, model.predict(run.X_train)) for model in models]
            validation = [loss(run.y_valid, model.predict(run.X_valid)) for model in models]
            assert np.argmin(training) == own
            assert max(training) < 1.1 * min(training)
            winners.add((own, np.argmin(validation)))
    assert winners == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_total_mixed_with_a_mean_in_r2_is_named():
    exercise = catalogue.by_slug()["r2-by-hand"]
    assert judge(exercise, 1 - 12 / 10).mistake == "total-over-mean"
    assert judge(exercise, 1 - 3 / 40).mistake == "mean-over-total"
