"""Where an explorer's panels and key go, above all on a phone."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..plots.canvas import NARROW_WIDTH, is_narrow

_BESIDE: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1.01, 0.5), "fontsize": 9.5}
_TIGHT_KEY: dict[str, Any] = {"handlelength": 1.7, "handletextpad": 0.4, "columnspacing": 1}


def rearrange(
    figure: Figure, rows: list[tuple[float, list[Axes]]], widths: tuple[float, float] = (1, 1)
) -> None:
    """Lay a narrow figure out in rows, each with its height in inches and one panel or two."""
    heights = [height for height, _ in rows]
    figure.set_size_inches(NARROW_WIDTH, sum(heights))
    grid = figure.add_gridspec(
        len(rows), 2, height_ratios=heights, width_ratios=widths, hspace=0.06
    )
    for row, (_, panels) in enumerate(rows):
        for column, ax in enumerate(panels):
            ax.set_subplotspec(grid[row, column] if len(panels) == 2 else grid[row, :])


def key(ax: Axes, narrow_columns: int, **wide: Any) -> None:
    """A key to the labelled lines: above the picture on a phone, and elsewhere beside the axes.

    `wide` goes to `Axes.legend`, to put it in another place when there is room.
    """
    if is_narrow():
        key_on_top(ax, *ax.get_legend_handles_labels(), ncols=narrow_columns)
    else:
        ax.legend(frameon=False, **_BESIDE | wide)


def key_on_top(ax: Axes, handles: list[Any], labels: list[str], ncols: int) -> None:
    """The figure's own key, which can use its whole width."""
    look = _TIGHT_KEY | {"frameon": False, "fontsize": 9, "borderpad": 0}
    ax.figure.legend(handles, labels, loc="outside upper center", ncols=ncols, **look)


def headroom(ax: Axes, share: float) -> None:
    """Add this share of empty space on top, so that the handle of a drag hides nothing."""
    bottom, top = ax.get_ylim()
    ticks = [tick for tick in ax.get_yticks() if min(bottom, top) <= tick <= max(bottom, top)]
    ax.set(yticks=ticks, ylim=(bottom, top + share * (top - bottom)))
    ax.spines["left"].set_bounds(bottom, top)
