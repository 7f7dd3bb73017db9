"""Confusion matrices. Rows are the actual class and columns the predicted class."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .. import style
from ..metrics import Counts, confusion_matrix
from ..metrics.inputs import Array
from ..wording import in_words
from .canvas import NARROW_WIDTH, Picture, axes_or_new
from .dots import Dots

# The column and row of each outcome. The course draws TP top left.
CELLS = {"tp": (0, 0), "fn": (1, 0), "fp": (0, 1), "tn": (1, 1)}
MOST_CLASSES = 30


def _frame(ax: Axes, classes: Sequence[str]) -> None:
    middles = np.arange(len(classes)) + 0.5
    ax.set(xlim=(0, len(classes)), ylim=(len(classes), 0), xlabel="predicted", ylabel="actual")
    crowded = len(classes) > 2 and sum(map(len, classes)) > 30
    ax.set_xticks(middles, classes, parse_math=False, rotation=90 if crowded else 0)
    ax.set_yticks(middles, classes, parse_math=False)
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


class MatrixCells:
    """A two-class matrix whose counts may change. With `room`, the cells stay free for dots."""

    def __init__(
        self, ax: Axes, classes: Sequence[str] = ("positive", "negative"), *, room: bool = False
    ) -> None:
        _frame(ax, classes)
        for label in ax.get_yticklabels():
            label.set(rotation=90, verticalalignment="center")
        self.numbers = {}
        for outcome, (x, y) in CELLS.items():
            mark = style.OUTCOMES[outcome]
            tint = to_rgba(mark.colour, 0.13)
            ax.add_artist(Rectangle((x + 0.01, y + 0.01), 0.98, 0.98, facecolor=tint))
            if room:
                ax.text(x + 0.06, y + 0.13, outcome.upper(), va="center", fontsize=11)
                number = ax.text(x + 0.94, y + 0.13, "", ha="right", fontsize=12)
            else:
                Dots(ax, mark, 7).move_to(x + 0.14, y + 0.2)
                ax.text(x + 0.25, y + 0.21, outcome.upper(), va="center", fontsize=10)
                number = ax.text(x + 0.5, y + 0.62, "", ha="center", fontsize=15)
            number.set(verticalalignment="center", fontweight="bold", color=style.INK)
            self.numbers[outcome] = number
        self.artists: list[Artist] = list(self.numbers.values())

    def show(self, counts: Counts) -> None:
        for outcome, number in self.numbers.items():
            number.set_text(f"{getattr(counts, outcome):,}")


def matrix(
    counts: Counts, classes: Sequence[str] = ("positive", "negative"), *, ax: Axes | None = None
) -> Picture:
    """The four outcomes. `classes` names the positive class, then the negative."""
    if not isinstance(counts, Counts) or len(classes) != 2:
        raise ValueError(
            "matrix takes Counts, as from count_outcomes(y_true, y_pred), and two class names. "
            "For more classes, use class_matrix(y_true, y_pred)."
        )
    ax = axes_or_new(ax, width=3.4, height=2.5)
    MatrixCells(ax, classes).show(counts)
    return Picture(ax, f"A confusion matrix with {classes[0]} as positive: {in_words(counts)}.")


def class_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None, ax: Axes | None = None
) -> Picture:
    """A matrix for any number of classes. Right answers are shaded grey, and mistakes red."""
    table = confusion_matrix(y_true, y_pred, labels=labels)
    if labels is None:
        labels = np.union1d(y_true, y_pred)
        table = confusion_matrix(y_true, y_pred, labels=labels)
    if len(table) > MOST_CLASSES:
        raise ValueError(
            f"There are {len(table)} classes, and only {MOST_CLASSES} fit in a picture. "
            "Choose some with labels=[...]."
        )
    return table_of_classes(table, [str(label) for label in np.ravel(labels)], ax)


def table_of_classes(table: Array, classes: Sequence[str], ax: Axes | None = None) -> Picture:
    """`classes` names the columns. Those past the last row are outputs that are no class."""
    side = min(7.2, 2 + 0.28 * len(table))
    ax = axes_or_new(ax, width=side, height=side * 0.92, narrow_height=NARROW_WIDTH)
    _frame(ax, classes)
    actual = classes[: len(table)]
    ax.set_yticks(np.arange(len(actual)) + 0.5, actual, parse_math=False)
    ax.set_ylim(len(actual), 0)
    mistakes = np.where(np.eye(*table.shape), 0, table)
    for (row, column), count in np.ndenumerate(table):
        shade = 0.1 + 0.4 * count / max(mistakes.max(), 1) if count else 0
        colour = style.FAINT if row == column else to_rgba(style.OUTCOMES["fn"].colour, shade)
        ax.add_artist(Rectangle((column, row), 1, 1, facecolor=colour, edgecolor="#eef0f2"))
        if count or row == column:
            ax.text(column + 0.5, row + 0.52, str(count), ha="center", va="center", fontsize=9)
    rows = "; ".join(f"{c}: {' '.join(map(str, r))}" for c, r in zip(actual, table, strict=True))
    return Picture(ax, f"A confusion matrix. Predictions for each actual class. {rows}.")
