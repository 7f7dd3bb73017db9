"""Score predictions against the labels that stayed with the teacher."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .... import uncertainty
from ....predictions.measuring.jackknife import Z
from ....project.data import ProjectData
from .splitting import repeats_are_copies

_RESAMPLES = 200


@dataclass(frozen=True)
class Score:
    """`error` and `error_of_gain` are standard errors. The gain is that over the baseline."""

    figure: float
    error: float
    baseline: float
    gain: float
    error_of_gain: float


@dataclass(frozen=True, eq=False)
class HeldBack:
    data: ProjectData
    labels: Any

    @cached_property
    def baseline(self) -> float:
        return self.figure(self._constant)

    @cached_property
    def _constant(self) -> Any:
        design = self.data.design
        return np.full(len(self.labels), design.measure.constant(self.data.labelled[design.label]))

    def figure(self, predictions: Any) -> float:
        return self.data.design.measure.score(self.labels, np.asarray(predictions))

    def score(self, predictions: Any) -> Score:
        measure, given = self.data.design.measure, np.asarray(predictions)
        truth = self.labels.to_numpy()
        how: dict[str, Any] = {"groups": self._groups, "resamples": _RESAMPLES}
        own = uncertainty.bootstrap(measure.score, truth, given, **how)
        both = uncertainty.bootstrap_difference(measure.score, truth, given, self._constant, **how)
        gain = measure.gain(own.estimate, self.baseline)
        return Score(own.estimate, _error(own), self.baseline, gain, _error(both))

    @cached_property
    def _groups(self) -> Any:
        """Rows from one day share its luck, and so do copies of one row."""
        rows, design = self.data.new_rows, self.data.design
        if design.groups:
            return rows[design.groups]
        has_many = design.time and rows[design.time].nunique() >= uncertainty.FEWEST_CASES
        if has_many:
            return rows[design.time]
        if rows.duplicated().any() and repeats_are_copies(self.data.labelled, design.label):
            return rows.groupby(list(rows), dropna=False).ngroup()
        return None


def _error(interval: uncertainty.Interval) -> float:
    """There is no interval if every resample gives the same figure."""
    return 0.0 if math.isnan(interval.low) else (interval.high - interval.low) / (2 * Z)
