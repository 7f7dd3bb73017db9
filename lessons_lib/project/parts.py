"""The four things that a project's notebook hands in, and the form that each must have."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..exercises import ProjectPart, Repair, Result
from ..exercises.values import is_number, plain
from ..uncertainty import Interval
from . import measures
from .data import ProjectData

RUBRIC = {
    "Decision": "It says what to do with the model, and that follows from the evidence.",
    "Evidence": "It gives the figure, its interval and the baseline, and says what they mean.",
    "Limits": "It names something that the test cannot show, and how to watch for it.",
}


class FormError(ValueError):
    """The answer is not the kind of thing that was asked for. The message is Markdown."""

    @property
    def result(self) -> Result:
        if str(self):
            return Result("wrong", str(self))
        return Result("not attempted", "Replace each `...` and run the cell again.")


def evaluate(table: Any) -> Any:
    """A project has no one right evaluation, so this lends only its name."""


def as_repair(data: ProjectData, student: str) -> Repair:
    """An evaluation is judged as any repair is, on the student's own sample."""
    design, table = data.design, data.sample_for(student)
    is_auc = design.measure is measures.AUC
    return Repair(
        slug=EVALUATION.slug,
        reference=evaluate,
        table=lambda: table,
        label=design.label,
        groups=design.groups,
        known_later=design.known_later,
        metric=design.metric,
        chance=None if is_auc else design.measure.chance(table[design.label]),
        perfect=None if is_auc else design.measure.perfect,
    )


def predictions(data: ProjectData, answer: Any) -> list[Any]:
    """One for each of the new rows, in their order."""
    import pandas as pd

    if answer is ... or (isinstance(answer, pd.Series) and any(each is ... for each in answer[:1])):
        raise FormError
    if isinstance(answer, pd.DataFrame) and answer.shape[1] == 1:
        answer = answer.iloc[:, 0]
    if isinstance(answer, pd.Series):
        answer = _in_order(answer, data.new_rows)
    values, rows = np.asarray(answer, dtype=object), len(data.new_rows)
    if values.shape == (rows, 2) and data.design.measure is measures.AUC:
        raise FormError("That has a column for each class. Take the second, with `[:, 1]`.")
    if values.shape not in ((rows,), (rows, 1)):
        has = f"There are {len(values):,}" if values.ndim == 1 else "That is not one column"
        raise FormError(f"{has}. Give one prediction for each of the {rows:,} rows of `new_rows`.")
    column = pd.Series(values.ravel())
    if gaps := int(column.isna().sum()):
        raise FormError(f"{gaps:,} of them are missing. Every row needs a prediction.")
    if data.design.measure is measures.BALANCED_ACCURACY:
        classes = data.labelled[data.design.label].unique().tolist()
        if not column.isin(classes).all():
            raise FormError("Each must be one of the classes, as `table` writes them.")
        return [classes[classes.index(each)] for each in column]
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    if not (numbers.abs() < 1e60).all():
        raise FormError("Each must be a finite number.")
    if data.design.measure is measures.AUC and numbers.isin([0, 1]).all():
        raise FormError(
            "Those are decisions, 0 or 1, and an AUC needs scores. From scikit-learn, use "
            "`predict_proba(...)[:, 1]` in place of `predict`."
        )
    return list(numbers)


def _in_order(answer: Any, new_rows: Any) -> Any:
    """By its index, if that has the rows' numbers or a column that tells them apart."""
    name = answer.index.name
    for keys in (new_rows.index, new_rows.get(name, ())):
        if answer.index.is_unique and len(answer) == len(keys) and answer.index.isin(keys).all():
            return answer.loc[keys]
    return answer


def claim(data: ProjectData, answer: Any) -> dict[str, float]:
    keys = ("figure", "low", "high")
    if isinstance(answer, Interval):
        answer = dict(zip(keys, (answer.estimate, answer.low, answer.high), strict=True))
    if answer is ... or (isinstance(answer, Mapping) and any(v is ... for v in answer.values())):
        raise FormError
    given = plain(answer) if isinstance(answer, Mapping) else {}
    if set(given) != set(keys) or not all(map(is_number, given.values())):
        raise FormError('Give three numbers, as `{"figure": ..., "low": ..., "high": ...}`.')
    figure, low, high = (float(given[key]) for key in keys)
    if figure == data.design.measure.perfect and math.isnan(low) and math.isnan(high):
        low = high = figure  # the bootstrap gives a faultless test no interval
    if not all(map(math.isfinite, (figure, low, high))):
        raise FormError(
            f"It has {figure:g}, from {low:g} to {high:g}, and each must be a finite number. "
            "A test with too few rows or groups gives no interval."
        )
    if figure < 0 or (data.design.measure.perfect and figure > 1):
        limits = "lies from 0 to 1" if data.design.measure.perfect else "is never negative"
        raise FormError(f"The {data.design.metric} {limits}.")
    if not low <= figure <= high or (low == high != data.design.measure.perfect):
        raise FormError("`low` must be below `high`, and `figure` between them.")
    return {"figure": figure, "low": low, "high": high}


def recommendation(data: ProjectData, answer: Any) -> str:
    if answer is ... or (isinstance(answer, str) and not answer.strip(". \n")):
        raise FormError
    if not isinstance(answer, str):
        raise FormError("Write it as text, between the quotes.")
    return answer.strip()


EVALUATION = ProjectPart(
    slug="project-evaluation",
    title="The evaluation",
    marks=3,
    reference=evaluate,
    prompt="""
        Write `evaluate`. It takes a table like yours, builds your model from part of it, tests it
        on the rest, and returns one figure. Every step that touches the data must be inside it,
        or in a function that it calls: the table that it is given has none of the changes that
        your other cells make. One call may take up to a minute.

        It earns its marks by passing the placebo tests of lesson 21, whatever its figure.
    """,
    stub="def evaluate(table):\n    return ...",
)
PREDICTIONS = ProjectPart(
    slug="project-predictions",
    title="The predictions",
    marks=1,
    reference=predictions,
    prompt="""
        Fit your model to all of `table`, and give one prediction for each of `new_rows`. If you
        sort those, keep their index. Your teacher has their labels.

        They earn their mark by beating the baseline. Beating it by more earns no more.
    """,
    stub="predictions = pd.Series(..., index=new_rows.index)",
)
CLAIM = ProjectPart(
    slug="project-claim",
    title="The claim",
    marks=3,
    reference=claim,
    prompt="""
        What figure do you expect from those predictions? Give it with a 95% interval.

        It earns its marks if what happens agrees with it, once luck and drift are allowed for. So
        a modest claim that holds is worth more than a splendid one that fails. A claim that is far
        too gloomy, or an interval that is far too wide, earns nothing.
    """,
    stub='claim = {"figure": ..., "low": ..., "high": ...}',
)
RECOMMENDATION = ProjectPart(
    slug="project-recommendation",
    title="The recommendation",
    marks=3,
    reference=recommendation,
    prompt="""
        Should your model be used? Write 100 to 200 words for someone who will not read your code.
        Your teacher gives up to a mark for each of these:

        {}
    """.format("\n        ".join(f"- **{name}.** {text}" for name, text in RUBRIC.items())),
    stub='recommendation = """\n...\n"""',
)
PARTS = {each.slug: each for each in (EVALUATION, PREDICTIONS, CLAIM, RECOMMENDATION)}
