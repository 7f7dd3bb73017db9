"""Files that put the marks into Canvas or Moodle.

They have only the columns that the importer needs, and only the rows that have a score. A student
is left out if the roster shows a mark that did not come from us, since an import would undo it.
"""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from ....exercises.personal import normal_id
from ...sources import CourseError
from ..assign.assignments import Assignment
from ..assign.rosters import Roster, moodle_maximum
from .grades import Grade, Uploaded
from .grades_csv import as_csv

_WITH_ITS_ID = re.compile(r"(.*) \((\d+)\)")
_DATE_OR_NONE = re.compile(r"-|(?=\w)(?=.*\d).{1,80}")
_Marked = list[tuple[list[str], str]]  # rows of the roster, each with its mark
_LABELS = {"assignment", "exercises", "homework", "hw", "lesson", "lessons", "week"}


@dataclass(frozen=True)
class Import:
    """`account` tells the teacher where the marks will go."""

    file: str
    content: str | bytes
    account: str


@dataclass(frozen=True)
class _Column:
    """Where the marks go. `place` is its number in the roster, or None if it is to be added."""

    header: str
    place: int | None
    maximum: str
    account: str


def imports(
    assignment: Assignment, grades: list[Grade], column: str = "", replace_marks: bool = False
) -> list[Import]:
    """Each grade remembers what the roster showed, and what it was offered."""
    roster, made = assignment.roster, []
    for name in assignment.lessons if roster.kind != "plain" else []:
        own = {normal_id(g.student): g for g in grades if g.lesson == name}
        if roster.kind == "canvas":
            title, most = assignment.title(name), assignment.max_score(name)
            target = _canvas_column(roster, title, most, column)
        else:
            target = _moodle_column(roster)
        marked, excused, theirs = [], 0, []
        for row, student in zip(roster.rows, roster.ids, strict=True):
            if not (grade := own.pop(normal_id(student), None)):
                continue
            shown = "" if target.place is None else _mark_in(row[target.place])
            _observe(grade, target, shown, replace_marks)
            if grade.score is None or grade.is_waiting:
                continue
            ours = _scaled(grade.score, grade, target)
            if shown == "EX":
                excused += 1
            elif grade.uploaded.is_theirs:
                theirs.append(f"  {grade.student!r}: {shown or 'cleared'} there, and {ours} here")
            else:
                grade.uploaded.offered += [ours] * (ours not in grade.uploaded.offered)
                marked.append((row, ours))

        file = f"{roster.kind}{f'-{name}' * (len(assignment.lessons) > 1)}.csv"
        account = f"{file} {target.account}"
        if gone := sum(grade.score is not None for grade in own.values()):
            account += f" Left out, as no longer on the roster: {gone}."
        if unread := sum(grade.is_waiting for grade in grades):
            account += f" Left out, until you have marked their recommendations: {unread}."
        if excused:
            account += f" Left out, as excused: {excused}."
        if theirs:
            left_out = f"Left out, as {roster.kind.title()} has a mark that did not come from here:"
            to_replace = "To replace those marks with ours, grade again with --replace-marks."
            account = "\n".join([account, left_out, *theirs, to_replace])
        table = (_for_canvas if roster.kind == "canvas" else _for_moodle)(roster, target, marked)
        made.append(Import(file, as_csv(table), account))
    return made


def column_named(assignment: Assignment, asked: str) -> str:
    """The header that --column means: by the whole of it, its title or its number."""
    if assignment.roster.kind != "canvas":
        raise CourseError(
            "--column is for a Canvas gradebook, and this folder's roster is not one."
        )
    if len(assignment.lessons) > 1:
        raise CourseError(
            "--column cannot be used, since this folder holds more than one homework."
        )
    columns = _assignments_in(assignment.roster)
    found = [c[0] for c in columns if normal_id(asked) in map(normal_id, (c[0], c[1], c[2]))]
    if len(found) != 1:
        raise CourseError(
            f"The gradebook has {len(found) or 'no'} columns called {asked!r}. It has: "
            f"{', '.join(repr(c[0]) for c in columns) or 'none'}. For a newer one, export the "
            "gradebook and run `lessons assign` with it again."
        )
    return found[0]


def _observe(grade: Grade, target: _Column, shown: str, replace_marks: bool) -> None:
    """Work out whether the mark that the roster shows is one of ours."""
    known = grade.uploaded
    if known.column != target.header:
        scores = [row.score for row in grade.rows if row.score is not None]
        offered = [_scaled(score, grade, target) for score in scores]
        known = grade.uploaded = Uploaded(target.header, offered=offered)
    if shown != known.shown:
        known.shown, known.is_theirs = shown, shown not in known.offered
        # An earlier mark of ours that comes back after this one was put back by hand.
        known.offered = [] if known.is_theirs else known.offered[known.offered.index(shown) :]
    if replace_marks or (grade.score is not None and shown == _scaled(grade.score, grade, target)):
        known.is_theirs = False


def _canvas_column(roster: Roster, title: str, most: int, asked: str) -> _Column:
    alike = [match[0] for match in _assignments_in(roster) if _is_plainly(match[1], title)]
    header = asked if asked in roster.header else alike[0] if len(alike) == 1 else None
    if header is None:
        account = (
            f"adds a new column, {title!r}. To fill one that you have, add --column NAME. Canvas "
            "exports a column only once its assignment is published."
        )
        return _Column(title, None, str(most), account)
    place = roster.header.index(header)
    points = next((row[place] for row in roster.rows if "Points Possible" in row[0]), "")
    maximum = points.strip() if _number(points) is not None else str(most)
    account = f"fills the column {header!r}. For another, add --column NAME."
    return _Column(header, place, maximum, account)


def _moodle_column(roster: Roster) -> _Column:
    place = moodle_maximum(roster.rows)
    assert place is not None
    header, maximum = roster.header[place - 1], roster.rows[0][place].strip()
    return _Column(header, place - 1, maximum, f"fills the column {header!r}, out of {maximum}.")


def _for_canvas(roster: Roster, target: _Column, marked: _Marked) -> list[list[str]]:
    """Canvas goes by the ID, but insists on the columns beside it."""
    places = [0, roster.header.index("ID"), roster.header.index("Section")]
    return [
        ["Student", "ID", "Section", target.header],
        ["Points Possible", "", "", target.maximum],
        *([*(row[place] for place in places), mark] for row, mark in marked),
    ]


def _for_moodle(roster: Roster, target: _Column, marked: _Marked) -> list[list[str]]:
    """Moodle needs the identifier, the grade and "Last modified (grade)", in the user's language.

    So every column of dates is kept. Comments are left out, and so stay as they are in Moodle.
    """
    assert target.place is not None
    dates = [
        place
        for place in range(target.place + 2, len(roster.header))
        if all(_DATE_OR_NONE.fullmatch(row[place].strip()) for row in roster.rows)
    ]
    # Moodle reads a point in any language, and a comma only in those that write one.
    decimal = "," if re.search(r",\d*$", target.maximum) else "."
    return [
        [roster.header[0], target.header, *(roster.header[place] for place in dates)],
        *([row[0], mark.replace(".", decimal), *(row[p] for p in dates)] for row, mark in marked),
    ]


def _assignments_in(roster: Roster) -> list[re.Match[str]]:
    return [match for match in map(_WITH_ITS_ID.fullmatch, roster.header) if match]


def _is_plainly(name: str, title: str) -> bool:
    """Whether it is the title and no more, but for a label in front.

    >>> [_is_plainly(name, "09 AUC") for name in ("HW 3: AUC", "Auctions", "Essay on AUC", "HW 9")]
    [True, False, False, False]
    >>> [_is_plainly(name, "Lessons 05 and 06") for name in ("HW2: lessons 5, 6", "Week 5 and 6")]
    [True, False]
    """
    words, wanted = (
        [
            word.lstrip("0")
            for word in re.findall(r"[^\W\d_]+|\d+", text.casefold())
            if word != "and"
        ]
        for text in (name, re.sub(r"^\d+ ", "", title))
    )
    label, rest = words[: -len(wanted)], words[-len(wanted) :]
    return rest == wanted and all(word in _LABELS or not word.isalpha() for word in label)


def _scaled(score: float, grade: Grade, target: _Column) -> str:
    out_of = _number(target.maximum) or grade.max_score
    return _to_two_places(Decimal(f"{score:g}") * out_of / grade.max_score)


def _mark_in(cell: str) -> str:
    """
    >>> [_mark_in(cell) for cell in ("7,5", "-", " ex", "B+")]
    ['7.50', '', 'EX', 'B+']
    """
    if (number := _number(cell)) is not None:
        return _to_two_places(number)
    return "" if cell.strip() == "-" else cell.strip().upper()


def _number(text: str) -> Decimal | None:
    """Its last point or comma is its decimal mark."""
    if not re.fullmatch(r"\s*[0-9][0-9.,]{0,15}\s*", text):
        return None
    return Decimal(re.sub(r"[.,](?=.*[.,])", "", text).replace(",", "."))


def _to_two_places(number: Decimal) -> str:
    return str(number.quantize(Decimal("0.01"), ROUND_HALF_UP))
