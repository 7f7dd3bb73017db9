"""Whether a table is about classes or amounts, and whether all of its rows are cases."""

import re

import numpy as np

from ...metrics.inputs import Floats
from ...tables import Fix, Refusal, Table, option
from .classes import MOST_CLASSES
from .columns import Columns
from .names import squeezed

_MOST_CODES = 20  # whole numbers from 0 or 1 up to this are taken for classes
_SUMMARIES = {"total", "totals", "grandtotal", "sum", "mean", "average"}
_SPLITS = {"split", "set", "subset", "dataset", "partition", "phase"}


def is_regression(table: Table, columns: Columns) -> bool:
    truth, predicted = columns.truth, columns.predicted
    if not table.looks_numeric(truth):
        if re.fullmatch(r"\d+:\d\d(:\d\d)?", first := str(table.frame[truth].iloc[0])):
            raise Refusal(
                f"{table.cell(0, truth)} has {first!r}, which looks like a time. Convert times to "
                f"one unit, such as minutes. If it is a class, set {option('task')}.",
                Fix("If it is a class", task="multiclass"),
            )
        return False
    if has_fractions(table, truth):
        return True
    values = np.unique(table.numbers(truth))
    values = values[~np.isnan(values)]
    if len(values) <= 2 or predicted is None:
        return False
    if has_fractions(table, predicted):
        if values[-1] > _MOST_CODES or np.nanmax(table.numbers(predicted)) > 1:
            return True
    elif values[0] in (-1, 0, 1) and values[-1] <= min(_MOST_CODES, 2 * len(values)):
        return False
    fixes = [Fix("If they are amounts", task="regression")]
    if not has_fractions(table, predicted):
        often_equal = table.looks_numeric(predicted) and (
            np.mean(table.numbers(truth) == table.numbers(predicted)) > 0.4
        )
        are_classes = bool(often_equal) or not table.looks_numeric(predicted)
        fixes.insert(are_classes, Fix("If they are classes", task="multiclass"))
    raise Refusal(
        f"Column {table.names[truth]!r} has {len(values):,} different whole numbers, which "
        f"could be classes or amounts. Choose multiclass or regression with {option('task')}.",
        *fixes,
    )


def has_too_many_values(table: Table, column: int) -> bool:
    return len(table.distinct(column)[1]) > MOST_CLASSES


def has_fractions(table: Table, column: int) -> bool:
    if not table.looks_numeric(column):
        return False
    values = table.numbers(column)
    return any((np.floor(part) < part).any() for part in (values[:1000], values))


def refuse_a_named_summary(table: Table) -> None:
    for column, value in enumerate(table.frame.iloc[-1]):
        is_summary = isinstance(value, str) and squeezed(value) in _SUMMARIES
        if is_summary and (table.frame[column] == value).sum() == 1:
            cell = table.cell(len(table) - 1, column)
            raise Refusal(f"{cell} has {value!r}, so that row looks like no case. Delete it.")


def refuse_a_sum(table: Table, amounts: list[Floats]) -> None:
    if len(table) > 4 and all(
        np.isclose(np.sum(a[:-1], where=~np.isnan(a[:-1])), a[-1], rtol=1e-4) for a in amounts
    ):
        place = table.place(len(table) - 1).capitalize()
        raise Refusal(f"{place} is the sum of the rows above, so it looks like a total. Delete it.")


def training_column(table: Table, columns: Columns) -> str | None:
    for column in columns.others:
        name = table.names[column]
        texts = table.distinct(column)[1] if squeezed(name) in _SPLITS else []
        if {"train", "training"} & set(map(squeezed, texts)):
            return name
    return None
