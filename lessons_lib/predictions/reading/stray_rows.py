"""Rows that are no cases to judge: totals, remarks, training rows, and those with no label."""

import re
from dataclasses import replace

import numpy as np

from ...metrics.inputs import Array, Floats
from ...tables import Fix, Refusal, Table, option
from .choices import Account, Choices
from .classes import key
from .columns.choosing import Columns, find
from .columns.column_list import reference
from .columns.names import squeezed
from .fix_commands import pair
from .labels import Labels

_SUMMARIES = {"total", "totals", "grandtotal", "sum", "mean", "average"}
_SPLITS = {"split", "set", "subset", "dataset", "partition", "phase"}
# PyTorch marks padding with -100, and scikit-learn an unlabelled case with -1.
_NO_LABEL = re.compile(r"-\d+|unlabell?ed|unknown")
_NO_AMOUNT = (-99, -999, -9999)


def without_dropped_rows(table: Table, choices: Choices, account: Account) -> Table:
    for each in choices.drop_rows:
        name, value = pair(each, "drop_rows", "split=train")
        column = find(table, name, "drop_rows")
        codes, texts = table.distinct(column, gaps=[])
        spelling = str.strip if choices.exact_labels else key
        is_dropped = np.array([*(spelling(t) == spelling(value) for t in texts), False])[codes]
        if is_dropped.all() or not is_dropped.any():
            raise Refusal(
                f"{'Every' if is_dropped.any() else 'No'} row has {value!r} in column {name!r}. "
                f"Check {option('drop_rows')}."
            )
        account.note(f"Rows left out for {value!r} in column {name!r}: {is_dropped.sum():,}.")
        kept = table.frame[~is_dropped]
        table = replace(table, frame=kept, picked_rows=table.picked_rows | {column})
    return table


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
        place = table.place(len(table) - 1)
        raise Refusal(f"The row on {place} is the sum of those above, like a total. Delete it.")


def refuse_a_mark_for_no_amount(table: Table, amounts: dict[int, Array], choices: Choices) -> None:
    for column, values in amounts.items():
        if choices.exact_labels or (mark := np.fmin.reduce(values)) not in _NO_AMOUNT:
            continue
        rest = values[values > mark]
        if len(rest) and 0 < np.ptp(rest) < rest.min() - mark:
            cause = f"Column {table.names[column]!r} has {mark:g}, far below its other values"
            raise _drop_or_keep(table, column, f"{mark:g}", f"{cause}, so it may mean missing.")


def refuse_a_mark_for_no_label(
    table: Table, columns: Columns, labels: Labels, choices: Choices
) -> None:
    classes = labels.classes.names
    marks = [i for i, name in enumerate(classes) if _NO_LABEL.fullmatch(key(name))]
    if choices.exact_labels or len(marks) != 1 or len(classes) < 3:
        return
    predicted = labels.truth[:0] if columns.predicted is None else labels.codes[columns.predicted]
    if marks[0] not in predicted and marks[0] not in columns.of_classes:
        mark = classes[marks[0]]
        cause = f"The true label {mark!r} is never predicted, so it may mark rows with no label."
        raise _drop_or_keep(table, columns.truth, mark, cause)


def refuse_a_remark(table: Table, columns: Columns, labels: Labels, choices: Choices) -> None:
    """A row of descriptions under the header, or a note under the table, would be a class."""
    truth = labels.truth
    predicted = truth[:0] if columns.predicted is None else labels.codes[columns.predicted]
    sizes = np.bincount(truth + 1, minlength=len(labels.classes) + 1)[1:]
    if choices.exact_labels or (sizes > 2).sum() < 2 or 2 in sizes or (sizes == 1).sum() > 3:
        return
    for row in (row for row in (0, 1, len(truth) - 1) if truth[row] >= 0):
        is_predicted = len(predicted) and predicted[row] >= 0 and sizes[predicted[row]] > 0
        is_scored = not len(predicted) and table.frame.iloc[row].notna().all()
        if sizes[truth[row]] == 1 and not is_predicted and not is_scored:
            label = labels.classes.names[truth[row]]
            cause = f"Only {table.place(row)} has the true label {label[:60]!r}"
            raise _drop_or_keep(table, columns.truth, label, f"{cause}, so it may be no case.")


def training_column(table: Table, columns: Columns) -> str | None:
    """Refuses to pool training rows with others, unless the groups keep them apart."""
    for column in columns.others:
        if squeezed(name := table.names[column]) not in _SPLITS:
            continue
        codes, texts = table.distinct(column)
        training = [i for i, text in enumerate(texts) if squeezed(text) in ("train", "training")]
        if training and column != columns.by and not np.isin(codes, training).all():
            raise Refusal(
                f"Column {name!r} marks some rows as training, and those would flatter the "
                f"model. Leave them out with {option('drop_rows')}.",
                _dropping(table, column, texts[training[0]]),
            )
        if training:
            return name
    return None


def _drop_or_keep(table: Table, column: int, value: str, cause: str) -> Refusal:
    return Refusal(
        f"{cause} Leave such rows out with {option('drop_rows')}, or keep them with "
        f"{option('exact_labels')}.",
        Fix(f"If {value[:60]!r} is a real value", exact_labels=True),
        _dropping(table, column, value),
    )


def _dropping(table: Table, column: int, value: str) -> Fix:
    return Fix("To leave such rows out", drop_rows=[f"{reference(table, column)}={value}"])
