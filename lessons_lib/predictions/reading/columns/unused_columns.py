"""Columns that have no job, but whose names say that they matter."""

import re

import numpy as np

from ....tables import Fix, Refusal, Table, listed, option
from ...cases import Cases
from ..choices import Account
from ..repeated_cases import MODEL, QUERY
from . import names
from .choosing import Columns
from .column_list import reference
from .layouts import fits

_WEIGHTS = re.compile(
    r"(sample|sampling|case|row|obs|instance|example|survey|class|freq|frequency|importance)"
    r"(weight|wt|wgt)s?|weights|(n|num)(cases|obs|rows)"
)
_PERHAPS_WEIGHTS = re.compile(r"weight|w|wts?|wgt|freq|frequency|count|n")
_BOUND = re.compile(r"lower|upper|low|high|lo|hi|lwr|upr|se|std|sd|error|residual|time|date")


def about_weights(table: Table, columns: Columns, account: Account) -> None:
    numeric = [i for i in columns.unused if table.looks_numeric(i) and table.names[i]]
    numeric = [i for i in numeric if not names.is_an_id(table.names[i])]
    for column in numeric:
        name = table.names[column]
        is_sure = _WEIGHTS.fullmatch(names.squeezed(name))
        if not is_sure and not _PERHAPS_WEIGHTS.fullmatch(names.squeezed(name)):
            continue
        if len(table.distinct(column)[1]) < 2:  # equal weights change nothing
            continue
        doubt = (
            f"Column {name!r} may hold sample weights or counts of cases, but every row counts "
            "once here. For weighted numbers, use scikit-learn's metrics, with sample_weight. "
            f"Otherwise, leave the column out with {option('ignore')}."
        )
        # Among other measurements, a column called weight is one more of them.
        if is_sure or (len(numeric) == 1 and not _is_like_a_measurement(table, column)):
            raise Refusal(doubt, Fix("To count every row once", ignore=[reference(table, column)]))
        account.warn(doubt)


def _is_like_a_measurement(table: Table, column: int) -> bool:
    """People's weights are many and alike. Sample weights are few, near 1, or far apart."""
    values = np.unique(table.numbers(column))
    values = values[~np.isnan(values)]
    return bool(len(values) > 5 and values[0] > 2 and values[-1] < 5 * values[0])


def about_queries(table: Table, columns: Columns, account: Account) -> None:
    spare = [table.names[column] for column in columns.unused]
    if queries := [name for name in spare if QUERY.fullmatch(names.squeezed(name))]:
        account.warn(
            f"All rows are judged together here, whatever they have in {listed(queries, 6)}. If "
            "they are ranked within each query, use a ranking metric, such as scikit-learn's "
            "ndcg_score."
        )


def about_other_predictions(table: Table, columns: Columns, cases: Cases, account: Account) -> None:
    def is_named_so(name: str) -> bool:
        if fits(columns.layout.extras, name) or MODEL.fullmatch(names.squeezed(name)):
            return False
        is_of_the_other_class = names.class_named_in(name)[1] in cases.classes
        if is_of_the_other_class and columns.score in columns.of_classes.values():
            return False
        return names.hints_at_a_model(name) and not any(map(_BOUND.fullmatch, names.words(name)))

    unused = (i for i in columns.unused if i not in table.picked_rows)
    if spare := [i for i in unused if is_named_so(table.names[i])]:
        alike = [table.names[column] for column in spare]
        are_scores = all(table.is_typed(i) and (table.sample(i) % 1 > 0).any() for i in spare)
        lacking = ["predicted"] * (columns.predicted is None and not are_scores)
        lacking += ["score"] * (
            cases.task == "binary" and cases.scores is None and not cases.allows_others
        )
        own = "".join(f"this model's, use {option(role)}; if " for role in lacking)
        account.warn(
            f"Not used, though named like predictions or scores: {listed(alike, 6)}. If they are "
            f"{own}a second model's, compare with {option('against')}. Otherwise, "
            f"{option('ignore')} leaves a column out."
        )
