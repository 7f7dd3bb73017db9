"""Stop where a column is only named like the truth: a feature may be called y, and a row Obs."""

import numpy as np

from ....metrics.inputs import Array
from ....tables import Table, option
from ..choices import Choices
from ..scores import are_too_high, follow
from ..task import has_fractions
from . import names
from .choosing import Columns
from .column_list import to_fill, which_column


def refuse_a_doubtful_truth(table: Table, columns: Columns, choices: Choices) -> None:
    name = table.names[columns.truth]
    is_vague = names.PERHAPS_TRUTH.fullmatch(names.squeezed(name)) or names.squeezed(name) == "obs"
    if choices.truth is not None or not is_vague:
        return
    if columns.predicted is None:
        sign = _sign_of_predictions(table, columns)
    else:
        sign = _sign_of_other_amounts(table, columns, columns.predicted)
        # Whoever names one model's column may have a second, and two models often agree.
        if choices.predicted is None:
            sign = sign or _sign_of_other_labels(table, columns, columns.predicted)
    if sign:
        raise which_column(
            table,
            f"Column {name!r} is named like the truth, but {sign}. Name the truth with "
            f"{option('truth')}, even if it is this column.",
            to_fill("truth"),
        )


def _sign_of_other_amounts(table: Table, columns: Columns, predicted: int) -> str | None:
    if not table.is_typed(columns.truth):
        return None
    truth, guesses = table.sample(columns.truth), table.sample(predicted)
    is_known = np.abs(truth) < 1e60
    # A few whole numbers are classes, unless the predictions have fractions.
    fewest = 3 if table.is_typed(predicted) and has_fractions(table, predicted) else 5
    if len(np.unique(truth[is_known])) < fewest:
        return None
    if table.is_typed(predicted):
        is_known &= np.abs(guesses) < 1e60
        truth, guesses = truth[is_known], guesses[is_known]
        if not is_known.any() or np.mean((truth - guesses) ** 2) <= 1.5 * truth.var():
            return None
        if columns.unused and not truth.min() <= np.median(guesses) <= truth.max():
            return "the predictions lie outside its range"
    elif table.looks_numeric(predicted):
        return None
    first = table.frame[columns.truth].head(20)
    if first.iloc[:1].isin([0, 1]).all() and (first.diff().dropna() == 1).all():
        return "it seems to number the rows"
    is_y = names.squeezed(table.names[columns.truth]) == "y"
    if is_y and "x" in map(names.squeezed, table.names) and len(columns.unused) > 1:
        return "beside 'x' it may be a position"
    return None


def _sign_of_other_labels(table: Table, columns: Columns, predicted: int) -> str | None:
    others = _with_the_labels_of(table, predicted, columns)
    if not others:
        return None
    guesses = table.sample(predicted)
    own = _kappa(table.sample(columns.truth), guesses)
    if own < 0.2 and any(_kappa(other, guesses) > own + 0.5 for other in others):
        return "the predictions hardly agree with it, and another column has the same labels"
    return None


def _sign_of_predictions(table: Table, columns: Columns) -> str | None:
    """PyCaret 2 and Hugging Face's pipelines call their predictions Label."""
    is_label = names.squeezed(table.names[columns.truth]) == "label"
    if not is_label or columns.score is None or not table.is_typed(columns.score):
        return None
    if not _with_the_labels_of(table, columns.truth, columns):
        return None
    labels, scores = table.sample(columns.truth), table.sample(columns.score)
    is_first = labels == labels[0]
    # With words for labels, it is not yet known which class a score would be for.
    are_high = are_too_high(scores, labels.astype(object) == 1)
    if are_high or follow(scores, is_first) or follow(scores, ~is_first):
        return f"it may hold the predictions, which go in {option('predicted')}"
    return None


def _with_the_labels_of(table: Table, column: int, columns: Columns) -> list[Array]:
    labels = set(table.sample(column).tolist())
    if not 1 < len(labels) <= len(table.sample(column)) / 2:
        return []
    spare = [i for i in columns.unused if not names.hints_at_a_model(table.names[i])]
    return [each for each in map(table.sample, spare) if set(each.tolist()) == labels]


def _kappa(first: Array, second: Array) -> float:
    """Agreement beyond luck: 1 is perfect, and 0 is none."""
    first, second = first.astype(object), second.astype(object)
    luck = sum(np.mean(first == label) * np.mean(second == label) for label in set(second))
    return float((np.mean(first == second) - luck) / (1 - luck))
