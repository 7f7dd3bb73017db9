"""What is dragged must end up under the pointer."""

import numpy as np
import pytest
from matplotlib.lines import Line2D
from matplotlib.text import Text

from lessons_lib import explorers
from lessons_lib.plots.dots import Dots

from .settings import values_of


def corners(artist):
    """The points that it is drawn through, in the units of its axes."""
    if isinstance(artist, Dots):
        points = artist.points
    elif isinstance(artist, Text):
        points = [artist.get_position()]
    elif isinstance(artist, Line2D):
        points = artist.get_xydata()
    elif hasattr(artist, "get_path"):
        points = artist.get_path().vertices
    else:
        points = []
    return (artist.get_transform() - artist.axes.transData).transform(np.reshape(points, (-1, 2)))


def drawn_at(explorer, drag, place):
    """The moving artists that have a point at this place, where the drag can take hold."""
    low, high = drag.across or (-np.inf, np.inf)
    found = set()
    for artist in (artist for artist in explorer.moving if artist.axes is drag.ax):
        along, across = corners(artist).T[:: 1 if drag.along == "x" else -1]
        there = across[np.isclose(along, place)]
        if len(there) and there.min() <= high and there.max() >= low:
            found.add((artist, str(artist) if isinstance(artist, Text) else ""))
    return found


@pytest.mark.parametrize("name", explorers.__all__)
def test_something_moves_to_the_place_of_each_drag(name):
    explorer = getattr(explorers, name)()
    for drag in explorer.drags:
        first, *others = values_of(explorer.inputs[drag.control])
        low, high = sorted(drag.ax.get_xlim() if drag.along == "x" else drag.ax.get_ylim())
        assert low <= drag.place(first) <= high, drag.control
        for value in (others[0], others[len(others) // 2], others[-1]):
            place = drag.place(value)
            before = drawn_at(explorer.set(**{drag.control: first}), drag, place)
            after = drawn_at(explorer.set(**{drag.control: value}), drag, place)
            assert after - before, (drag.control, value)
            assert low <= place <= high, (drag.control, value)
