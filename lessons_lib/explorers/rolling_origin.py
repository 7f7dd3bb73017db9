"""Lesson 15: a forest that was trained up to some day, against a naive forecast of what follows."""

from functools import cache
from typing import Any

import numpy as np

from .. import linked_rows, style
from ..metrics.inputs import Array
from ..plots.blocks import Blocks
from ..plots.canvas import new_figure, wrapped
from ..plots.dots import Dots
from .controls import choice, stepped_slider
from .dragging import Drag
from .runner import Explorer, Numbers

_LONGEST = 91
_ORIGINS = range(_LONGEST, linked_rows.DAYS - _LONGEST + 1, 21)
_LENGTHS = (7, 14, 28, 56, _LONGEST)


@cache
def _forecasts() -> dict[int, Array]:
    """From each origin, the forest's forecasts for the days that follow."""
    from sklearn.ensemble import RandomForestRegressor

    shop, forest = linked_rows.bakery(), RandomForestRegressor(30, random_state=0)
    X, y = shop.calendar, shop.sold
    return {o: forest.fit(X[:o], y[:o]).predict(X[o : o + _LONGEST]) for o in _ORIGINS}


def rolling_origin() -> Explorer:
    """The bakery's sales, cut at any origin, and the errors of two forecasts after it."""
    shop, forecasts = linked_rows.bakery(), _forecasts()
    top, days = 1.05 * shop.sold.max(), len(shop.sold)
    worst = max(np.abs(shop.sold[o : o + _LONGEST] - f).max() for o, f in forecasts.items())

    figure, (series, errors) = new_figure(
        2, height=3.1, width_ratios=[1.6, 1], narrow_heights=[2.2, 2.0]
    )
    series.set(xlim=(0, days), ylim=(0, top), xlabel="day", ylabel="loaves sold")
    series.set_title("grey: training; purple: validation", fontsize=9.5)
    series.plot(shop.sold, color=style.INK, linewidth=0.5)
    past, later = Blocks(series, (style.MUTED, 0.2)), Blocks(series, (style.PURPLE, 0.15))
    (forecast,) = series.plot([], [], color=style.PURPLE, linewidth=1.1)

    errors.set(xlim=(0, _LONGEST), ylim=(0, 1.05 * worst), xlabel="days after the origin")
    errors.set_ylabel(wrapped("size of the error (loaves)", 20))
    (of_forest,) = errors.plot([], [], color=style.PURPLE, linewidth=1.4, label="forest")
    of_naive = Dots(errors, style.Mark("naive forecast", style.GREEN, "o"), size=2.75)
    errors.plot([], [], "o", color=style.GREEN, ms=2.5, label=of_naive.mark.name)  # for the legend
    place: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "borderpad": 0}
    errors.legend(ncols=2, frameon=False, fontsize=9, columnspacing=1, handlelength=1.2, **place)

    def sizes(origin: int, length: int, back: int) -> tuple[Array, Array]:
        rows = np.arange(origin, origin + length)
        actual, naive = shop.sold[rows], shop.sold_before(back)[rows]
        return np.abs(actual - forecasts[origin][:length]), np.abs(actual - naive)

    def update(origin: int, length: int, back: int) -> Numbers:
        forest, naive = sizes(origin, length, back)
        past.move_to(0, origin, 0, top)
        later.move_to(origin, origin + length, 0, top)
        forecast.set_data(origin + np.arange(length), forecasts[origin][:length])
        of_forest.set_data(np.arange(length), forest)
        of_naive.move_to(np.arange(length), naive)
        wins = sum(f.mean() < n.mean() for f, n in (sizes(o, length, back) for o in _ORIGINS))
        return {
            "Forest's MAE": style.decimal(forest.mean(), 1),
            "Naive MAE": style.decimal(naive.mean(), 1),
            "Relative MAE": style.decimal(forest.mean() / naive.mean(), 2),
            "Origins where the forest wins": f"{wins} of {len(_ORIGINS)}",
        }

    return Explorer(
        "Daily sales, a forest's forecast from one origin, and its errors against naive ones.",
        {
            "origin": stepped_slider("Origin (day)", 364, _ORIGINS),
            "length": stepped_slider("Days of validation", _LONGEST, _LENGTHS),
            "back": choice("The same as", {"yesterday": 1, "last week": 7}),
        },
        figure,
        [past, later, forecast, of_forest, of_naive],
        update,
        drags=[Drag("origin", series)],
    )
