"""Which rows are held out in each round of cross-validation."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from .. import style
from ..metrics.inputs import Array
from ..splits import Split
from ..splits import inputs as split_inputs
from .blocks import Blocks
from .canvas import Picture, axes_or_new, is_narrow, wrapped

MOST_CELLS = 50  # beyond this, lines between the rows would hide them
MOST_LISTED = 10
BAR = 0.4  # half the thickness of a round's bar


def folds(
    folds: Iterable[ArrayLike] | Iterable[Split], rows: int | None = None, *, ax: Axes | None = None
) -> Picture:
    """A bar for each round, with its validation rows purple and its training rows grey.

    `folds` has a list of row numbers for each fold, or a `Split` for each round, whose unused rows
    are left blank. Faulty folds are drawn too, with the fault named. Give `rows`, the number of
    rows in the data, to catch rows left off the end.
    """
    rows = None if rows is None else split_inputs.row_count(rows, least=1)
    training, listed = split_inputs.listed_rounds(folds, rows)
    rows = rows or int(np.concatenate([*listed, *(training or [])]).max()) + 1
    k = len(listed)
    ax = axes_or_new(ax, height=1.1 + 0.27 * min(k, MOST_LISTED))

    rounds = np.arange(1, k + 1)
    if training is None:
        Blocks(ax, style.FAINT).move_to(-0.5, rows - 0.5, rounds - BAR, rounds + BAR)
    else:
        row, its_round = rows_and_rounds(training)
        Blocks(ax, style.FAINT, snap=False).move_to(
            row - 0.5, row + 0.5, its_round - BAR, its_round + BAR
        )
    row, its_round = rows_and_rounds(listed)
    Blocks(ax, style.PURPLE, snap=False).move_to(
        row - 0.5, row + 0.5, its_round - BAR, its_round + BAR
    )
    if rows <= MOST_CELLS:
        ax.vlines(np.arange(1, rows) - 0.5, 0.5, k + 0.5, color="white", linewidth=1.2)
    ax.set(xlim=(-0.5, rows - 0.5), ylim=(k + 0.5, 0.5), xlabel="row", ylabel="round")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    key = [
        Patch(color=style.PURPLE, label="validation"),
        Patch(color=style.FAINT, label="training"),
    ]
    if training is not None:
        key.append(Patch(facecolor="white", edgecolor=style.FAINT, label="not used"))
    ax.legend(
        handles=key,
        ncols=len(key),
        loc="lower left",
        bbox_to_anchor=(0, 1),
        frameon=False,
        borderpad=0,
        **{"handlelength": 1.2, "columnspacing": 1.2} if is_narrow() else {},
    )

    faults = (
        split_inputs.faults(listed, rows)
        if training is None
        else split_inputs.faults_of_splits(training, listed)
    )
    if faults:
        ax.set_xlabel(wrapped("\n".join(["row", *faults])))
    if training is not None:
        told = [f"{rows:,} rows in {k:,} round{'s' * (k > 1)}.", *_told(training, listed), *faults]
        return Picture(ax, " ".join(told))
    sizes = [len(fold) for fold in listed]
    shown = ", ".join(map(str, sizes)) if k <= MOST_LISTED else f"{min(sizes)} to {max(sizes)}"
    verdict = " ".join(faults) or "Every row is held out exactly once."
    return Picture(ax, f"{rows:,} rows in {k:,} folds, of sizes {shown}. {verdict}")


def _told(training: Sequence[Array], validation: Sequence[Array]) -> list[str]:
    """A sentence for each round, or for the first and the last of many."""
    k = len(training)
    return [
        f"Round {i + 1} trains on {_span(training[i])} and validates on {_span(validation[i])}."
        for i in (range(k) if k <= MOST_LISTED else (0, k - 1))
    ]


def _span(rows: Array) -> str:
    if len(rows) == 1:
        return f"row {rows[0]}"
    is_a_run = len(rows) > 1 and (np.diff(rows) == 1).all()
    return f"rows {rows[0]} to {rows[-1]}" if is_a_run else f"{len(rows):,} rows"


def rows_and_rounds(folds: Sequence[Array]) -> tuple[Array, Array]:
    """Each row that is held out, and the round in which it is, counting from 1."""
    return np.concatenate(folds), np.repeat(np.arange(len(folds)) + 1, [len(f) for f in folds])
