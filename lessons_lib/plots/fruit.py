"""Pictures of the simulated fruit, and of handwritten digits."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from .. import style
from ..datasets import Fruit
from ..metrics import inputs
from ..metrics.inputs import Array
from .canvas import Picture, axes_or_new
from .dots import Dots, legend

FEATURES = {
    "weight": ("weight (g)", (20, 250)),
    "colour": ("colour (0 is green, 100 is orange)", (-2, 102)),
    "shape": ("shape (width / height)", (0.5, 1.25)),
}
KEY = [(style.POSITIVE, "Orange"), (style.NEGATIVE, "Not Orange")]


def fruit_scatter(fruit: Fruit, across: str, up: str, *, ax: Axes | None = None) -> Picture:
    """Each fruit as a dot, placed by two of "weight", "colour" and "shape"."""
    inputs.option(across, "across", list(FEATURES))
    inputs.option(up, "up", list(FEATURES))
    ax = axes_or_new(ax, width=5.6)
    x, y, orange = getattr(fruit, across), getattr(fruit, up), fruit.is_orange == 1
    Dots(ax, style.NEGATIVE, 5).move_to(x[~orange], y[~orange])
    Dots(ax, style.POSITIVE, 5).move_to(x[orange], y[orange])
    (xlabel, xlim), (ylabel, ylim) = FEATURES[across], FEATURES[up]
    ax.set(xlabel=xlabel, xlim=xlim, ylabel=ylabel, ylim=ylim)
    legend(ax, KEY, ncols=2, loc="lower left", bbox_to_anchor=(0, 0.98))
    ranges = [
        f"{name} has {across} {x[group].min():g} to {x[group].max():g} "
        f"and {up} {y[group].min():g} to {y[group].max():g}."
        for name, group in (("Orange", orange), ("Not Orange", ~orange))
    ]
    return Picture(ax, f"{len(fruit)} fruit by {across} and {up}. {' '.join(ranges)}")


def gallery(pictures: Array, captions: Sequence[object], *, ax: Axes | None = None) -> Picture:
    """Small pictures in a row, each with a caption. They may be in colour or grey."""
    if len(pictures) != len(captions):
        raise ValueError(f"There are {len(pictures)} pictures and {len(captions)} captions.")
    ax = axes_or_new(ax, height=1.25, narrow_height=0.9)
    for i, picture in enumerate(pictures):
        ax.imshow(picture, extent=(i + 0.06, i + 0.94, 0, 0.88), cmap="gray_r")
    ax.set(xlim=(0, len(pictures)), yticks=[])
    ax.set_xticks(np.arange(len(pictures)) + 0.5, map(str, captions), parse_math=False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    words = f"Small pictures, captioned: {'; '.join(map(str, captions))}."
    return Picture(ax, words, true_colours=any(np.ndim(picture) == 3 for picture in pictures))
