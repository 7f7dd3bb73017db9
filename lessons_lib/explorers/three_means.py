"""Lesson 07: three ways to boil precision and recall down to one number."""

import numpy as np

from .. import style
from ..metrics.inputs import Floats
from ..plots.canvas import new_figure
from .controls import slider
from .dragging import Drag
from .layout import headroom, key
from .runner import Explorer, Numbers

_MEANS = {"Arithmetic mean": ":", "Geometric mean": "--", "Harmonic mean (F1)": "-"}


def _means(precision: float, recall: Floats) -> Floats:
    product, total = precision * recall, precision + recall
    return np.array([total / 2, np.sqrt(product), 2 * product / total])


def _told_apart(means: Floats) -> list[str]:
    """The means to three decimal places, or to more if different means would look the same."""
    versions = [[style.decimal(mean, places) for mean in means] for places in (3, 4, 5)]
    return next((shown for shown in versions if len(set(shown)) == len(means)), versions[0])


def three_means() -> Explorer:
    """The arithmetic, geometric and harmonic means, at one precision and every recall."""
    figure, (ax,) = new_figure(narrow_heights=[3.3])
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.03, 1.04), xlabel="recall")
    ax.set_ylabel("mean of precision and recall")
    headroom(ax, 0.1)
    upright = ax.axvline(0, color=style.MUTED, linewidth=0.8)
    curves = [
        ax.plot([], [], color=colour, linestyle=dashes, linewidth=1.8, label=name)[0]
        for (name, dashes), colour in zip(_MEANS.items(), style.SERIES[2::-1], strict=True)
    ]
    (dots,) = ax.plot([], [], "o", ms=6, mfc="white", mec=style.INK)
    key(ax, narrow_columns=2, bbox_to_anchor=(1.02, 0.5))
    recalls = np.linspace(0, 1, 60) ** 2  # closer together near 0, where the curves bend most

    def update(precision: float, recall: float) -> Numbers:
        for curve, heights in zip(curves, _means(precision, recalls), strict=True):
            curve.set_data(recalls, heights)
        here = _means(precision, np.array(recall))
        upright.set_xdata([recall] * 2)
        dots.set_data([recall] * len(here), here)
        return dict(zip(_MEANS, _told_apart(here), strict=True))

    return Explorer(
        "Three means of precision and recall, drawn against recall for the chosen precision. "
        "The harmonic mean is never above the other two.",
        {
            "precision": slider("Precision", 1.0, 0.01, 1, 0.01),
            "recall": slider("Recall", 0.1, 0.01, 1, 0.01),
        },
        figure,
        [upright, *curves, dots],
        update,
        drags=[Drag("recall", ax)],
    )
