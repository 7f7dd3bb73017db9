"""A user's own scores, under a threshold that they can move."""

import numpy as np

from ... import metrics, style, uncertainty
from ...explorers.controls import stepped_slider
from ...explorers.dragging import Drag
from ...explorers.layout import headroom
from ...explorers.runner import Explorer, Numbers
from ...plots.canvas import new_figure
from ...plots.matrices import MatrixCells
from ...tables import Refusal, option
from ...wording import as_fraction
from ..measuring.thresholds import cut_behind
from ..metric_names import NAMES, written
from .report import Report


def threshold_explorer(report: Report) -> Explorer:
    """Precision and recall at each threshold, and the matrix at the one chosen."""
    cases = report.cases
    if cases.task != "binary" or cases.scores is None:
        raise Refusal(f"A threshold needs two classes and their scores. See {option('score')}.")
    by_threshold = metrics.counts_by_threshold(cases.truth, cases.scores)
    if cases.has_probabilities:
        steps = np.arange(101) / 100
    else:
        steps = np.linspace(cases.scores.min(), cases.scores.max(), 101)
    if report.threshold is not None:
        start = float(report.threshold)
    elif cases.predicted is not None:
        start = cut_behind(cases.predicted, cases.scores)
    else:
        start = float(steps[50])
    counts_at = {t: by_threshold.at(t) for t in sorted({*steps.tolist(), start})}

    figure, (curves, table) = new_figure(
        2, height=2.8, width_ratios=[1.5, 1], narrow_heights=[2.7, 1.6]
    )
    for name, colour, dashes in zip(
        ("precision", "recall"), style.SERIES, ("-", "--"), strict=False
    ):
        heights = [getattr(counts, name) for counts in counts_at.values()]
        curves.plot(list(counts_at), heights, dashes, color=colour, label=name)
    curves.set(xlabel="threshold", ylim=(-0.03, 1.03))
    headroom(curves, 0.13)
    curves.legend(ncols=2, frameon=False, loc="lower left", bbox_to_anchor=(0, 0.98))
    line = curves.axvline(start, color=style.INK, linewidth=1.2)
    cells = MatrixCells(table)

    def update(threshold: float) -> Numbers:
        counts = counts_at[threshold]
        line.set_xdata([threshold] * 2)
        cells.show(counts)
        numbers = {
            m.capitalize(): as_fraction(counts, m) for m in ("precision", "recall", "accuracy")
        }
        if (positives := counts.tp + counts.fn) and not cases.clusters:  # Wilson would be too sure
            recall = uncertainty.wilson(counts.tp, positives)
            span = f"{style.percent(recall.low)} to {style.percent(recall.high)}"
            numbers["95% interval for recall"] = span
        if report.costs:
            numbers[NAMES["cost"]] = written("cost", report.costs.for_each_case(counts))
        return numbers

    def label(threshold: float) -> str:
        return f"{threshold:.{15 if threshold == start else 6}g}"

    return Explorer(
        "Precision and recall against the threshold, and the confusion matrix at one threshold.",
        {"threshold": stepped_slider("Threshold", start, counts_at, label)},
        figure,
        [line, *cells.artists],
        update,
        drags=[Drag("threshold", curves)],
    )
