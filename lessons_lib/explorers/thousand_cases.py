"""Lesson 06: one test gives different precisions in different crowds."""

from .. import examples, style
from ..metrics import Counts
from ..metrics.counts import ratio
from ..plots.canvas import new_figure
from ..plots.case_grid import CaseGrid
from ..wording import as_fraction, in_words
from .controls import stepped_slider
from .runner import Explorer, Numbers

_TOTAL = 1000


def _rates(counts: Counts) -> dict[str, float]:
    return {
        "prevalence": counts.prevalence,
        "sensitivity": counts.recall,
        "specificity": counts.specificity,
    }


def _presets() -> dict[str, dict[str, float]]:
    study = examples.MAMMOGRAPHY
    return {
        "Flag everybody": _rates(examples.THOUSAND_EVERYBODY),
        "Flag eight": _rates(examples.THOUSAND_EIGHT),
        "Flag nobody": _rates(examples.THOUSAND_NOBODY),
        "Mammography": {
            "prevalence": round((study["found_per_1000"] + study["missed_per_1000"]) / 1000, 4),
            "sensitivity": study["sensitivity"],
            "specificity": study["specificity"],
        },
    }


def thousand_cases() -> Explorer:
    """1,000 people under a prevalence, a sensitivity and a specificity."""
    figure, (ax,) = new_figure(height=3.3, narrow_heights=[2.15])
    grid = CaseGrid(ax, _TOTAL)

    def update(prevalence: float, sensitivity: float, specificity: float) -> Numbers:
        positives = round(_TOTAL * prevalence)
        tp = int(style.rounded(positives * sensitivity))
        fp = int(style.rounded((_TOTAL - positives) * (1 - specificity)))
        counts = Counts(tp=tp, fn=positives - tp, fp=fp, tn=_TOTAL - positives - fp)
        grid.show(counts, "precision")
        true_alarms, false_alarms = prevalence * sensitivity, (1 - prevalence) * (1 - specificity)
        return {
            "In whole people": in_words(counts),
            "Accuracy": as_fraction(counts, "accuracy"),
            "Precision (shaded)": as_fraction(counts, "precision"),
            "Precision in a very large crowd": style.percent(
                ratio(true_alarms, true_alarms + false_alarms)
            ),
        }

    tenths = [i / 10 for i in range(11)]
    steps = {
        "prevalence": [0.001, 0.002, 0.004, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9],
        "sensitivity": [*tenths, 0.95, 0.99],
        "specificity": [*tenths, 0.95, 0.98, 0.99, 0.999],
    }
    start = {"prevalence": 0.01, "sensitivity": 0.9, "specificity": 0.9}
    presets = _presets()
    controls = {
        name: stepped_slider(
            name.capitalize(),
            start[name],
            sorted({*values, *(preset[name] for preset in presets.values())}),
            lambda share: style.percent(share, 2 if share < 0.01 else 1),
        )
        for name, values in steps.items()
    }
    return Explorer(
        "1,000 people as dots. Those flagged are shaded: precision is the share of them "
        "who are true positives.",
        controls,
        figure,
        grid.artists,
        update,
        presets,
    )
