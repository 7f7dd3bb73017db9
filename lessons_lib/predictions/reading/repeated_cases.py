"""Signs that the rows are not separate cases of one model."""

import re

import numpy as np

from ...metrics.inputs import Array
from ...tables import Fix, Refusal, Table, option
from .choices import Account
from .columns import names
from .columns.choosing import Columns
from .columns.column_list import reference
from .grouping import MOST_GROUPS

MODEL = re.compile(
    r"(model|algorithm|algo|method|classifier|estimator|learner|config|wflow|run|experiment|"
    r"checkpoint)(name|id|type|version)?|seed|epoch|repeat|repetition"
)
_FOLD = re.compile(r"(cv|k)?(fold|resample|split)(id|no|number)?")
QUERY = re.compile(r"qid|(query|search|srch|topic|request)(id|no|number)|query|rank|ranking")
_OCCASION = re.compile(r"visit|time|day|week|month|year|date|wave|side|eye", re.IGNORECASE)


def about_repeats(table: Table, columns: Columns, account: Account) -> None:
    """One case may have a row for each of several models, or one person several cases."""
    ids = [i for i in columns.others if _names_cases_again(table, i)]
    signs = {
        column: _sign_of_models(table, columns, column, ids[0] if ids else None)
        for column in columns.others
        if column not in ids and column not in columns.of_classes.values()
    }
    for column in (i for i in signs if signs[i] == "sure" and not _is_split(table, i, columns.by)):
        raise Refusal(
            f"The same cases come once for each value in column {table.names[column]!r}, so the "
            "rows seem to be from several models or runs. Numbers for all the rows would describe "
            f"none of them. See each on its own with {option('by')}, or keep one with "
            f"{option('drop_rows')}. If they are from one model, leave the column out with "
            f"{option('ignore')}.",
            *[Fix("To see each on its own", by=reference(table, column))]
            * (columns.by is None or signs.get(columns.by) != "sure"),
        )
    if columns.by is not None and signs.get(columns.by):
        account.warn(
            f"If each value in column {table.names[columns.by]!r} is a model or a run, go by each "
            "group's numbers. The overall numbers pool them, and describe none."
        )
    elif doubted := [column for column in signs if signs[column]]:
        account.warn(
            f"If the rows are from several models or runs, the overall numbers pool them. See "
            f"each on its own with {option('by')} {table.names[doubted[0]]!r}."
        )
    elif ids and columns.cluster is None and ids[0] != columns.by:
        account.warn(
            f"Values repeat in column {table.names[ids[0]]!r}. If rows that share one are "
            f"the same case or person, the intervals are too narrow: use {option('cluster')}. If "
            f"they are from different models, use {option('by')}.",
            "13_how_sure",
        )


def _names_cases_again(table: Table, column: int) -> bool:
    name = table.names[column]
    squeezed = names.squeezed(name)
    if not names.is_an_id(name) or any(p.fullmatch(squeezed) for p in (MODEL, _FOLD, QUERY)):
        return False
    cells = table.frame[column].dropna()
    # A few values, as in class_id, are kinds of case.
    fewest = 2 if names.CASE.fullmatch(squeezed) else max(2, min(20, len(table) // 10))
    if len(np.unique(table.sample(column))) < fewest:
        return False
    parts = (cells.head(1_000), cells)  # the first spares most large files the second
    return any(not (p if table.is_typed(column) else p.astype(str)).is_unique for p in parts)


def _sign_of_models(table: Table, columns: Columns, column: int, ids: int | None) -> str | None:
    """Whether each value of the column has the same cases: "sure", "perhaps" or None."""
    name = names.squeezed(table.names[column])
    is_named = bool(MODEL.fullmatch(name))
    if _FOLD.fullmatch(name) or _OCCASION.search(name):
        return None
    values = np.unique(table.sample(column)).tolist()
    if not 1 < len(values) <= min(MOST_GROUPS, len(table) // 2):
        return None
    if is_named and {*values} <= {*table.sample(columns.truth).tolist()}:  # a model's predictions
        is_named = False
    if not is_named and len(table) % len(values):
        return None
    parts = _codes(table, column)
    sizes = np.bincount(parts)
    if not is_named and sizes.min() < sizes.max():
        return None
    truths = _codes(table, columns.truth)
    if ids is not None and (is_named or ids != columns.cluster):
        cases = _codes(table, ids)
        has_one_truth = _pairs(cases, truths) == cases.max() + 1
        spread = _pairs(cases, parts) / (cases.max() + 1)
        is_even = spread == len(sizes) and not (np.bincount(cases) % len(sizes)).any()
        if has_one_truth and (spread > 1.5 if is_named else is_even):
            return "sure"
    if sizes.min() < max(sizes.max(), 8):
        return "perhaps" if is_named else None
    each = truths[np.argsort(parts, kind="stable")].reshape(len(sizes), -1)
    if is_named:
        return "sure" if (np.sort(each) == np.sort(each[0])).all() else "perhaps"
    if not (each == each[0]).all() or not each[0].std():
        return None
    # A balanced design repeats its labels too, but in runs of one or two lengths.
    runs = np.diff(np.flatnonzero(np.diff(each[0])))
    return "sure" if len(np.unique(runs)) > 2 or len(np.unique(each[0])) > 20 else "perhaps"


def _is_split(table: Table, column: int, by: int | None) -> bool:
    """Whether each group has just one of the column's values."""
    if by is None:
        return False
    groups = _codes(table, by)
    return bool(_pairs(groups, _codes(table, column)) == groups.max() + 1)


def _pairs(first: Array, second: Array) -> int:
    """How many different pairs of codes there are."""
    return len(np.unique(first * (second.max() + 1) + second))


def _codes(table: Table, column: int) -> Array:
    cells = table.frame[column]
    cells = cells if table.is_typed(column) else cells.astype(str)
    return np.asarray(cells.factorize(use_na_sentinel=False)[0])
