"""Tell whether a table's first line holds the names of its columns, or is already a case."""

from collections import Counter
from collections.abc import Callable

from . import numerals
from .refusals import Fix, Refusal, listed, option

FIRST_LINES = ("names", "case")


def is_a_header(row: list[str], body: list[list[str]], is_wanted: Callable[[str], bool]) -> bool:
    """Refuses where the line could be either.

    >>> body = [["cat", "0.9"], ["dog", "0.2"]]
    >>> is_a_header(["pet", "risk"], body, bool), is_a_header(["dog", "0.4"], body, str.isupper)
    (True, False)
    """
    # Files joined end to end repeat their header, but only now and then.
    if 1 < len(row) == len(set(row)) and 5 * body.count(row) < len(body):
        body = [each for each in body if each != row]
    signs = {
        _sign(cell, [each[i] for each in body if i < len(each)], is_wanted)
        for i, cell in enumerate(row)
    }
    if "name" in signs or not row[0] or not body:  # an index column has no heading
        return True
    if "case" not in signs and ("new label" in signs or len(row) > 1):
        return True
    if "case" in signs and "new label" not in signs and not _is_from_pandas(row, body):
        return False
    raise names_or_a_case(row)


def names_or_a_case(row: list[str]) -> Refusal:
    return Refusal(
        f"The first line, {listed(row, 4)}, could be the columns' names or a case. Say which "
        f"with {option('first_line')}.",
        Fix("If it is a case", first_line="case"),
        Fix("If it names the columns", first_line="names"),
    )


def _sign(cell: str, below: list[str], is_wanted: Callable[[str], bool]) -> str | None:
    counts = Counter(each for each in below if each not in numerals.MISSING)
    if cell in numerals.MISSING:
        return None
    if 2 * sum(n for each, n in counts.items() if numerals.is_number(each)) > counts.total():
        return "case" if numerals.is_number(cell) and not is_wanted(cell) else "name"
    if cell in counts:
        return "case"
    if is_wanted(cell):
        return "name"
    singles = sum(n == 1 for n in counts.values())
    return "new label" if 20 * singles < counts.total() else None


def _is_from_pandas(row: list[str], body: list[list[str]]) -> bool:
    """pandas numbers columns that have no names. But many a file of labels starts with a 0."""
    is_a_label = len(row) == 1 and row in body
    return row == [str(i) for i in range(len(row))] and not is_a_label
