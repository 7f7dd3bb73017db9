"""Lesson 07: beta decides which of three teams wins."""

import numpy as np
from matplotlib.patches import Polygon

from .. import style
from ..metrics import Counts
from ..plots.canvas import new_figure
from .controls import stepped_slider
from .runner import Explorer, Numbers

TEAMS = {
    "Cautious": Counts(tp=10, fn=90, fp=0, tn=900),
    "Steady": Counts(tp=60, fn=40, fp=90, tn=810),
    "Lazy": Counts(tp=100, fn=0, fp=900, tn=0),
}
# Each name sits on the side of its dot that the leader's line never reaches.
_NAME_PLACES = {"Cautious": (0.02, 1.06), "Steady": (0.35, 0.31), "Lazy": (0.81, 0.01)}
_BETAS = [0.1, 0.2, 0.25, 0.33, 0.5, 0.67, 1, 1.5, 2, 3, 4, 5, 10]


def owl_contest() -> Explorer:
    """Three teams by precision and recall, and everything that would beat the leader's F-beta."""
    figure, (plane, race) = new_figure(
        2, height=3.5, width_ratios=[1.15, 1], narrow_heights=[3.2, 1.1]
    )
    ticks = np.linspace(0, 1, 6)
    plane.set(xlim=(-0.02, 1.04), ylim=(-0.02, 1.14), xlabel="recall", ylabel="precision")
    plane.set(xticks=ticks, yticks=ticks)
    plane.set_title("Anything in the shade would beat the leader", fontsize=9.5)
    better = Polygon([(0, 0)], facecolor=(style.PURPLE, 0.15), linewidth=0)
    plane.add_artist(better)
    (level,) = plane.plot([], [], color=style.PURPLE, linewidth=1.8)
    for name, team in TEAMS.items():
        plane.plot(team.recall, team.precision, "o", ms=7, color=style.INK)
        plane.text(*_NAME_PLACES[name], name, fontsize=9.5)
    bars = race.barh(list(TEAMS), 0, 0.5)
    race.set(xlim=(0, 1), ylim=(2.6, -0.6), xlabel="F-beta")

    def update(beta: float) -> Numbers:
        results = {name: team.fbeta(beta) for name, team in TEAMS.items()}
        leader = max(results, key=results.__getitem__)
        for bar, (name, result) in zip(bars, results.items(), strict=True):
            bar.set(width=result, facecolor=style.PURPLE if name == leader else style.FAINT)
        # 1/F is a weighted mean of 1/precision and 1/recall, so equal F is a line in those.
        weight = beta**2
        total = (1 + weight) / results[leader]
        recall = np.geomspace(weight / (total - 1), 1, 60)
        recall = np.union1d(recall, weight / (total - np.geomspace(1, total - weight, 40)))
        precision = 1 / (total - weight / recall)
        level.set_data(recall, precision)
        better.set_xy([*zip(recall, precision, strict=True), (1, 1)])
        return {"Leader": leader} | {name: style.decimal(f) for name, f in results.items()}

    return Explorer(
        "Three teams by precision and recall, with a line through every pair that ties with the "
        "leader. Bars compare the teams' F-beta.",
        {"beta": stepped_slider("Beta", 1, _BETAS)},
        figure,
        [better, level, *bars],
        update,
    )
