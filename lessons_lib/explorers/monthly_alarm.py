"""Lesson 23: an alarm on a year of real flights, and a model that is updated when it rings."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from .. import airline, metrics, style
from ..metrics.inputs import Array
from ..plots.blocks import Blocks
from ..plots.canvas import new_figure, wrapped
from ..plots.dots import Dots
from .controls import choice, slider
from .dragging import Drag
from .runner import Explorer, Numbers

_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTHS = np.arange(1, 13)
_LIVE = _MONTHS[airline.LAST_TRAINING_MONTH :]
_WATCHED: dict[str, Callable[[Array, Array], float]] = {
    "share late": lambda late, chance: float(late.mean()),
    "AUC": metrics.roc_auc_score,
    "mean chance": lambda late, chance: float(chance.mean()),
}
_REMEDIES = ("recalibrate", "retrain: that month", "retrain: all months")


def _changes(year: Any, figure: Callable[[Array, Array], float]) -> tuple[Array, Array]:
    """In points from the training months: each month, and months of training days at random."""
    late, chance, month = (year[name].to_numpy() for name in ("late", "chance", "month"))

    def on(rows: Array) -> float:
        return 100 * figure(late[rows], chance[rows])

    training = month < _LIVE[0]
    days, rng = list(year[training].groupby("date").indices.values()), np.random.RandomState(0)
    weekday = np.arange(30) % 7  # a drawn month has a real one's mix of weekdays
    picks = weekday + 7 * rng.randint((len(days) - weekday + 6) // 7, size=(1000, 30))
    drawn = [np.concatenate([days[day] for day in pick]) for pick in picks]
    real, by_luck = [on(month == m) for m in _MONTHS], [on(rows) for rows in drawn]
    return np.array(real) - on(training), np.array(by_luck) - on(training)


def _updated(year: Any, remedy: str, month: int) -> Array:
    """Every flight's chance, from a model that is updated at the end of this month."""
    newest, so_far = year[year["month"] == month], year[year["month"] <= month]
    if remedy == "recalibrate":
        seen, said = newest["late"].mean(), newest["chance"].mean()
        odds = year["chance"] / (1 - year["chance"]) * (seen / (1 - seen)) / (said / (1 - said))
        return np.asarray(odds / (1 + odds))
    model = airline.trained_on(newest if remedy == "retrain: that month" else so_far)
    return np.asarray(model.predict_proba(year)[:, 1])


@cache
def _worked_out() -> tuple[Any, dict[str, tuple[Array, Array]], dict[tuple[str, int], Array]]:
    year = airline.year()
    changes = {name: _changes(year, figure) for name, figure in _WATCHED.items()}
    return year, changes, {(r, m): _updated(year, r, m) for r in _REMEDIES for m in _LIVE[:-1]}


def monthly_alarm() -> Explorer:
    """One figure of the frozen model, month by month, and what acting on its alarms would cost."""
    year, changes, updated = _worked_out()
    late, frozen, month = (year[name].to_numpy() for name in ("late", "chance", "month"))
    live = month >= _LIVE[0]
    day = np.unique(year["date"][live], return_inverse=True)[1]

    def monthly_cost(chance: Array, months: Array) -> list[float]:
        return [airline.dollars(late[month == m], chance[month == m]).mean() for m in months]

    figure, (watched, bill) = new_figure(2, height=3.0, narrow_heights=[2.4, 2.0])
    for ax in (watched, bill):
        ax.set(xlim=(0.5, 12.5), xlabel="month (grey: trained on)")
        ax.set_xticks(_MONTHS, [name[0] for name in _NAMES])
        ax.axvspan(0.5, _LIVE[0] - 0.5, color=style.FAINT, alpha=0.6, linewidth=0)
    watched.set(ylim=(-14, 14), ylabel=wrapped("change from training (points)", 20))
    watched.set_title("outside the band, the alarm rings", fontsize=9.5)
    band = Blocks(watched, (style.PURPLE, 0.15))
    (line,) = watched.plot([], [], color=style.INK, linewidth=1.2)
    rings = Dots(watched, style.Mark("alarm", style.VERMILLION, "o"))
    bill.set(ylim=(40, 90), ylabel=wrapped("cost (dollars a flight)", 20))
    bill.plot(_MONTHS, monthly_cost(frozen, _MONTHS), color=style.PURPLE, label="frozen")
    (new,) = bill.plot([], [], "s--", color=style.GREEN, markersize=4, label="updated")
    bill.legend(ncols=2, frameon=False, fontsize=9, loc="lower center", bbox_to_anchor=(0.5, 0.97))

    def update(watch: str, limit: int, remedy: str) -> Numbers:
        change, by_luck = changes[watch]
        alarms, chance = _LIVE[np.abs(change[_LIVE - 1]) > limit], frozen
        for rang in alarms[alarms < 12]:
            chance = np.where(month > rang, updated[remedy, rang], chance)
        band.move_to(_LIVE[0] - 0.5, 12.5, -limit, limit)
        line.set_data(_MONTHS, change)
        rings.move_to(alarms, change[alarms - 1])
        new.set_data(_LIVE, monthly_cost(chance, _LIVE))
        saved = (airline.dollars(late, frozen) - airline.dollars(late, chance))[live]
        margin = 2 * np.linalg.norm(np.bincount(day, saved - saved.mean())) / len(saved)  # by days
        return {
            "Alarms": ", ".join(_NAMES[m - 1] for m in alarms) or "none",
            "Months that ring by luck": style.percent((np.abs(by_luck) > limit).mean(), 0),
            "Saved by updating": f"{style.decimal(saved.mean(), 1)} ± {style.decimal(margin, 1)}",
        }

    return Explorer(
        "A figure for each month against an alarm, and the cost of a frozen and an updated model.",
        {
            "watch": choice("Watch", list(_WATCHED)),
            "limit": slider("Limit (points)", 3, 0, 13),
            "remedy": choice("After an alarm", _REMEDIES),
        },
        figure,
        [band, line, rings, new],
        update,
        drags=[Drag("limit", watched, "y", across=(_LIVE[0] - 0.5, 12.5))],
    )
