"""Lesson 13: one model, many validation sets, and how often their intervals hold the truth."""

from functools import cache

import numpy as np

from .. import style, uncertainty
from ..metrics.inputs import Floats
from ..plots.canvas import is_narrow, new_figure
from ..plots.segments import set_segments
from .binomial import chances_of_each_total
from .controls import choice, slider, stepped_slider
from .dragging import Drag
from .layout import key
from .runner import Explorer, Numbers

_SETS = 40
_POSITIVES = (6, 10, 20, 30, 50, 100, 200, 400)


@cache
def _ends(positives: int, method: str) -> Floats:
    """The interval for each number found. The bootstrap's is that of endless resamples."""
    if method == "Wilson":
        intervals = (uncertainty.wilson(found, positives) for found in range(positives + 1))
        return np.array([(interval.low, interval.high) for interval in intervals])
    redrawn = (chances_of_each_total(positives, k / positives) for k in range(positives + 1))
    return np.array([np.searchsorted(np.cumsum(c), [0.025, 0.975]) / positives for c in redrawn])


def repeated_intervals() -> Explorer:
    """The recall and its 95% interval on each of 40 simulated validation sets."""
    luck = np.random.RandomState(1).uniform(size=(_SETS, max(_POSITIVES)))
    figure, (ax,) = new_figure(height=3.0, narrow_heights=[3.0])
    end = _SETS + (4.5 if is_narrow() else 2.5)  # with room for the handle
    ax.set(xlim=(0, end), ylim=(-3, 103), xlabel="validation set", ylabel="recall (%)")
    truth = ax.axhline(0, color=style.INK, linewidth=1, label="true recall")
    groups = {}
    for holds, colour, marker in ((True, style.PURPLE, "o"), (False, style.VERMILLION, "X")):
        (bars,) = ax.plot([], [], color=colour, linewidth=1.4)
        label = f"interval {'holds' if holds else 'misses'} it"
        (dots,) = ax.plot([], [], marker, color=colour, ms=4 if holds else 6.5, label=label)
        groups[holds] = bars, dots
    key(ax, narrow_columns=2, ncols=3, loc="lower left", bbox_to_anchor=(0, 1), fontsize=9)

    def update(positives: int, recall: float, method: str) -> Numbers:
        low, high = _ends(positives, method).T
        covers = (low - 1e-9 <= recall) & (recall <= high + 1e-9)
        found = np.sum(luck[:, :positives] < recall, axis=1)
        truth.set_ydata([100 * recall] * 2)
        for holds, (bars, dots) in groups.items():
            sets = np.flatnonzero(covers[found] == holds)
            set_segments(bars, sets + 1, sets + 1, 100 * low[found[sets]], 100 * high[found[sets]])
            dots.set_data(sets + 1, 100 * found[sets] / positives)
        chances = chances_of_each_total(positives, recall)
        return {
            "Intervals that hold the truth": f"{np.sum(covers[found])} of {_SETS}",
            "In the long run": style.percent(chances @ covers, 0),
            "Average width": f"{style.decimal(100 * chances @ (high - low), 0)} points",
        }

    return Explorer(
        "Recall and its interval on each of 40 validation sets, against the truth.",
        {
            "positives": stepped_slider("Positives in each set", 6, _POSITIVES),
            "recall": slider("True recall", 0.9, 0.05, 0.95, 0.05, ".0%"),
            "method": choice("Kind of interval", ["Wilson", "bootstrap"]),
        },
        figure,
        [truth, *groups[True], *groups[False]],
        update,
        drags=[Drag("recall", ax, "y", lambda share: 100 * share)],
    )
