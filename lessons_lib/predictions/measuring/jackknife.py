"""Intervals from how far a metric moves when each unit, a case or a whole cluster, is left out.

One pass over the cases serves clusters, groups and pairs of models, where a bootstrap takes 1,000.
"""

import math
import zlib
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from ...metrics.inputs import Array, Floats
from ...uncertainty import Interval
from ..cases import Cases

MOST_UNITS = 4_000
Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, eq=False)
class Units:
    """`codes` says which of the `count` independent units each case is in.

    Clusters of one case each are independent cases, and do not count as `clustered`.
    """

    codes: Array
    count: int
    clustered: bool

    def sums(self, values: Array | None = None) -> Floats:
        """Each unit's total of the values, or its number of cases."""
        return np.bincount(self.codes, values, self.count).astype(float)

    def tally(self, labels: Array, kinds: int) -> Floats:
        """How often each unit has each label."""
        cells = np.bincount(labels * self.count + self.codes, minlength=self.count * kinds)
        return cells.reshape(kinds, self.count).astype(float).T  # by column, which adds up faster


def units_of(cases: Cases) -> Units:
    """Past `MOST_UNITS` they are pooled: clusters by name, and cases at random.

    The pools depend on these rows alone, so a group gets the units that it would in its own file.
    """
    size = len(cases.truth)
    if clusters := cases.clusters:
        present = np.flatnonzero(np.bincount(clusters.codes))
        if len(present) < size:
            unit_of = np.zeros(len(clusters.names), np.intp)
            unit_of[present] = (
                [_pool_of(clusters.names[each]) for each in present.tolist()]
                if len(present) > MOST_UNITS
                else np.arange(len(present))
            )
            return Units(unit_of[clusters.codes], min(len(present), MOST_UNITS), clustered=True)
    if size <= MOST_UNITS:
        return Units(np.arange(size), size, clustered=False)
    pools = np.random.default_rng(0).integers(MOST_UNITS, size=size)  # a file may be sorted
    return Units(pools, MOST_UNITS, clustered=False)


def _pool_of(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace")) % MOST_UNITS


@dataclass(frozen=True, eq=False)
class Jackknife:
    """A metric, and its value without each unit. `sizes` counts each unit's cases that it uses.

    `step` is how far one changed prediction can move it.
    """

    estimate: float
    left_out: Floats
    sizes: Floats
    step: float = 0.0

    @cached_property
    def units(self) -> int:
        return int(np.count_nonzero(self.sizes))

    @cached_property
    def whole(self) -> float:
        return float(self.sizes.sum())

    @cached_property
    def _squares(self) -> Floats:
        values = self.left_out[self.sizes > 0]
        return np.asarray((values - values.mean()) ** 2) if self.units > 1 else np.array([math.nan])

    @cached_property
    def variance(self) -> float:
        return float(self._squares.sum() * (1 - 1 / len(self._squares)))

    @property
    def varies(self) -> bool:
        return math.sqrt(self.variance) > 1e-10 * abs(self.estimate)

    def reach(self, z: float = Z) -> float:
        """Student's t in place of z. It grows when a few units give most of the variance."""
        freedom = self.units - 1.0
        if self.varies:  # how many equal units would share the variance as unevenly
            freedom = min(freedom, 1 / float(np.sum((self._squares / self._squares.sum()) ** 2)))
        return student(z, max(freedom, 3))

    def minus(self, other: "Jackknife") -> "Jackknife":
        """Each unit is left out of both at once, which makes the difference a paired one."""
        return Jackknife(
            self.estimate - other.estimate,
            self.left_out - other.left_out,
            np.maximum(self.sizes, other.sizes),
            max(self.step, other.step),
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Ratio(Jackknife):
    """A mean or a share: the sum of the units' `parts` over the sum of their `sizes`."""

    parts: Floats


def ratio(parts: Floats, sizes: Floats, step: float = 0.0) -> Ratio:
    """`step` is how far one changed prediction can move the sum of the parts."""
    part, whole = parts.sum(), sizes.sum()
    with np.errstate(invalid="ignore", divide="ignore"):
        left_out = np.where(sizes < whole, (part - parts) / (whole - sizes), math.nan)
    estimate = float(part / whole) if whole else math.nan
    return Ratio(estimate, left_out, sizes, step / max(float(whole), 1), parts=parts)


def student(z: float, freedom: float) -> float:
    """The t with the same tail as z.

    >>> round(student(Z, 9), 2), round(student(Z, 1000), 2)
    (2.26, 1.96)
    """
    from scipy.special import ndtr, stdtrit  # slow to import

    return -float(stdtrit(freedom, ndtr(-z)))


def of_a_share(share: Jackknife) -> Interval:
    """Wilson's interval, for as many independent cases as the clusters are worth."""
    p = share.estimate
    # With no mistakes, nothing shows how alike a cluster's cases are, so each counts as one.
    worth = p * (1 - p) / share.variance if share.varies else share.whole
    worth = min(worth, share.whole) * (Z / share.reach()) ** 2 if 0 < p < 1 else share.units
    centre = (p * worth + Z**2 / 2) / (worth + Z**2)
    reach = Z * math.sqrt(p * (1 - p) * worth + Z**2 / 4) / (worth + Z**2)
    low, high = centre - reach if p else 0.0, centre + reach if p < 1 else 1.0
    return Interval(p, low, high, "cluster-adjusted Wilson")


def of_a_metric(metric: Jackknife, lowest: float, highest: float) -> Interval:
    if not metric.varies or not lowest < metric.estimate < highest:
        return no_variation(metric.estimate)
    margin = metric.reach() * math.sqrt(metric.variance)
    return Interval(
        metric.estimate, *between(metric.estimate, margin, lowest, highest), "jackknife"
    )


def between(value: float, margin: float, lowest: float, highest: float) -> tuple[float, float]:
    """The ends, on a logarithmic scale that keeps them within the limits. One may be infinite."""
    below, above = value - lowest, highest - value
    factor = math.exp(min(margin * (1 / below + 1 / above), 50))
    if math.isinf(above):
        low, high = lowest + below / factor, lowest + below * factor
    elif math.isinf(below):
        low, high = highest - above * factor, highest - above / factor
    else:
        low, high = (
            lowest + (highest - lowest) * below / (below + above * f) for f in (factor, 1 / factor)
        )
    return low, high


def of_a_difference(difference: Jackknife, clustered: bool) -> Interval:
    """Two models may disagree on very few cases, so one more is imagined in favour of each."""
    value, step = difference.estimate, difference.step
    if math.isnan(difference.variance) or not (step or difference.varies):
        return no_variation(value)
    reach = Z if step and not clustered else difference.reach()
    margin = reach * math.sqrt(difference.variance + 2 * step**2)
    return Interval(value, value - margin, value + margin, "paired jackknife")


def no_variation(estimate: float) -> Interval:
    return Interval(estimate, note="these cases show no variation to measure")
