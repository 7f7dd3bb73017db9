"""Read a teacher's table into clean columns, and find out what kind of label it has."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from .... import datasets
from ....project import measures
from ....project.data import Design
from ....tables import Refusal, Table, listed, numerals, read_table

READY_MADE = "flights"
MOST_CLASSES = 20
_ZERO_IN_FRONT, _DIGITS = re.compile(r"0\d"), re.compile(r"\d+")
_YES = ("yes", "y", "true", "t", "positive", "pos")
_FLIGHTS_BRIEF = """\
A travel company wants to warn its customers, when they book, about flights from New York that are \
likely to be late. A flight is late if it arrives 15 minutes or more behind time, or not at all. \
You have flights from January to September 2013, and the model will be used from October. Can it \
be done well enough to be worth doing?

The course's `data/README.md` describes the columns. Use only the rows that you are given here. \
The US Bureau of Transportation Statistics collected them, and Hadley Wickham published them as \
nycflights13."""


@dataclass(frozen=True)
class Request:
    """The options of `lessons assign --project`."""

    table: Path
    label: str | None = None
    groups: str | None = None
    time: str | None = None
    known_later: list[str] = field(default_factory=list)
    brief: Path | None = None
    task: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    encoding: str | None = None


@dataclass(frozen=True, eq=False)
class Source:
    """`classes` has what 0 and 1 stand for, if the label was written in another way."""

    frame: Any
    design: Design
    classes: list[str] = field(default_factory=list)
    brief: str = ""


def read(request: Request, warn: Callable[[str], None], earlier: Design | None = None) -> Source:
    """A project that is already set keeps the codes of its `earlier` design."""
    if str(request.table) == READY_MADE:
        if request != Request(request.table, brief=request.brief, encoding=request.encoding):
            raise Refusal(
                f"The project {READY_MADE} is ready-made, so it takes no options about its table. "
                f"For a file of that name, write ./{READY_MADE}.csv."
            )
        return _flights()
    codes = earlier.codes if earlier else _codes_in(request)
    text_columns = {*codes, request.groups} - {request.time}
    table = _table(request, as_text=lambda name: name in text_columns)
    if table.encoding_warning:
        warn(table.encoding_warning)
    label = _check_names(table, request)
    frame = _columns_of(table, request, text_columns)
    if unlabelled := int(frame[label].isna().sum()):
        warn(f"Rows whose {label!r} is empty, or a word such as NA, were left out: {unlabelled:,}.")
    for name in filter(None, [request.groups, request.time]):
        if (gaps := frame[name].isna() & frame[label].notna()).any():
            raise Refusal(
                f"{table.cell(int(gaps.argmax()), table.names.index(name))} is empty, so that row "
                f"cannot be placed. Fill in or delete the {gaps.sum():,} such rows."
            )
    frame = frame[frame[label].notna()].reset_index(drop=True).apply(_whole_if_it_can_be)
    measure, classes = _measure_for(frame[label], request.task), []
    if measure is measures.AUC and (values := _zero_and_one(frame[label])) != [0, 1]:
        frame[label], classes = (frame[label] == values[1]).astype(int), list(map(str, values))
    design = Design(label, measure.name, request.groups, request.time, request.known_later, codes)
    return Source(frame, design, classes)


def _table(request: Request, as_text: bool | Callable[[str], bool]) -> Table:
    named = [request.label, request.groups, request.time, *request.known_later]
    return read_table(
        request.table,
        lambda name: name in named,
        sheet=request.sheet,
        decimal=request.decimal,
        encoding=request.encoding,
        as_text=as_text,
        is_one_of_two=request.sheet is None,  # the encoding may be meant for the roster
    )


def _codes_in(request: Request) -> list[str]:
    """The columns with a code in any row. A time or an amount is a number even so."""
    table = _table(request, as_text=True)
    numbers = (request.time, None if request.task == "multiclass" else request.label)
    return [
        name
        for place, name in enumerate(table.names)
        if name and name not in numbers and any(map(_is_a_code, table.distinct(place)[1]))
    ]


def _is_a_code(text: str) -> bool:
    """As a number, it would lose a zero in front, or its last digits.

    >>> [_is_a_code(text) for text in ("02134", "042.1", "9" * 18, "0", "0.5", "2134")]
    [True, True, True, False, False, False]
    """
    return bool(_ZERO_IN_FRONT.match(text) or (_DIGITS.fullmatch(text) and float(text) >= 2**53))


def _flights() -> Source:
    import pandas as pd

    frame = pd.concat(map(datasets.table, ["flights", "flights_sealed"]), ignore_index=True)
    frame["late"] = (~(frame["arr_delay"] < 15)).astype(int)
    later = ["tailnum", "dep_delay", "air_time", "arr_delay"]
    return Source(frame, Design("late", "AUC", "date", "date", later), brief=_FLIGHTS_BRIEF)


def _check_names(table: Table, request: Request) -> str:
    names = list(filter(None, table.names))
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refusal(f"The table has more than one column called {twice[0]!r}. Rename one.")
    if request.label is None:
        raise Refusal(f"Name the column to predict with --label. There are {listed(names, 40)}.")
    # Whole days are both a time and a group.
    jobs = [request.label, *{request.groups, request.time} - {None}, *request.known_later]
    for name, count in Counter(jobs).items():
        if name not in names:
            raise Refusal(f"The table has no column {name!r}. It has {listed(names, 40)}.")
        if count > 1:
            raise Refusal(f"{name!r} is named twice. A column can have only one job.")
    if set(names) <= set(jobs):
        raise Refusal("The table has no other column, which a model could use as a feature.")
    return request.label


def _columns_of(table: Table, request: Request, text_columns: set[str | None]) -> Any:
    """One with no name is the row's number, as pandas and R save it."""
    import pandas as pd

    columns = {}
    for place, name in enumerate(table.names):
        codes, texts = table.distinct(place)
        is_text = name in text_columns
        # Text among a feature's numbers may be a code. In a label or a time, it is a slip.
        is_numbers = table.is_typed(place) or all(map(numerals.is_number, texts))
        is_needed = name in (request.label, request.time) and table.looks_numeric(place)
        if not is_text and (is_numbers or (is_needed and len(texts) > MOST_CLASSES)):
            columns[name] = pd.Series(table.numbers(place))
        elif name == request.time:
            columns[name] = _dates(table, place)
        else:
            columns[name] = pd.Series(np.array([*texts, None], dtype=object)[codes])
    return pd.DataFrame({name: column for name, column in columns.items() if name})


def _whole_if_it_can_be(column: Any) -> Any:
    is_whole = column.dtype.kind == "f" and ((column % 1 == 0) & (column.abs() < 2**53)).all()
    return column.astype(int) if is_whole else column


def _zero_and_one(labels: Any) -> list[Any]:
    """Of two numbers, 1 is the higher. Of two words, it is the yes, or else the rarer."""
    if labels.dtype.kind in "if":
        return sorted(labels.unique())
    counts = labels.value_counts()
    return sorted(counts.index, key=lambda word: (word.casefold() in _YES, -counts[word], word))


def _dates(table: Table, place: int) -> Any:
    import pandas as pd

    codes, texts = table.distinct(place)
    dates = pd.to_datetime(pd.Series([*texts, None]), format="ISO8601", errors="coerce", utc=True)
    if dates[:-1].isna().any():
        code = int(dates.isna().argmax())
        raise Refusal(
            f"{table.cell(int(np.argmax(codes == code)), place)} has {texts[code][:60]!r}. A time "
            "must be a number, or a date with the year first, such as 2024-03-31, since other "
            "dates can be read in two ways."
        )
    return dates.dt.tz_localize(None).take(codes).reset_index(drop=True)


def _measure_for(labels: Any, task: str | None) -> measures.Measure:
    count, is_numbers, name = labels.nunique(), labels.dtype.kind in "if", labels.name
    if count < 2:
        raise Refusal(f"{name!r} has only one value or none, so there is nothing to predict.")
    if not is_numbers:
        spellings = labels.drop_duplicates()
        if (alike := spellings[spellings.str.casefold().duplicated(keep=False)]).size:
            raise Refusal(f"{name!r} has {listed(list(alike))}. Write each class in one way.")
    if task == "regression" and not is_numbers:
        raise Refusal(f"{name!r} is not numbers, so it cannot be a --task regression.")
    if task is None and labels.dtype.kind == "i" and 2 < count <= MOST_CLASSES:
        raise Refusal(
            f"{name!r} has {count} different whole numbers, which could be classes or amounts. "
            "Add --task multiclass or --task regression."
        )
    if task == "regression" or (task is None and is_numbers and count > 2):
        return measures.MAE
    if count > MOST_CLASSES:
        raise Refusal(f"{name!r} has {count:,} classes, and a project can have {MOST_CLASSES}.")
    return measures.AUC if count == 2 else measures.BALANCED_ACCURACY
