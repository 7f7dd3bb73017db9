"""What a report calls its metrics, and how it writes their values."""

import math

from .. import style
from ..uncertainty import Interval

PERCENTAGES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "npv": "Negative predictive value",
}
NAMES = PERCENTAGES | {
    "f1": "F1",
    "f2": "F2",
    "macro_f1": "Macro F1",
    "mcc": "MCC",
    "cost": "Cost for each case",
    "roc_auc": "AUC",
    "average_precision": "Average precision",
    "log_loss": "Log loss",
    "brier": "Brier score",
    "mae": "MAE",
    "mse": "MSE",
    "rmse": "RMSE",
    "r2": "R²",
}
_IN_THE_USERS_UNITS = ("cost", "mae", "mse", "rmse")
LOWER_IS_BETTER = (*_IN_THE_USERS_UNITS, "log_loss", "brier")


def written(key: str, value: float) -> str:
    if key in PERCENTAGES:
        return style.percent(value)
    is_plain = key not in _IN_THE_USERS_UNITS or value == 0 or not (value < 0.1 or value >= 1e9)
    places = 3 if abs(value) < 1000 else 0
    return style.decimal(value, places) if is_plain else style.significant(value)


def signed(key: str, difference: float) -> str:
    """A difference, which is never rounded to 0. Between percentages it is in points.

    >>> signed("recall", 0.026), signed("roc_auc", -0.0002), signed("mae", 0)
    ('+2.6', '-0.0002', '0')
    """
    if math.isnan(difference):
        return style.UNDEFINED
    size = abs(difference) * (100 if key in PERCENTAGES else 1)
    text = style.decimal(size, 1) if key in PERCENTAGES else written(key, size)
    if not text.strip("0."):
        text = style.significant(size, 1)
    return ("+" if difference > 0 else "-") + text if difference else "0"


def with_unit(key: str, difference: float) -> str:
    return signed(key, difference) + " points" * (key in PERCENTAGES and math.isfinite(difference))


def ends(key: str, interval: Interval) -> str:
    return f"{written(key, interval.low)} to {written(key, interval.high)}"


def span(key: str, interval: Interval) -> str:
    """The ends and how they were found, or why there are none."""
    if math.isnan(interval.low):
        return f"none: {interval.note}" if interval.note else ""
    return f"{ends(key, interval)} ({'; '.join(filter(None, [interval.method, interval.note]))})"


def signed_span(key: str, difference: Interval) -> str:
    if math.isnan(difference.low):
        return span(key, difference)
    return f"{signed(key, difference.low)} to {signed(key, difference.high)}"


def verdict(key: str, difference: Interval) -> str:
    """Whether ours is "better" or "worse", if the interval shows it."""
    if math.isnan(difference.low):
        return ""
    if 0 in difference:
        return "could be luck" if difference.estimate else "level"
    return "better" if (difference.estimate < 0) == (key in LOWER_IS_BETTER) else "worse"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def shortened(name: str) -> str:
    """For a picture. It keeps both ends, since long names often differ only in the last letters."""
    name = "".join(c if c.isprintable() else " " for c in name)
    return name if len(name) <= 20 else f"{name[:9]}…{name[-10:]}"
