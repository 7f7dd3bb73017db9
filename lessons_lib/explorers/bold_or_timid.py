"""Lesson 10: forecasts in the same order can be over-confident, calibrated or under-confident."""

import numpy as np

from .. import metrics, style
from ..plots.canvas import is_narrow, new_figure, title
from ..plots.curves import calibration_bins, calibration_frame
from .controls import stepped_slider
from .runner import Explorer, Numbers

_DAYS = 5000
_BINS = 10
_BOLDNESS = (0.2, 0.3, 0.4, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0)


def bold_or_timid(seed: int = 0) -> Explorer:
    """Simulated forecasts, pushed towards 0 and 1 or pulled towards a half."""
    rng = np.random.RandomState(seed)
    chance = rng.uniform(0.01, 0.99, _DAYS)
    rained = rng.uniform(size=_DAYS) < chance

    figure, (reliability, spread) = new_figure(2, height=3.4, narrow_heights=[2.9, 1.5])
    calibration_frame(reliability)
    reliability.set(xlabel="forecast chance of rain", ylabel="share of days that were wet")
    title(reliability, "Calibration curve")
    if is_narrow():
        reliability.set_aspect("auto")  # so that each dot is above its bar
    (curve,) = reliability.plot([], [], "o-", color=style.SERIES[0], markersize=5)
    edges = np.linspace(0, 1, _BINS + 1)
    bars = spread.stairs(np.zeros(_BINS), edges, fill=True, color=style.SERIES[0], alpha=0.45)
    spread.set(xlim=(0, 1), ylim=(0, _DAYS / 2), xlabel="forecast chance of rain", ylabel="days")
    title(spread, "How often each forecast is made")

    def update(boldness: float) -> Numbers:
        # Raising the odds to a power keeps the order, and keeps each on its side of a half.
        forecast = 1 / (1 + ((1 - chance) / chance) ** boldness)
        stated, seen, _ = calibration_bins(rained, forecast, _BINS)
        curve.set_data(stated, seen)
        bars.set_data(np.histogram(forecast, edges)[0])
        return {
            "Highest bin": f"says {style.percent(stated[-1], 0)}, wet {style.percent(seen[-1], 0)}",
            "Log loss": style.decimal(metrics.log_loss(rained, forecast)),
            "Accuracy": style.percent(metrics.accuracy_score(rained, forecast >= 0.5)),
            "AUC": style.decimal(metrics.roc_auc_score(rained, forecast)),
        }

    return Explorer(
        f"A calibration curve for {_DAYS:,} simulated days, and a histogram of their forecasts.",
        {"boldness": stepped_slider("Boldness", 3.0, _BOLDNESS, "{:g}".format)},
        figure,
        [curve, bars],
        update,
    )
