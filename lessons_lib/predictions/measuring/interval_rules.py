"""Which interval each metric gets, and when there is too little data for one."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...uncertainty import FEWEST_CASES, Interval, mean_of_shares, too_few, wilson
from ..cases import Cases
from . import jackknife, sign_test
from .costs import Costs
from .jackknife import Jackknife, Ratio, Units
from .jackknife_metrics import Tallies, leave_out

# Below these, simulated coverage is poor. See tests/benchmarks/report_coverage.py.
FEWEST_FOR_A_SHARE = 10
FEWEST_CLUSTERS = 20
FEWEST_FOR_R2 = 150
FEWEST_MISTAKES = 10

SHARES = ("accuracy", "precision", "recall", "specificity", "npv")
FROM_COUNTS = ("f1", "f2", "macro_f1", "mcc")
STRAY_LABEL = "a predicted label is never the truth"
TOO_FEW_FOR_R2 = f"needs {FEWEST_FOR_R2} cases or more"
TOO_FEW_MISTAKES = f"needs {FEWEST_MISTAKES} mistakes or more"
HARDLY_OVERLAP = "the classes' scores overlap too little to measure"
_FROM_SCORES = ("roc_auc", "average_precision", "log_loss", "brier")
_LIMITS = {"mcc": (-1.0, 1.0), "r2": (-math.inf, 1.0)} | dict.fromkeys(
    ("cost", "log_loss", "mae", "mse", "rmse"), (0.0, math.inf)
)


class Margins:
    """The source of every interval in a report, for all its cases or for a group's.

    `probabilities` says whether the scores are, which is a fact about their whole column.
    """

    def __init__(
        self, cases: Cases, units: Units, costs: Costs | None, probabilities: bool
    ) -> None:
        self.left_out = leave_out(cases, units, costs, probabilities)
        self.cases, self.costs, self.clustered = cases, costs, units.clustered

    def intervals(self) -> dict[str, Interval]:
        return {name: self._interval(name) for name in self.left_out.metrics}

    def minus(self, theirs: "Margins") -> dict[str, Interval]:
        """For each metric that both models have."""
        found = {}
        for name, ours in self.left_out.metrics.items():
            if (other := theirs.left_out.metrics.get(name)) is not None:
                lack = self.lack(name) or theirs.lack(name)
                if self._rests_on_few(name) and theirs._rests_on_few(name):
                    lack = lack or HARDLY_OVERLAP
                if name == "roc_auc" and self.left_out.placements and theirs.left_out.placements:
                    interval = self.left_out.placements.minus(theirs.left_out.placements)
                else:
                    interval = jackknife.of_a_difference(ours.minus(other), self.clustered)
                if ours.step:  # only the metrics of labels have one
                    interval = self._within_the_sign_test(name, interval, theirs)
                found[name] = _unless(lack, _possible_difference(name, interval))
        return found

    def each_class(self) -> list[tuple[Interval, Interval]]:
        """Its precision and its recall."""
        tallies = self._tallies
        return [
            (self._share(jackknife.ratio(tp, called)), self._share(jackknife.ratio(tp, truly)))
            for tp, called, truly in zip(
                tallies.right.T, tallies.predicted.T, tallies.actual.T, strict=True
            )
        ]

    def lack(self, name: str) -> str:
        """Why a jackknife of this metric cannot be trusted, if it cannot."""
        metric = self.left_out.metrics[name]
        if name in SHARES:
            return self._lack_for_a_share(metric)
        if name == "macro_f1" and self._has_a_stray_label():
            return STRAY_LABEL
        if name == "r2" and metric.whole < FEWEST_FOR_R2:
            return TOO_FEW_FOR_R2
        cases, clusters = self._fewest or (metric.whole, metric.units)
        where = " in each class" if self._fewest else ""
        if self.clustered and clusters < FEWEST_CLUSTERS:
            return f"needs {FEWEST_CLUSTERS} clusters or more{where}"
        if cases < FEWEST_CASES:
            return too_few(0).note if where else f"needs {FEWEST_CASES} cases or more"
        return ""

    def _within_the_sign_test(self, name: str, gap: Interval, theirs: "Margins") -> Interval:
        """On few disagreements the jackknife is too bold, so its interval is stretched to 0."""
        if not (gap.low > 0 or gap.high < 0):
            return gap
        ahead, behind = (self, theirs) if (gap.low > 0) != (name == "cost") else (theirs, self)
        if sign_test.leads(name, ahead.cases, behind.cases):
            return gap
        low, high = min(gap.low, 0.0), max(gap.high, 0.0)
        return replace(gap, low=low, high=high, method="widened paired jackknife")

    def _rests_on_few(self, name: str) -> bool:
        """Whether the pairs in the wrong order are fewer than one misplaced unit would make."""
        auc = self.left_out.metrics.get("roc_auc")
        if name not in _FROM_SCORES or auc is None or self._fewest is None:
            return False
        cases, clusters = self._fewest
        return (1 - auc.estimate) * (clusters if self.clustered else cases) < 1

    @cached_property
    def _fewest(self) -> tuple[float, int] | None:
        """The fewest cases in a class, and the fewest units that have a class."""
        if (actual := self.left_out.actual) is None:
            return None
        if actual.shape[1] > 2:
            actual = actual[:, actual.any(axis=0)]
        return float(actual.sum(axis=0).min()), int(np.count_nonzero(actual, axis=0).min())

    @property
    def _tallies(self) -> Tallies:
        assert self.left_out.tallies is not None
        return self.left_out.tallies

    def _has_a_stray_label(self) -> bool:
        _, actual, predicted = self._tallies.totals()
        return bool(predicted[actual == 0].any())

    def _lack_for_a_share(self, share: Jackknife) -> str:
        count, kind = (share.units, "clusters") if self.clustered else (share.whole, "cases")
        return f"needs {FEWEST_FOR_A_SHARE} {kind} or more" if count < FEWEST_FOR_A_SHARE else ""

    def _share(self, share: Ratio) -> Interval:
        if not self.clustered or not share.whole:
            return wilson(int(share.parts.sum()), int(share.whole))
        if lack := self._lack_for_a_share(share):
            return Interval(share.estimate, note=lack)
        return jackknife.of_a_share(share)

    def _interval(self, name: str) -> Interval:
        metric = self.left_out.metrics[name]
        if name in SHARES and isinstance(metric, Ratio):
            return self._share(metric)
        if name == "rmse":
            mse = self._interval("mse")
            return replace(mse, estimate=metric.estimate, low=mse.low**0.5, high=mse.high**0.5)
        if name == "roc_auc" and self.left_out.placements:
            return _unless(self.lack(name), self.left_out.placements.interval())
        independent = self._square_and_add(name)
        if independent and not self.clustered:
            return independent
        interval = jackknife.of_a_metric(metric, *_LIMITS.get(name, (0.0, 1.0)))
        if independent and not math.isnan(interval.low):  # it allows for mistakes not yet seen
            low, high = min(interval.low, independent.low), max(interval.high, independent.high)
            interval = replace(interval, low=low, high=high, method="widened jackknife")
        lack = self.lack(name)
        if name in FROM_COUNTS and self._mistakes() < FEWEST_MISTAKES:
            lack = lack or TOO_FEW_MISTAKES
        if name != "roc_auc" and self._rests_on_few(name):  # log odds keep AUC's honest
            lack = lack or HARDLY_OVERLAP
        return _unless(lack, interval)

    def _mistakes(self) -> float:
        accuracy = self.left_out.metrics["accuracy"]
        return round((1 - accuracy.estimate) * accuracy.whole)

    def _square_and_add(self, name: str) -> Interval | None:
        """For the metrics that are made of shares, if the cases were independent."""
        if name == "cost" and self.costs:
            return self.costs.interval(self._tallies.counts())
        if name != "balanced_accuracy":
            return None
        right, actual, _ = self._tallies.totals()
        present = (actual > 0) | (len(actual) == 2)
        return mean_of_shares(right[present], actual[present])


def _possible_difference(name: str, interval: Interval) -> Interval:
    """Two recalls, for example, cannot be more than 100 points apart."""
    lowest, highest = _LIMITS.get(name, (0.0, 1.0))
    low, high = np.clip([interval.low, interval.high], lowest - highest, highest - lowest).tolist()
    return replace(interval, low=low, high=high)


def _unless(lack: str, interval: Interval) -> Interval:
    if math.isnan(interval.estimate):
        return Interval(math.nan)
    return Interval(interval.estimate, note=lack) if lack else interval
