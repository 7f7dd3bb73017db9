"""Turn a sheet of an .xlsx workbook into CSV, so that one reader serves both."""

import csv
import io
import itertools
import warnings
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from . import limits
from .refusals import Fix, Refusal, listed, option


def sheet_as_csv(
    data: bytes,
    sheet: str | None,
    is_wanted: Callable[[str], bool],
    progress: Callable[[str], None],
) -> tuple[bytes, str]:
    """The sheet's text and its name. With no `sheet`, only one may look like the table wanted."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        limits.at_most(limits.MOST_BYTES, unpacked, "bytes when unpacked")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not use
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            chosen = _choose(book.worksheets, sheet, is_wanted)
            text = io.StringIO()
            writer = csv.writer(text, lineterminator="\n")
            for number, row in enumerate(_rows(chosen), start=1):
                writer.writerow(row)
                if number % 20_000 == 0:
                    progress(f"Read {number:,} rows")
                limits.at_most(limits.MOST_BYTES, text.tell(), "bytes when unpacked")
        return text.getvalue().encode(), chosen.title
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal("This is not an .xlsx workbook, or is damaged. Save it as CSV.") from error


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
        row = list(cells)
        while row and row[-1] is None:
            row.pop()
        limits.at_most(limits.MOST_COLUMNS, len(row), "columns")
        limits.at_most(limits.MOST_ROWS, number, "rows")
        yield row


def _choose(sheets: list[Any], name: str | None, is_wanted: Callable[[str], bool]) -> Any:
    titles = listed([sheet.title for sheet in sheets], most=100)
    if name is not None:
        for sheet in sheets:
            if sheet.title.strip().casefold() == name.strip().casefold():
                return sheet
    tops = {s: [str(c) for row in itertools.islice(_rows(s), 50) for c in row] for s in sheets}
    filled = [sheet for sheet in sheets if tops[sheet]] or sheets[:1]
    likely = [sheet for sheet in filled if any(map(is_wanted, tops[sheet]))] or filled
    fixes = [Fix(f"For sheet {each.title!r}", sheet=each.title) for each in likely[:4]]
    if name is not None:
        raise Refusal(f"There is no sheet {name!r}. The sheets are {titles}.", *fixes)
    if len(likely) > 1:
        cause = f"The workbook has the sheets {titles}. Choose one with {option('sheet')}."
        raise Refusal(cause, *fixes)
    return likely[0]
