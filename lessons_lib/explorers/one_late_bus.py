"""Lesson 12: a week of errors as lengths and as squares, one of which can grow."""

import numpy as np
from matplotlib.patches import Rectangle

from .. import metrics, style
from ..plots.canvas import new_figure
from .controls import slider
from .dragging import Drag
from .runner import Explorer, Numbers

_RESIDUALS = {"Mon": 2, "Tue": -3, "Wed": 1, "Thu": -1, "Fri": 3, "Sat": -1}
_REACH = 12
_GAP = 1.2


def one_late_bus() -> Explorer:
    """Seven residuals, and Sunday's share of the absolute errors and of the squared errors."""
    days, usual = [*_RESIDUALS, "Sun"], np.array(list(_RESIDUALS.values()))
    figure, (lengths, squares) = new_figure(
        2, height=2.9, width_ratios=[1, 1.7], narrow_heights=[2.3, 2.0]
    )
    colours = [style.MUTED] * len(usual) + [style.PURPLE]
    *_, length = lengths.bar(days, [*usual, 0], 0.25, color=colours)
    lengths.axhline(0, color=style.INK, linewidth=1)
    lengths.set(ylim=(-_REACH - 0.5, _REACH + 0.5), ylabel="residual (minutes)")
    lengths.set_yticks(range(-_REACH, _REACH + 1, 4))
    lengths.set_title("MAE is the mean length", fontsize=10)

    sides = np.append(np.abs(usual), _REACH)
    lefts = np.cumsum(sides + _GAP) - sides
    patches = [
        Rectangle((left, 0), side, side, facecolor=(colour, 0.3), edgecolor=colour)
        for left, side, colour in zip(lefts, sides, colours, strict=True)
    ]
    for patch in patches:
        squares.add_artist(patch)
    middles = lefts + sides / 2
    squares.set(xlim=(0, lefts[-1] + _REACH + 0.5), ylim=(0, _REACH + 0.5), aspect="equal")
    squares.set(yticks=range(0, _REACH + 1, 4), ylabel="side (minutes)")
    squares.set_xticks(middles, days, rotation=90)
    squares.set_title("MSE is the mean area", fontsize=10)

    def update(sunday: int) -> Numbers:
        week, side = np.append(usual, sunday), abs(sunday)
        length.set_height(sunday)
        patches[-1].set_bounds(middles[-1] - side / 2, 0, side, side)
        on_time = np.zeros(len(week))
        return {
            "MAE": style.decimal(metrics.mean_absolute_error(week, on_time), 2),
            "MSE": style.decimal(metrics.mean_squared_error(week, on_time), 2),
            "RMSE": style.decimal(metrics.root_mean_squared_error(week, on_time), 2),
            "Sunday's share of the length": style.fraction(side, int(np.abs(week).sum())),
            "Sunday's share of the area": style.fraction(side**2, int(week @ week)),
        }

    return Explorer(
        "A week of residuals, drawn as lengths and as squares. Only Sunday's can change.",
        {"sunday": slider("Sunday's residual (minutes)", 9, -_REACH, _REACH)},
        figure,
        [length, patches[-1]],
        update,
        drags=[Drag("sunday", lengths, "y", across=(len(usual) - 0.5, lengths.get_xlim()[1]))],
    )
