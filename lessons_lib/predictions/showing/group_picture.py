"""One metric in each group, as a dot with its interval."""

import math

from matplotlib.ticker import MaxNLocator, PercentFormatter

from ... import style
from ...plots.canvas import Picture, axes_or_new, title
from ..measuring.subgroups import Group
from ..metric_names import NAMES, PERCENTAGES, ends, shortened, written


def group_picture(key: str, groups: dict[str, Group], overall: float) -> Picture:
    height = min(9.0, 1.2 + 0.22 * len(groups))  # at most what a printed page holds
    ax = axes_or_new(None, width=3.6, height=height)
    row_in_points = 72 * (height - 1) / len(groups)
    words = []
    for row, (name, group) in enumerate(groups.items()):
        interval = group.intervals[key]
        has_ends = not math.isnan(interval.low)
        ax.plot([interval.low, interval.high], [row, row], color=style.PURPLE, linewidth=1.4)
        fill = style.PURPLE if has_ends else "white"
        size = min(5, 0.6 * row_in_points)
        ax.plot(interval.estimate, row, "o", color=style.PURPLE, markerfacecolor=fill, ms=size)
        if math.isnan(interval.estimate):
            across = ax.get_yaxis_transform()
            ax.text(0.02, row, "undefined", transform=across, va="center", size=1.6 * size)
        bracket = ends(key, interval) if has_ends else "no interval"
        words.append(f"{name}: {written(key, interval.estimate)} ({bracket})")
    ax.axvline(overall, color=style.MUTED, linestyle="--", linewidth=1, zorder=0)
    labels = [shortened(name) for name in groups]
    ax.set_yticks(range(len(groups)), labels, parse_math=False, size=min(9, 0.9 * row_in_points))
    ax.set_ylim(len(groups) - 0.4, -0.6)
    ax.xaxis.set_major_locator(MaxNLocator(3))
    if key in PERCENTAGES:
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set_xlabel(f"lines: 95% intervals\ndashed: all cases, {written(key, overall)}", size=9)
    title(ax, NAMES[key])
    return Picture(ax, f"{NAMES[key]} in each group, with its 95% interval. {'; '.join(words)}.")
