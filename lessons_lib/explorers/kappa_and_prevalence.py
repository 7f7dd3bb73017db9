"""Lesson 19: the same agreement is worth less when nearly every answer gets the same verdict."""

import numpy as np

from .. import style
from ..metrics import Counts
from ..metrics.inputs import Floats
from ..plots.canvas import is_narrow, new_figure
from ..plots.matrices import MatrixCells
from .controls import slider
from .dragging import Drag
from .layout import headroom
from .runner import Explorer, Numbers

_ANSWERS = 200
_LINES = {
    "agreement": (style.INK, ":"),
    "chance agreement": (style.GREEN, "--"),
    "kappa": (style.PURPLE, "-"),
}


def _heights(agreement: float, prevalence: Floats) -> Floats:
    """Agreement, chance agreement and kappa, when both markers pass the same share."""
    chance = prevalence**2 + (1 - prevalence) ** 2
    return np.array([np.full_like(chance, agreement), chance, (agreement - chance) / (1 - chance)])


def kappa_and_prevalence() -> Explorer:
    """Kappa against the share of answers that pass, at a fixed agreement."""
    figure, (table, ax) = new_figure(
        2, height=3.2, width_ratios=[1, 1.75], narrow_heights=[1.6, 2.9]
    )
    cells = MatrixCells(table, ("pass", "fail"))
    table.set(xlabel="judge", ylabel="person")
    ax.set(xlim=(7, 93), ylim=(-0.17, 1.05), xlabel="prevalence: answers that pass (%)")
    ax.set_ylabel("agreement or kappa")
    ax.set_yticks(np.linspace(0, 1, 6))
    headroom(ax, 0.15)
    ax.axhline(0, color=style.FAINT, linewidth=1)
    upright = ax.axvline(50, color=style.MUTED, linewidth=0.8)
    curves = [
        ax.plot([], [], color=colour, linestyle=dashes, linewidth=1.8, label=name)[0]
        for name, (colour, dashes) in _LINES.items()
    ]
    (dots,) = ax.plot([], [], "o", ms=6, mfc="white", mec=style.INK)
    ax.legend(
        ncols=3,
        frameon=False,
        loc="lower center",
        bbox_to_anchor=(0.46, 1),
        fontsize=9,
        columnspacing=0.8 if is_narrow() else 1.2,
        handlelength=1.5 if is_narrow() else 2,
    )
    prevalences = np.linspace(0.1, 0.9, 81)

    def update(prevalence: float, agreement: float) -> Numbers:
        passed, each_way = round(_ANSWERS * prevalence), round(_ANSWERS * (1 - agreement) / 2)
        both_pass, both_fail = passed - each_way, _ANSWERS - passed - each_way
        cells.show(Counts(tp=both_pass, fn=each_way, fp=each_way, tn=both_fail))
        for curve, heights in zip(curves, _heights(agreement, prevalences), strict=True):
            curve.set_data(100 * prevalences, heights)
        _, chance, kappa = here = _heights(agreement, np.array(prevalence))
        upright.set_xdata([100 * prevalence] * 2)
        dots.set_data([100 * prevalence] * len(here), here)
        return {
            "Chance agreement": style.percent(chance),
            "Kappa": style.decimal(kappa, 2),
            "Person's fails that the judge catches": style.fraction(both_fail, _ANSWERS - passed),
        }

    return Explorer(
        "A person's and a judge's verdicts on 200 answers, and curves of agreement, chance "
        "agreement and kappa against prevalence. The agreement is held fixed, and both pass the "
        "same share.",
        {
            "prevalence": slider("Prevalence", 0.9, 0.1, 0.9, 0.05, ".0%"),
            "agreement": slider("Agreement", 0.85, 0.8, 1, 0.01, ".0%"),
        },
        figure,
        [*cells.artists, upright, *curves, dots],
        update,
        drags=[Drag("prevalence", ax, place=lambda share: 100 * share)],
    )
