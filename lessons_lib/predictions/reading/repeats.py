"""Signs that the rows are not separate cases of one model."""

import re

import numpy as np

from ...metrics.inputs import Array
from ...tables import Table, option
from . import names
from .choices import Account
from .columns import Columns
from .glance import Glance

_CASE = re.compile(
    r"(row|case|sample|record|instance|inst|obs|image|item|file)(s|name|index|number|no|num)?|"
    r"index|idx|key|uuid|mrn|(patient|customer|user|subject|person|client|student|participant|"
    r"account|household|member|speaker)(name|number|no|num|code)?"
)
MODEL = re.compile(
    r"(model|algorithm|algo|method|classifier|estimator|learner|config|wflow|run|experiment|"
    r"checkpoint)(name|id|type|version)?|seed|epoch|repeat|repetition"
)
_FOLD = re.compile(r"(cv|k)?(fold|resample|split)(id|no|number)?")
QUERY = re.compile(r"qid|(query|search|srch|topic|request)(id|no|number)|query|rank|ranking")
_OCCASION = re.compile(r"visit|time|day|week|month|year|date|wave|side|eye", re.IGNORECASE)
_MOST_MODELS = 100


def about_repeats(table: Table, glance: Glance, columns: Columns, account: Account) -> None:
    """One case may have a row for each of several models, or one person several cases."""
    repeated = [i for i in columns.others if _names_cases_again(table, glance, i)]
    if (model := _column_of_models(table, glance, columns, repeated)) is not None:
        advice = (
            "Go by each group's numbers, and not by the overall ones."
            if model == columns.by
            else f"See each on its own with {option('by')} {table.names[model]!r}."
        )
        account.warn(
            f"The rows seem to be from several models or runs, one for each value in column "
            f"{table.names[model]!r}, and the overall numbers pool them. {advice}"
        )
    elif repeated and columns.cluster is None and repeated[0] != columns.by:
        account.warn(
            f"Values repeat in column {table.names[repeated[0]]!r}. If rows that share one are "
            f"the same case or person, the intervals are too narrow: use {option('cluster')}. If "
            f"they are from different models, use {option('by')}.",
            "13_how_sure",
        )


def _names_cases_again(table: Table, glance: Glance, column: int) -> bool:
    name = table.names[column]
    squeezed = names.squeezed(name)
    if any(pattern.fullmatch(squeezed) for pattern in (MODEL, _FOLD, QUERY)):
        return False
    stem = re.sub("ids?$", "", squeezed)
    if not _CASE.fullmatch(stem) and names.words(name)[-1:] not in (["id"], ["ids"]):
        return False
    values = glance[column]
    if values.has_fractions or len(values.counts) < 2:
        return False
    if stem and not _CASE.fullmatch(stem) and len(values.counts) < min(20, len(table) // 10):
        return False  # a few values, as in class_id, are kinds of case
    if values.counts.total() > len(values.counts):
        return True
    cells = table.frame[column].dropna()
    return not (cells if table.is_typed(column) else cells.astype(str)).is_unique


def _column_of_models(
    table: Table, glance: Glance, columns: Columns, repeated: list[int]
) -> int | None:
    few = [
        column
        for column in columns.others
        if column not in repeated and column not in columns.of_classes.values()
        if 1 < len(glance[column].counts) <= min(_MOST_MODELS, len(table) // 2)
        if not _FOLD.fullmatch(names.squeezed(table.names[column]))
    ]
    for column in few:
        is_a_guess = glance[column].counts.keys() <= glance[columns.truth].counts.keys()
        if MODEL.fullmatch(names.squeezed(table.names[column])) and not is_a_guess:
            return column
    few = [i for i in few if not _OCCASION.search(table.names[i])]
    few = [i for i in few if len(table) % len(glance[i].counts) == 0]
    case = repeated[0] if repeated else None
    return next((i for i in few if _has_every_case_once(table, i, columns.truth, case)), None)


def _has_every_case_once(table: Table, column: int, truth: int, case: int | None) -> bool:
    """Whether each of its values has the same IDs, or the same truths in the same order."""
    parts = _codes(table, column)
    sizes = np.bincount(parts)
    if sizes.min() < max(sizes.max(), 8 if case is None else 2):
        return False
    truths = _codes(table, truth)
    cases = np.arange(len(table)) if case is None else _codes(table, case)
    order = np.lexsort((cases, parts)).reshape(len(sizes), -1)
    if case is None:
        is_telling = len(set(truths[order[0, :1_000]].tolist())) > 1
    else:
        is_telling = (cases[order] == cases[order[0]]).all() and np.diff(cases[order[0]]).all()
    return bool(is_telling and (truths[order] == truths[order[0]]).all())


def _codes(table: Table, column: int) -> Array:
    cells = table.frame[column]
    cells = cells if table.is_typed(column) else cells.astype(str)
    return np.asarray(cells.factorize(use_na_sentinel=False)[0])
