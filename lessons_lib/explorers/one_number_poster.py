"""Lesson 12: one prediction for every case, judged by both losses."""

import numpy as np

from .. import metrics, style
from ..plots.canvas import is_narrow, new_figure
from ..plots.segments import set_segments
from .controls import slider
from .dragging import Drag
from .layout import headroom, rearrange
from .runner import Explorer, Numbers

_USUAL_WAITS = [2, 3, 4, 5, 6, 9]
_LONGEST = 41
_POSTERS = np.arange(0, 15.25, 0.25)


def one_number_poster() -> Explorer:
    """Seven waits for a bus, and the MAE and MSE of every constant prediction."""
    figure, (week, absolute, squared) = new_figure(3, height=3.0)
    if is_narrow():
        rearrange(figure, [(2.1, [week]), (2.2, [absolute, squared])])
    rows = np.arange(len(_USUAL_WAITS) + 1)
    week.set(xlim=(-1, _LONGEST + 2), ylim=(-0.6, rows[-1] + 0.6), yticks=[])
    week.set(xlabel="wait (minutes)", ylabel="seven waits, in order")
    (errors,) = week.plot([], [], color=style.MUTED, linewidth=1)
    (dots,) = week.plot([], [], "o", ms=5, color=style.INK)
    upright = week.axvline(0, color=style.INK, linewidth=1.2)
    curves, markers, uprights = [], [], [upright]
    losses = {absolute: ("MAE (minutes)", 14), squared: ("MSE (square minutes)", 280)}
    for (ax, (name, top)), colour in zip(losses.items(), style.SERIES, strict=False):
        ax.set(xlim=(-0.6, _POSTERS[-1] + 0.6), ylim=(0, top), xlabel="number on the poster")
        ax.locator_params(nbins=4, steps=[1, 5, 10])
        headroom(ax, 0.12)
        ax.set_title(name, fontsize=10)
        curves += ax.plot([], [], color=colour, linewidth=1.8)
        markers += ax.plot([], [], "o", ms=6, mfc="white", mec=style.INK)
        uprights.append(ax.axvline(0, color=style.HIGHLIGHT, linewidth=3, zorder=1))
    curves[0].set(marker="o", markersize=3.5)

    def update(poster: float, longest: int) -> Numbers:
        waits = np.array([*_USUAL_WAITS, longest])
        posters = np.full(len(waits), poster)
        dots.set_data(waits, rows)
        for line in uprights:
            line.set_xdata([poster] * 2)
        set_segments(errors, poster, waits, rows, rows)
        sizes = np.abs(waits - _POSTERS[:, np.newaxis])
        here = [
            metrics.mean_absolute_error(waits, posters),
            metrics.mean_squared_error(waits, posters),
        ]
        for curve, marker, power, loss in zip(curves, markers, (1, 2), here, strict=True):
            curve.set_data(_POSTERS, np.mean(sizes**power, axis=1))
            marker.set_data([poster], [loss])
        curves[0].set_markevery(np.isin(_POSTERS, waits).tolist())  # the corners
        return {
            "MAE": style.decimal(here[0], 2),
            "MSE": style.decimal(here[1], 2),
            "Median wait": f"{np.median(waits):g}",
            "Mean wait": f"{waits.mean():g}",
        }

    return Explorer(
        "Seven waits and their distances from the number on the poster. Two curves give MAE and "
        "MSE for every number: the first has straight pieces, and the second is a smooth bowl.",
        {
            "poster": slider("Number on the poster", 12.0, 0, _POSTERS[-1], 0.5, ".1f"),
            "longest": slider("Longest wait", 27, 13, _LONGEST, 7),
        },
        figure,
        [errors, dots, *uprights, *curves, *markers],
        update,
        drags=[
            Drag("longest", week, across=(rows[-1] - 0.5, rows[-1] + 0.5)),
            Drag("poster", week, across=(-0.6, rows[-1] - 0.5)),
            Drag("poster", absolute),
            Drag("poster", squared),
        ],
    )
