"""Lesson 03: how the sorted wines are cut into folds, and what each fold's accuracy is."""

from functools import cache

import numpy as np

from .. import datasets, splits, style
from ..metrics.inputs import Array
from ..plots.blocks import Blocks
from ..plots.canvas import is_narrow, new_figure
from ..plots.folds import BAR, MOST_LISTED, rows_and_rounds
from .controls import choice, stepped_slider
from .runner import Explorer, Numbers

KINDS = ("Ordered", "Shuffled", "Stratified")
_COLOURS = (style.PURPLE, style.GREEN, style.PINK)


@cache
def _every_result() -> dict[tuple[str, int], tuple[list[Array], splits.CrossValidation]]:
    from sklearn.naive_bayes import GaussianNB

    X, y = datasets.wine()

    def tried(folds: list[Array]) -> tuple[list[Array], splits.CrossValidation]:
        return folds, splits.cross_validate(GaussianNB(), X, y, folds)

    results = {}
    for k in (2, 3, 4, 5, 6, 8, 10):
        results["Ordered", k] = tried(splits.ordered_folds(len(y), k))
        results["Shuffled", k] = tried(splits.shuffled_folds(len(y), k))
        results["Stratified", k] = tried(splits.stratified_folds(y, k))
    # With a fold for each wine, every kind makes the same folds.
    return results | dict.fromkeys(
        [(kind, len(y)) for kind in KINDS], tried(splits.leave_one_out(len(y)))
    )


def wine_folds() -> Explorer:
    """Naive Bayes, cross-validated on the sorted wines with any kind and number of folds."""
    results, (_, y) = _every_result(), datasets.wine()

    figure, (table, bars) = new_figure(
        2, height=3.2, width_ratios=[2.4, 1], narrow_heights=[2.4, 1.8]
    )
    table.set(xlim=(0, len(y)), ylim=(1, 0), yticks=[], ylabel="rounds, from the top")
    table.set_xlabel("row (coloured: validation; grey: training)")
    table.spines["left"].set_visible(False)
    for cultivar, colour in enumerate(_COLOURS):
        rows = np.flatnonzero(y == cultivar)
        table.plot([rows[0] + 1, rows[-1]], [-0.02] * 2, color=colour, linewidth=3, clip_on=False)
        table.text(rows.mean(), -0.045, f"cultivar {cultivar}", ha="center", fontsize=9.5)
    training = Blocks(table, style.FAINT, snap=False)
    validation = [Blocks(table, colour, snap=False) for colour in _COLOURS]

    bars.set(xlim=(0, 103), ylim=(1, 0), yticks=[], xlabel="accuracy on the fold (%)")
    bars.set_title("dashed line: the mean", fontsize=9.5)
    if is_narrow():  # a bar is no longer level with its round
        bars.set_ylabel("the same rounds")
    accuracies = Blocks(bars, (style.PURPLE, 0.35), snap=False)
    mean = bars.axvline(0, color=style.INK, linestyle="--")

    def update(kind: str, k: int) -> Numbers:
        folds, result = results[kind, k]
        half = (BAR if k <= MOST_LISTED else 0.5) / k
        middles = (np.arange(k) + 0.5) / k
        training.move_to(0, len(y), middles - half, middles + half)
        row, its_round = rows_and_rounds(folds)
        for cultivar, blocks in enumerate(validation):
            left, middle = row[y[row] == cultivar], middles[its_round[y[row] == cultivar] - 1]
            blocks.move_to(left, left + 1, middle - half, middle + half)
        accuracies.move_to(0, 100 * result.per_fold, middles - half, middles + half)
        mean.set_xdata([100 * result.mean] * 2)
        if k <= MOST_LISTED:
            each = ", ".join(style.percent(value, 0) for value in result.per_fold)
        else:
            each = f"100% in {np.sum(result.per_fold == 1)}, 0% in {np.sum(result.per_fold == 0)}"
        return {"Mean accuracy": style.percent(result.mean), "Each fold": each}

    return Explorer(
        "The wines that are held out in each round, by cultivar, and the accuracy on each fold.",
        {
            "kind": choice("Kind of fold", KINDS),
            "k": stepped_slider("Number of folds, k", 3, sorted({k for _, k in results})),
        },
        figure,
        [training, *validation, accuracies, mean],
        update,
    )
