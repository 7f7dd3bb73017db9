"""From a table to cases, in one pass: which column is what, its values, then what they mean."""

from dataclasses import replace

from ...metrics.inputs import Array, Floats
from ...tables import Fix, Refusal, Table, listed, option
from ..cases import Cases, Rival
from . import grouping, stray_rows, task
from .choices import Account, Choices
from .classification import Classification, with_the_scores
from .columns import unused_columns
from .columns.choosing import Columns, choose
from .columns.column_list import reference, to_fill, which_column
from .columns.truth_column import refuse_a_doubtful_truth
from .labels import Labels
from .listed_labels import read_listed_labels
from .missing import complete_rows
from .repeated_cases import about_repeats
from .scores import read_scores

_ROLES = {
    "truth": "Truth",
    "predicted": "Predictions",
    "score": "Scores",
    "against": "Second model",
    "by": "Groups",
    "cluster": "Clusters",
}
_MOST_CLASS_COLUMNS_LISTED = 4


def read_cases(table: Table, choices: Choices, account: Account) -> tuple[Cases, list[str]]:
    """The cases, and a list of how they were read."""
    rows_given, table = len(table), stray_rows.without_dropped_rows(table, choices, account)
    columns = choose(table, choices, account)
    groups = clusters = None
    labels: Labels | None = None
    if columns.by is not None:
        groups = grouping.read_groups(table, columns.by, choices, account)
    stray_rows.refuse_a_named_summary(table)
    refuse_a_doubtful_truth(table, columns, choices)
    if choices.labels is not None:
        columns, labels = read_listed_labels(table, columns, choices, account)
    elif choices.task == "regression" or (not choices.task and task.is_regression(table, columns)):
        columns = _without_scores(columns, choices)
    elif columns.predicted is None and task.has_too_many_values(table, columns.truth):
        raise _nothing_predicted(table, columns)
    else:
        has_a_score = columns.score is not None
        columns, labels = with_the_scores(table, columns, choices, account)
        if has_a_score or columns.predicted is not None or columns.of_classes:
            stray_rows.refuse_a_remark(table, columns, labels, choices)
            stray_rows.refuse_a_mark_for_no_label(table, columns, labels, choices)
    if columns.predicted is None and columns.score is None and not columns.of_classes:
        raise _nothing_predicted(table, columns)

    values = (
        _amounts(table, columns, choices)
        if labels is None
        else labels.codes | _scores(table, columns, labels.codes)
    )
    needed = dict(values)
    if columns.cluster is not None:
        clusters = grouping.read_clusters(table, columns.cluster, choices)
        needed.setdefault(columns.cluster, clusters.codes)
    rows = complete_rows(table, needed, labels, choices, account)
    values = {column: each[rows] for column, each in values.items()}

    if labels is None:
        cases = _regression(table, columns, values)
    else:
        cases = Classification(
            table, columns, labels.classes, values, rows, choices, account
        ).cases()
        cases = replace(cases, allows_others=choices.labels is not None)
    is_settled = choices.task or choices.labels
    if cases.task == "multiclass" and not is_settled and table.is_typed(columns.truth):
        account.note(f"Whole numbers were taken for classes. See {option('task')}.")
    if choices.wants_scores and cases.task == "binary" and cases.scores is None:
        raise which_column(
            table,
            f"A threshold needs two classes and their scores. Name those with {option('score')}.",
            Fix("To judge the file's own predictions", threshold=None),
            to_fill("score"),
        )
    if cases.task == "regression" and not choices.task and cases.predicted is not None:
        task.refuse_dotted_codes(table.names[columns.truth], cases.truth, cases.predicted)
    unused_columns.about_weights(table, columns, account)
    unused_columns.about_queries(table, columns, account)
    about_repeats(table, columns, account)
    unused_columns.about_other_predictions(table, columns, cases, account)
    cases = replace(
        cases,
        training_column=stray_rows.training_column(table, columns),
        encoding_warning=table.encoding_warning,
        doubts=account.doubts,
        groups=grouping.of_rows(groups, rows),
        clusters=grouping.of_rows(clusters, rows),
    )
    return cases, [
        *table.notes,
        *_roles(table, columns, [] if labels is None else labels.classes.names),
        *account.decisions,
        f"Task: {cases.task}. Rows used: {len(cases.truth):,} of {rows_given:,}.",
    ]


def _without_scores(columns: Columns, choices: Choices) -> Columns:
    if choices.positive is not None or choices.score or choices.score_of or choices.recode:
        instead = (
            {"predicted": choices.score} if choices.score and columns.predicted is None else {}
        )
        raise Refusal(
            "This was read as regression, which has no positive class and no scores. If the "
            f"truth is a class, say so with {option('task')}.",
            Fix(
                "If it is an amount",
                positive=None,
                score=None,
                score_of=None,
                recode=None,
                **instead,
            ),
        )
    if columns.score is None:
        return columns
    return replace(columns, score=None, others=sorted([*columns.others, columns.score]))


def _nothing_predicted(table: Table, columns: Columns) -> Refusal:
    has_two_classes = len(table.distinct(columns.truth)[1]) <= 2
    return which_column(
        table,
        f"No column is named like the predictions. Name one with {option('predicted')}, or for "
        f"two classes the scores with {option('score')}.",
        *[to_fill("score")] * has_two_classes,
        to_fill("predicted"),
    )


def _amounts(table: Table, columns: Columns, choices: Choices) -> dict[int, Array]:
    used = (columns.truth, columns.predicted, columns.against)
    values = {column: table.numbers(column) for column in used if column is not None}
    stray_rows.refuse_a_sum(table, list(values.values()))
    stray_rows.refuse_a_mark_for_no_amount(table, values, choices)
    return values


def _scores(table: Table, columns: Columns, labels: dict[int, Array]) -> dict[int, Floats]:
    ours = [c for c in (columns.score, *columns.of_classes.values()) if c is not None]
    try:
        values = {column: read_scores(table, column) for column in ours}
    except Refusal as refusal:
        if refusal.fixes or columns.predicted is None:
            raise
        names = [reference(table, column) for column in dict.fromkeys(ours)]
        raise Refusal(
            f"{refusal.cause} A column of scores needs one number in each cell. To do without "
            f"it, use {option('ignore')}.",
            Fix("To judge the labels alone", ignore=names, score=None, threshold=None),
        ) from None
    if columns.against is not None and columns.against not in labels:
        values[columns.against] = read_scores(table, columns.against)
    return values


def _regression(table: Table, columns: Columns, values: dict[int, Array]) -> Cases:
    assert columns.predicted is not None
    against = columns.against
    return Cases(
        task="regression",
        truth=values[columns.truth],
        predicted=values[columns.predicted],
        rival=None if against is None else Rival(table.names[against], predicted=values[against]),
    )


def _roles(table: Table, columns: Columns, classes: list[str]) -> list[str]:
    def names(found: list[int]) -> list[str]:
        return [table.names[column] for column in found if table.names[column]]

    lines = [f"The columns are laid out as by {columns.layout.tool}."] * bool(columns.layout.tool)
    for role, title in _ROLES.items():
        if (column := getattr(columns, role)) is not None:
            lines.append(f"{title}: column {table.names[column]!r}.")
    if columns.score is None:
        of_classes = list(columns.of_classes.items())
        for number, column in of_classes[:_MOST_CLASS_COLUMNS_LISTED]:
            lines.append(f"Scores for {classes[number]!r}: column {table.names[column]!r}.")
        if more := of_classes[_MOST_CLASS_COLUMNS_LISTED:]:
            lines.append(f"Further columns of scores: {len(more):,}.")
    unused = [column for column in columns.unused if column not in table.picked_rows]
    for title, found in ("Not used", unused), ("Ignored", columns.ignored):
        if names(found):
            lines.append(f"{title}: {listed(names(found))}.")
    return lines
