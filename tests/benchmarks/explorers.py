"""Kernel time of a move on every slider: python -m tests.benchmarks.explorers [NAME ...]"""

import io
import itertools
import sys

import numpy as np
from matplotlib.figure import Figure

from lessons_lib import explorers
from lessons_lib.plots.dots import Dots
from tests.explorers.settings import inputs_of, is_slider, values_of

from .timing import report, side_by_side


def plain_figure():
    figure = Figure(figsize=(7.2, 3.2))
    left, right = figure.subplots(1, 2)
    left.hist(np.linspace(0, 1, 200) ** 2, bins=20)
    right.plot(np.linspace(0, 1, 200) ** 0.5)
    figure.savefig(io.BytesIO(), format="png")


def mover(explorer, name, control):
    values = values_of(control)
    spread = itertools.cycle(values[:: 1 + len(values) // 16])
    return lambda: explorer.set(**{name: next(spread)})


if __name__ == "__main__":
    for title in sys.argv[1:] or explorers.__all__:
        explorer = getattr(explorers, title)()
        start = explorer.values
        dots = sum(len(artist.points) for artist in explorer.moving if isinstance(artist, Dots))
        for name, control in inputs_of(explorer).items():
            if is_slider(control):
                seconds = side_by_side(mover(explorer, name, control), plain_figure, rounds=16)
                report(f"{title}: {name}", *seconds, target=5 if dots >= 1000 else 10)
                explorer.set(**start)
