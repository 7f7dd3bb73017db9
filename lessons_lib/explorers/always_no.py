"""Lesson 00: a model that looks at nothing, and is nearly always right."""

from .. import style
from ..examples import THOUSAND_NOBODY
from ..metrics import Counts
from ..plots.canvas import new_figure, wrapped
from ..plots.case_grid import CaseGrid
from .controls import stepped_slider
from .runner import Explorer, Numbers


def always_no() -> Explorer:
    """1,000 people, some of them ill, and a model that calls everyone healthy."""
    total = THOUSAND_NOBODY.total
    figure, (ax,) = new_figure(height=3.3, narrow_heights=[2.1])
    key = {"fn": wrapped("ill, and told that they are healthy", 20), "tn": "healthy, and told so"}
    grid = CaseGrid(ax, total, key)

    def update(ill: int) -> Numbers:
        counts = Counts(tp=0, fn=ill, fp=0, tn=total - ill)
        grid.show(counts)
        return {
            "Right answers": style.fraction(counts.tn, total),
            "Ill people found": f"{counts.tp} of {ill}",
        }

    steps = [1, 2, 4, 6, 10, 20, 50, 100, 200, 300, 400, 500, 700, 900]
    return Explorer(
        "1,000 people as dots. The model calls them all healthy, so it misses all who are ill.",
        {"ill": stepped_slider("Ill people in 1,000", THOUSAND_NOBODY.fn, steps)},
        figure,
        grid.artists,
        update,
    )
