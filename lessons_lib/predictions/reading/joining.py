"""The truth is in one file and the predictions in another: show how to join them."""

import itertools
import re
from pathlib import Path

from ...tables import Table, read_table
from . import names
from .glance import Glance

_ANSWERS = re.compile(r"solution|truth|true|actual|answer|gold|label", re.IGNORECASE)
_GUESSES = re.compile(r"submi|pred|score|prob|forecast|output", re.IGNORECASE)


def how_to_join(first: Path, second: Path) -> tuple[str, str, str]:
    """What the join assumes, the Python that makes it, and the file that it writes."""
    tables = {path: read_table(path, names.is_known) for path in (first, second)}
    truth, guesses = sorted((first, second), key=lambda path: _like_predictions(path, tables[path]))
    left, right = _reading(truth, tables[truth]), _reading(guesses, tables[guesses])
    shared = [name for name in tables[truth].names if name and name in tables[guesses].names]
    keys = [name for name in shared if all(_is_a_key(each, name) for each in tables.values())]
    if keys:
        matched = f"on the column {keys[0]!r}"
        how = f"on={keys[0]!r}, validate='one_to_one'"
    else:
        matched = "line by line, which is right only if the cases are in the same order"
        how = "left_index=True, right_index=True"
    paths = (f"joined{f'_{n}' * (n > 1)}.csv" for n in itertools.count(1))
    out = next(path for path in paths if not Path(path).exists())
    # An outer join keeps a case that one file lacks, so that the report tells of it.
    code = (
        f"import pandas as pd; {left}.merge({right}, {how}, how='outer', "
        f"suffixes=('_true', '_predicted')).to_csv({out!r}, index=False)"
    )
    assumption = (
        f"A report reads one table, so join the two files first. This takes the truth from "
        f"{truth.name!r} and the predictions from {guesses.name!r}, and joins them {matched}"
    )
    return assumption, code, out


def _like_predictions(path: Path, table: Table) -> tuple[int, int, int]:
    glance = Glance(table)
    return (
        bool(_GUESSES.search(path.stem)) - bool(_ANSWERS.search(path.stem)),
        any(map(names.hints_at_a_model, table.names)) - any(map(names.hints_at_truth, table.names)),
        glance[len(table.names) - 1].has_fractions,
    )


def _is_a_key(table: Table, name: str) -> bool:
    column = table.names.index(name)
    is_all_there_is = len(table.names) == 1
    is_unique = table.frame[column].astype(str).is_unique
    is_id = column == 0 or names.words(name)[-1:] == ["id"]
    return is_unique and is_id and not is_all_there_is and not Glance(table)[column].has_fractions


def _reading(path: Path, table: Table) -> str:
    file = repr(path.as_posix())
    if table.notes[0].endswith("JSON Lines."):
        return f"pd.read_json({file}, lines=True, dtype=False).astype(str)"
    as_written = "dtype=str, keep_default_na=False"
    if table.notes[0].endswith("workbook."):
        return f"pd.read_excel({file}, {as_written})"
    separator = "" if table.notes[0].endswith("commas.") else "sep=None, engine='python', "
    return f"pd.read_csv({file}, {separator}{as_written})"
