"""Make one table of two files, of which one has the truth and the other the predictions."""

import re
from dataclasses import replace
from pathlib import Path

from ....tables import Refusal, Table, option
from ..choices import Account, Choices
from ..columns import names
from . import matching_rows

# How far a word in a file's name speaks for predictions. The first that fits counts.
_FILE_WORDS = {
    r"y?(pred|predicted|prediction|hat)s?|submissions?|forecasts?": 2,
    r"y?true|truth|groundtruth|gt|actuals?|solutions?|gold": -2,
    r"(score|prob|proba|probabilitie|output)s?": 1,
    r"(label|answer|target)s?|y?test": -1,
}


def joined(
    first: Table, second: Table, choices: Choices, account: Account
) -> tuple[Table, Choices]:
    """The table, and the choices with what the files' names settle."""
    import pandas as pd

    if first.name == second.name:
        first, second = replace(first, name="first"), replace(second, name="second")
    tables, ignored = (first, second), {str(name).casefold() for name in choices.ignore}
    shared = _shared_columns(first, second)
    if ids := matching_rows.id_columns(first, second, shared, ignored):
        rows = matching_rows.by_id(first, second, ids, choices, account)
    else:
        rows = matching_rows.by_order(first, second, account)
    frames = [t.frame.iloc[r].reset_index(drop=True) for t, r in zip(tables, rows, strict=True)]

    rest = [pair for pair in shared if pair not in ids]
    # A perfect model's column equals the truth, and is no copy of it.
    is_all = len(rest) == 1 and all(sum(map(bool, t.names)) <= len(shared) for t in tables)
    differing = [
        (i, j)
        for i, j in rest
        if first.names[i].casefold() not in ignored
        if is_all or not frames[0][i].equals(frames[1][j])
    ]
    titles = [
        _titles(table, {pair[side] for pair in differing}) for side, table in enumerate(tables)
    ]
    for _, copy in {*ids, *rest} - {*differing}:
        titles[1].pop(copy, None)
    # Each file's own columns, which leaves out the IDs and pandas' index.
    own = [
        [name for i, name in kept.items() if name and all(i != pair[side] for pair in ids)]
        for side, kept in enumerate(titles)
    ]
    only = [each[0] if len(each) == 1 and not names.is_an_id(each[0]) else None for each in own]
    # As on Kaggle, one name may head the truth in one file, and all that the other predicts.
    plain = [name for each in own for name in each if name in (*first.names, *second.names)]
    is_named = any(names.is_known(name) and not names.hints_at_scores(name) for name in plain)
    if len(differing) == 1 and min(map(len, own)) == 1 and not is_named:
        only = [titles[side][column] for side, column in enumerate(differing[0])]
    elif differing and not ids:
        raise Refusal(
            f"Column {first.names[differing[0][0]]!r} differs between the files, so their rows may "
            f"be in different orders. Give both a column called 'id', or use {option('ignore')}."
        )
    parts = [frame[list(kept)] for frame, kept in zip(frames, titles, strict=True)]
    table = Table(
        f"{first.name} with {second.name}",
        [*titles[0].values(), *titles[1].values()],
        pd.concat(parts, axis=1, ignore_index=True),
        lambda row: " with ".join(
            f"{t.place(r[row])} of {t.name}" for t, r in zip(tables, rows, strict=True)
        ),
        [f"{each.name}: {note}" for each in tables for note in each.notes],
        first.decimal,
        first.decimal_seen if first.decimal_seen == second.decimal_seen else None,
        first.encoding_warning or second.encoding_warning,
        picked_rows=frozenset(i for i, _ in ids),  # the second file's have been dropped
    )
    return table, _by_file_names(tables, only, plain, choices, account)


def _shared_columns(first: Table, second: Table) -> list[matching_rows.Pair]:
    if not (first.has_header and second.has_header):
        return []
    theirs = {name.casefold(): j for j, name in enumerate(second.names) if name}
    return [(i, theirs[n]) for i, n in enumerate(map(str.casefold, first.names)) if n in theirs]


def _titles(table: Table, differing: set[int]) -> dict[int, str]:
    """A column takes its file's name too, where its own would not tell it from the other's."""
    if not table.has_header and len(table.names) == 1:
        return {0: table.name}
    return {
        i: f"{table.name}:{name}" if i in differing or not table.has_header else name
        for i, name in enumerate(table.names)
    }


def _by_file_names(
    tables: tuple[Table, Table],
    only: list[str | None],
    columns: list[str],
    choices: Choices,
    account: Account,
) -> Choices:
    """`only` has the one column that each file is there to give, if it has just one."""
    lean = [_lean(table.name) for table in tables]
    if abs(lean[0] - lean[1]) < 2:
        return choices
    step = 1 if lean[0] < lean[1] else -1
    (truth, predicted), (answers, guesses) = only[::step], tables[::step]
    others = [names.squeezed(name) for name in columns if name != truth]
    has_another_truth = any(map(names.TRUTH.fullmatch, others)) or (
        min(lean) >= 0 and len(others) > 1 and any(map(names.PERHAPS_TRUTH.fullmatch, others))
    )
    if has_another_truth or names.PREDICTED.fullmatch(names.squeezed(truth or "")):
        return choices  # the columns' own names say otherwise
    if choices.score is not None or (predicted in columns and names.hints_at_scores(predicted)):
        predicted = None
    taken = choices.named_columns
    found = {
        role: name
        for role, name in {"truth": truth, "predicted": predicted}.items()
        if name and getattr(choices, role) is None and name.casefold() not in taken
    }
    if found:
        account.note(
            f"Going by their names, {answers.name} has the truth and {guesses.name} the model's "
            "output."
        )
    return replace(
        choices,
        truth=found.get("truth", choices.truth),
        predicted=found.get("predicted", choices.predicted),
    )


def _lean(file_name: str) -> int:
    words = names.words(Path(file_name).stem)
    fitting = (n for word, n in _FILE_WORDS.items() if any(re.fullmatch(word, w) for w in words))
    return next(fitting, 0)
