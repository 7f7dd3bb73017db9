"""Try sound projects on a table before it is set, to learn how far luck and drift move a figure."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from ....project import measures, parts
from ....project.data import ProjectData
from ...sources import CourseError
from . import splitting, worked
from .held_back import HeldBack
from .worked import Model

_SAMPLES = 3
_SHARES_TESTED = (0.15, 0.3, 0.5)
_SAFE_GAIN = 4  # standard errors: the mark takes 1.645, and luck seldom takes 2.33 more
_CLEAR_LOSS = 3  # standard errors, since many features are tried
_MOST_TRIED_ALONE = 20
_FOLLOWS_TIME = 0.9
_TOO_GOOD = 0.97  # of the way from the baseline to perfect


@dataclass(frozen=True)
class Findings:
    """`drift` is the most by which a sound model fell short of its own evaluation, on average.

    `model` is the best of them. It got `figure` on the new rows, with this standard `error`.
    The `worst` of them got that figure there.
    """

    model: Model
    figure: float
    error: float
    drift: float
    worst: float


@dataclass(frozen=True)
class _Trial:
    model: Model
    shortfall: float
    figure: float
    predictions: Any


def run(held_back: HeldBack, warn: Callable[[str], None]) -> Findings:
    data, measure = held_back.data, held_back.data.design.measure
    steady, everything = _features(data)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        trials = [_try(_model(kind, steady, data), held_back) for kind in worked.MODELS if steady]
        best = max(trials, key=lambda trial: measure.gain(trial.figure, 0), default=None)
        if everything != steady:  # a student may well use the month, which drifts the most
            trials += [_try(_model(kind, everything, data), held_back) for kind in worked.MODELS]
        trials += _reversals(everything, held_back)
    best = best or trials[0]
    score = held_back.score(best.predictions)
    got = f"{measure.shown(score.figure)} as its {measure.name} on the rows that are held back"
    if score.gain <= _SAFE_GAIN * score.error_of_gain:
        raise CourseError(
            f"Our best model gets {got}, and the baseline gets {measure.shown(score.baseline)}. "
            "That is so close that luck would decide the marks. Use more rows, better features or "
            "another label."
        )
    if score.figure == measure.perfect:
        raise CourseError(
            f"Our best model gets {got}, which is perfect, so there is nothing to evaluate. If a "
            "column gives the label away, name it with --known-later."
        )
    if score.gain > _TOO_GOOD * measure.gain(measure.perfect, score.baseline):
        warn(
            f"Our best model gets {got}, which is nearly perfect. If a column gives the label "
            "away, students will be given it. Name it with --known-later, and use a new --out."
        )
    worst = min((trial.figure for trial in trials), key=lambda figure: measure.gain(figure, 0))
    if measure.gain(worst, score.baseline) <= _SAFE_GAIN * score.error_of_gain:
        warn(
            f"Our best model gets {got}, but another plain one gets only "
            f"{measure.shown(worst)}. Expect some students' models not to beat the baseline."
        )
    drift = max(trial.shortfall for trial in trials)
    return Findings(best.model, best.figure, score.error, drift, worst)


def _reversals(features: list[str], held_back: HeldBack) -> Iterator[_Trial]:
    """A feature that misleads on the later rows sinks any sound model that leans on it."""
    data, measure = held_back.data, held_back.data.design.measure
    if not data.design.time or measure is measures.MAE:  # which fitting noise makes worse anyway
        return
    for name in features[:_MOST_TRIED_ALONE]:
        trial = _try(_model("forest", [name], data), held_back, samples=1)
        if trial.figure < held_back.baseline:
            score = held_back.score(trial.predictions)
            if score.gain < -_CLEAR_LOSS * score.error_of_gain:
                yield trial


def _features(data: ProjectData) -> tuple[list[str], list[str]]:
    """Those that do not merely follow the time, and all of them."""
    rows, design = data.labelled, data.design
    everything = [name for name in data.new_rows if name not in (design.groups, design.time)]
    if not design.time:
        return everything, everything
    with np.errstate(all="ignore"):  # a column may never vary
        with_time = (
            rows[everything].select_dtypes("number").rank().corrwith(rows[design.time].rank())
        )
    return [n for n in everything if not abs(with_time.get(n, 0)) > _FOLLOWS_TIME], everything


def _model(kind: str, features: list[str], data: ProjectData) -> Model:
    rows = data.labelled
    numbers = [name for name in features if rows[name].dtype.kind in "ifb"]
    words = [name for name in features if name not in numbers]
    # Text that seldom repeats is an ID or a remark.
    categories = [name for name in words if rows[name].nunique() <= len(rows) / 2]
    drops_copies = splitting.repeats_are_copies(rows, data.design.label)
    return Model(kind, numbers, categories if numbers or categories else words, drops_copies)


def _try(model: Model, held_back: HeldBack, samples: int = _SAMPLES) -> _Trial:
    import pandas as pd

    data, design = held_back.data, held_back.data.design
    names: dict[str, Any] = {"np": np, "pd": pd}
    exec(worked.code_for(design, model)[parts.EVALUATION.slug], names)
    ways = [{"share": share} for share in _SHARES_TESTED] if design.time else [{}]
    claims, figures = [], []
    try:
        for seed in range(samples):
            table = data.sample_for(f"trial {seed}")
            tested = table.drop_duplicates() if model.drops_copies else table
            tests = (names["tested"](tested, **way) for way in ways)
            claims.append([design.measure.score(rows[design.label], made) for rows, made in tests])
            predictions = names["predict"](table, data.new_rows)
            figures.append(held_back.figure(predictions))
    except ValueError as error:
        raise CourseError(f"A plain model cannot be tested on this table: {error}") from error
    shortfalls = design.measure.gain(np.mean(claims, axis=0), fmean(figures))
    return _Trial(
        model, float(np.nanmax([*np.atleast_1d(shortfalls), 0])), fmean(figures), predictions
    )
