"""Figures in the course's style, made without pyplot, and pictures that describe themselves."""

import base64
import contextlib
import io
import textwrap
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .. import style

_IMAGE = Markup('<img alt="{}"{} width="{}" src="data:image/png;base64,{}">')
_TRUE_COLOURS = Markup(' class="lesson-true-colours"')
WIDTH = 7.2  # inches; shown at 100 pixels an inch, or less in a narrow window
NARROW_WIDTH = 3.9  # inches; at 352 pixels, lettering of 9 points is 11.3 pixels high

_narrow = ContextVar("narrow", default=False)


@contextlib.contextmanager
def narrow() -> Iterator[None]:
    """A figure that is made in this block is laid out for a phone."""
    token = _narrow.set(True)
    try:
        yield
    finally:
        _narrow.reset(token)


def is_narrow() -> bool:
    return _narrow.get()


def new_figure(
    columns: int = 1,
    *,
    rows: int = 1,
    width: float = WIDTH,
    height: float = 3.2,
    narrow_heights: list[float] | None = None,
    **grid: Any,
) -> tuple[Figure, list[Axes]]:
    """A figure and its axes, row by row. `grid` goes to `Figure.subplots`.

    On a phone the axes are stacked in that order, and `narrow_heights` has the inches for each.
    """
    if is_narrow() and (width > NARROW_WIDTH or columns > 1):
        heights = narrow_heights or [height / rows * (0.75 if columns > 1 else 1)] * rows * columns
        columns, rows, width, height = 1, len(heights), NARROW_WIDTH, sum(heights)
        grid |= {"width_ratios": None, "height_ratios": heights}
        # A gap, or one panel's label and the next one's title read as two lines of one text.
        grid["gridspec_kw"] = {"hspace": 0.06}
    figure = Figure(figsize=(width, height), dpi=72, layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    axes = list(figure.subplots(rows, columns, squeeze=False, **grid).flat)
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[["left", "bottom"]].set_color(style.MUTED)
        ax.tick_params(color=style.MUTED, labelsize=9)
        ax.title.set_fontsize(10.5)
    return figure, axes


def axes_or_new(
    ax: Axes | None, *, width: float = WIDTH, height: float = 3.2, narrow_height: float = 0
) -> Axes:
    if ax is not None:
        return ax
    return new_figure(width=width, height=height, narrow_heights=[narrow_height or height])[1][0]


def wrapped(words: str, letters: int = 46) -> str:
    """On a phone, in even lines of at most so many letters."""
    if not is_narrow():
        return words
    return "\n".join(_evenly_filled(line, letters) for line in words.split("\n"))


def _evenly_filled(line: str, letters: int) -> str:
    fillings = [textwrap.fill(line, n, break_long_words=False) for n in range(1, letters + 1)]
    return min(fillings, key=lambda filled: filled.count("\n"))


def title(ax: Axes, words: str) -> None:
    ax.set_title(words, fontsize=10.5, color=style.INK, parse_math=False)


def encoded(figure: Any, file_format: str, **options: Any) -> str:
    """The figure as an image file, in base64."""
    file = io.BytesIO()
    figure.savefig(file, format=file_format, **options)
    return base64.b64encode(file.getvalue()).decode("ascii")


@dataclass(frozen=True, repr=False)
class Picture:
    """What a plot returns: the axes that it drew on, and the same content in words.

    A dark theme turns a picture's light and dark round, unless it has `true_colours`.
    """

    ax: Axes
    description: str
    true_colours: bool = False

    def __repr__(self) -> str:
        return self.description

    def _repr_html_(self) -> str | None:
        figure: Any = self.ax.figure
        if getattr(figure.canvas, "manager", None):  # pyplot made this figure, and will show it
            return None
        # HTML, because JupyterLab gives a plain PNG output no alt text.
        png = encoded(figure, "png", dpi=220 if is_narrow() else 130)  # a phone's pixels are finer
        width = round(figure.bbox_inches.width * 100)
        return str(_IMAGE.format(self.description, _TRUE_COLOURS * self.true_colours, width, png))
