"""Lesson 16: a threshold for each of two groups, and the disparities that no pair removes."""

import math
from collections.abc import Iterable
from functools import cache
from statistics import NormalDist
from typing import cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.gridspec import GridSpec

from .. import style
from ..metrics import Counts
from ..metrics.counts import ratio
from ..metrics.inputs import Floats
from ..plots.canvas import is_narrow, new_figure, title
from ..plots.segments import set_segments
from .controls import slider
from .dragging import Drag
from .layout import rearrange
from .runner import Explorer, Numbers
from .threshold_parts import CutHistograms

_PEOPLE = 1000  # in each district
_NORTH_PREVALENCE = 0.1
_RECALL, _FALSE_POSITIVE_RATE = 0.8, 0.1  # in both districts, at a threshold of a half
_EDGES = np.linspace(0, 1, 26)
_FIGURES = ("Share flagged", "Recall", "False positive rate", "Precision")


@cache
def _scores(people: int, share_above_half: float) -> Floats:
    """A bell of scores at evenly spaced quantiles, so that luck plays no part."""
    bell = NormalDist(NormalDist().inv_cdf(share_above_half))
    evidence = np.array([bell.inv_cdf((i + 0.5) / people) for i in range(people)])
    return np.asarray(1 / (1 + np.exp(-0.65 * evidence)))


def _district(prevalence: float) -> tuple[Floats, Floats]:
    """The scores of its positives, and of its negatives."""
    positives = round(_PEOPLE * prevalence)
    return _scores(positives, _RECALL), _scores(_PEOPLE - positives, _FALSE_POSITIVE_RATE)


def _counts(positives: Floats, negatives: Floats, threshold: float) -> Counts:
    tp, fp = int(np.sum(positives >= threshold)), int(np.sum(negatives >= threshold))
    return Counts(tp=tp, fn=len(positives) - tp, fp=fp, tn=len(negatives) - fp)


def _fractions(c: Counts) -> list[tuple[int, int]]:
    """The part and the whole of each of `_FIGURES`."""
    flagged = c.tp + c.fp
    return [(flagged, c.total), (c.tp, c.tp + c.fn), (c.fp, c.fp + c.tn), (c.tp, flagged)]


def _side_by_side(pair: Iterable[tuple[int, int]]) -> str:
    """Two fractions, with spaces that keep each on one line."""
    return " and ".join(style.fraction(*each).replace(" ", "\N{NO-BREAK SPACE}") for each in pair)


def _points_apart(disparity: float) -> str:
    if math.isnan(disparity):
        return "undefined"
    points = style.decimal(100 * disparity, 0)
    return "1 point apart" if points == "1" else f"{points} points apart"


def _people(ax: Axes, name: str) -> CutHistograms:
    ax.set(xlim=(-0.13, 1.13), ylim=(-115, 75), ylabel="people")
    ax.set_yticks([-100, -50, 0, 50], ["100", "50", "0", "50"])
    if is_narrow():
        ax.set_ylabel(f"{name}\n(people)")
    else:
        title(ax, name)
    return CutHistograms(ax, _EDGES, names_at=22)


class _Disparities:
    """A row for each figure, with a mark for each district and how far apart they are."""

    def __init__(self, ax: Axes) -> None:
        self._rows = np.arange(len(_FIGURES))
        ax.set(xlim=(-4, 104), ylim=(len(_FIGURES) - 0.6, -0.65), yticks=[], xlabel="per cent")
        ax.spines["left"].set_visible(False)
        ax.spines["bottom"].set_bounds(0, 100)
        ax.hlines(self._rows, 0, 100, color=style.FAINT, linewidth=0.8)
        for row, name in enumerate(_FIGURES):
            ax.text(0, row - 0.3, name, fontsize=9.5, color=style.INK)
        self.sizes = [
            ax.text(100, row - 0.3, "", ha="right", fontsize=9.5, color=style.INK)
            for row in range(len(_FIGURES))
        ]
        (self.links,) = ax.plot([], [], color=style.MUTED, linewidth=2.5, solid_capstyle="butt")
        (self.north,) = ax.plot([], [], "v", color=style.PURPLE, ms=9, label="North")
        (self.south,) = ax.plot([], [], "^", color=style.GREEN, ms=9, label="South")
        key = ax.legend(ncols=2, loc="lower center", frameon=False, handletextpad=0.1)
        key.set_bbox_to_anchor((0.5, 0.98))
        self.artists: list[Artist] = [self.links, self.north, self.south, *self.sizes]

    def show(self, north: Floats, south: Floats) -> None:
        self.north.set_data(100 * north, self._rows - 0.1)
        self.south.set_data(100 * south, self._rows + 0.1)
        set_segments(self.links, 100 * north, 100 * south, self._rows, self._rows)
        for size, disparity in zip(self.sizes, abs(north - south), strict=True):
            size.set_text(_points_apart(disparity))


def two_districts() -> Explorer:
    """Two simulated districts that differ only in prevalence, with a threshold for each."""
    figure, (top, beside, bottom, spare) = new_figure(2, rows=2, height=3.5)
    spare.remove()
    if is_narrow():
        rearrange(figure, [(1.35, [top]), (1.35, [bottom]), (2.5, [beside])])
    else:
        beside.set_subplotspec(cast(GridSpec, beside.get_gridspec())[:, 1])
    people, disparities = (_people(top, "North"), _people(bottom, "South")), _Disparities(beside)
    top.tick_params(labelbottom=False)
    bottom.set_xlabel("score (right of the line is flagged)")

    def update(north: float, south: float, prevalence: float) -> Numbers:
        fractions = []
        for picture, threshold, share in zip(
            people, (north, south), (_NORTH_PREVALENCE, prevalence), strict=True
        ):
            above, below = (np.histogram(scores, _EDGES)[0] for scores in _district(share))
            picture.show(above, below, threshold)
            fractions.append(_fractions(_counts(*_district(share), threshold)))
        shares = np.array([[ratio(*pair) for pair in district] for district in fractions])
        disparities.show(*shares)
        return {
            f"{name}, North and South": _side_by_side(pair)
            for name, *pair in zip(_FIGURES, *fractions, strict=True)
        }

    return Explorer(
        "The scores of 1,000 people in each of two districts, with positives above the axis and "
        "negatives below it, cut by a threshold for each district. A third panel shows how far "
        "apart the districts are in share flagged, recall, false positive rate and precision.",
        {
            "north": slider("Threshold in the North", 0.5, 0, 1, 0.01),
            "south": slider("Threshold in the South", 0.5, 0, 1, 0.01),
            "prevalence": slider("Prevalence in the South", 0.4, 0.1, 0.6, 0.05, ".0%"),
        },
        figure,
        [*people[0].artists, *people[1].artists, *disparities.artists],
        update,
        drags=[Drag("north", top), Drag("south", bottom)],
    )
