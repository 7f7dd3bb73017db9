"""Lesson 08: lowering the threshold past each case draws one step of the ROC curve."""

import numpy as np

from .. import style
from ..example_scores import ten_bags
from ..metrics import counts_by_threshold, roc_curve
from ..plots.canvas import is_narrow, new_figure
from ..plots.curves import roc_frame
from ..plots.squared_paper import rule_paper
from .controls import slider
from .dragging import Drag
from .layout import headroom
from .runner import Explorer, Numbers
from .threshold_parts import RankedRows, curve, rates_and_precision, threshold_dot


def roc_walk() -> Explorer:
    """Ten bags under a threshold, and the ROC curve as far as that threshold."""
    y_true, scores = map(np.array, ten_bags())
    table = counts_by_threshold(y_true, scores)
    fpr, tpr, thresholds = roc_curve(y_true, scores)

    figure, (bags, roc) = new_figure(
        2, height=3.4, width_ratios=[1.15, 1], narrow_heights=[2.55, 2.55]
    )
    rows = RankedRows(bags, y_true == 1, [f"{score:.2f}" for score in scores])
    bags.set_ylabel("bags, highest score first")
    headroom(bags, 0.15 if is_narrow() else 0.1)
    line = bags.axvline(0, color=style.INK, linewidth=1.4)
    roc_frame(roc)
    rule_paper(roc, table.tp[-1], table.fp[-1])
    walked, here = curve(roc), threshold_dot(roc)
    walked.set(marker="o", markersize=4)

    def update(threshold: float) -> Numbers:
        threshold = round(threshold, 2)  # a slider's 0.7000000000000001 must flag 0.7
        rows.show(scores, threshold)
        line.set_xdata([threshold] * 2)
        passed = thresholds >= threshold
        walked.set_data(fpr[passed], tpr[passed])
        here.set_data(fpr[passed][-1:], tpr[passed][-1:])
        return rates_and_precision(table.at(threshold))

    return Explorer(
        "Ten bags by score, cut by the threshold, and the path that the two rates have taken as "
        "the threshold came down: up for each positive, and right for each negative.",
        {"threshold": slider("Threshold", 0.6, 0, 1, 0.05)},
        figure,
        [line, *rows.dots.values(), walked, here],
        update,
        drags=[Drag("threshold", bags)],
    )
