"""Whether the probabilities plainly claim too much or too little."""

import math
from dataclasses import dataclass

import numpy as np

from ... import style
from ...metrics.inputs import Array, Floats
from ..cases import Cases

_BEYOND_LUCK = 3  # standard errors


@dataclass(frozen=True)
class _Claim:
    """Each case's probability of something, and whether that happened."""

    probabilities: Floats
    happened: Array

    def is_plainly_wrong(self, cases: Cases) -> bool:
        said, share = float(self.probabilities.mean()), float(self.happened.mean())
        if abs(said - share) < min(0.05, share / 4, (1 - share) / 4):
            return False
        misses: Array = self.probabilities - self.happened
        if cases.clusters:
            misses = np.bincount(cases.clusters.codes, misses)
        if_calibrated = self.probabilities @ (1 - self.probabilities)
        return bool(
            abs(misses.sum()) > _BEYOND_LUCK * math.sqrt(max(misses @ misses, if_calibrated))
        )

    def in_percent(self) -> tuple[str, str]:
        return style.percent(self.probabilities.mean()), style.percent(self.happened.mean())


def miscalibration(cases: Cases) -> str | None:
    """The fault in words. The mean can be right while every probability is too near 0 or 1."""
    assert cases.scores is not None
    p = cases.scores
    if p.ndim == 1:
        if (claim := _Claim(p, cases.truth)).is_plainly_wrong(cases):
            said, share = claim.in_percent()
            return f"their mean is {said}, but the prevalence of {cases.classes[1]!r} is {share}"
        claim = _Claim(np.maximum(p, 1 - p), (p >= 0.5) == cases.truth)
    else:
        likeliest = p.argmax(axis=1)
        claim = _Claim(p[np.arange(len(p)), likeliest], likeliest == cases.truth)
    if claim.is_plainly_wrong(cases):
        said, share = claim.in_percent()
        return f"the likeliest class is given {said} on average, but is right in {share} of cases"
    return None
