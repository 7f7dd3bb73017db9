"""Lesson 08: one threshold, seen in the scores, the matrix and both curves at once."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from .. import style
from ..example_scores import two_bells
from ..metrics import ThresholdCounts
from ..plots.canvas import is_narrow, new_figure, title
from ..plots.curves import precision_recall_frame, roc_frame
from ..plots.dots import Dots
from ..plots.matrices import CELLS, MatrixCells
from .controls import slider, stepped_slider
from .dragging import Drag
from .layout import rearrange
from .runner import Explorer, Numbers
from .threshold_parts import CutHistograms, curve, rates_and_precision, threshold_dot

_CASES = 10_000
_STEPS = 100  # of the threshold's slider
_STEPS_PER_BAR = 2
_EDGES = np.arange(_STEPS + 1) / _STEPS
_PREVALENCES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)


@lru_cache(maxsize=1)  # a move of the threshold changes no score
def _counts_at_each_step(separation: float, prevalence: float) -> ThresholdCounts:
    """Only the thresholds on the slider, so that a curve has 100 points and not 10,000."""
    positives = round(_CASES * prevalence)
    y_true, scores = two_bells(positives, _CASES - positives, separation)
    # Each class is in rising order already.
    tp, fp = (
        len(own) - np.searchsorted(own, _EDGES[::-1])
        for own in (scores[y_true == 1], scores[y_true == 0])
    )
    return ThresholdCounts(_EDGES[::-1], tp, fp)


def _histograms(ax: Axes) -> CutHistograms:
    ax.set(xlim=(-0.1, 1.1), ylim=(-1.08, 1.08), xlabel="score")
    ax.set_ylabel("share of each class", labelpad=8)
    ax.set_yticks([0.54, -0.54], ["positives", "negatives"], rotation=90, va="center")
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.hlines(0, 0, 1, color=style.FAINT, linewidth=0.8)
    return CutHistograms(ax, _EDGES[::_STEPS_PER_BAR], names_at=0.2)


def _flatten(matrix: Axes, cells: MatrixCells) -> None:
    """Letter a matrix whose cells are only one line high."""
    matrix.set(xlabel="", ylabel="", xticklabels=["predicted positive", "predicted negative"])
    matrix.set_yticklabels(["actual\npositive", "actual\nnegative"], rotation=0)
    for words in matrix.texts:
        words.set_y(int(words.get_position()[1]) + 0.55)
    for dot in matrix.findobj(Dots):
        dot.move_to(dot.points[:, 0], np.floor(dot.points[:, 1]) + 0.5)
    for outcome, (column, _) in CELLS.items():
        cells.numbers[outcome].set(x=column + 0.95, ha="right", size=13)


def one_threshold() -> Explorer:
    """10,000 simulated scores under a threshold, a separation and a prevalence."""
    figure, (scores, matrix, roc, precision_recall) = new_figure(
        2, rows=2, height=4.45, gridspec_kw={"wspace": 0.07, "hspace": 0.06}
    )
    histograms, cells = _histograms(scores), MatrixCells(matrix)
    roc_frame(roc)
    precision_recall_frame(precision_recall)
    for ax in (roc, precision_recall):
        ax.set_aspect("auto")  # as wide as the panel above
    note = roc.text(0.58, 0.54, "guessing", ha="center", va="top", rotation_mode="anchor")
    note.set(
        rotation=45,
        transform_rotates_text=True,
        fontsize=9 if is_narrow() else 8.5,
        color=style.MUTED,
    )
    title(scores, "Scores right of the line are flagged")
    title(roc, "ROC curve")
    title(precision_recall, "Precision-recall curve")
    if is_narrow():
        rearrange(figure, [(2.05, [scores]), (1.05, [matrix]), (2.0, [roc, precision_recall])])
        roc.set(ylabel="true positive rate", yticks=[0, 0.5, 1])
        precision_recall.set_yticks([0, 0.5, 1])
        title(precision_recall, "Precision-recall")
        _flatten(matrix, cells)
    roc_line, roc_dot = curve(roc), threshold_dot(roc)
    precision_line, precision_dot = curve(precision_recall), threshold_dot(precision_recall)
    guessing = precision_recall.axhline(0, color=style.MUTED, linestyle=":", linewidth=1)

    def update(threshold: float, separation: float, prevalence: float) -> Numbers:
        table, step = _counts_at_each_step(separation, prevalence), round(threshold * _STEPS)
        counts = table.at(_EDGES[step])
        positives, negatives = (
            np.diff(flagged[::_STEPS_PER_BAR])[::-1] / flagged[-1]
            for flagged in (table.tp, table.fp)
        )
        tallest = max(positives.max(), negatives.max())
        histograms.show(positives / tallest, negatives / tallest, _EDGES[step])
        cells.show(counts)
        recall, flagged = table.tp / table.tp[-1], table.tp + table.fp
        roc_line.set_data(table.fp / table.fp[-1], recall)
        roc_dot.set_data([counts.false_positive_rate], [counts.recall])
        defined = flagged > 0
        precision_line.set_data(recall[defined], table.tp[defined] / flagged[defined])
        precision_dot.set_data([counts.recall], [counts.precision])
        precision_dot.set_visible(counts.tp + counts.fp > 0)
        guessing.set_ydata([prevalence] * 2)
        return rates_and_precision(counts)

    curves = [guessing, roc_line, roc_dot, precision_line, precision_dot]
    return Explorer(
        "10,000 simulated scores, as a histogram for each class, cut by a threshold. The same "
        "threshold is shown as a confusion matrix, as a dot on the ROC curve, and as a dot on "
        "the precision-recall curve.",
        {
            "threshold": slider("Threshold", 0.55, 0, 1, 1 / _STEPS),
            "separation": slider("Separation of the classes", 2.0, 0, 4, 0.1, ".1f"),
            "prevalence": stepped_slider("Prevalence", 0.2, _PREVALENCES, style.percent),
        },
        figure,
        [*histograms.artists, *cells.artists, *curves],
        update,
        drags=[Drag("threshold", scores)],
    )
