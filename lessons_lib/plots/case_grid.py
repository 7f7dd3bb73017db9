"""Every case as a dot in a grid, with a metric's denominator highlighted."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from .. import style
from ..metrics import Counts, inputs
from ..wording import RATIOS, as_fraction, in_words
from .canvas import NARROW_WIDTH, WIDTH, Picture, axes_or_new, is_narrow, title, wrapped
from .dots import Dots, legend

# In this order the positives, the flagged and the negatives each form one unbroken run.
ORDER = ("fn", "tp", "fp", "tn")
MOST_CASES = 5_000


def _columns_for(total: int) -> int:
    return 20 if total <= 200 else 50 * math.ceil(math.sqrt(total / 1000))


class CaseGrid:
    """The grid's artists, for a fixed number of cases whose outcomes may change.

    `key` gives the legend's words for each outcome to be listed.
    """

    def __init__(self, ax: Axes, total: int, key: Mapping[str, str] | None = None) -> None:
        self.columns = _columns_for(total)
        ax.set(xlim=(-0.6, self.columns - 0.4), ylim=(math.ceil(total / self.columns) - 0.4, -0.6))
        ax.set_aspect("equal")
        ax.set_axis_off()
        self.band = PathPatch(Path(np.empty((0, 2))), color=style.HIGHLIGHT, linewidth=0)
        # Small dots hide most of the shading, so it has an edge. The fill covers the inner edges.
        self.band.set_path_effects([withStroke(linewidth=2.4, foreground=style.PURPLE)])
        ax.add_artist(self.band).set(clip_on=False, in_layout=False)
        points_per_column = ax.bbox.width / ax.figure.dpi * 72 / self.columns
        size = points_per_column * (0.62 if total <= 200 else 0.72)
        self.dots = {o: Dots(ax, style.OUTCOMES[o], size) for o in ORDER}
        self.artists: list[Artist] = [self.band, *self.dots.values()]
        key = key or {o: f"{mark.name} ({o.upper()})" for o, mark in style.OUTCOMES.items()}
        marks = [(style.OUTCOMES[outcome], words) for outcome, words in key.items()]
        across = 2 if is_narrow() else 4
        legend(ax, marks, ncols=across, loc="upper center", bbox_to_anchor=(0.5, 0), fontsize=9)

    def show(self, counts: Counts, highlight: str | None = None) -> None:
        outcomes = np.repeat(ORDER, [getattr(counts, o) for o in ORDER])
        row, column = np.divmod(np.arange(counts.total), self.columns)
        for outcome, dots in self.dots.items():
            dots.move_to(column[outcomes == outcome], row[outcomes == outcome])
        lit = np.isin(outcomes, RATIOS[highlight][1] if highlight else [])
        strips = []
        for y in np.unique(row[lit]):
            left, right = column[lit & (row == y)][[0, -1]] + [-0.5, 0.5]
            strips.append([(left, y - 0.5), (right, y - 0.5), (right, y + 0.5), (left, y + 0.5)])
        self.band.set_path(Path.make_compound_path_from_polys(np.reshape(strips, (-1, 4, 2))))


def cases(counts: Counts, highlight: str | None = None, *, ax: Axes | None = None) -> Picture:
    """One dot for each case. `highlight` names a metric whose denominator is shaded."""
    inputs.option(highlight, "highlight", [*RATIOS, None])
    if not 0 < counts.total <= MOST_CASES:
        raise ValueError(
            f"This picture takes 1 to {MOST_CASES:,} cases, and there are {counts.total:,}. "
            "plots.matrix takes any number."
        )
    ax = axes_or_new(
        ax,
        height=WIDTH * (0.34 if counts.total <= 100 else 0.49),
        narrow_height=1.25 + NARROW_WIDTH * counts.total / _columns_for(counts.total) ** 2,
    )
    CaseGrid(ax, counts.total).show(counts, highlight)
    words = f"{counts.total:,} cases: {in_words(counts)}"
    if highlight:
        shaded = f"Shaded: {RATIOS[highlight][2]}. {highlight.capitalize()}: "
        words = f"{words}. {shaded}{as_fraction(counts, highlight)}"
    title(ax, wrapped(words.replace(". ", ".\n")) if is_narrow() else words)
    return Picture(ax, f"A grid of dots, one for each of {words}.")
