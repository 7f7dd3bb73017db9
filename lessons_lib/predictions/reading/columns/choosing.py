"""Which column is what: those that the user named, then a tool's layout, then the usual names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ....tables import Fix, Refusal, Table, listed, option
from ..choices import Account, Choices
from . import names
from .column_list import COLUMN, reference, to_fill, which_column
from .layouts import Layout, fits, layout_of

_MODELS = ("truth", "predicted", "score", "against")
_GROUPINGS = ("by", "cluster")


@dataclass(frozen=True, kw_only=True)
class Columns:
    """Positions in the table. The fields for one column have the names of their options."""

    truth: int
    predicted: int | None = None
    score: int | None = None
    against: int | None = None
    by: int | None = None
    cluster: int | None = None
    of_classes: dict[int, int] = field(default_factory=dict)  # by the number of the class
    others: list[int]  # neither ignored nor in one of the first four roles
    ignored: list[int]
    layout: Layout

    @property
    def unused(self) -> list[int]:
        used = {self.score, self.by, self.cluster, *self.of_classes.values()}
        return [column for column in self.others if column not in used]


def choose(table: Table, choices: Choices, account: Account) -> Columns:
    ignored = [find(table, name, "ignore", choices.ignore) for name in choices.ignore]
    roles = {
        role: find(table, name, role)
        for role in (*_MODELS, *_GROUPINGS)
        if (name := getattr(choices, role)) is not None and name is not False
    }
    _refuse_two_jobs(table, roles, ignored)
    kept = [i for i in range(len(table.names)) if i not in ignored]
    layout = layout_of(table.names)

    def free() -> list[int]:
        return [i for i in kept if all(roles.get(role) != i for role in _MODELS)]

    def named(test: Callable[[str], object]) -> list[int]:
        return [i for i in free() if test(table.names[i])]

    def like(pattern: re.Pattern[str]) -> list[int]:
        return named(lambda name: pattern.fullmatch(names.squeezed(name)))

    def take(role: str, found: list[int]) -> None:
        if role in roles or getattr(choices, role) is False or not found:
            return
        found = [i for i in found if i not in roles.values()] or found  # rather not a grouping
        if len(found) > 1:
            second = "" if role == "truth" else f" A second model goes in {option('against')}."
            cause = (
                f"The {role} column could be any of {listed([table.names[i] for i in found])}. "
                f"Choose with {option(role)}.{second}"
            )
            raise which_column(table, cause, to_fill(role))
        roles[role] = found[0]

    take("score", named(lambda name: fits(layout.score, name)))
    take("predicted", named(lambda name: fits(layout.predicted, name)))
    take("predicted", like(names.PREDICTED))
    in_name = "predicted" in roles and fits(layout.predicted, table.names[roles["predicted"]])
    if in_name and in_name.groups():
        take("truth", named(lambda name: name == in_name[1]))
    take("truth", like(names.TRUTH))
    if "predicted" in roles or "score" in roles or like(names.SCORE):
        take("truth", like(names.PERHAPS_TRUTH))
    if choices.predicted is not False and (pairs := _pairs(table, roles, free())):
        if len(pairs) > 1 and "score" not in roles and not like(names.SCORE):
            found = listed([table.names[guess] for _, guess in pairs])
            cause = (
                f"There are several sets of predictions: {found}. Choose one with "
                f"{option('truth')} and {option('predicted')}. To judge several labels or outputs "
                "together, use scikit-learn's multilabel and multioutput metrics."
            )
            raise which_column(table, cause, to_fill("truth", "predicted"))
        if len(pairs) == 1:
            _take_the_pair(table, roles, *pairs[0], account)
    take("truth", like(names.PERHAPS_TRUTH))
    if "truth" not in roles:
        scores = like(names.SCORE) + like(names.LONGER_SCORE)
        scores += named(lambda name: names.class_named_in(name)[0])
        raise _no_truth(table, knows_the_model=bool(scores or {"predicted", "score"} & {*roles}))
    take("score", like(names.SCORE))
    if len(longer := like(names.LONGER_SCORE)) == 1:
        take("score", longer)

    label = named(lambda name: names.squeezed(name) == "label")
    label = [i for i in label if i not in roles.values()]
    if label and "predicted" not in roles and choices.score is None and choices.predicted is None:
        name = reference(table, label[0])
        raise Refusal(
            f"The column 'label' may hold the predictions. If so, say so with {option('predicted')}"
            f". If not, leave it out with {option('ignore')}.",
            Fix("If it does not", ignore=[name]),
            Fix("If it does", predicted=name),
        )
    return Columns(**roles, of_classes={}, others=free(), ignored=ignored, layout=layout)


def _no_truth(table: Table, knows_the_model: bool) -> Refusal:
    fixes = [to_fill("truth", "score"), to_fill("truth", "predicted")]
    return which_column(
        table,
        f"No column is named like the true labels or values. Name one with {option('truth')}. "
        "If the truth is in another file, give both files.",
        *([to_fill("truth")] if knows_the_model else fixes),
    )


def _pairs(table: Table, roles: dict[str, int], free: list[int]) -> list[tuple[int, int]]:
    """Such as predicted_rent with actual_rent, or failing that with rent."""
    if "truth" in roles and "predicted" in roles:
        return []
    truths = [roles["truth"]] if "truth" in roles else free
    marked = {names.subject(table.names[i], names.TRUTH): i for i in truths}
    bare = {names.squeezed(table.names[i]): i for i in truths}
    pairs = []
    for guess in [roles["predicted"]] if "predicted" in roles else free:
        about = names.subject(table.names[guess], names.PREDICTED)
        if about and (truth := marked.get(about, bare.get(about))) is not None:
            pairs.append((truth, guess))
    return [pair for pair in pairs if _is_marked(table, pair[0])] or pairs


def _is_marked(table: Table, truth: int) -> bool:
    return names.subject(table.names[truth], names.TRUTH) is not None


def _take_the_pair(
    table: Table, roles: dict[str, int], truth: int, predicted: int, account: Account
) -> None:
    if "truth" not in roles and not _is_marked(table, truth):
        account.warn(
            f"Column {table.names[truth]!r} was taken for the truth, only because "
            f"{table.names[predicted]!r} is named after it. Settle that with {option('truth')}."
        )
    roles.update(truth=truth, predicted=predicted)


def _refuse_two_jobs(table: Table, roles: dict[str, int], ignored: list[int]) -> None:
    jobs = dict.fromkeys(ignored, "ignore")
    for role, column in roles.items():
        if column in jobs and (role in _MODELS or jobs[column] == "ignore"):
            raise Refusal(
                f"Column {table.names[column]!r} was named for two jobs, {jobs[column]} and "
                f"{role}. Name a different one for each.",
                Fix(f"Without {role}", **{role: None}),
            )
        jobs.setdefault(column, role)


def find(table: Table, name: object, role: str, with_it: Sequence[str] = ()) -> int:
    """By its name, or by its position, such as #3. `with_it` has all that `role` was given."""
    wanted = str(name)
    matches: list[int] = []
    for form in (str.strip, lambda text: " ".join(text.split()).casefold()):
        matches = matches or [i for i, each in enumerate(table.names) if form(each) == form(wanted)]
    if len(matches) == 1:
        return matches[0]
    if re.fullmatch(r"#[1-9]\d{0,3}", wanted) and int(wanted[1:]) <= len(table.names):
        return int(wanted[1:]) - 1
    cause = f"There is no column {wanted!r}, which was given for {option(role)}."
    if matches:
        cause = (
            f"{len(matches)} columns are called {wanted!r}. Rename all but one, or give its "
            f"position, such as '#{matches[0] + 1}'."
        )
    fix = to_fill(role)
    if with_it:
        fix.options[role] = tuple(COLUMN if each == name else each for each in with_it)
    raise which_column(table, cause, *[fix] * (role != "drop_rows"))
