"""Match the rows of two files: by their IDs, or else by their order."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from ....metrics.inputs import Array
from ....tables import Fix, Refusal, Table, listed, option
from ..choices import Account, Choices
from ..columns import names
from ..columns.column_list import reference

Pair = tuple[int, int]  # a column of the first file, and one of the second


def id_columns(first: Table, second: Table, shared: list[Pair], ignored: set[str]) -> list[Pair]:
    """Those with an ID's name in both files, or else the same distinct values in both."""
    if min(len(first.names), len(second.names)) == 1:
        return []
    shared = [pair for pair in shared if first.names[pair[0]].casefold() not in ignored]
    if min(sum(map(bool, table.names)) for table in (first, second)) == 1:
        shared = []  # a file's only named column is what it is there to give
    if named := [pair for pair in shared if names.tells_rows_apart(first.names[pair[0]])]:
        # A class_id may be what is predicted, so columns with repeats are a last resort.
        distinct = [pair for pair in named if len(named) > 1 and _ids(first, [pair[0]]).is_unique]
        ours = _ids(first, [i for i, _ in distinct or named])
        is_only_in_step = not ours.is_unique and ours.equals(_ids(second, [j for _, j in named]))
        return [] if is_only_in_step else distinct or named
    for ours, theirs in shared:
        if not names.is_known(first.names[ours]) and _are_the_same_ids(first, second, ours, theirs):
            return [(ours, theirs)]
    own_ids = [_own_id(table, ignored) for table in (first, second)]
    if own_ids[0] is not None and own_ids[1] is not None:
        pair = own_ids[0], own_ids[1]
        if not _is_a_row_number(first, pair[0]) and not _is_a_row_number(second, pair[1]):
            return [pair]
    _refuse_another_order(first, second, ignored | {first.names[i].casefold() for i, _ in shared})
    return []


def _refuse_another_order(first: Table, second: Table, left_out: set[str]) -> None:
    """IDs may go by any name, or by two. They are not guessed, but nor are they overlooked."""

    def possible_ids(table: Table) -> Iterator[tuple[str, Any]]:
        for column, name in enumerate(table.names):
            is_spare = name.casefold() not in left_out and not names.is_known(name)
            if is_spare and 2 * _count_of_ids(table, column) > len(table):
                yield f"{reference(table, column)!r} of {table.name}", _ids(table, [column])

    for (one, ours), (other, theirs) in product(*map(possible_ids, (first, second))):
        if len(ours) == len(theirs) and not ours.equals(theirs) and sorted(ours) == sorted(theirs):
            raise Refusal(
                f"Columns {one} and {other} have the same values in different orders, so the rows "
                "may not be in step. If they are IDs, head both columns 'id'. If not, delete one."
            )


def by_id(
    first: Table, second: Table, ids: list[Pair], choices: Choices, account: Account
) -> tuple[Array, Array]:
    """The rows of each file that go together, in the first file's order."""
    ours, theirs = _ids(first, [i for i, _ in ids]), _ids(second, [j for _, j in ids])
    what = listed(list(dict.fromkeys(n for i, j in ids for n in (first.names[i], second.names[j]))))
    for table, each in (first, ours), (second, theirs):
        if not each.is_unique:
            row = int(each.duplicated().argmax())
            raise Refusal(
                f"The rows cannot be matched by {what}, because {table.place(row)} of "
                f"{table.name} repeats the ID {each[row][:60]!r}. Give each case an ID of its own."
            )
    places = theirs.get_indexer(ours)
    matched = np.flatnonzero(places >= 0)
    lone = [*ours[places < 0], *theirs[~theirs.isin(ours)]]
    is_a_part = len(matched) in (len(first), len(second))  # or else they may overlap by accident
    if lone and not (choices.drop_missing and len(matched)):
        raise Refusal(
            f"Going by {what}, {len(matched):,} IDs are in both files, and {len(lone):,} in only "
            f"one: {listed(lone, 3)}. Leave those out with {option('drop_missing')}. If these are "
            f"no IDs, and the rows are in the same order, use {option('ignore')} on the column.",
            *[Fix("To judge only the cases in both", drop_missing=True)] * is_a_part,
        )
    left_out = f" IDs left out for being in only one file: {len(lone):,}." * bool(lone)
    account.note(f"The files' rows were matched by the IDs in {what}.{left_out}")
    return matched, places[matched]


def by_order(first: Table, second: Table, account: Account) -> tuple[Array, Array]:
    for table, other in (first, second), (second, first):
        # In a single column, an empty line may be a case that has no value.
        gaps = np.diff(table.frame.index) > 1
        is_matched = np.array_equal(gaps, np.diff(other.frame.index) > 1)
        if len(table.names) == 1 and gaps.any() and not is_matched:
            raise Refusal(
                f"The files have no ID in common, and {table.name} has a row with no value after "
                f"{table.place(int(gaps.argmax()))}. If that is a case, delete it from both "
                "files. If not, delete the row."
            )
    if len(first) != len(second):
        raise Refusal(
            f"{first.name} has {len(first):,} rows and {second.name} has {len(second):,}, and "
            "they have no ID in common. Give both a column called 'id'. If a header was counted "
            f"as a row, or a row as a header, use {option('first_line')}."
        )
    account.note(
        "The files share no ID that tells the rows apart, so the rows were matched in order. "
        "That is right only if both list the cases in the same order."
    )
    return np.arange(len(first)), np.arange(len(second))


def _own_id(table: Table, ignored: set[str]) -> int | None:
    """A column with an ID's name, or a first column that has no name and no repeats."""
    for column, name in enumerate(table.names):
        is_unnamed = column == 0 and not (name and table.has_header)
        is_named_so = (is_unnamed or names.is_an_id(name)) and name.casefold() not in ignored
        if is_named_so and _count_of_ids(table, column) == len(table):
            return column
    return None


def _count_of_ids(table: Table, column: int) -> int:
    """How many different values it has, or 0 if it has fractions."""
    cells = table.frame[column]
    if table.is_typed(column):
        return 0 if (cells % 1 > 0).any() else int(cells.nunique(dropna=False))
    return len(_ids(table, [column]).unique())


def _is_a_row_number(table: Table, column: int) -> bool:
    """As pandas and R write, with no name, whatever order the cases are in."""
    cells = table.frame[column]
    if table.names[column] or not table.is_typed(column):
        return False
    return bool(cells.iloc[0] in (0, 1) and (np.diff(cells) == 1).all())


def _are_the_same_ids(first: Table, second: Table, ours: int, theirs: int) -> bool:
    one, other = _ids(first, [ours]), _ids(second, [theirs])
    if len(one) <= 2 or not (one.is_unique and other.is_unique):  # with repeats, it is a feature
        return False
    # True and predicted amounts may share many numbers, but hardly all.
    share = one.isin(other).sum() / min(len(one), len(other))
    return bool(share == 1 if first.looks_numeric(ours) else share > 0.5)


def _ids(table: Table, columns: list[int]) -> Any:
    import pandas as pd

    def texts(column: int) -> Any:
        return table.frame[column].astype(str).fillna("").str.strip().str.removesuffix(".0")

    first, *rest = map(texts, columns)
    return pd.Index(first.str.cat(rest, sep=", ") if rest else first)
