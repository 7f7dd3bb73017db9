"""Lay out for a phone a figure that a lesson drew with matplotlib alone."""

from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, FixedLocator

from .. import style
from .canvas import NARROW_WIDTH, wrapped

_PANEL_HEIGHT = 2.0  # inches
_LONGEST_NAME = 14  # letters on a line, beside the axis
_LEAST_GAP = 8  # pixels between two numbers on an axis


def restack(figure: Any) -> None:
    """A figure that is narrow enough is left alone."""
    width, height = figure.get_size_inches()
    if width <= NARROW_WIDTH:
        return
    axes = figure.axes
    figure.set_size_inches(NARROW_WIDTH, height if len(axes) == 1 else _PANEL_HEIGHT * len(axes))
    for ax, place in zip(axes, figure.add_gridspec(len(axes), hspace=0.09), strict=True):
        ax.set_subplotspec(place)
        ax.spines[["top", "right"]].set_visible(False)  # a line's name may reach past them
        ax.spines[["left", "bottom"]].set_color(style.MUTED)
        ax.tick_params(color=style.MUTED, labelsize=9, labelleft=True)
        ax.title.set(text=wrapped(ax.get_title()), fontsize=10.5)
        ax.set_ylabel(ax.get_ylabel() or axes[0].get_ylabel())
        is_repeated = ax is not axes[-1] and ax.get_xlabel() == axes[-1].get_xlabel()
        ax.set_xlabel("" if is_repeated else wrapped(ax.get_xlabel(), 38))
        for text in ax.texts:
            text.set_fontsize(9)
        _wrap_names(ax)
    figure.draw_without_rendering()
    for ax in axes:
        has_numbers = isinstance(ax.xaxis.get_major_locator(), AutoLocator | FixedLocator)
        if has_numbers and _touch(ax.get_xticklabels()):
            ax.xaxis.set_major_locator(FixedLocator(list(ax.get_xticks()[::2])))


def _wrap_names(ax: Axes) -> None:
    names = [label.get_text() for label in ax.get_yticklabels()]
    if any(len(name) > _LONGEST_NAME for name in names):
        ax.set_yticks(ax.get_yticks(), [wrapped(name, _LONGEST_NAME) for name in names])


def _touch(labels: list[Text]) -> bool:
    boxes = [label.get_window_extent().padded(_LEAST_GAP / 2) for label in labels]
    return any(one.overlaps(following) for one, following in pairwise(boxes))
