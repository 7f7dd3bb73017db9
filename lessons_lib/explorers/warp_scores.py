"""Lesson 09: changing the scores moves AUC only if it changes their order."""

from collections.abc import Callable

import numpy as np

from .. import style
from ..example_scores import ten_bags
from ..metrics import count_outcomes, roc_auc_score, roc_curve
from ..metrics.inputs import Floats
from ..plots.canvas import new_figure
from ..plots.curves import roc_frame
from ..plots.segments import set_segments
from ..wording import as_fraction
from .controls import choice, slider
from .runner import Explorer, Numbers
from .threshold_parts import RankedRows, curve, threshold_dot

_THRESHOLD = 0.5


def _rounded(scores: Floats, strength: float) -> Floats:
    """From twentieths, which the bags' scores are already, down to 0 or 1."""
    parts = round(20 ** (1 - strength))
    return np.floor(scores * parts + 0.5 + 1e-9) / parts


# Each takes the scores and a strength from 0, which changes nothing, to 1.
_WARPS: dict[str, Callable[[Floats, float], Floats]] = {
    "Shrink": lambda scores, strength: scores * (1 - 0.9 * strength),
    "Bend upwards": lambda scores, strength: scores ** (1 - 0.9 * strength),
    "Round off": _rounded,
    "Turn round": lambda scores, strength: (0.5 + (scores - 0.5) * (1 - 2 * strength)).round(9),
}


def warp_scores() -> Explorer:
    """The ten bags' scores, put through a function of the learner's choice."""
    y_true, original = map(np.array, ten_bags())

    figure, (bags, roc) = new_figure(
        2, height=3.4, width_ratios=[1.15, 1], narrow_heights=[2.3, 2.7]
    )
    rows = RankedRows(bags, y_true == 1, [f"{score:.2f}" for score in original])
    bags.set(xlabel=f"new score (the line is a threshold of {_THRESHOLD})", ylabel="old score")
    bags.axvline(_THRESHOLD, color=style.INK, linewidth=1.4)
    (trails,) = bags.plot([], [], color=style.MUTED, linewidth=1, zorder=1)
    heights = np.arange(len(original))
    bags.plot(original, heights, "|", color=style.MUTED)
    roc_frame(roc)
    fpr, tpr, _ = roc_curve(y_true, original)
    roc.plot(fpr, tpr, color=style.HIGHLIGHT, linewidth=6, label="old scores")
    line, here = curve(roc), threshold_dot(roc)
    line.set_label("new scores")
    key = roc.legend(ncols=2, loc="lower center", frameon=False, fontsize=9.5, columnspacing=1)
    key.set_bbox_to_anchor((0.5, 0.98))

    def update(warp: str, strength: float) -> Numbers:
        scores = _WARPS[warp](original, round(strength, 2))
        rows.show(scores, _THRESHOLD)
        set_segments(trails, original, scores, heights, heights)
        line.set_data(*roc_curve(y_true, scores)[:2])
        counts = count_outcomes(y_true, scores >= _THRESHOLD)
        here.set_data([counts.false_positive_rate], [counts.recall])
        return {
            "AUC": style.decimal(roc_auc_score(y_true, scores)),
            f"Recall at {_THRESHOLD}": as_fraction(counts, "recall"),
            f"Accuracy at {_THRESHOLD}": as_fraction(counts, "accuracy"),
            "Mean score": style.decimal(scores.mean(), 2),
        }

    return Explorer(
        "Ten bags, each moved from its old score to a new one, and the ROC curves of the old "
        f"scores and the new. A dot on the new curve marks the threshold of {_THRESHOLD}.",
        {
            "warp": choice("Change", list(_WARPS)),
            "strength": slider("Strength", 0.4, 0, 1, 0.05, ".0%"),
        },
        figure,
        [trails, *rows.dots.values(), line, here],
        update,
    )
