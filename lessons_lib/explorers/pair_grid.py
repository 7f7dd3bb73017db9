"""Lesson 09: each square under the ROC curve is a pair that the positive wins."""

from typing import Any

import numpy as np
from matplotlib.patches import Polygon

from .. import style
from ..example_scores import ten_bags
from ..metrics import roc_curve
from ..plots.canvas import is_narrow, new_figure, title, wrapped
from ..plots.dots import Dots
from .controls import slider
from .dragging import Drag
from .runner import Explorer, Numbers
from .threshold_parts import curve

_NAMES = "ABCD"
# The sign of the positive's score minus the negative's, and how the pair's mark is filled.
_RESULTS: dict[str, tuple[int, Any]] = {
    "won": (1, "full"),
    "tied": (0, "right"),
    "lost": (-1, "none"),
}


def pair_grid() -> Explorer:
    """The ten bags, with a slider for the score of each positive."""
    y_true, scores = map(np.array, ten_bags())
    negatives, start = scores[y_true == 0], scores[y_true == 1]
    across = (np.arange(len(negatives)) + 0.5) / len(negatives)
    up = (np.arange(len(start)) + 0.5) / len(start)

    figure, (bags, grid) = new_figure(
        2, height=3.6, width_ratios=[1, 1.15], narrow_heights=[1.8, 2.6]
    )
    lanes = np.arange(len(start))
    bags.set(xlim=(-0.04, 1.04), ylim=(len(lanes) + 0.5, -0.5), xlabel="score")
    bags.set_yticks([*lanes, len(lanes)], [*_NAMES, "negatives"])
    bags.tick_params(axis="y", length=0)
    title(bags, "A positive beats negatives to its left")
    bags.vlines(negatives, -0.5, len(lanes), color=style.FAINT, linewidth=1)
    Dots(bags, style.NEGATIVE, 8).move_to(negatives, len(lanes))
    positive_dots = Dots(bags, style.POSITIVE, 8)

    grid.set(xlim=(0, 1), ylim=(0, 1), aspect="auto" if is_narrow() else "equal", yticks=[])
    grid.set_xticks(across, [f"{score:.2f}" for score in negatives])
    grid.set_xlabel("negatives, highest on the left")
    grid.set_ylabel(wrapped("positives, highest at the bottom", 20), labelpad=44)
    grid.spines[:].set_visible(False)
    grid.tick_params(length=0)
    rule: dict[str, Any] = {"color": style.MUTED, "linewidth": 0.5, "clip_on": False}
    grid.vlines(np.linspace(0, 1, len(across) + 1), 0, 1, **rule)
    grid.hlines(np.linspace(0, 1, len(up) + 1), 0, 1, **rule)
    row_names = [grid.text(-0.025, y, "", ha="right", va="center", fontsize=9) for y in up]
    area = Polygon([(0, 0)], facecolor=(style.SERIES[0], 0.2))
    grid.add_artist(area)
    line = curve(grid)
    line.set_clip_on(False)
    marks = {
        result: grid.plot([], [], "D", color=style.INK, fillstyle=fill, label=result)[0]
        for result, (_, fill) in _RESULTS.items()
    }
    key = grid.legend(ncols=3, loc="lower center", frameon=False, fontsize=9.5, handletextpad=0.1)
    key.set_bbox_to_anchor((0.5, 1))

    def update(**sliders: float) -> Numbers:
        positives = np.round(list(sliders.values()), 2)  # so that equal scores tie exactly
        positive_dots.move_to(positives, lanes)
        order = np.argsort(-positives, kind="stable")
        for name, lane in zip(row_names, order, strict=True):
            name.set_text(f"{_NAMES[lane]} {positives[lane]:.2f}")
        signs, pairs = np.sign(positives[order, np.newaxis] - negatives), {}
        for result, (sign, _) in _RESULTS.items():
            rows, columns = np.nonzero(signs == sign)
            marks[result].set_data(across[columns], up[rows])
            pairs[result] = len(rows)
        fpr, tpr, _ = roc_curve(np.sort(y_true), np.append(negatives, positives))
        line.set_data(fpr, tpr)
        area.set_xy(np.column_stack([[*fpr, 1], [*tpr, 0]]))
        credit = pairs["won"] + pairs["tied"] / 2
        # Measured from the curve, and not from the pairs, so that their agreement means something.
        shaded = round(np.sum(np.diff(fpr) * (tpr[1:] + tpr[:-1]) / 2), 9)
        return {
            "Pairs": ", ".join(f"{count} {result}" for result, count in pairs.items()),
            "Share won, with ties as half": (
                f"{credit:g}/{signs.size} = {style.decimal(credit / signs.size)}"
            ),
            "Shaded area": style.decimal(shaded),
        }

    return Explorer(
        "Four positives and six negatives by score, and a grid with a square for each pair. "
        "The ROC curve runs between the pairs that the positive wins and those that it loses.",
        {
            name.lower(): slider(f"Score of positive {name}", float(score), 0, 1, 0.05)
            for name, score in zip(_NAMES, start, strict=True)
        },
        figure,
        [positive_dots, *row_names, area, line, *marks.values()],
        update,
        drags=[
            Drag(name.lower(), bags, across=(lane - 0.5, lane + 0.5))
            for lane, name in enumerate(_NAMES)
        ],
    )
