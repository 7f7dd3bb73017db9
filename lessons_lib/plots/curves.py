"""ROC, precision-recall and calibration curves, for one model or several.

Each takes one model's scores, or a dictionary from models' names to their scores.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from .. import metrics, style
from ..metrics import inputs
from ..metrics.inputs import Array, Floats, Label
from .canvas import Picture, axes_or_new, is_narrow

Scores = ArrayLike | Mapping[str, ArrayLike]
_DASHES = ("-", "--", "-.", ":")
_LIMITS = (-0.02, 1.02)


def roc_frame(ax: Axes) -> None:
    """The axes of a ROC curve, and the diagonal that guessing gives."""
    _unit_square(ax, "false positive rate", "true positive rate (recall)")
    ax.plot([0, 1], [0, 1], color=style.MUTED, linestyle=":", linewidth=1)


def precision_recall_frame(ax: Axes) -> None:
    _unit_square(ax, "recall", "precision")


def calibration_frame(ax: Axes) -> None:
    """The axes of a calibration curve, and the diagonal that perfect calibration gives."""
    _unit_square(ax, "predicted probability", "share that are positive")
    ax.plot([0, 1], [0, 1], color=style.MUTED, linestyle=":", linewidth=1)


def roc(
    y_true: ArrayLike, y_score: Scores, *, pos_label: Label | None = None, ax: Axes | None = None
) -> Picture:
    """The true positive rate against the false positive rate, at every threshold."""
    ax, words = _square(ax, y_score), []
    lines: dict[str, Line2D] = {}
    roc_frame(ax)
    for name, scores in _by_name(y_score).items():
        fpr, tpr, _ = metrics.roc_curve(y_true, scores, pos_label=pos_label)
        _needs_both_classes(fpr + tpr, "A ROC curve")
        lines[name] = ax.plot(fpr, tpr, **_look(len(lines), len(fpr)))[0]
        best = [style.percent(tpr[fpr <= most].max()) for most in (0, 0.1, 0.5)]
        words.append(f"{name} reaches {best[0]}, {best[1]} and {best[2]}")
    _key(ax, lines)
    lead = "True positive rates at false positive rates of at most 0%, 10% and 50%"
    return Picture(ax, f"A ROC curve. {lead}: {'; '.join(words)}.")


def precision_recall(
    y_true: ArrayLike, y_score: Scores, *, pos_label: Label | None = None, ax: Axes | None = None
) -> Picture:
    """Precision against recall, at every threshold. The dotted line is the prevalence."""
    ax, words = _square(ax, y_score), []
    lines: dict[str, Line2D] = {}
    precision_recall_frame(ax)
    for name, scores in _by_name(y_score).items():
        precision, recall, _ = metrics.precision_recall_curve(y_true, scores, pos_label=pos_label)
        _needs_both_classes(recall, "A precision-recall curve")
        # Steps, since a straight line between two points promises precisions that none gives.
        look = _look(len(lines), len(recall), markevery=slice(-1))
        heights = np.append(precision[:-1], precision[-2])  # not the made-up last point
        lines[name] = ax.plot(recall, heights, drawstyle="steps-post", **look)[0]
        best = [style.percent(precision[recall >= least].max()) for least in (0.5, 0.9, 1)]
        words.append(f"{name} reaches {best[0]}, {best[1]} and {best[2]}")
    ax.axhline(precision[0], color=style.MUTED, linestyle=":", linewidth=1)
    _key(ax, lines)
    lead = "Precisions at recalls of at least 50%, 90% and 100%"
    return Picture(ax, f"A precision-recall curve. {lead}: {'; '.join(words)}.")


def calibration_bins(positive: Array, p: Floats, bins: int) -> tuple[Floats, Floats, Array]:
    """For each equal-width bin that has cases: their mean probability, share positive and number.

    >>> calibration_bins(np.array([0, 1, 1]), np.array([0.25, 0.25, 1.0]), 2)
    (array([0.25, 1.  ]), array([0.5, 1. ]), array([2, 1]))
    """
    which = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], p)
    sizes = np.bincount(which)
    means = [np.bincount(which, values)[sizes > 0] / sizes[sizes > 0] for values in (p, positive)]
    return means[0], means[1], sizes[sizes > 0]


def calibration(
    y_true: ArrayLike,
    y_proba: Scores,
    *,
    bins: int = 10,
    pos_label: Label | None = None,
    ax: Axes | None = None,
) -> Picture:
    """How often cases with each probability were positive. A bigger dot stands for more cases."""
    bins = inputs.whole_number(bins, "bins", least=1)
    ax, words = _square(ax, y_proba), []
    lines: dict[str, Line2D] = {}
    calibration_frame(ax)
    for name, given in _by_name(y_proba).items():
        inputs.binary_scores(y_true, given, pos_label, "y_proba")  # refuses a table
        positive, p = inputs.class_probabilities(y_true, given, None, pos_label)
        stated, seen, sizes = calibration_bins(positive, p, bins)
        look = _look(len(lines), len(stated), marker="", linewidth=1.2)
        lines[name] = ax.plot(stated, seen, **look)[0]
        areas = 8 + 110 * np.sqrt(sizes / len(p))
        ax.scatter(stated, seen, areas, color=look["color"], clip_on=False, zorder=3)
        points = zip(map(_share, stated), map(_share, seen), sizes, strict=True)
        words.append(f"{name}: " + ", ".join(f"{x} to {y} ({n:,})" for x, y, n in points))
    _key(ax, lines)
    lead = "Mean probability to share positive, with the number of cases"
    return Picture(ax, f"A calibration curve. {lead}. {'; '.join(words)}.")


def _share(share: float) -> str:
    """Two decimal places, or up to six if fewer would make it look certain.

    >>> _share(0.271), _share(0.002), _share(0.9996), _share(1)
    ('0.27', '0.002', '0.9996', '1.00')
    """
    places = next((n for n in range(2, 7) if 0 < style.rounded(share, n) < 1), 2)
    return f"{style.rounded(share, places):.{places}f}"


def _unit_square(ax: Axes, across: str, up: str) -> None:
    ax.set(xlim=_LIMITS, ylim=_LIMITS, xlabel=across, ylabel=up, aspect="equal")


def _square(ax: Axes | None, scores: Scores) -> Axes:
    if isinstance(scores, Mapping):
        return axes_or_new(ax, width=6.0, height=3.4, narrow_height=3.6 + 0.2 * len(scores))
    return axes_or_new(ax, width=3.7, height=3.4)


def _by_name(scores: Scores) -> Mapping[str, ArrayLike]:
    if not isinstance(scores, Mapping):
        return {"the model": scores}
    if not 0 < len(scores) <= len(style.SERIES):
        raise ValueError(f"A picture takes 1 to {len(style.SERIES)} models, not {len(scores)}.")
    return scores


def _look(position: int, points: int, **changes: Any) -> dict[str, Any]:
    look = {"color": style.SERIES[position], "linestyle": _DASHES[position], "linewidth": 1.8}
    return look | {"marker": "o" if points <= 25 else "", "markersize": 4} | changes


def _key(ax: Axes, lines: Mapping[str, Line2D]) -> None:
    if list(lines) != ["the model"]:
        blanks = ["-"] * len(lines)  # named below, since matplotlib 3.8 drops names like _this
        key = ax.legend(
            lines.values(),
            blanks,
            frameon=False,
            fontsize=9.5,
            loc="lower left" if is_narrow() else "center left",
            bbox_to_anchor=(0, 0.99) if is_narrow() else (1.02, 0.5),
        )
        for text, name in zip(key.get_texts(), lines, strict=True):
            text.set(text=str(name), parse_math=False)


def _needs_both_classes(rates: Floats, what: str) -> None:
    if np.isnan(rates[0]):
        raise ValueError(f"{what} needs positives and negatives, and y_true has only one class.")
