"""Simulated predictions of two models, on cases that may come in clusters and groups."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist

import numpy as np

from lessons_lib.predictions.cases import Cases, Grouping, Rival
from lessons_lib.predictions.measuring.comparison import rival_cases
from lessons_lib.predictions.measuring.costs import Costs
from lessons_lib.predictions.measuring.interval_rules import Margins
from lessons_lib.predictions.measuring.jackknife import units_of
from lessons_lib.predictions.measuring.subgroups import measure_groups


def grouping(column, codes):
    return Grouping(column, [f"{column} {i}" for i in range(codes.max() + 1)], codes)


@dataclass(frozen=True)
class World:
    """With a `cluster_size`, half of all the noise is shared within a cluster."""

    task: str = "binary"
    cluster_size: int = 0  # on average: the sizes are uneven
    skill: float = 1.5
    prevalence: float = 0.3
    disagreement: float = 0.6
    heavy_tails: bool = False

    @property
    def costs(self):
        return Costs(5, 1) if self.task == "binary" else None

    def draw(self, rng, units):
        sizes = rng.geometric(1 / max(self.cluster_size, 1), units)
        codes = np.repeat(np.arange(units), sizes)

        def noise(*shape):
            own, shared = (rng.normal(size=(n, *shape)) for n in (len(codes), units))
            return (own + shared[codes]) / math.sqrt(2)

        clusters = grouping("patient", codes) if self.cluster_size else None
        return replace(getattr(self, f"_{self.task}")(noise), clusters=clusters)

    def _binary(self, noise):
        truth = (noise() < NormalDist().inv_cdf(self.prevalence)).astype(np.intp)
        signal = self.skill * (truth - 0.5) + noise()
        odds = self.prevalence / (1 - self.prevalence)
        ours, theirs = (
            1 / (1 + np.exp(-self.skill * x) / odds)
            for x in (signal, signal + self.disagreement * noise())
        )
        return Cases(
            task="binary",
            truth=truth,
            predicted=ours >= 0.5,
            scores=ours,
            classes=["0", "1"],
            rival=Rival("old", scores=theirs),
        )

    def _multiclass(self, noise):
        truth = (noise(3) + np.array([0.5, 0.2, 0])).argmax(axis=1)
        signal = self.skill * np.eye(3)[truth] + noise(3)
        odds = np.exp(self.skill * signal)
        return Cases(
            task="multiclass",
            truth=truth,
            predicted=signal.argmax(axis=1),
            scores=odds / odds.sum(axis=1, keepdims=True),
            classes=["a", "b", "c"],
            rival=Rival("old", (signal + self.disagreement * noise(3)).argmax(axis=1)),
        )

    def _regression(self, noise):
        signal, errors = self.skill * noise(), noise()
        if self.heavy_tails:
            errors *= np.exp(0.5 * noise())
        rival = Rival("old", signal + self.disagreement * noise())
        return Cases(task="regression", truth=signal + errors, predicted=signal, rival=rival)


def _margins(world, cases):
    return Margins(cases, units_of(cases), world.costs, cases.has_probabilities)


def one_model(world, cases):
    return _margins(world, cases).intervals()


def paired(world, cases):
    return _margins(world, cases).minus(_margins(world, rival_cases(cases, None)[0]))


@cache
def _true_values(method, world):
    """Clusters do not change the true values, so they come from many independent cases."""
    independent = replace(world, cluster_size=0)
    cases = independent.draw(np.random.default_rng(99), 1_000_000)
    return {key: each.estimate for key, each in method(independent, cases).items()}


def coverage(method, world, units, rounds):
    """For each metric shown in a fifth of the rounds or more, how often it held the truth then."""
    truths = _true_values(paired if method is paired else one_model, world)
    rng, shown, held = np.random.default_rng(0), Counter(), Counter()
    for _ in range(rounds):
        for key, interval in method(world, world.draw(rng, units)).items():
            shown[key] += not math.isnan(interval.low)
            held[key] += truths[key] in interval
    return {key: held[key] / count for key, count in shown.items() if count >= rounds / 5}


def false_warnings(world, units, groups, rounds):
    """How often any group is called worse, when groups of uneven sizes are dealt at random."""
    rng, warned = np.random.default_rng(0), 0
    shares = 1 / np.arange(1, groups + 1)
    for _ in range(rounds):
        cases = world.draw(rng, units)
        codes = rng.choice(groups, units, p=shares / shares.sum())
        codes = codes[cases.clusters.codes] if cases.clusters else codes
        cases = replace(cases, groups=grouping("site", codes))
        warned += bool(measure_groups(cases, None, units_of(cases), None)[1])
    return warned / rounds
