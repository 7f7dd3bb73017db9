"""Lesson 04: each fruit drops into one cell of the confusion matrix."""

import numpy as np

from .. import datasets, style
from ..metrics import count_outcomes
from ..plots.canvas import new_figure
from ..plots.dots import Dots
from ..plots.fruit import FEATURES
from ..plots.matrices import CELLS, MatrixCells
from ..wording import as_fraction, in_words
from .controls import slider
from .dragging import Drag
from .runner import Explorer, Numbers

_PER_ROW = 12


def four_cells() -> Explorer:
    """The crate by colour, and the same fruit sorted into the four outcomes."""
    fruit = datasets.fruit()
    orange = fruit.is_orange == 1
    # Fruit of nearly one colour are stacked, so that none hides another.
    stack = fruit.colour // 4 + 100 * orange
    place_in_stack = np.array([np.sum(stack[:i] == stack[i]) for i in range(len(fruit))])
    height = np.where(orange, 1.12, 0.08) + 0.085 * place_in_stack

    figure, (crate, table) = new_figure(
        2, height=3.4, width_ratios=[1.15, 1], narrow_heights=[2.25, 2.45]
    )
    label, limits = FEATURES["colour"]
    crate.set(xlim=limits, ylim=(0, 2), xlabel=label, ylabel="actual")
    crate.set_yticks([1.5, 0.5], ["Orange", "Not Orange"], rotation=90, va="center")
    crate.tick_params(axis="y", length=0)
    crate.set_title("Fruit to the right of the line are called Orange", fontsize=9.5)
    crate.axhline(1, color=style.FAINT)
    line = crate.axvline(0, color=style.INK, linewidth=1.4)
    cells = MatrixCells(table, ("Orange", "Not Orange"), room=True)
    by_colour = {outcome: Dots(crate, mark, 5) for outcome, mark in style.OUTCOMES.items()}
    by_cell = {outcome: Dots(table, mark, 5) for outcome, mark in style.OUTCOMES.items()}

    def update(colour: int) -> Numbers:
        flagged = fruit.colour >= colour
        line.set_xdata([colour - 0.5] * 2)
        for outcome, (x, y) in CELLS.items():
            inside = (flagged == (x == 0)) & (orange == (y == 0))
            by_colour[outcome].move_to(fruit.colour[inside], height[inside])
            down, across = np.divmod(np.arange(inside.sum()), _PER_ROW)
            by_cell[outcome].move_to(x + 0.09 + 0.075 * across, y + 0.31 + 0.098 * down)
        counts = count_outcomes(orange, flagged)
        cells.show(counts)
        return {
            "Outcomes": in_words(counts),
            "Accuracy": as_fraction(counts, "accuracy"),
            "Error": style.fraction(counts.fn + counts.fp, counts.total),
        }

    return Explorer(
        "100 fruit by colour, cut by the rule's line, and the same fruit in a confusion matrix.",
        {"colour": slider("Orange if colour is at least", 50, 0, 100)},
        figure,
        [line, *by_colour.values(), *by_cell.values(), *cells.artists],
        update,
        drags=[Drag("colour", crate, place=lambda colour: colour - 0.5)],
    )
