"""An evaluation's figure on the real table, beside its figures on placebos."""

from collections.abc import Collection, Mapping, Sequence
from statistics import fmean

import numpy as np
from matplotlib.axes import Axes

from .. import style
from .canvas import Picture, axes_or_new, is_narrow, wrapped

_RED = style.OUTCOMES["fn"].colour


def placebos(
    rows: Mapping[str, Sequence[float]],
    *,
    chance: float = 0.5,
    metric: str = "AUC",
    failed: Collection[str] = (),
    ax: Axes | None = None,
) -> Picture:
    """A line for each table, with a mark for each run on it. Those in `failed` get crosses."""
    lines = [
        f"{name}: {written(fmean(figures), chance)}" + " (fails)" * (name in failed)
        for name, figures in rows.items()
    ]
    labels = [wrapped(line, 44) for line in lines]
    places = np.cumsum([1 + 0.33 * label.count("\n") for label in labels]) - 1
    ax = axes_or_new(ax, width=5.6, height=0.85 + 0.5 * (places[-1] + 1))
    across = ax.get_yaxis_transform()
    for place, label, (name, figures) in zip(places, labels, rows.items(), strict=True):
        colour, marker = (_RED, "X") if name in failed else (style.PURPLE, "o")
        ax.axhline(place, color=style.FAINT, linewidth=1, zorder=0)
        ax.plot(figures, [place] * len(figures), marker, color=colour, ms=8, mew=0, alpha=0.7)
        ax.text(
            0,
            place - 0.22,
            label,
            transform=across,
            fontsize=10,
            color=_RED if name in failed else style.INK,
            bbox={"facecolor": "white", "linewidth": 0, "pad": 0.5},
            parse_math=False,
        )
    ax.axvline(chance, color=style.INK, linewidth=1, linestyle="--", zorder=0)
    small = 10 if is_narrow() else 9  # a verdict's card takes some of a phone's width
    ax.text(chance, -0.75, "chance", ha="center", va="bottom", fontsize=small, color=style.INK)
    ax.tick_params(labelsize=small)
    if metric == "AUC":  # the same scale every time, so that noise looks as small as it is
        ax.update_datalim([(0.4, 0), (1, 0)])
    ax.set(ylim=(places[-1] + 0.4, -0.7), yticks=[])
    ax.set_xlabel(f"{metric} (a mark for each run)", parse_math=False)
    ax.spines["left"].set_visible(False)
    sentences = [f"{metric}, where chance is {written(chance, chance)}", *lines]
    return Picture(ax, " ".join(f"{sentence}." for sentence in sentences))


def written(figure: float, chance: float) -> str:
    """To two decimal places, or as many as suit an error in its own units.

    >>> written(0.6349, 0.5), written(-0.012, 0), written(21034.2, 56000), written(0.00314, 0.004)
    ('0.63', '−0.01', '21,034', '0.00314')
    """
    if 0 < abs(chance) < 0.1:
        return style.significant(figure).replace("-", "−")
    return style.decimal(figure, 0 if abs(chance) >= 100 else 2).replace("-", "−")
