"""A page for the teacher with each student across several homework folders."""

import contextlib
import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .... import style
from ....display.templating import renderer
from ....exercises import catalogue
from ....exercises.catalogue import matched_tests
from ....exercises.personal import normal_id
from ...files import write_bytes, write_text
from ...sources import CourseError
from .. import grade_batch
from ..assign import assignments
from ..assign.assignments import Assignment
from ..assign.rosters import Student
from ..folders import changing
from ..gain.comparison import WELL_KNOWN, Comparison, Sittings, points, was_taken
from ..gain.picture import gain_pictures
from ..marks import grades_csv
from ..marks.grades import Grade
from . import term_csv

_render = renderer(__package__)
_SO_FAR = " so far"


@dataclass(frozen=True)
class _Column:
    folder: str
    title: str
    of: int
    test: str  # before or after, or else empty


@dataclass
class _Line:
    """One student. Each dictionary goes by the homework's place in the term.

    `not_final` says why, of each score that may still change.
    """

    student: Student
    grades: dict[int, Grade] = field(default_factory=dict)
    missed: dict[int, list[str]] = field(default_factory=dict)
    not_final: dict[int, str] = field(default_factory=dict)

    def score(self, place: int) -> str:
        """It is a bare number only if it is final, so no spreadsheet can take it for more."""
        grade = self.grades[place]
        if grade.score is None:
            return grade.status
        return grade.score_text + _SO_FAR * (place in self.not_final)

    @property
    def homework(self) -> dict[int, Grade]:
        """The tests say what a student knows, and are no part of what they have earned."""
        return {place: g for place, g in self.grades.items() if g.lesson not in matched_tests.NAMES}

    @property
    def tests_taken(self) -> Sittings:
        """Of two sittings, that in the folder which was named first."""
        tests = (g for g in reversed(self.grades.values()) if g.lesson in matched_tests.NAMES)
        return {grade.lesson: grade for grade in tests if was_taken(grade)}

    @property
    def total(self) -> str:
        return f"{sum(grade.score or 0 for grade in self.homework.values()):g}"

    @property
    def so_far(self) -> str:
        """What follows the total."""
        return _SO_FAR * any(place in self.not_final for place in self.homework)

    @property
    def out_of(self) -> str:
        """The homework that they were set and that has been graded."""
        return str(sum(grade.max_score for grade in self.homework.values()))


def write(
    folders: list[Path], out: Path, warn: Callable[[str], None]
) -> tuple[list[Path], list[str]]:
    """The files, and sentences on the tests `before` and `after`."""
    columns, lines = _gathered(folders, warn)
    comparison = _comparison(columns, lines, warn)
    sheet = grades_csv.as_csv(_rows(columns, lines)).encode(errors="replace")
    beside = term_csv.place_for(sheet, out, warn)
    page = _render(
        "term_page.html",
        columns=columns,
        lines=lines,
        digest=term_csv.digest_of(sheet),
        comparison=comparison,
        pictures=gain_pictures(comparison) if comparison and comparison.ideas else {},
        well_known=WELL_KNOWN,
        percent=style.percent,
        points=points,
    )
    write_text(page, out)
    write_bytes(sheet, beside)
    return [out, beside], comparison.findings if comparison else []


def _comparison(
    columns: list[_Column], lines: list[_Line], warn: Callable[[str], None]
) -> Comparison | None:
    tests = Counter(column.test for column in columns if column.test)
    if len(tests) == 1:
        warn("To see the gain, give the graded folders of both tests, before and after.")
    if len(tests) < 2:
        return None
    if tests.total() > 2:
        warn("A test is in several folders. If a student took it twice, the first folder counts.")
    return Comparison([line.tests_taken for line in lines])


def _rows(columns: list[_Column], lines: list[_Line]) -> Iterator[list[str]]:
    titles = (
        f"{c.folder}: {c.title} (of {c.of}{', not in total' * bool(c.test)})" for c in columns
    )
    yield ["student", "name", "total", "out_of", *titles]
    for line in lines:
        scored = {n for n, g in line.grades.items() if g.score is not None or n in line.not_final}
        scores = (line.score(n) if n in scored else "" for n in range(1, len(columns) + 1))
        yield [line.student.id, line.student.name, line.total + line.so_far, line.out_of, *scores]


def _gathered(
    folders: list[Path], warn: Callable[[str], None]
) -> tuple[list[_Column], list[_Line]]:
    columns: list[_Column] = []
    lines: list[_Line] = []
    known: dict[tuple[str, str], _Line] = {}
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        assignments.insist_on(folder)
        with changing(folder, warn) if os.access(folder, os.W_OK) else contextlib.nullcontext():
            assignment = assignments.load(folder)
            stored = grade_batch.marks_so_far(folder, assignment, warn)
        if not stored.grades:
            warn(f"{folder.name} has not been graded, so it is left out.")
            continue
        lacks_corrections = grades_csv.is_unreadable(folder)
        reasons = {
            key: why
            for key, grade in stored.grades.items()
            if (why := _why_not_final(grade, assignment, lacks_corrections))
        }
        if reasons:
            warn(f"Scores in {folder.name} that are not final: {len(reasons)}. The page says why.")
        for name in assignment.lessons:
            most = assignment.max_score(name)
            test = name if name in matched_tests.NAMES else ""
            columns.append(_Column(folder.name, assignment.title(name), most, test))
            for student in assignment.students:
                keys = _keys(student, assignment.roster.kind)
                line = next((known[key] for key in keys if key in known), None)
                if line is None or len(columns) in line.grades:
                    lines.append(line := _Line(student))
                known |= dict.fromkeys(keys, line)
                grade = stored.grades.get((student.id, name))
                line.grades[len(columns)] = grade or Grade(student.id, name, most, "missing")
                if (student.id, name) in reasons:
                    line.not_final[len(columns)] = reasons[student.id, name]
                # Now, since another folder's own exercises may have the same slugs.
                line.missed[len(columns)] = [
                    catalogue.title_of(slug)
                    + f" (earned {answer.earned:.2g})" * bool(answer.earned)
                    for slug, answer in line.grades[len(columns)].results.items()
                    if answer.status not in ("right", "well formed")  # which is yet to be read
                ]
    _insist_on_one_class(lines, [column.folder for column in columns])
    lines.sort(key=lambda line: normal_id(line.student.name))
    return columns, lines


def _why_not_final(grade: Grade, assignment: Assignment, lacks_corrections: bool) -> str:
    if lacks_corrections:
        return f"{grades_csv.FILE} could not be read, so any correction in it is left out."
    if grade.is_waiting:
        return "The recommendation is still to be marked."
    if grade.score is None and grade.status != "missing":
        return f"What was handed in could not be marked. Give it a score in {grades_csv.FILE}."
    if grade.given_score is None and assignment.has_changed_since(grade):
        return f"It was marked before {assignments.EXTRA} was changed. Grade its batch again."
    return ""


def _insist_on_one_class(lines: list[_Line], folders: list[str]) -> None:
    """Every homework must be linked to the first, through students who were set both."""
    linked = {1}
    for _ in folders:
        linked = linked.union(*(line.grades for line in lines if linked & line.grades.keys()))
    if apart := [name for place, name in enumerate(folders, 1) if place not in linked]:
        raise CourseError(
            f"The students' IDs in {apart[0]} do not overlap with those in {folders[0]}, so a "
            "student who is in both would be counted twice. Canvas goes by logins, and Moodle by "
            "email addresses. Make a page for each, with --out."
        )


def _keys(student: Student, kind: str) -> list[tuple[str, str]]:
    """Canvas keeps a student's number for good, but Moodle gives a new one for each assignment."""
    number = [("canvas", student.upload_id)] if kind == "canvas" else []
    others = [each for each in student.other_ids if each != student.upload_id]
    return [*number, *(("id", normal_id(each)) for each in [student.id, *others])]
