"""Lesson 21: one evaluation on real flights and on placebos, with each leak switched on or off."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from .. import audit, datasets, metrics, style
from ..plots.canvas import new_figure, wrapped
from .controls import choice
from .runner import Explorer, Numbers

_FLIGHTS = 2000
# A label for each day makes only a few dozen labels, so its runs vary far more.
_RUNS = {"labels": 2, "known-later": 2, "groups": 9}
_SWITCHES = {
    "delay": ("dep_delay", "Left out", "A feature"),
    "aircraft": ("Aircraft's late share", "Left out", "From all rows"),
    "copies": ("Oversampling", "None", "Before the split"),
    "at_random": ("Split", "By date", "At random"),
}
_PLACEBOS = {
    "labels": "Labels shuffled",
    "known-later": "Given away by dep_delay",
    "groups": "A random label for each day",
}


def _evaluate(flights: Any, delay: bool, aircraft: bool, copies: bool, at_random: bool) -> float:
    # Here, because it would double every lesson's start-up time.
    from sklearn.ensemble import RandomForestClassifier

    share = flights.groupby("tailnum", dropna=False)["late"].transform("mean")
    features = ["day", "sched_dep_time", "distance"] + ["dep_delay"] * delay + ["share"] * aircraft
    X, y = flights.assign(share=share)[features].to_numpy(), flights["late"].to_numpy()
    rows = np.arange(len(y))
    if copies:
        rows = np.repeat(rows, np.where(y, 3, 1))
    if at_random:
        held_out = np.random.RandomState(0).rand(len(rows)) < 0.4
    else:
        held_out = flights["day"].to_numpy()[rows] > flights["day"].quantile(0.6)
    train, test = rows[~held_out], rows[held_out]
    forest = RandomForestClassifier(8, random_state=0).fit(X[train], y[train])
    return metrics.roc_auc_score(y[test], forest.predict_proba(X[test])[:, 1])


@cache
def _figures(seed: int) -> dict[tuple[bool, ...], dict[str, list[float]]]:
    """For each setting of the switches, the AUC of each run on each kind of table."""
    flights = datasets.table("flights").query("month >= 6").head(_FLIGHTS)
    flights = flights.assign(day=flights["date"].factorize()[0], late=~(flights["arr_delay"] < 15))
    recipes = audit.placebo_tables(flights, "late", groups="date", known_later=["dep_delay"])
    rng = np.random.default_rng(seed)
    tables = {"The real table": [flights]}
    tables |= {
        name: [recipes[flaw](rng) for _ in range(_RUNS[flaw])] for flaw, name in _PLACEBOS.items()
    }
    return {
        setting: {name: [_evaluate(run, *setting) for run in runs] for name, runs in tables.items()}
        for setting in product([False, True], repeat=len(_SWITCHES))
    }


def leak_switches(seed: int = 0) -> Explorer:
    """A small forest's AUC for late flights, on the real table and on three placebos."""
    figures = _figures(seed)
    names = ["The real table", *_PLACEBOS.values()]

    figure, (ax,) = new_figure(height=2.5, narrow_heights=[2.6])
    ax.set(xlim=(0.1, 1.02), ylim=(len(names) - 0.5, -0.5), xlabel="AUC (a mark for each run)")
    ax.set_yticks(range(len(names)), [wrapped(name, 15) for name in names], fontsize=10)
    ax.grid(axis="y", color=style.FAINT)
    ax.axvline(0.5, color=style.INK, linewidth=1, linestyle="--")
    ax.text(0.5, -0.55, "chance", ha="center", va="bottom", fontsize=9)
    (real,) = ax.plot([], [], "D", color=style.INK, markersize=8)
    (placebos,) = ax.plot([], [], "o", color=style.PURPLE, markersize=9, mew=0, alpha=0.7)

    lines = np.repeat(range(1, len(names)), list(_RUNS.values()))

    def update(**switches: bool) -> Numbers:
        aucs = figures[tuple(switches[name] for name in _SWITCHES)]
        on_real, *on_placebos = aucs.values()
        real.set_data(on_real, [0])
        placebos.set_data(np.concatenate(on_placebos), lines)
        return {name: style.decimal(float(np.mean(runs)), 2) for name, runs in aucs.items()}

    return Explorer(
        f"The AUC that one evaluation reports for {_FLIGHTS:,} real flights, and for three "
        "placebos that are made from them.",
        {
            name: choice(label, {off: False, on: True}, value=name == "at_random")
            for name, (label, off, on) in _SWITCHES.items()
        },
        figure,
        [real, placebos],
        update,
    )
