"""`grades.csv`: the marks for a teacher to read, and the place where they correct one.

Each row has a version, which leads back to what it said when it was written and to the notebook
that it was about. So a sheet that was left open can be saved at any time, and only its edits count.
"""

import csv
import hashlib
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ....exercises.personal import normal_id
from ....tables import Refusal, Table, numerals, read_table
from ...sources import CourseError
from ..assign.assignments import Assignment
from .grades import Grade, Row, as_text
from .marks_json import StoredMarks

FILE = "grades.csv"
_HEADER = ["student", "lesson", "score", "max_score", "status", "note"]
_VERSION = "version"


@dataclass(frozen=True)
class _Saved:
    """A row as the teacher saved it. `where` names its file and line."""

    student: str
    lesson: str
    score: float | None
    status: str
    note: str
    version: str
    where: str


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()  # without the mark, Excel garbles accents


def text_of(grades: list[Grade]) -> str:
    """Each grade remembers the row that it is given."""
    rows = [
        [g.student, g.lesson, g.score_text, str(g.max_score), _status(g), g.note, _version_now(g)]
        for g in grades
    ]
    return as_csv([[*_HEADER, _VERSION], *rows])


def take_corrections(
    folder: Path, assignment: Assignment, stored: StoredMarks, warn: Callable[[str], None]
) -> None:
    """Put the teacher's changes in `stored`. In a folder with no marks.json, take every row."""
    taken: dict[tuple[str, str], _Saved] = {}
    for saved in _rows_in(folder / FILE, assignment, stored, warn):
        key = (saved.student, saved.lesson)
        if (first := taken.setdefault(key, saved)).score != saved.score:
            raise CourseError(
                f"{first.where}, and {saved.where}, give {saved.student!r} different scores. "
                "Delete one of the rows."
            )
        if grade := stored.grades.get(key):
            if problem := _take_edits(grade, saved):
                warn(f"{saved.where}, {problem}")
        else:
            most, notes = assignment.max_score(saved.lesson), list(filter(None, [saved.note]))
            rows = [Row("", "", saved.score, saved.note)]
            stored.grades[key] = Grade(
                *key, most, saved.status, notes=notes, given_score=saved.score, rows=rows
            )


def is_unreadable(folder: Path) -> bool:
    """Then it may hold corrections that `take_corrections` cannot see."""
    return (folder / FILE).is_file() and _table_in(folder / FILE) is None


def _status(grade: Grade) -> str:
    return "unread" if grade.is_waiting else grade.status


def _version_now(grade: Grade) -> str:
    now, last = Row("", grade.work.digest, grade.score, as_text(grade.note)), grade.rows[-1:]
    if not last or not last[0].version or not last[0].says_the_same_as(now):
        origin = ascii([grade.student, grade.lesson, now, [row.version for row in last]])
        now.version = f"v{hashlib.sha256(origin.encode()).hexdigest()[:8]}"  # never a number
        grade.rows.append(now)
    return grade.rows[-1].version


def _take_edits(grade: Grade, saved: _Saved) -> str:
    """Returns what the teacher must know, if the score that they saved does not stand."""
    written = _row_behind(saved, grade)
    is_current = written.notebook == grade.work.digest
    if saved.note not in [written.note.strip(), *written.notes_read]:
        written.notes_read.append(saved.note)
        if is_current:
            grade.given_note = saved.note
    if saved.score in [written.score, *written.scores_read]:
        # Either an edit was taken back, or this is an old copy of the sheet.
        if is_current and saved.score not in (grade.score, *written.scores_read[-1:]):
            return _stays(grade, "has a score that was corrected after that row was written")
        return ""
    if saved.score is None and grade.results:
        return "had no score, so its score was put back."
    written.scores_read.append(saved.score)
    if is_current:
        grade.given_score = None if saved.score == grade.earned else saved.score
        return ""
    if saved.score is not None:
        grade.corrections[written.notebook] = saved.score
    return _stays(grade, "corrects an earlier notebook than the one that counts now")


def _stays(grade: Grade, why: str) -> str:
    return (
        f"{why}, so {grade.student!r} keeps {grade.score_text or 'no score'}. To change that, "
        f"close {FILE} without saving, and open it again."
    )


def _row_behind(saved: _Saved, grade: Grade) -> Row:
    """Without a version, the latest that it matches best, or else the last that had none."""
    latest_first = grade.rows[::-1]
    noted = [row for row in latest_first if row.note.strip() == saved.note]
    matches = (
        [row for row in latest_first if saved.version and row.version == saved.version],
        [row for row in noted if saved.score in [row.score, *row.scores_read]],
        noted,
        [row for row in latest_first if not row.version],
        grade.rows,
    )
    return next(filter(None, matches), [Row("", grade.work.digest, grade.score, "")])[0]


def _table_in(path: Path) -> Table | None:
    try:
        table = read_table(path, lambda name: name.casefold() in _HEADER, as_text=True)
    except Refusal:
        return None
    return table if set(_HEADER) <= set(map(str.casefold, table.names)) else None


def _rows_in(
    path: Path, assignment: Assignment, stored: StoredMarks, warn: Callable[[str], None]
) -> Iterator[_Saved]:
    if not path.is_file():
        return
    if (table := _table_in(path)) is None:
        warn(f"{path} lacks one of the columns {', '.join(_HEADER)}, so it was not read.")
        return
    names = [name.casefold() for name in table.names]
    columns = [names.index(name) for name in _HEADER]
    students = {normal_id(as_text(student.id)): student.id for student in assignment.students}
    without_zeros = Counter(each.lstrip("0") for each in students)  # as a spreadsheet saves 007
    students |= {k.lstrip("0"): v for k, v in students.items() if without_zeros[k.lstrip("0")] == 1}
    # For an ID that a spreadsheet has made into a date, or 1.2E+11.
    by_version = {row.version: g.student for g in stored.grades.values() for row in g.rows}
    for number, row in enumerate(table.frame.fillna("").to_numpy().tolist()):
        typed, lesson, score, _, status, note = (row[column].strip() for column in columns)
        version = row[names.index(_VERSION)].strip() if _VERSION in names else ""
        where = f"{path}, {table.place(number)}"
        student = students.get(normal_id(typed)) or (version and by_version.get(version))
        if not student or lesson not in assignment.lessons:
            warn(
                f"{where}, was not read: this folder has no homework {lesson!r} for a student "
                f"{typed!r}."
            )
            continue
        most = assignment.max_score(lesson)
        value = numerals.parse(score, "," if "," in score else ".") if score else None
        if score and (value is None or not 0 <= value <= most):
            raise CourseError(
                f"{where}, has the score {score!r}. Give a number from 0 to {most}. To excuse a "
                "student, do so in Canvas or Moodle."
            )
        value = None if value is None else float(f"{value:g}")  # as it will be written
        yield _Saved(student, lesson, value, status, note, version, where)
