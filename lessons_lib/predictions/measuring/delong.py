"""DeLong's intervals for AUC on independent cases: of one model, and of one minus another."""

import math
from dataclasses import dataclass

import numpy as np

from ...metrics.inputs import Array, Floats
from ...uncertainty import Interval
from .jackknife import Z, between, no_variation


@dataclass(frozen=True, eq=False)
class Placements:
    """For each case, the share of its pairs with the other class that are in the right order."""

    auc: float
    shares: Floats
    truth: Array

    def interval(self) -> Interval:
        if not (margin := _margin(self.shares - self.auc, self.truth)):
            return no_variation(self.auc)
        return Interval(self.auc, *between(self.auc, margin, 0, 1), "DeLong")

    def minus(self, other: "Placements") -> Interval:
        value = self.auc - other.auc
        if not (margin := _margin(self.shares - other.shares - value, self.truth)):
            return no_variation(value)
        return Interval(value, value - margin, value + margin, "paired DeLong")


def _margin(deviations: Floats, truth: Array) -> float:
    """Each class adds the variance of its mean. Mere rounding counts as none."""
    sizes = np.bincount(truth)
    variance = np.sum(np.bincount(truth, deviations**2) / sizes / np.maximum(sizes - 1, 1))
    return Z * math.sqrt(variance) if variance > 1e-24 else 0.0
