"""The figure that a project is judged by, which depends on its label."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import metrics, style


@dataclass(frozen=True)
class Measure:
    """`prediction` says what to give for a row, and `baseline` what a model has to beat."""

    name: str
    score: Callable[[Any, Any], float]
    perfect: float
    prediction: str
    baseline: str

    def gain(self, figure: float, over: float) -> float:
        """How much better the figure is, whether better is higher or lower."""
        return figure - over if self.perfect else over - figure

    def constant(self, labels: Any) -> Any:
        """What the baseline predicts for every row."""
        return labels.median() if self is MAE else labels.mode()[0]

    def chance(self, labels: Any) -> float:
        return self.score(labels, np.full(len(labels), self.constant(labels)))

    def shown(self, figure: float) -> str:
        """
        >>> AUC.shown(0.6), MAE.shown(21034.56), MAE.shown(0.012345)
        ('0.600', '21,035', '0.01235')
        """
        if self is not MAE:
            return style.decimal(figure)
        return f"{figure:,.0f}" if abs(figure) >= 1000 else f"{figure:.4g}"


def _balanced_accuracy(truth: Any, predicted: Any) -> float:
    truth, predicted = np.asarray(truth), np.asarray(predicted)
    return float(np.mean([np.mean(predicted[truth == each] == each) for each in set(truth)]))


AUC = Measure(
    "AUC",
    metrics.roc_auc_score,
    perfect=1,
    prediction="a score, such as a probability, that is higher where the label is likelier to be 1",
    baseline="giving every row the same score",
)
MAE = Measure(
    "MAE",
    metrics.mean_absolute_error,
    perfect=0,
    prediction="the amount",
    baseline="predicting the median for every row",
)
BALANCED_ACCURACY = Measure(
    "balanced accuracy",
    _balanced_accuracy,
    perfect=1,
    prediction="the class",
    baseline="predicting the commonest class for every row",
)
BY_NAME = {each.name: each for each in (AUC, MAE, BALANCED_ACCURACY)}
