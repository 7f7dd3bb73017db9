"""Lesson 18: a better search engine looks worse while its results are unjudged."""

from typing import Any

import numpy as np

from .. import metrics, style
from ..example_scores import two_search_engines
from ..plots.canvas import is_narrow, new_figure, title, wrapped
from .controls import slider, stepped_slider
from .layout import key_on_top, rearrange
from .runner import Explorer, Numbers

_K, _QUERIES, _DRAWN = 5, 100, 8
_MARKS: dict[str, dict[str, Any]] = {
    "relevant": {"marker": style.POSITIVE.shape, "color": style.POSITIVE.colour, "markersize": 9},
    "irrelevant": {"marker": style.NEGATIVE.shape, "color": style.NEGATIVE.colour, "markersize": 8},
    "unjudged": {"marker": "$?$", "color": style.MUTED, "markersize": 9, "markeredgewidth": 0.2},
}
_KEY: dict[str, Any] = {"ncols": 3, "frameon": False, "fontsize": 9.5, "columnspacing": 0.9}


def unjudged_results(seed: int = 0) -> Explorer:
    """Two simulated engines. You choose how far down each one's lists the books are judged."""
    grades, old, new = two_search_engines(_QUERIES, seed)
    scores = {"Old": old, "New": new}
    order = {name: np.argsort(-table, axis=1) for name, table in scores.items()}
    places = {name: np.argsort(books, axis=1) + 1 for name, books in order.items()}
    truth = {name: metrics.precision_at_k(grades, table, k=_K) for name, table in scores.items()}

    figure, (*pages, chart) = new_figure(3, height=3.3, width_ratios=[1, 1, 1.9])
    dots = {}
    for name, page in zip(scores, pages, strict=True):
        page.set(xlim=(0.4, _K + 0.6), ylim=(_DRAWN + 0.6, 0.4), xlabel="place")
        page.set(xticks=range(1, _K + 1), yticks=range(1, _DRAWN + 1))
        title(page, f"{name} engine")
        dots[name] = {
            kind: page.plot([], [], linestyle="", label=kind, **look)[0]
            for kind, look in _MARKS.items()
        }
    pages[0].set_ylabel(f"first {_DRAWN} of {_QUERIES} queries")

    chart.set(
        xlim=(-0.6, 1.6), ylim=(0, 1), ylabel=wrapped(f"precision at {_K}, on all queries", 16)
    )
    chart.set_xticks([0, 1], ["old", "new"])
    title(chart, "What the judgements show")
    measured = chart.bar([0, 1], 0, 0.55, color=(style.SERIES[0], 0.55), label="measured")
    unknown = chart.bar([0, 1], 0, 0.55, color=style.FAINT, label="unjudged")
    true_lines = chart.hlines(
        list(truth.values()), [-0.36, 0.64], [0.36, 1.36], style.INK, "--", label="true", zorder=3
    )
    bars = {"handles": [measured, unknown, true_lines], "handlelength": 1.3, "handletextpad": 0.4}
    if is_narrow():
        rearrange(figure, [(2.5, pages), (2.1, [chart])])
        key_on_top(pages[0], list(dots["Old"].values()), list(_MARKS), ncols=3)
    else:
        key = pages[0].legend(
            loc="upper left", bbox_to_anchor=(0, -0.17), handletextpad=0.1, **_KEY
        )
        key.set_in_layout(False)
    chart.legend(loc="upper center", bbox_to_anchor=(0.42, -0.17), **bars, **_KEY)

    def update(old_depth: int, new_depth: int) -> Numbers:
        judged = (places["Old"] <= old_depth) | (places["New"] <= new_depth)
        relevant = grades > 0
        kinds = {
            "relevant": judged & relevant,
            "irrelevant": judged & ~relevant,
            "unjudged": ~judged,
        }
        numbers = {}
        for name, bar, gap in zip(scores, measured, unknown, strict=True):
            top = {kind: np.take_along_axis(kinds[kind], order[name][:, :_K], 1) for kind in kinds}
            for kind, is_so in top.items():
                rows, columns = np.nonzero(is_so[:_DRAWN])
                dots[name][kind].set_data(columns + 1, rows + 1)
            found, unjudged = top["relevant"].mean(), top["unjudged"].mean()
            bar.set_height(found)
            gap.set(y=found, height=unjudged)
            numbers[f"{name} engine's precision at {_K}"] = (
                f"{style.percent(found)} measured, {style.percent(truth[name])} true"
            )
            numbers[f"{name} engine's top {_K} unjudged"] = style.percent(unjudged)
        return numbers | {"Judgements made": f"{judged.sum():,}"}

    return Explorer(
        "The top five results of two engines, marked as relevant, irrelevant or unjudged, and "
        "each engine's precision at 5, as measured and in truth.",
        {
            "old_depth": stepped_slider("Judge the old engine's top", 5, [5, 10, 20, 50, 100, 200]),
            "new_depth": slider("Judge the new engine's top", 0, 0, _K),
        },
        figure,
        [*(d for each in dots.values() for d in each.values()), *measured, *unknown, true_lines],
        update,
    )
