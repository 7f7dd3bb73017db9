"""Each idea's share of right answers in the two tests, beside its gain and interval."""

from matplotlib.axes import Axes

from .... import style
from ....exercises.catalogue.matched_tests import AFTER, BEFORE
from ....plots.canvas import Picture, is_narrow, narrow, new_figure, wrapped
from .comparison import Comparison, Gain

_COLOURS = {"rose": style.PURPLE, "fell": style.VERMILLION, "unclear": style.MUTED}
_GUESSING = 25


def gain_pictures(comparison: Comparison) -> dict[str, str | None]:
    """As HTML, by the class that shows each on its own kind of screen."""
    wide = _picture(comparison)._repr_html_()
    with narrow():
        return {"on-a-laptop": wide, "on-a-phone": _picture(comparison)._repr_html_()}


def _picture(comparison: Comparison) -> Picture:
    """The whole test comes first, and then the ideas, from the best known to the least."""
    ideas = sorted(comparison.ideas, key=lambda idea: -idea.share(AFTER))
    rows: dict[float, Gain] = {-0.5: comparison.overall}
    rows.update(enumerate(ideas, 1))
    height = 1.3 + 0.32 * len(rows)
    _, (shares, gains) = new_figure(
        2, width=7.8, height=height, narrow_heights=[height] * 2, sharey=True, width_ratios=[5, 4]
    )
    shares.set_yticks(list(rows), [wrapped(row.title, 16) for row in rows.values()])
    shares.set_ylim(len(ideas) + 0.7, -1.3)
    for ax in (shares, gains):
        ax.tick_params(axis="y", length=0, labelsize=9 if is_narrow() else 10)
        ax.spines["left"].set_visible(False)
        ax.axhspan(-1.1, 0.1, color=style.HIGHLIGHT, alpha=0.4, linewidth=0)
        ax.grid(axis="y", color=style.FAINT, linewidth=0.6)
    _draw_shares(shares, rows)
    _draw_gains(gains, rows)
    told = "For each idea, the share right before and after, and the gain with its interval."
    return Picture(shares, f"{told} The table below has the numbers.")


def _draw_shares(ax: Axes, rows: dict[float, Gain]) -> None:
    before, after = ([100 * row.share(test) for row in rows.values()] for test in (BEFORE, AFTER))
    ax.hlines(list(rows), before, after, style.MUTED, linewidth=1.5)
    ax.plot(before, list(rows), "o", ms=8, color=style.MUTED, mfc="white", label="Before")
    ax.plot(after, list(rows), "o", ms=6.5, color=style.INK, label="After")
    ax.axvline(_GUESSING, color=style.MUTED, linestyle=":", zorder=1, label="Guessing")
    ax.set(xlim=(-4, 104), xticks=range(0, 101, 25), xlabel="Right answers (%)")
    _add_legend(ax)


def _draw_gains(ax: Axes, rows: dict[float, Gain]) -> None:
    ax.axvline(0, color=style.INK, linewidth=1)
    for verdict, colour in _COLOURS.items():
        own = {y: row.interval for y, row in rows.items() if row.verdict == verdict}
        for y, interval in own.items():
            ax.plot([100 * interval.low, 100 * interval.high], [y, y], color=colour, linewidth=2)
        if own:
            look = {"rose": "D", "fell": "v", "unclear": "s"}[verdict]
            gains = [100 * interval.estimate for interval in own.values()]
            ax.plot(gains, list(own), look, ms=6, color=colour, label=verdict.capitalize())
    ax.set_xlabel("Gain in points, with\nits 95% interval")
    _add_legend(ax)


def _add_legend(ax: Axes) -> None:
    spacing = {"columnspacing": 0.8, "handletextpad": 0.3, "handlelength": 1.2, "borderpad": 0}
    ax.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, fontsize=9, **spacing
    )
