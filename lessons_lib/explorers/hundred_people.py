"""Lesson 05: precision, recall and specificity, each shown by its denominator."""

from .. import examples
from ..metrics import Counts
from ..plots.canvas import new_figure
from ..plots.case_grid import CaseGrid
from ..wording import RATIOS, as_fraction
from .controls import choice, slider
from .runner import Explorer, Numbers

_PRESETS = {
    "Flag nobody": examples.CANCER_NOBODY,
    "Flag everybody": examples.CANCER_EVERYBODY,
    "Flag one sure case": examples.CANCER_ONE_CASE,
    "The clinic's test": examples.CANCER_USEFUL_TEST,
}
_KEY = {
    "tp": "cancer, flagged (TP)",
    "fn": "cancer, missed (FN)",
    "fp": "well, flagged (FP)",
    "tn": "well, cleared (TN)",
}


def hundred_people() -> Explorer:
    """100 people, 5 with cancer. You decide how many of each kind are flagged."""
    start = examples.CANCER_USEFUL_TEST
    ill, well = start.tp + start.fn, start.fp + start.tn
    figure, (ax,) = new_figure(height=2.3, narrow_heights=[1.6])
    grid = CaseGrid(ax, start.total, _KEY)

    def update(tp: int, fp: int, shade: str) -> Numbers:
        counts = Counts(tp=tp, fn=ill - tp, fp=fp, tn=well - fp)
        grid.show(counts, shade)
        labels = {m: m.capitalize() + (" (shaded)" if m == shade else "") for m in RATIOS}
        return {label: as_fraction(counts, metric) for metric, label in labels.items()}

    return Explorer(
        "100 people as dots. Shading marks the people in the chosen metric's denominator.",
        {
            "tp": slider(f"Flagged, of {ill} with cancer", start.tp, 0, ill),
            "fp": slider(f"Flagged, of {well} without", start.fp, 0, well),
            "shade": choice("Shade the denominator of", list(RATIOS), "precision"),
        },
        figure,
        grid.artists,
        update,
        {name: {"tp": counts.tp, "fp": counts.fp} for name, counts in _PRESETS.items()},
    )
