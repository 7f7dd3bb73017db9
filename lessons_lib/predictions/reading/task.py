"""Whether a table is about classes or amounts."""

import re

import numpy as np

from ...metrics.inputs import Floats
from ...tables import Fix, Refusal, Table, option
from .classes import MOST_CLASSES
from .columns.choosing import Columns

_MOST_CODES = 20  # whole numbers from 0 or 1 up to this are taken for classes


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
    raise Refusal(
        f"Column {table.names[truth]!r} has {len(values):,} different whole numbers, which "
        f"could be classes or amounts. Choose multiclass or regression with {option('task')}.",
        *[Fix("If they are classes", task="multiclass")] * (not has_fractions(table, predicted)),
        Fix("If they are amounts", task="regression"),
    )


def has_too_many_values(table: Table, column: int) -> bool:
    return len(table.distinct(column)[1]) > MOST_CLASSES


def has_fractions(table: Table, column: int) -> bool:
    if not table.looks_numeric(column):
        return False
    values = table.numbers(column)
    return any((np.floor(part) < part).any() for part in (values[:1000], values))


def refuse_dotted_codes(name: str, truth: Floats, predicted: Floats) -> None:
    """A model of amounts seldom hits a fraction exactly. One that picks 1.1, 1.2 or 2.1 does."""
    step = len(truth) // 5_000 + 1
    truth, predicted = truth[::step], predicted[::step]
    values, is_dotted = np.unique(truth), truth % 1 > 0
    if 2 * len(values) > len(truth) or not is_dotted.any():
        return
    # Ratings in half stars, and rounded measurements, climb past whole numbers in even steps.
    gaps = np.diff(values).round(9)
    is_a_scale = len(gaps) and not is_dotted.all() and np.mean(gaps == gaps.min()) > 0.7
    if not is_a_scale and np.mean((truth == predicted)[is_dotted]) >= 0.3:
        raise Refusal(
            f"Column {name!r} has fractions, but they repeat, and the predictions often hit them "
            f"exactly. They could be amounts, or codes for classes. Say which with "
            f"{option('task')}.",
            Fix("If they are amounts", task="regression"),
            Fix("If they are codes", task="multiclass", exact_labels=True),
        )
