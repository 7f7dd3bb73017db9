"""Lesson 01: what pure guessing scores, and how much luck moves it."""

import numpy as np
from matplotlib.patches import Polygon

from .. import style
from ..plots.canvas import new_figure, wrapped
from .binomial import chances_of_each_total
from .controls import slider, stepped_slider
from .runner import Explorer, Numbers

_NAMES = ("Guess evenly", "Guess in proportion", "Always the biggest class")


def guessers() -> Explorer:
    """The accuracies that three guessers get, over every crate that could arrive."""
    figure, (ax,) = new_figure(height=3.0, narrow_heights=[3.3])
    ax.set(xlim=(-5, 105), ylim=(0, 3), yticks=[], xticks=range(0, 101, 10))
    ax.set_xlabel(
        wrapped("accuracy on one crate (%). The taller the bar, the more often it happens.")
    )
    ax.spines["left"].set_visible(False)
    heaps = []
    for floor, name, colour in zip((2, 1, 0), _NAMES, style.SERIES, strict=False):
        ax.axhline(floor, color=style.FAINT, linewidth=1)
        ax.text(-4, floor + 0.76, name, fontsize=9.5, color=style.INK)
        heaps.append(Polygon([(0, 0)], facecolor=(colour, 0.55), edgecolor=colour, linewidth=0.6))
        ax.add_artist(heaps[-1])

    def update(classes: int, imbalance: int, size: int) -> Numbers:
        shares = np.array([imbalance] + [1] * (classes - 1)) / (imbalance + classes - 1)
        averages = (1 / classes, float(np.sum(shares**2)), float(shares[0]))
        edges = 100 * (np.arange(size + 2) - 0.5) / size
        numbers = {}
        for floor, name, heap, average in zip((2, 1, 0), _NAMES, heaps, averages, strict=True):
            chances = chances_of_each_total(size, average)
            heights = np.pad(np.repeat(0.68 * chances / chances.max(), 2), 1)
            heap.set_xy(np.column_stack([np.repeat(edges, 2), floor + heights]))
            low, high = np.searchsorted(np.cumsum(chances), [0.025, 0.975]) / size
            usual = f"{style.percent(low, 0)} to {style.percent(high, 0)}"
            numbers[name] = f"{style.percent(average)}, usually {usual}"
        return numbers

    return Explorer(
        "How often each accuracy comes up, for three ways of guessing. "
        "The numbers are the average, and a range that holds at least 95 crates in 100.",
        {
            "classes": slider("Number of classes, m", 2, 2, 10),
            "imbalance": stepped_slider(
                "Biggest class to each other", 9, [1, 2, 3, 4, 6, 9, 19, 49], "{} to 1".format
            ),
            "size": stepped_slider("Fruit in a crate", 100, [10, 20, 50, 100, 200, 500]),
        },
        figure,
        heaps,
        update,
    )
