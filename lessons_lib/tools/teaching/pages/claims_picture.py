"""What each student of a project claimed, against what happened."""

from dataclasses import dataclass
from typing import Any

from .... import style
from ....plots.canvas import Picture, new_figure
from ....project.parts import CLAIM, EVALUATION, PREDICTIONS
from ..marks.grades import Grade
from ..project.setting import Setting


@dataclass(frozen=True)
class _Point:
    claimed: float
    low: float
    high: float
    happened: float
    kind: str


_KINDS: dict[str, dict[str, Any]] = {
    "The claim held": {"marker": "o", "color": style.BLUE},
    "It held, but the evaluation failed": {"marker": "s", "color": style.AMBER},
    "The claim lost its marks": {"marker": "x", "color": style.VERMILLION},
}


def claims_picture(grades: list[Grade], setting: Setting) -> Picture | None:
    points = list(filter(None, map(_point, grades)))
    if not points:
        return None
    measure, baseline = setting.held_back.data.design.measure, setting.held_back.baseline
    figure, (ax,) = new_figure(width=6.4, height=5)
    for kind, look in _KINDS.items():
        if own := [point for point in points if point.kind == kind]:
            places = [p.claimed for p in own], [p.happened for p in own]
            label = f"{kind} ({len(own)})"
            ax.plot(*places, ls="", ms=5, alpha=0.8, label=label, **look)
    ax.axhline(baseline, color=style.MUTED, linestyle=":", label="The baseline")
    # The same range on both axes, and one that a wild interval cannot stretch.
    ends = [*ax.get_xlim(), *ax.get_ylim()]
    ax.set(xlim=(min(ends), max(ends)), ylim=(min(ends), max(ends)))
    ax.axline((baseline, baseline), slope=1, color=style.INK, linewidth=1, label="Just as claimed")
    heights, lows, highs = zip(*((p.happened, p.low, p.high) for p in points), strict=True)
    ax.hlines(heights, lows, highs, style.FAINT, zorder=0)
    ax.set_xlabel(f"The {measure.name} that was claimed, with its interval")
    ax.set_ylabel(f"The {measure.name} on the new rows")
    figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9.5)
    hopeful = sum(measure.gain(point.claimed, point.happened) > 0 for point in points)
    inside = sum(point.low <= point.happened <= point.high for point in points)
    return Picture(
        ax,
        f"Each student's claim against what happened. Of {len(points)} claims, {hopeful} were "
        f"better than what happened, and {inside} had what happened inside their interval.",
    )


def _point(grade: Grade) -> _Point | None:
    evaluation, predictions, claim = (
        grade.results[part.slug] for part in (EVALUATION, PREDICTIONS, CLAIM)
    )
    if claim.value is None or predictions.value is None:
        return None
    held, unsound, lost = _KINDS
    kind = lost if not claim.passed else held if evaluation.passed else unsound
    ends = claim.value["low"], claim.value["high"]
    return _Point(claim.value["figure"], *ends, predictions.value, kind)
