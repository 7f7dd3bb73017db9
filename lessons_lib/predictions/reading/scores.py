"""Find the scores in a table, and make sure of which class they speak."""

import re
from collections import defaultdict

import numpy as np

from ...metrics.inputs import Array, Floats, do_not_add_up
from ...tables import Fix, Refusal, Table, listed, option
from .choices import Account, Choices
from .classes import Classes
from .columns.column_list import reference, to_fill
from .columns.layouts import Layout
from .columns.names import class_named_in, squeezed
from .labels import Labels

CLEARLY_BACKWARDS = -2.5  # a `lead` that a model with no skill gets about once in 160 times
_SETTLE = f"Settle that with {option('score_of')}: positive, negative or predicted."


def class_columns(table: Table, labels: Labels, among: list[int]) -> dict[int, str]:
    """Columns that are named after the classes, and the class of each."""
    classes = labels.classes
    families: dict[str, dict[int, str]] = defaultdict(dict)
    for column in among:
        if (name := table.names[column]) and table.looks_numeric(column):
            family, label = ("", name) if classes.find(name) is not None else class_named_in(name)
            families[family][column] = label
    found = []
    for family, written in families.items():
        members = dict(zip(written, labels.named_by_columns(list(written.values())), strict=True))
        known = {c: label for c, label in members.items() if classes.find(label) is not None}
        if family and known:
            # A class that no case has may complete the set. Otherwise p_value is no part of it.
            is_whole = len(known) == 1 or _add_up(table, known)
            found.append(known if is_whole and not _add_up(table, members) else members)
        elif len(known) > 1:
            # Features can have such names too.
            shares = {c: members[c] for c in members if are_probabilities(table.numbers(c))}
            found += [each for each in (known, shares) if _add_up(table, each)][:1]
    if len(found) > 1:
        sets = [[reference(table, column) for column in members] for members in found]
        every = [name for each in sets for name in each]
        raise Refusal(
            f"There are several sets of scores: {listed(every, most=len(every))}. Choose with "
            f"{option('score')}, or leave some out with {option('ignore')}.",
            *(
                Fix(f"To use {listed(each, 3)}", ignore=[n for n in every if n not in each])
                for each in sets[:3]
            ),
        )
    return found[0] if found else {}


def class_of(name: str, classes: Classes) -> int | None:
    """The class that a column of scores is named after."""
    owners = (classes.find(label) for label in (name, class_named_in(name)[1]))
    return next((owner for owner in owners if owner is not None), None)


def read_scores(table: Table, column: int) -> Floats:
    scores = table.numbers(column)
    in_percent = re.search(r"%|percent|pct", table.names[column], re.IGNORECASE)
    return _from_percent(scores) if in_percent and (scores > 1).any() else scores


def are_probabilities(scores: Floats) -> bool:
    return not ((scores < 0) | (scores > 1)).any()


def rows_add_up(probabilities: Floats) -> Array:
    """Allowing for rounding to two places. Rows with a missing value are judged elsewhere."""
    outside = ((probabilities < 0) | (probabilities > 1)).any(axis=1)
    return np.asarray(~outside & ~do_not_add_up(probabilities))


def as_probabilities(scores: Floats, account: Account) -> Floats | None:
    """A column for each class, if most rows add up as shares, percentages or logarithms."""
    if rows_add_up(scores).mean() > 0.5:
        return scores
    if rows_add_up(scores / 100).mean() > 0.5:
        account.note("The classes' scores add up to 100, so they were read as percentages.")
        return _from_percent(scores)
    if scores.max() <= 0 and rows_add_up(np.exp(scores)).all():
        account.note("The classes' scores were read as the logarithms of probabilities.")
        return np.asarray(np.exp(scores))
    return None


def flipped(scores: Floats) -> Floats:
    """The scores of the other class. Plain 1 - 0.9 would fall short of a threshold of 0.1.

    >>> flipped(np.array([0.9, 0.43])).tolist(), flipped(np.array([2.0, -1.0])).tolist()
    ([0.1, 0.57], [-2.0, 1.0])
    """
    if not are_probabilities(scores):
        return -scores
    return np.where(scores.round(15) == scores, (1 - scores).round(15), 1 - scores)


def follow(scores: Floats, flagged: Array) -> bool:
    """Whether one threshold on the scores gives these predictions, apart from ties."""
    return bool(scores[flagged].min(initial=np.inf) >= scores[~flagged].max(initial=-np.inf))


def lead(scores: Floats, is_positive: Array) -> float:
    """How far the positives' mean score is above the negatives', in standard errors."""
    step = len(scores) // 50_000 * 2 + 1  # odd, in case the classes alternate
    scores, is_positive = scores[::step], is_positive[::step]
    positives, spread = int(is_positive.sum()), scores.std()
    if not 0 < positives < len(scores) or not spread:
        return 0.0
    error = spread * np.sqrt(1 / positives + 1 / (len(scores) - positives))
    return float((scores[is_positive].mean() - scores[~is_positive].mean()) / error)


def are_too_high(scores: Floats, is_positive: Array) -> bool:
    """A probability of the predicted class is at least a half, however few the positives are."""
    are_high = scores.min() >= 0.5 and scores.max() <= 1
    return bool(are_high and scores.mean() > is_positive.mean() + 0.15)


def for_the_positive_class(
    name: str,
    scores: Floats,
    truth: Array,
    flagged: Array | None,
    classes: list[str],
    layout: Layout,
    choices: Choices,
    account: Account,
) -> Floats:
    """From a column whose name mentions no class. `classes` has the positive one second."""
    if choices.score_of:
        meaning = choices.score_of
    elif flagged is None:
        _refuse_an_unlikely_direction(name, scores, truth, classes, choices)
        account.note(f"A higher score was taken to mean {classes[1]!r}.")
        meaning = "positive"
    else:
        meaning = _meaning(name, scores, flagged, classes, layout, account)
    if meaning == "positive":
        return scores
    if meaning == "negative":
        account.note(f"The scores are for {classes[0]!r}, so they were reversed.")
        return flipped(scores)
    if flagged is None or scores.min() < 0 or scores.max() > 100:
        raise Refusal(
            "Scores of the predicted class must be probabilities, beside a column of predictions.",
            Fix("If they are of the positive class", score_of="positive"),
        )
    if scores.max() > 1:
        account.note("The scores were read as percentages.")
        scores = _from_percent(scores)
    account.note(
        "Each score is the probability of the class that was predicted, so it was turned "
        f"into the probability of {classes[1]!r}."
    )
    return np.where(flagged, scores, flipped(scores))


def _refuse_an_unlikely_direction(
    name: str, scores: Floats, truth: Array, classes: list[str], choices: Choices
) -> None:
    as_it_is = Fix(f"If a higher score means {classes[1]!r}", score_of="positive")
    if not choices.wants_scores and are_too_high(scores, truth):
        raise Refusal(
            f"No value in column {name!r} is below 0.5, so it may be the probability of whichever "
            f"class was predicted. If so, name the predictions with {option('predicted')}. If "
            f"not, choose positive with {option('score_of')}.",
            as_it_is,
            to_fill("predicted"),
        )
    if lead(scores, truth) < CLEARLY_BACKWARDS:
        raise _backwards(name, "the truth", classes, as_it_is)


def _backwards(name: str, where: str, classes: list[str], *others: Fix) -> Refusal:
    return Refusal(
        f"Column {name!r} is high where {where} is {classes[0]!r}, so it seems to score that "
        f"class. {_SETTLE}",
        *others,
        Fix(f"If it scores {classes[0]!r}", score_of="negative"),
    )


def _meaning(
    name: str, scores: Floats, flagged: Array, classes: list[str], layout: Layout, account: Account
) -> str:
    """Whose probability each score is: the one reading that agrees with the predictions."""
    shares = scores / 100 if scores.min() >= 50 and scores.max() <= 100 else scores
    are_high = are_probabilities(shares) and shares.min() >= 0.5
    if flagged.all():
        return "positive"

    says_so = layout.scores_the_prediction or squeezed(name) in ("confidence", "predictionscore")
    rise = follow(scores, flagged)
    if rise and not are_high and flagged.any():
        return "positive"
    fall = follow(-scores, flagged)
    rise_once_turned = are_probabilities(shares) and follow(
        np.where(flagged, shares, flipped(shares)), flagged
    )
    if not flagged.any():
        of_the_prediction = are_high or (says_so and rise_once_turned and np.median(shares) > 0.5)
    elif are_high:
        of_the_prediction = says_so or not rise
    else:  # a threshold other than 0.5 leaves some predictions less likely than not
        of_the_prediction = rise_once_turned and not rise and (says_so or not fall)
    if of_the_prediction and not says_so and shares is not scores:
        raise Refusal(
            f"Column {name!r} runs from 50 to 100, so it may be the chance, in per cent, of "
            f"whichever class was predicted. {_SETTLE}",
            Fix(f"If a higher score means {classes[1]!r}", score_of="positive"),
            Fix("If it is of the predicted class", score_of="predicted"),
        )
    if of_the_prediction:
        if not says_so and not (are_high and flagged.any()):
            account.warn(
                f"Column {name!r} was read as the probability of the predicted class, because "
                f"that fits the predictions best. {_SETTLE}"
            )
        return "predicted"
    if not rise and (fall or lead(scores, flagged) < CLEARLY_BACKWARDS):
        raise _backwards(name, "the prediction", classes)
    return "positive"


def _from_percent(scores: Floats) -> Floats:
    """So that 57.3 becomes exactly 0.573."""
    return np.where(scores.round(12) == scores, (scores / 100).round(14), scores / 100)


def _add_up(table: Table, columns: dict[int, str]) -> bool:
    numbers = [table.numbers(column)[:10_000] for column in columns]
    return len(numbers) > 1 and bool(rows_add_up(np.column_stack(numbers)).mean() > 0.5)
