"""Lesson 11: the cost of false alarms, of misses and of both, at every threshold."""

import numpy as np

from .. import metrics, style
from ..plots.canvas import new_figure
from ..wording import in_words
from .controls import choice, slider, stepped_slider
from .dragging import Drag
from .layout import headroom, key
from .runner import Explorer, Numbers

_PAYMENTS = 20_000
_COST_FP = 10
_COSTS_FN = (5, 10, 15, 20, 30, 40, 60, 90)
_THRESHOLDS = np.arange(101) / 100
# Training on balanced classes multiplies the odds by about this, when 1 case in 8 is positive.
_INFLATION = 7


def cost_curve(seed: int = 0) -> Explorer:
    """Cost per payment against the threshold, for simulated card payments."""
    rng = np.random.RandomState(seed)
    chance = rng.beta(0.25, 1.75, _PAYMENTS)
    fraud = rng.uniform(size=_PAYMENTS) < chance
    inflated = _INFLATION * chance / (_INFLATION * chance + 1 - chance)
    counts = {}
    for name, scores in {"calibrated": chance, "too high": inflated}.items():
        by_threshold = metrics.counts_by_threshold(fraud, scores)
        counts[name] = [by_threshold.at(threshold) for threshold in _THRESHOLDS]

    figure, (ax,) = new_figure(height=3.3, narrow_heights=[3.4])
    ax.set(xlim=(-0.015, 1.015), ylim=(0, 12.5), xticks=_THRESHOLDS[::10])
    ax.set(xlabel="threshold", ylabel="cost per payment (£)")
    headroom(ax, 0.05)
    (alarms,) = ax.plot([], [], "--", color=style.OUTCOMES["fp"].colour, label="false alarms")
    (misses,) = ax.plot([], [], "-.", color=style.OUTCOMES["fn"].colour, label="misses")
    (both,) = ax.plot([], [], color=style.SERIES[0], linewidth=2.2, label="both together")
    formula = ax.axvline(0, color=style.MUTED, linestyle=":", label="the formula")
    (yours,) = ax.plot([], [], "o", color=style.INK, markersize=8, label="your threshold")
    upright = ax.axvline(0, color=style.HIGHLIGHT, linewidth=3, zorder=1)
    key(ax, narrow_columns=3)

    def update(threshold: float, cost_fn: int, probabilities: str) -> Numbers:
        each = counts[probabilities]
        of_alarms = _COST_FP * np.array([c.fp for c in each]) / _PAYMENTS
        of_misses = cost_fn * np.array([c.fn for c in each]) / _PAYMENTS
        cost = of_alarms + of_misses
        for line, heights in ((alarms, of_alarms), (misses, of_misses), (both, cost)):
            line.set_data(_THRESHOLDS, heights)
        break_even = _COST_FP / (_COST_FP + cost_fn)
        formula.set_xdata([break_even, break_even])
        here = int(np.abs(_THRESHOLDS - threshold).argmin())
        upright.set_xdata([threshold] * 2)
        yours.set_data([threshold], [cost[here]])
        return {
            "Outcomes": in_words(each[here]),
            "Cost per payment": f"£{style.decimal(cost[here], 2)}",
            "Accuracy": style.percent(each[here].accuracy),
            "The formula": f"{_COST_FP}/({_COST_FP} + {cost_fn}) = {style.decimal(break_even, 2)}",
        }

    return Explorer(
        f"Cost against threshold for {_PAYMENTS:,} simulated payments. As the threshold rises, "
        f"false alarms at £{_COST_FP} each get rarer, and misses get commoner.",
        {
            "threshold": slider("Threshold", 0.5, 0.0, 1.0, 0.01),
            "cost_fn": stepped_slider("Cost of a miss", 90, _COSTS_FN, "£{}".format),
            "probabilities": choice("Probabilities", list(counts)),
        },
        figure,
        [alarms, misses, both, formula, yours, upright],
        update,
        drags=[Drag("threshold", ax)],
    )
