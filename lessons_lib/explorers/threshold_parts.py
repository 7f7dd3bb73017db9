"""What the explorers with a threshold share."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from .. import style
from ..metrics import Counts
from ..metrics.inputs import Array, Floats
from ..plots.dots import Dots, legend
from ..plots.matrices import CELLS
from ..wording import as_fraction
from .runner import Numbers


class RankedRows:
    """A row for each case, with its mark at its score and in the style of its outcome."""

    def __init__(self, ax: Axes, positive: Array, names: list[str]) -> None:
        self._positive, self._rows = positive, np.arange(len(positive))
        ax.set(xlim=(-0.04, 1.04), ylim=(len(positive) - 0.4, -0.6), xlabel="score")
        ax.set_yticks(self._rows, names)
        ax.tick_params(axis="y", length=0)
        ax.hlines(self._rows, 0, 1, color=style.FAINT, linewidth=0.6)
        key = [(mark, outcome.upper()) for outcome, mark in style.OUTCOMES.items()]
        legend(ax, key, ncols=4, loc="lower center", bbox_to_anchor=(0.5, 0.98))
        self.dots = {outcome: Dots(ax, mark, 8) for outcome, mark in style.OUTCOMES.items()}

    def show(self, scores: Floats, threshold: float) -> None:
        for dots in self.dots.values():
            inside = self._positive == (dots.mark.shape == style.POSITIVE.shape)
            inside &= (scores >= threshold) == dots.mark.filled
            dots.move_to(scores[inside], self._rows[inside])


class CutHistograms:
    """Positives above the axis and negatives below it, cut by a threshold into four outcomes.

    `edges` are the bars', from 0 to 1. Each outcome is named `names_at` above or below the axis.
    """

    def __init__(self, ax: Axes, edges: Floats, names_at: float) -> None:
        ax.spines["bottom"].set_bounds(0, 1)
        self._edges, self._areas = edges, {}
        self._line = ax.axvline(0, color=style.INK, linewidth=1.8, zorder=3)
        for outcome, (column, row) in CELLS.items():
            mark = style.OUTCOMES[outcome]
            fill = (mark.colour, 0.9 if mark.filled else 0.13)
            self._areas[outcome] = Polygon([(0, 0)], facecolor=fill, edgecolor=mark.colour)
            ax.add_artist(self._areas[outcome])
            # Beyond the ends of the axis, so each name stays on its own side of the line.
            x, y = -0.06 if column else 1.06, -names_at if row else names_at
            name = ax.text(x, y, outcome.upper())
            name.set(ha="center", va="center", fontsize=10, fontweight="bold", color=mark.colour)
        self.artists: list[Artist] = [*self._areas.values(), self._line]

    def show(self, positives: Floats, negatives: Floats, threshold: float) -> None:
        """`positives` and `negatives` are the heights of their bars."""
        self._line.set_xdata([threshold] * 2)
        for outcome, (column, row) in CELLS.items():
            area, heights = self._areas[outcome], -negatives if row else positives
            edges = self._edges.clip(0, threshold) if column else self._edges.clip(threshold, 1)
            bars = np.flatnonzero((np.diff(edges) > 1e-9) & (heights != 0))
            area.set_visible(len(bars) > 0)
            if len(bars):
                start, stop = bars[0], bars[-1] + 1
                tops = np.pad(heights[start:stop].repeat(2), 1)
                area.set_xy(np.column_stack([edges[start : stop + 1].repeat(2), tops]))


def curve(ax: Axes) -> Line2D:
    return ax.plot([], [], color=style.SERIES[0], linewidth=2)[0]


def threshold_dot(ax: Axes) -> Line2D:
    """Where the threshold is on a curve. It has the colour of the threshold's own line."""
    return ax.plot([], [], "o", ms=9, mfc=style.INK, mec="white", clip_on=False, zorder=4)[0]


def rates_and_precision(counts: Counts) -> Numbers:
    return {
        "True positive rate (recall)": as_fraction(counts, "recall"),
        "False positive rate": style.fraction(counts.fp, counts.fp + counts.tn),
        "Precision": as_fraction(counts, "precision"),
    }
