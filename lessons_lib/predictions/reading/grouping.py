"""Read the columns that put the cases in groups or in clusters."""

import numpy as np

from ...metrics.inputs import Array
from ...tables import Fix, Refusal, Table, listed, option
from ..cases import Grouping
from .choices import Account, Choices
from .classes import in_natural_order
from .columns.column_list import reference

MOST_GROUPS = 100
NO_GROUP = "(no value)"


def read_groups(table: Table, column: int, choices: Choices, account: Account) -> Grouping:
    """NA may be North America. Rows with an empty cell are a group, so that no case is lost."""
    name = table.names[column]
    codes, texts = table.distinct(column, gaps=[""])
    keys = [text if choices.exact_labels else " ".join(text.split()).casefold() for text in texts]
    first_spelling = dict(zip(keys[::-1], texts[::-1], strict=True))
    if len(first_spelling) > MOST_GROUPS:
        as_clusters = Fix(
            "If each is one patient or customer", by=None, cluster=reference(table, column)
        )
        raise Refusal(
            f"Column {name!r} has {len(first_spelling):,} different values, and the limit is "
            f"{MOST_GROUPS} groups. Put them in bands, or use {option('cluster')}.",
            *[as_clusters] * (len(texts) < len(table)),
            *[Fix("Without groups", by=None)] * (len(texts) == len(table)),
        )
    spelled = [first_spelling[each] for each in keys]
    if merged := sorted({a for a, b in zip(spelled, texts, strict=True) if a != b}):
        account.warn(
            f"Groups that differ only in letter case or spaces were merged into {listed(merged)}. "
            f"Keep them apart with {option('exact_labels')}."
        )
    if gaps := int((codes < 0).sum()):
        account.note(f"Rows with nothing in {name!r}, grouped as {NO_GROUP!r}: {gaps:,}.")
    if table.is_typed(column):  # a gap makes pandas hold whole numbers as 1.0
        spelled = [text.removesuffix(".0") for text in spelled]
    names = list(dict.fromkeys([*sorted(spelled, key=in_natural_order), NO_GROUP]))
    return Grouping(name, names, np.array([*map(names.index, [*spelled, NO_GROUP])])[codes])


def read_clusters(table: Table, column: int, choices: Choices) -> Grouping:
    """A row with no cluster has the code -1."""
    codes, texts = table.distinct(column, [""]) if choices.exact_labels else table.distinct(column)
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    return Grouping(
        table.names[column], list(numbers), np.array([*map(numbers.get, texts), -1])[codes]
    )


def of_rows(grouping: Grouping | None, rows: Array | slice) -> Grouping | None:
    """Without the names that none of these rows has."""
    if grouping is None:
        return None
    codes = grouping.codes[rows]
    is_present = np.bincount(codes, minlength=len(grouping.names)) > 0
    names = [name for name, kept in zip(grouping.names, is_present, strict=True) if kept]
    return Grouping(grouping.column, names, (np.cumsum(is_present) - 1)[codes])
