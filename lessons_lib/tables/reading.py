"""Sniff a sample, then let pandas parse the whole with typed columns."""

import contextlib
import io
import itertools
import re
import warnings
from collections.abc import Callable
from typing import Any

from . import decoding, files, json_records, layout, limits, numerals, workbooks
from .first_line import FIRST_LINES
from .refusals import Fix, Refusal, listed
from .table import Table

_ZERO_IN_FRONT, _NUMBER = re.compile(r"0\d+"), re.compile(r"[-+]?[.,]?\d[-+.,\deE]*")


def read_table(
    source: Any,
    is_wanted: Callable[[str], bool],
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    first_line: str | None = "names",
    as_text: bool | Callable[[str], bool] = False,
    is_one_of_two: bool = False,
    progress: Callable[[str], None] = lambda message: None,
) -> Table:
    """Read CSV, TSV, JSON, xlsx or a DataFrame.

    `is_wanted` recognises names of columns, which helps to find the header and the sheet.
    `first_line` is "names", "case", or None to tell from the cells.
    `as_text` keeps cells as they were written, so that the ID 007 stays 007: all of them, or
    those of the columns whose names it accepts.
    `is_one_of_two` excuses a sheet or an encoding that only the other file needs.
    """
    if decimal not in (None, ".", ","):
        raise Refusal(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if first_line not in (None, *FIRST_LINES):
        raise Refusal(f"first_line is one of {listed(list(FIRST_LINES))}, not {first_line!r}.")

    def is_text(name: str) -> bool:
        return as_text(name) if callable(as_text) else as_text

    is_frame = hasattr(source, "columns") and hasattr(source, "iloc")
    has_an_encoding = encoding is not None and not is_one_of_two
    if has_an_encoding and (is_frame or isinstance(source, io.TextIOBase)):
        raise Refusal("An encoding was named, but this is text already. Give the file's path.")
    if is_frame:
        table = _from_frame(source)
    else:
        name, data = files.name_and_bytes(source)
        if len(data) > 20_000_000:
            progress(f"Reading {len(data) / 1e6:.0f} MB")
        if data.startswith(b"PK\x03\x04"):
            if has_an_encoding:
                cause = f"An encoding was named, but {name!r} is a workbook, and needs none."
                raise Refusal(cause, Fix("Without it", encoding=None))
            data, title = workbooks.sheet_as_csv(data, sheet, is_wanted, progress)
            found = layout.sniff(data, is_wanted, first_line, ",")
            table = _from_sheet(name, data, found, is_text)
            table.notes.insert(0, f"Sheet {title!r} of a workbook.")
        elif sheet is not None and not is_one_of_two:
            cause = f"A sheet was named, but {name!r} is not a workbook."
            raise Refusal(cause, Fix("Without it", sheet=None))
        else:
            files.refuse_other_formats(data)
            text = decoding.decode(data, "utf-8" if isinstance(source, io.TextIOBase) else encoding)
            if json_records.is_json(text.utf8):
                table, form = _from_frame(json_records.json_frame(text.utf8)), "in JSON"
                table.name, table.locate = name, lambda row: f"record {row + 1:,}"
            else:
                found = layout.sniff(text.utf8, is_wanted, first_line)
                table = _from_text(name, text.utf8, found, decimal, is_text)
                form = f"with {layout.SEPARATORS[found.separator]}"
            table.notes.insert(0, f"{text.encoding} text, {form}.")
            table.encoding_warning = text.warning
    table.decimal = decimal
    _drop_rows_without_data(table)
    return table


def _from_frame(frame: Any) -> Table:
    limits.at_most(limits.MOST_ROWS, len(frame), "rows")
    limits.at_most(limits.MOST_COLUMNS, len(frame.columns), "columns")
    names, labels = [str(name).strip() for name in frame.columns], frame.index
    numbered = frame.set_axis(range(len(names)), axis=1).reset_index(drop=True)
    return Table("the DataFrame", names, numbered, lambda row: f"row {labels[row]}")


def _from_sheet(
    name: str, data: bytes, found: layout.Layout, is_text: Callable[[str], bool]
) -> Table:
    # The workbook's own numbers now have points, whatever its text cells use.
    frame, first_row = _parse(data, found, ".", is_text), found.rows_above + 1
    table = Table(name, found.names, frame, lambda row: f"row {first_row + row:,}")
    return _noting_the_header(table, found)


def _from_text(
    name: str,
    data: bytes,
    found: layout.Layout,
    decimal: str | None,
    is_text: Callable[[str], bool],
) -> Table:
    marks = numerals.decimal_marks(itertools.islice(itertools.chain(*found.sample), 5_000))
    seen = marks.pop() if len(marks) == 1 else None

    def locate(row: int) -> str:
        ends = itertools.chain([0], (line for _, line in layout.records(data, found.separator)))
        return f"line {next(itertools.islice(ends, found.rows_above + row, None)) + 1:,}"

    frame = _parse(data, found, decimal or seen, is_text)
    notes = ["Decimal commas."] if (decimal or seen) == "," else []
    table = Table(name, found.names, frame, locate, notes, decimal_seen=seen)
    return _noting_the_header(table, found)


def _noting_the_header(table: Table, found: layout.Layout) -> Table:
    table.has_header = found.has_header
    if not found.has_header:
        table.first_case = found.sample[0]
        table.notes.append(f"There is no header, so the first case is on {table.locate(0)}.")
    elif found.rows_above - found.rows_of_types > 1:
        table.notes.append(f"The header is on {table.locate(-1)}.")
    if found.rows_of_types:
        table.notes.append("Skipped lines 2 and 3, which are Orange's types and flags.")
    return table


def _parse(
    data: bytes, found: layout.Layout, mark: str | None, is_text: Callable[[str], bool]
) -> Any:
    import pandas as pd

    columns = range(len(found.names))
    # Where nothing shows what 1.234 means, keep the text, for `Table.numbers` to judge.
    doubtful = [] if mark or found.separator == "," else found.sample
    as_written = {
        i for row in doubtful for i, cell in enumerate(row) if numerals.is_ambiguous(cell)
    }
    if not found.sample:
        raise Refusal("There is a header, but no rows under it.")
    as_written |= {i for i in columns if is_text(found.names[i])}
    # Among words NA may be a name, and 01 may differ from 1. Only the caller can tell.
    by_column = enumerate(itertools.zip_longest(*found.sample, fillvalue=""))
    cells = {i: set(column) - set(numerals.MISSING) for i, column in by_column}
    as_written |= {i for i in cells if any(map(_ZERO_IN_FRONT.fullmatch, cells[i]))}
    numeric = {i for i in cells if any(map(_NUMBER.fullmatch, cells[i]))} - as_written

    def read(*, in_chunks: bool) -> Any:
        body = io.BytesIO(data)
        for _ in range(found.lines_above):
            body.readline()
        frame = pd.read_csv(
            body,
            sep=found.separator,
            names=columns,
            dtype=dict.fromkeys(as_written, object),
            decimal=mark or ".",
            na_values={i: numerals.MISSING if i in numeric else [""] for i in columns},
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,  # so that a row's position leads back to its line
            nrows=limits.MOST_ROWS + 1,
            low_memory=in_chunks,
        )
        limits.at_most(limits.MOST_ROWS, len(frame), "rows")
        return frame

    try:
        # Chunks are three times as fast, but can disagree about a column's type.
        with contextlib.suppress(pd.errors.DtypeWarning), warnings.catch_warnings():
            warnings.simplefilter("error", pd.errors.DtypeWarning)
            return read(in_chunks=True)
        return read(in_chunks=False)
    except pd.errors.ParserError as error:
        if long_line := re.search(r"in line (\d+), saw", str(error)):
            line = found.lines_above + int(long_line[1])
            raise layout.too_many_cells(line, len(columns)) from error
        start = re.search(r"starting at row (\d+)", str(error))
        where = f" near line {found.lines_above + int(start[1]) + 1:,}" if start else ""
        raise Refusal(f"A quote{where} is never closed.") from error


def _drop_rows_without_data(table: Table) -> None:
    frame, named = table.frame, [i for i, name in enumerate(table.names) if name]
    if not len(frame) or not named:
        raise Refusal("The table has no rows, or no named columns.")
    # In a table of nothing but words, a row of NA may be a case.
    typed = [i for i in named if table.is_typed(i)]
    gaps = frame[frame[(typed or named)[0]].isna()]
    empty = gaps.index[(gaps.isna() | gaps.isin(numerals.MISSING if typed else [])).all(axis=1)]
    if len(empty):
        frame = frame.drop(empty)
        or_marked = ", or with only marks such as 'NA'" * bool(typed)
        table.notes.append(f"Rows skipped as empty{or_marked}: {len(empty):,}.")
    if not typed:  # files joined end to end repeat their header
        repeats = frame
        for column in named:
            repeats = repeats[repeats[column].astype(object) == table.names[column]]
        if len(repeats):
            frame = frame.drop(repeats.index)
            table.notes.append(f"Repeats of the header skipped: {len(repeats):,}.")
    if not len(frame):
        raise Refusal("There is a header, but no rows under it.")
    table.frame = frame
