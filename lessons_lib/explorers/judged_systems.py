"""Lesson 19: two systems' pass rates, as they are, as a judge reports them, and corrected."""

import numpy as np

from .. import style, uncertainty
from ..metrics.inputs import Floats
from ..plots.canvas import new_figure, wrapped
from ..plots.segments import set_segments
from .controls import slider, stepped_slider
from .dragging import Drag
from .runner import Explorer, Numbers

# System A, on whose answers the judge was measured.
_TRUE_RATE, _SENSITIVITY, _SPECIFICITY = 0.6, 0.9, 0.7
_STAGES = ("True", "Observed", "Corrected")
_JUDGED = (100, 300, 1_000, 3_000, 10_000, 100_000)


def _stages(true_rate: float, specificity: float, judged: int) -> Floats:
    """A row for each stage: the pass rate to expect, and the two ends of its interval."""
    expected = true_rate * _SENSITIVITY + (1 - true_rate) * (1 - specificity)
    interval = uncertainty.wilson(round(expected * judged), judged)
    observed = np.array([expected, interval.low, interval.high])
    corrected = (observed + _SPECIFICITY - 1) / (_SENSITIVITY + _SPECIFICITY - 1)
    return np.array([[true_rate] * 3, observed, corrected.clip(0, 1)])


def _compared(a: float, b: float) -> str:
    leader = "level" if np.isclose(a, b) else f"{'A' if a > b else 'B'} leads"
    return f"A {style.percent(a)}, B {style.percent(b)}: {leader}"


def judged_systems() -> Explorer:
    """Two systems as an imperfect judge sees them, when it may be softer on one."""
    figure, (ax,) = new_figure(height=2.9, narrow_heights=[3.0])
    ax.set(xlim=(-0.3, 2.3), ylim=(-3, 103), ylabel="pass rate (%)")
    ticks = ["true", "observed by the judge", "corrected with A's figures"]
    ax.set_xticks(range(3), [wrapped(words, 14) for words in ticks])
    ax.grid(axis="y", color=style.FAINT, linewidth=0.6)
    systems = []
    for name, colour, look, aside in (("A", style.PURPLE, "o-", -1), ("B", style.GREEN, "D--", 1)):
        (bars,) = ax.plot([], [], color=colour, linewidth=2)
        (line,) = ax.plot([], [], look, color=colour, linewidth=1, ms=5, label=f"system {name}")
        systems.append((np.arange(3) + 0.025 * aside, line, bars))
    ax.legend(ncols=2, frameon=False, loc="lower left", bbox_to_anchor=(0, 1), fontsize=9)

    def update(true_rate: float, specificity: float, judged: int) -> Numbers:
        a, b = _stages(_TRUE_RATE, _SPECIFICITY, judged), _stages(true_rate, specificity, judged)
        for (places, line, bars), stages in zip(systems, (a, b), strict=True):
            line.set_data(places, 100 * stages[:, 0])
            set_segments(bars, places, places, 100 * stages[:, 1], 100 * stages[:, 2])
        margin = style.decimal(100 * (a[1, 2] - a[1, 1]) / 2, 1)
        return {
            **dict(zip(_STAGES, map(_compared, a[:, 0], b[:, 0]), strict=True)),
            "Luck in A's observed rate": f"give or take {margin} points",
        }

    return Explorer(
        "The pass rates of systems A and B, with intervals: true, as the judge observes them, and "
        "corrected with the sensitivity and specificity that the judge has on A's answers.",
        {
            "true_rate": slider("B's true pass rate", 0.5, 0.3, 0.9, 0.05, ".0%"),
            "specificity": slider("Specificity on B", 0.4, 0.3, 0.9, 0.05, ".0%"),
            "judged": stepped_slider("Answers judged", 300, _JUDGED, "{:,}".format),
        },
        figure,
        [artist for _, *artists in systems for artist in artists],
        update,
        drags=[Drag("true_rate", ax, "y", lambda share: 100 * share, across=(-0.3, 0.3))],
    )
