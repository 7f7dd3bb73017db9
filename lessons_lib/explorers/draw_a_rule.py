"""Lesson 01: choose a classifier by hand, and race it against the baselines."""

import numpy as np
from matplotlib.patches import Rectangle

from .. import datasets, style
from ..plots.canvas import new_figure
from ..plots.fruit import fruit_scatter
from .controls import slider
from .dragging import Drag
from .runner import Explorer, Numbers


def _edge(least: int) -> float:
    """Between two whole numbers, so that no fruit sits on the line."""
    return least - 0.5


def draw_a_rule() -> Explorer:
    """A rule on colour and weight, drawn through the crate."""
    fruit = datasets.fruit()
    orange = fruit.is_orange == 1
    share = float(orange.mean())
    baselines = {
        "coin, on average": 0.5,
        "in proportion, on average": share**2 + (1 - share) ** 2,
        "always Not Orange": 1 - share,
    }

    figure, (crate, race) = new_figure(
        2, height=3.4, width_ratios=[2, 1], narrow_heights=[2.7, 1.9]
    )
    fruit_scatter(fruit, "colour", "weight", ax=crate)
    crate.set_ylim(bottom=10)  # so that the lower edge is in sight, to be dragged
    called_orange = Rectangle((0, 0), 300, 300, facecolor=(style.VERMILLION, 0.1))
    called_orange.set(edgecolor=style.INK, linewidth=1.2)
    crate.add_artist(called_orange)
    (rings,) = crate.plot([], [], "o", ms=10, mfc="none", mec=style.INK, mew=0.8)

    shares = 100 * np.array([*baselines.values(), 0])
    *_, yours = race.barh(range(4), shares, 0.36, color=[style.FAINT] * 3 + [style.PURPLE])
    for row, (name, value) in enumerate(baselines.items()):
        race.text(1, row - 0.26, f"{name}: {style.percent(value)}", fontsize=9)
    race.text(1, 3 - 0.26, "your rule", fontsize=9, fontweight="bold")
    race.vlines(shares.max(), 1.82, 3.4, color=style.MUTED, linestyle=":")
    race.set(xlim=(0, 104), ylim=(3.4, -0.6), yticks=[], xlabel="accuracy (%)")

    def update(colour: int, weight: int) -> Numbers:
        wrong = ((fruit.colour >= colour) & (fruit.weight >= weight)) != orange
        right = int(np.sum(~wrong))
        called_orange.set_xy((_edge(colour), _edge(weight)))
        rings.set_data(fruit.colour[wrong], fruit.weight[wrong])
        yours.set_width(100 * right / len(fruit))
        lead = right - int(np.sum(~orange))
        return {
            "Accuracy": style.fraction(right, len(fruit)),
            "Wrong (ringed)": f"{len(fruit) - right} fruit",
            "Against always Not Orange": (
                f"{abs(lead)} {'more' if lead > 0 else 'fewer'} right" if lead else "level"
            ),
        }

    return Explorer(
        "Fruit by colour and weight. The rule calls those in the shaded box Orange. "
        "Bars compare its accuracy with three baselines.",
        {
            "colour": slider("Orange if colour is at least", 50, 0, 100),
            "weight": slider("and weight (g) is at least", 20, 20, 250, 5),
        },
        figure,
        [called_orange, rings, yours],
        update,
        drags=[Drag("colour", crate, place=_edge), Drag("weight", crate, "y", _edge)],
    )
