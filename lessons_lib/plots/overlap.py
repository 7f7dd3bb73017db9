"""The positives and the flagged cases as two lists, whose overlap is F1."""

from matplotlib.axes import Axes

from .. import style
from ..metrics import Counts
from .canvas import Picture, axes_or_new, is_narrow
from .dots import legend


def overlap(counts: Counts, *, ax: Axes | None = None) -> Picture:
    """A bar for the positives and a bar for the cases flagged, lined up on the true positives."""
    if not isinstance(counts, Counts):
        raise ValueError("overlap takes Counts, as from count_outcomes(y_true, y_pred).")
    tp, fn, fp = counts.tp, counts.fn, counts.fp
    ax = axes_or_new(ax, height=1.7, narrow_height=1.9)
    for outcome, rows, start in (("fn", [0], 0), ("tp", [0, 1], fn), ("fp", [1], fn + tp)):
        mark = style.OUTCOMES[outcome]
        if size := getattr(counts, outcome):
            fill = mark.colour if mark.filled else "white"
            ax.barh(rows, size, 0.8, left=start, color=fill, edgecolor=mark.colour, clip_on=False)
    ax.set(xlim=(0, max(fn + tp + fp, 1)), ylim=(1.5, -0.5), xticks=[])
    ax.set_yticks([0, 1], [f"{tp + fn:,} positives", f"{tp + fp:,} flagged"], fontsize=10)
    ax.tick_params(length=0, pad=8)
    ax.spines[:].set_visible(False)
    parts = {
        "fn": f"{fn:,} missed (FN)",
        "tp": f"{tp:,} on both lists (TP)",
        "fp": f"{fp:,} flagged wrongly (FP)",
    }
    marks = [(style.OUTCOMES[outcome], words) for outcome, words in parts.items()]
    legend(ax, marks, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=1 if is_narrow() else 3)
    lists = f"Two lists, of {tp + fn:,} positives and {tp + fp:,} flagged"
    return Picture(ax, f"{lists}: {', '.join(parts.values())}.")
