"""Work out, from the start of a text, its separator and where its header is."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from . import limits, numerals
from .first_line import is_a_header
from .refusals import Refusal

# In order of preference when two fit equally: commas turn up inside numbers and names.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_SAMPLE_BYTES, _SAMPLE_ROWS, _MOST_TITLE_ROWS = 1_000_000, 200, 50
# Under the header, Orange writes a row of types, such as "fig pear plum", and a row of flags.
_ORANGE_TYPE = re.compile(r"c|d|s|t|continuous|discrete|string|text|time|\S+( \S+)+|")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|\S+=\S+)( |$))*")


@dataclass(frozen=True)
class Layout:
    separator: str
    names: list[str]
    rows_above: int  # above the first case, in records: a quoted cell may span lines
    lines_above: int
    sample: list[list[str]]
    has_header: bool = True
    rows_of_types: int = 0  # under the header, and counted in `rows_above`


def records(data: bytes, separator: str) -> Iterator[tuple[list[str], int]]:
    """Each record's cells, and the line on which it ends."""
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="replace", newline="\n")
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield [cell.strip() for cell in cells], reader.line_num
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num:,} has a huge cell. Is a quote left open?") from error


def sniff(
    data: bytes,
    is_wanted: Callable[[str], bool],
    first_line: str | None,
    separator: str | None = None,
) -> Layout:
    """`is_wanted` says whether a cell is the name of a column that the caller is looking for."""
    start = data[:_SAMPLE_BYTES]
    if len(data) > len(start):
        start = start.rpartition(b"\n")[0] or start
    if declared := re.match(rb'"?sep=([\t;|,])', start):  # a hint that Excel reads
        separator = declared[1].decode()
    separator = separator or _separator(start)
    rows, lines = zip(*_sample(start, separator) or [([], 0)], strict=True)
    if not any(map(any, rows)):
        raise Refusal("The file is empty.")
    limits.at_most(limits.MOST_COLUMNS, max(map(len, rows)), "columns")

    rows_of_types = 2 * _has_orange_header(rows)
    header = 0 if rows_of_types else _header_row(rows, is_wanted)
    last = header + rows_of_types
    names, body = list(rows[header]), [row for row in rows[last + 1 :] if any(row)]
    if first_line == "case" or not (first_line or is_a_header(names, body, is_wanted)):
        numbered = [f"#{i + 1}" for i in range(max(map(len, rows[header:])))]
        return Layout(separator, numbered, header, (0, *lines)[header], [names, *body], False)
    if body and separator == " ":
        names = _one_name_for_each_column(names, body)
    if body and _has_row_names(names, body, separator, start.split(b"\n")[lines[header]]):
        names.insert(0, "")
    for row, line in zip(rows[header + 1 :], lines[header + 1 :], strict=True):
        if any(row[len(names) :]):
            raise too_many_cells(line, len(names))
    names += [""] * (max(map(len, rows[header:])) - len(names))
    return Layout(separator, names, last + 1, lines[last], body, rows_of_types=rows_of_types)


def too_many_cells(line: int, expected: int) -> Refusal:
    return Refusal(
        f"Line {line:,} has more cells than the header's {expected}. If a cell contains the "
        "separator, such as a decimal comma, put it in quotes."
    )


def _sample(start: bytes, separator: str) -> list[tuple[list[str], int]]:
    return list(itertools.islice(records(start, separator), _SAMPLE_ROWS))


def _separator(start: bytes) -> str:
    """The one that cuts the most lines into the same number of cells."""

    def fit(separator: str) -> int:
        rows = [row for row, _ in _sample(start, separator) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        agreeing = max(widths.values(), default=0)
        return agreeing if agreeing >= min(2, len(rows)) else 0

    best = max(list(SEPARATORS)[:-1], key=fit)
    if fit(best):
        return best
    # In a single column, a space is part of a label such as "on time", which comes up again.
    rows = [list(filter(None, row)) for row, _ in _sample(start, " ") if any(row)]
    is_a_label = any(row in rows[1:] and not any(map(numerals.is_number, row)) for row in rows[:1])
    return "," if is_a_label or min(map(len, rows), default=1) == 1 else " "


def _header_row(rows: tuple[list[str], ...], is_wanted: Callable[[str], bool]) -> int:
    """The first row with the most wanted names, among those that are about as full as the data."""
    # An index column has no heading.
    filled = [sum(map(bool, row)) + (any(row) and not row[0]) for row in rows]
    usual = Counter(filter(None, reversed(filled))).most_common(1)[0][0]
    least = max(min(2, usual), usual // 2)
    full = [i for i, count in enumerate(filled) if count >= least]
    near_top = [i for i in full if i < full[0] + _MOST_TITLE_ROWS]
    # TRUE and y could be names, but not when rows that differ share them. Joined files repeat a
    # header whole.
    seen = Counter(cell for row in set(map(tuple, rows)) for cell in enumerate(row))

    def wanted_names(i: int) -> int:
        return sum(
            is_wanted(cell) and seen[column, cell] == 1 for column, cell in enumerate(rows[i])
        )

    return max(near_top, key=wanted_names)


def _has_orange_header(rows: tuple[list[str], ...]) -> bool:
    if len(rows) < 4 or len(rows[0]) != len(rows[1]) or not any(rows[1]):
        return False
    if not all(map(_ORANGE_TYPE.fullmatch, rows[1])):
        return False
    says_so = any(rows[2]) or bool({"continuous", "discrete", "string"} & set(rows[1]))
    is_unlike_the_data = rows[1] not in rows[3:] and (not any(rows[2]) or rows[2] not in rows[3:])
    return says_so and is_unlike_the_data and all(map(_ORANGE_FLAGS.fullmatch, rows[2]))


def _one_name_for_each_column(names: list[str], body: list[list[str]]) -> list[str]:
    """Between spaces, a word too many would move the later names on to the wrong columns."""
    width = max(sum(map(bool, row)) for row in body)
    if names[0] == "#" and sum(map(bool, names)) > width:  # as np.savetxt starts its header
        names = names[1:]
    if (words := sum(map(bool, names))) > max(map(len, body)):
        raise Refusal(
            f"The header has {words} words, but the rows have only {width} cells between their "
            "spaces. Give each column a name of one word, or save the table with commas."
        )
    return names


def _has_row_names(names: list[str], body: list[list[str]], separator: str, first: bytes) -> bool:
    """R's write.table gives its row names no heading. An unquoted decimal comma looks similar."""
    one_more = all(len(row) == len(names) + 1 for row in body) and any(row[-1] for row in body)
    distinct = len({row[0] for row in body}) == len(body)
    return one_more and distinct and (separator != "," or first.startswith(b'"'))
