"""Every number in a report: the metrics, and the answer to each question that was asked."""

from dataclasses import dataclass, field

import numpy as np

from ...metrics.inputs import Array
from ...uncertainty import Interval, wilson
from ..cases import Cases
from . import measures
from .comparison import Comparison, compare
from .costs import Costs, Cut, cheapest, cut_at
from .interval_rules import Margins
from .jackknife import units_of
from .jackknife_metrics import leave_out
from .subgroups import Gap, Group, measure_groups


@dataclass(kw_only=True)
class Findings:
    costs: Costs | None
    class_sizes: Array
    matrix: Array | None
    baselines: dict[str, float]
    intervals: dict[str, Interval] = field(default_factory=dict)
    each_class: list[tuple[Interval, Interval]] = field(default_factory=list)  # precision, recall
    comparison: Comparison | None = None
    groups: dict[str, Group] = field(default_factory=dict)
    gaps: list[Gap] = field(default_factory=list)
    cheapest: Cut | None = None
    by_formula: Cut | None = None


def find(cases: Cases, rival: Cases | None, costs: Costs | None) -> Findings:
    sizes, matrix = measures.class_sizes(cases), measures.confusion(cases)
    baselines = measures.baselines(cases, sizes, costs)
    found = Findings(costs=costs, class_sizes=sizes, matrix=matrix, baselines=baselines)
    units = units_of(cases) if rival or cases.groups or cases.clusters else None

    def margins(model: Cases) -> Margins:
        assert units is not None
        return Margins(leave_out(model, units, costs, model.has_probabilities), costs)

    ours = margins(cases) if rival or cases.clusters else None
    clustered = ours if cases.clusters else None
    found.intervals = (
        clustered.intervals() if clustered else measures.intervals(cases, sizes, matrix, costs)
    )
    if cases.task == "multiclass" and matrix is not None:
        found.each_class = clustered.each_class() if clustered else _each_class(matrix)
    if ours and rival:
        found.comparison = compare(ours, margins(rival))
    if units and cases.groups:
        found.groups, found.gaps = measure_groups(cases, rival, units, costs)
    if costs and cases.scores is not None:
        found.cheapest = cheapest(cases, costs)
        if cases.has_probabilities:
            found.by_formula = cut_at(costs.alarm / sum(costs), cases, costs)
    return found


def _each_class(matrix: Array) -> list[tuple[Interval, Interval]]:
    each = zip(np.diag(matrix), matrix.sum(axis=0), matrix.sum(axis=1), strict=True)
    return [(wilson(tp, called), wilson(tp, truly)) for tp, called, truly in each]
