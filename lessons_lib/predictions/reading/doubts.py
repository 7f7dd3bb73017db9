"""Signs that the wrong column was taken for the truth, or that an unused column matters."""

import re

import numpy as np

from ...metrics.inputs import Array
from ...tables import Refusal, Table, listed, option
from ..cases import Cases
from . import names
from .choices import Account, Choices
from .columns import Columns
from .glance import Glance
from .layouts import fits
from .repeats import MODEL, QUERY, about_repeats
from .suggestions import naming

_WEIGHT = re.compile(r".*weights?|w|wts?|wgt|freq|frequency|count|n|(n|num)(cases|obs|rows)")
_BOUND = re.compile(r"lower|upper|low|high|lo|hi|lwr|upr|se|std|sd|error|residual|time|date")


def about_the_truth(
    table: Table, glance: Glance, columns: Columns, choices: Choices, account: Account
) -> None:
    """A feature may be called y, a row's number Obs, and a prediction Label."""
    truth, name = columns.truth, table.names[columns.truth]
    guess = columns.score if columns.predicted is None else columns.predicted
    if guess is None:
        guess = next((i for i in columns.unused if names.class_named_in(table.names[i])[0]), None)
    if choices.truth is not None or guess is None:
        return
    is_vague = names.PERHAPS_TRUTH.fullmatch(names.squeezed(name)) is not None
    counts_rows, own_fit = glance[truth].count_the_rows, glance.fit(truth, guess)
    if not is_vague and not counts_rows:
        return
    others = [
        column
        for column in columns.unused
        if column != guess and not names.hints_at_a_model(table.names[column])
    ]
    if columns.predicted is None and names.squeezed(name) == "label":
        _about_a_predicted_label(table, glance, truth, guess, others, account)
    if own_fit > glance.close_fit:
        return
    fit = {i: glance.fit(i, guess) for i in others if not glance.are_twins(i, truth)}
    if not glance[guess].are_shares and glance[guess].are_amounts and glance[truth].are_amounts:
        fit = {i: fit[i] for i in fit if glance[i].are_amounts}
    best = max(fit, key=fit.__getitem__, default=None)
    is_out_of_place = glance[truth].are_amounts and own_fit < -1
    if best is not None and fit[best] > (
        0.2 if is_out_of_place else max(glance.close_fit, own_fit + 0.4)
    ):
        doubt = (
            f"Column {name!r} is named like the truth, but {table.names[guess]!r} is much closer "
            f"to {table.names[best]!r}. Say which is the truth with {option('truth')}."
        )
        if is_out_of_place:
            raise Refusal(doubt, naming(table, truth=truth), naming(table, truth=best))
        account.warn(doubt)
    elif counts_rows and own_fit < 0:
        account.warn(
            f"Column {name!r} was taken for the truth, but it seems to number the rows. Name the "
            f"truth with {option('truth')}."
        )
    elif names.squeezed(name) == "y" and own_fit < 0 and "x" in map(names.squeezed, table.names):
        account.warn(
            f"Column {name!r} was taken for the truth, but beside 'x' it may be a position. Name "
            f"the truth with {option('truth')}."
        )


def _about_a_predicted_label(
    table: Table, glance: Glance, label: int, score: int, others: list[int], account: Account
) -> None:
    alike = [i for i in others if glance[i].counts.keys() == glance[label].counts.keys()]
    alike = [i for i in alike if not glance.are_twins(i, label)]
    if not alike or (scores := glance[score].numbers) is None:
        return
    best = max(alike, key=lambda column: glance.fit(column, label))
    doubt = (
        f"Column {table.names[label]!r} may hold the predictions, and {table.names[best]!r} the "
        f"truth. Settle that with {option('truth')} and {option('predicted')}."
    )
    if glance[score].are_shares and np.nanmin(scores) >= 0.5:  # as PyCaret 2 and pipelines write
        raise Refusal(doubt, naming(table, truth=label), naming(table, truth=best, predicted=label))
    if glance.fit(label, score) == 1:
        account.warn(doubt)


def about_unused_columns(
    table: Table, glance: Glance, columns: Columns, cases: Cases, account: Account
) -> None:
    def named(pattern: re.Pattern[str]) -> list[int]:
        return [i for i in columns.unused if pattern.fullmatch(names.squeezed(table.names[i]))]

    def shown(found: list[int]) -> str:
        return listed([table.names[column] for column in found], most=6)

    if weights := [i for i in named(_WEIGHT) if glance[i].numbers is not None]:
        account.warn(
            f"Not used: {shown(weights)}. Every row counts once here. If these are sample weights "
            "or counts of cases, use scikit-learn's metrics, with sample_weight."
        )
    if queries := named(QUERY):
        account.warn(
            f"Not used: {shown(queries)}. All rows are judged together here. If they are ranked "
            "within each query, use a ranking metric, such as scikit-learn's ndcg_score."
        )
    about_repeats(table, glance, columns, account)
    alike = [i for i in columns.unused if _looks_predicted(table, glance, columns, cases, i)]
    if alike:
        roles = [role for role in ("predicted", "score") if getattr(columns, role) is None]
        if cases.task != "binary" or cases.scores is not None:
            roles = [role for role in roles if role != "score"]
        if columns.score is not None and all(glance[i].has_fractions for i in alike):
            roles = []  # they would be refused as labels
        own = f"this model's, use {' or '.join(map(option, roles))}; if " if roles else ""
        account.warn(
            f"Not used, though like predictions or scores: {shown(alike)}. If they are {own}a "
            f"second model's, compare with {option('against')}. Otherwise, {option('ignore')} "
            "leaves a column out."
        )


def _looks_predicted(
    table: Table, glance: Glance, columns: Columns, cases: Cases, column: int
) -> bool:
    name, values, truth = table.names[column], glance[column], glance[columns.truth]
    if fits(columns.layout.extras, name) or any(map(_BOUND.fullmatch, names.words(name))):
        return False
    is_hinted = names.hints_at_a_model(name)
    if cases.task == "regression":
        fit = glance.fit(columns.truth, column)
        return fit > -10 if is_hinted else glance.close_fit < fit < 1
    if values.are_amounts:
        if cases.task != "binary":  # one score has no use, but a score for each class has
            return (
                cases.scores is None and values.are_shares and bool(names.class_named_in(name)[0])
            )
        is_sibling = names.class_named_in(name)[1] in cases.classes and cases.scores is not None
        if is_sibling and columns.score in columns.of_classes.values():
            return False
        return is_hinted or (
            values.are_shares and max(_fits(glance, columns, column)) > glance.close_fit
        )
    used = [c for c in (columns.truth, columns.predicted) if c is not None]
    has_the_labels = values.counts.keys() <= truth.counts.keys()
    is_a_copy = any(
        (values.texts == glance[each].texts).all()
        if has_the_labels
        else glance.are_twins(column, each)
        for each in used
    )
    if not values.counts or is_a_copy:
        return False
    are_words = not all(label.lstrip("-").isdigit() for label in values.counts)
    if is_hinted:
        is_recoded = len(values.counts) == len(truth.counts) and not MODEL.fullmatch(
            names.squeezed(name)
        )
        return is_recoded or bool(values.counts.keys() & truth.counts.keys())
    is_cut = columns.score is not None and glance.fit(column, columns.score) == 1
    return has_the_labels and (
        are_words or is_cut or max(_fits(glance, columns, column)) > glance.close_fit
    )


def _fits(glance: Glance, columns: Columns, column: int) -> list[float]:
    return [glance.fit(c, column) for c in (columns.truth, columns.predicted) if c is not None]


def about_dotted_codes(table: Table, glance: Glance, columns: Columns, account: Account) -> None:
    """A model of amounts seldom hits the truth exactly. One that picks 1.1, 1.2 or 2.1 does."""
    assert columns.predicted is not None
    truth, predicted = glance[columns.truth], glance[columns.predicted]
    hits = float(np.mean(truth.texts == predicted.texts))
    if hits >= 0.3 and 2 * len(truth.counts) <= len(truth.texts):
        account.warn(
            f"Column {table.names[columns.truth]!r} was read as amounts, but its values repeat, "
            "and the predictions often hit them exactly. If they are codes for classes, choose "
            f"multiclass with {option('task')}, and keep 1.1 and 1.10 apart with "
            f"{option('exact_labels')}."
        )


def about_unlabelled_rows(cases: Cases, account: Account) -> None:
    """PyTorch marks padding with -100, and scikit-learn an unlabelled case with -1."""
    if cases.task != "multiclass" or cases.predicted is None:
        return
    negative = [name for name in cases.classes if name.startswith("-")]
    if negative in (["-1"], ["-100"]) and cases.classes.index(negative[0]) not in cases.predicted:
        account.warn(
            f"The true label {negative[0]!r} is never predicted, so its rows all count as wrong. "
            "If it marks padding or cases with no label, delete those rows."
        )


def about_the_end_rows(table: Table, truth: Array, classes: list[str], account: Account) -> None:
    """A row of units under the header, or a remark under the table, would be a class of its own."""
    sizes = np.bincount(truth[truth >= 0], minlength=len(classes))
    ends = [row for row in (0, 1, len(truth) - 1) if row < len(truth) and truth[row] >= 0]
    lone = {int(truth[row]): row for row in ends if sizes[truth[row]] == 1}
    rest = [size for number, size in enumerate(sizes) if size and number not in lone]
    if lone and len(rest) > 1 and min(rest) >= 3:
        number, row = next(iter(lone.items()))
        account.warn(
            f"Only {table.place(row)} has the true label {classes[number][:60]!r}. If that row "
            "describes the columns, and is no case, delete it."
        )
