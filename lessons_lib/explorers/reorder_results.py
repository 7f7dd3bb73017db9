"""Lesson 18: move results up and down one list, and see which metrics notice."""

from typing import Any

import numpy as np

from .. import metrics, style
from ..metrics.inputs import Array
from ..plots.canvas import is_narrow, new_figure, title
from ..plots.dots import Dots
from .controls import slider, stepped_slider
from .dragging import Drag
from .layout import rearrange
from .runner import Explorer, Numbers

# Each relevant book's title, grade and starting place, by the name of its slider.
_RELEVANT = {
    "hive": ("Your First Hive", 2, 2),
    "honeybee": ("The Honeybee", 1, 3),
    "swarms": ("Catching Swarms", 1, 5),
}
_IRRELEVANT = ("The Spelling Bee", "Keeping Hens", "Bookkeeping", "Keeping Fit", "Busy Bee Songs")
_PLACES: Array = np.arange(1, len(_RELEVANT) + len(_IRRELEVANT) + 1)
_METRICS = ("precision at k", "recall at k", "reciprocal rank", "average precision", "nDCG at k")


def reorder_results() -> Explorer:
    """Eight books found for "keeping bees", with a slider for the place of each relevant one."""
    figure, (page, gains, values) = new_figure(3, height=3.3, width_ratios=[1.55, 0.85, 1.25])
    top_down = (len(_PLACES) + 0.5, 0.5)
    end = 1.14  # past the grades, for the handle of k
    page.set(xlim=(0, end), ylim=top_down, xticks=[], yticks=_PLACES, ylabel="place")
    page.spines[:].set_visible(False)
    page.tick_params(length=0)
    title(page, "Book, and its grade")
    names = [page.text(0.13, place, "", va="center", fontsize=9.5) for place in _PLACES]
    marks = [page.text(0.97, place, "", va="center", ha="right", fontsize=9.5) for place in _PLACES]
    good, bad = Dots(page, style.POSITIVE, 8), Dots(page, style.NEGATIVE, 7)
    (cut,) = page.plot([0, end], [0, 0], "--", color=style.INK, linewidth=1, clip_on=False)

    gains.set(xlim=(0, 2.7), ylim=top_down, xticks=[0, 1, 2], yticks=[], xlabel="discounted gain")
    title(gains, "Adds to DCG")
    gain_bars = gains.barh(_PLACES, 0, 0.55, color=style.POSITIVE.colour)
    gain_texts = [gains.text(0, place, "", va="center", fontsize=9) for place in _PLACES]

    rows = np.arange(len(_METRICS))
    values.set(xlim=(0, 1.02), ylim=(len(rows) - 0.6, -0.7), yticks=[], xticks=[0, 0.5, 1])
    values.set_xlabel("value (a tick marks the start)")
    title(values, "Metrics")
    value_bars = values.barh(rows, 0, 0.3, color=(style.SERIES[0], 0.55))
    value_texts = [values.text(0.02, row - 0.3, "", fontsize=9.5) for row in rows]
    if is_narrow():
        rearrange(figure, [(3.2, [page, gains]), (1.5, [values])], widths=(2.2, 1))
        # Each name goes before its bar, and not above it, to save height.
        values.set(xlim=(-1.3, 1.02), title="")
        values.set_xlabel(values.get_xlabel(), loc="right")
        values.spines["left"].set_position("zero")
        values.spines["bottom"].set_bounds(0, 1)
        for row, text in enumerate(value_texts):
            text.set(position=(-0.05, row), ha="right", va="center")
    start = {name: place for name, (_, _, place) in _RELEVANT.items()}
    at_start = _measured([grade for _, grade in _listed(start)], k=5)
    ticks = values.vlines(at_start, rows - 0.2, rows + 0.2, color=style.INK, zorder=3)

    def update(k: int, **places: int) -> Numbers:
        books = _listed(places)
        grades = np.array([grade for _, grade in books])
        for name, mark, (book, grade), place in zip(names, marks, books, _PLACES, strict=True):
            look = {"color": style.INK if place <= k else style.MUTED}
            name.set(text=book, fontweight="bold" if grade else "normal", **look)
            mark.set(text=str(grade), **look)
        good.move_to(0.06, _PLACES[grades > 0])
        bad.move_to(0.06, _PLACES[grades == 0])
        cut.set_ydata([k + 0.5] * 2)
        added = np.where(k >= _PLACES, grades / np.log2(_PLACES + 1), 0)
        for bar, text, gain in zip(gain_bars, gain_texts, added, strict=True):
            bar.set_width(gain)
            text.set(x=gain + 0.08, text=style.decimal(gain, 2) if gain else "")
        measured = _measured(grades.tolist(), k)
        for bar, text, label, value in zip(
            value_bars, value_texts, _METRICS, measured, strict=True
        ):
            bar.set_width(value)
            text.set_text(f"{label.replace(' at k', f' at {k}')}: {style.decimal(value)}")
        found = np.count_nonzero(grades[:k])
        return {
            "Grades in order": ", ".join(map(str, grades)),
            f"Precision at {k}": style.fraction(int(found), k),
            f"Recall at {k}": style.fraction(int(found), len(_RELEVANT)),
            "Reciprocal rank": f"1/{min(places.values())} = {style.decimal(measured[2])}",
            "Average precision": style.decimal(measured[3]),
            f"nDCG at {k}": style.decimal(measured[4]),
        }

    # Last place on the left, so that the up arrow moves a book up the list.
    books = {
        name: stepped_slider(f"{book} (grade {grade})", place, _PLACES[::-1].tolist(), _ordinal)
        for name, (book, grade, place) in _RELEVANT.items()
    }
    moving = [*names, *marks, good, bad, cut, *gain_bars, *gain_texts, *value_bars, *value_texts]
    return Explorer(
        "Eight search results in order, with a line under place k. Bars show what each adds to "
        "the DCG, and the values of five metrics.",
        {**books, "k": slider("k, the places that count", 5, 1, len(_PLACES))},
        figure,
        [*moving, ticks],
        update,
        knock_on=_make_room,
        drags=[
            *(Drag(name, page, "y", across=(-0.02, 0.14)) for name in books),
            Drag("k", page, "y", lambda k: k + 0.5),
        ],
    )


def _listed(places: dict[str, int]) -> list[tuple[str, int]]:
    """Each book's title and grade, from the top. The irrelevant ones fill the gaps."""
    placed = {place: _RELEVANT[name][:2] for name, place in places.items()}
    others = iter(_IRRELEVANT)
    return [placed.get(place) or (next(others), 0) for place in _PLACES]


def _measured(grades: list[int], k: int) -> list[float]:
    """The value of each of `_METRICS`."""
    falling = -_PLACES
    return [
        metrics.precision_at_k([grades], [falling], k=k),
        metrics.recall_at_k([grades], [falling], k=k),
        metrics.mean_reciprocal_rank([grades], [falling]),
        metrics.average_precision_score(np.array(grades) > 0, falling),
        metrics.ndcg_score([grades], [falling], k=k),
    ]


def _make_room(before: dict[str, Any], moved: str, place: int) -> dict[str, Any]:
    """A book that moves onto another's place swaps with it."""
    books = _RELEVANT if moved in _RELEVANT else ()
    return {book: before[moved] for book in books if book != moved and before[book] == place}


def _ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"
