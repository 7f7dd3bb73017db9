"""Grade a batch, add it to the marks in an assignment's folder, and write the teacher's files."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...tables import listed
from ..sources import CourseError
from . import folders
from .assign import assignments
from .assign.assignments import Assignment
from .assign.rosters import Student
from .folders import Changes
from .marks import feedback_zips, gradebooks, grades_csv, marks_json
from .marks.grades import Grade
from .marks.marks_json import StoredMarks
from .pages import class_page, feedback, recommendations
from .project import rubric
from .run import grading

_Say = Callable[[str], None]
_OUTDATED = "marked before extra.py was changed"


@dataclass(frozen=True)
class Outcome:
    """`grades` are the whole class's, and `batch` the ones that were handed in this time.

    `set_aside` has the reason beside each, and `fallen` the score that each had before.
    """

    grades: list[Grade]
    batch: list[Grade]
    set_aside: list[tuple[Grade, str]]
    fallen: list[tuple[Grade, float]]
    strays: list[str]
    written: list[Path]
    accounts: list[str]


def marks_so_far(folder: Path, assignment: Assignment, warn: _Say) -> StoredMarks:
    stored = marks_json.load(folder)
    grades_csv.take_corrections(folder, assignment, stored, warn)
    return stored


def grade_into(
    folder: Path,
    handed_in: Path | None,
    progress: _Say,
    warn: _Say,
    *,
    column: str | None = None,
    replace_marks: bool = False,
    rubric_file: Path | None = None,
) -> Outcome:
    """With nothing `handed_in`, only the teacher's own marks and corrections are taken in."""
    assignments.insist_on(folder)
    readings, batch_name = rubric.read(rubric_file) if rubric_file else {}, ""
    with folders.changing(folder, progress) as changes:
        assignment = assignments.load(folder)
        header = gradebooks.column_named(assignment, column) if column else None
        _find_faults_before_the_wait(folder, assignment)
        if rubric_file and not assignment.project:
            raise CourseError(f"--rubric is for a project, and {folder} holds homework.")
        if handed_in:
            batch_name = handed_in.resolve().name
            marks, strays = grading.grade(assignment, folder, handed_in, progress)
        elif (folder / grades_csv.FILE).exists() or (folder / marks_json.FILE).exists():
            marks, strays = grading.nothing_handed_in(assignment), []
        else:
            raise CourseError(f"{folder} has no marks yet. Give the submissions too.")

        stored = marks_so_far(folder, assignment, warn)
        before = {key: _best_known_score(grade) for key, grade in stored.grades.items()}
        earlier = list(stored.grades.values())
        set_aside = stored.add_batch(batch_name, marks, strays, assignment.students)
        stored.column = header or stored.column
        grades = [stored.grades[grade.student, grade.lesson] for grade in marks]
        batch = [grade for grade in marks if grade.status != "missing"]
        pages = {}
        if assignment.project:
            rubric.keep_versions(earlier, stored)
            rubric.add(readings, stored, warn)
            rubric.apply(stored)
            pages[rubric.PAGE] = recommendations.page(assignment, grades, stored.readings)
        outdated = _flag_the_outdated(grades, assignment, warn)
        if strangers := [grade.student for grade in batch if grade.work.is_other_homework]:
            warn(
                f"These handed in another homework: {listed(strangers)}. "
                "Is this the right download?"
            )

        imports = gradebooks.imports(assignment, grades, stored.column, replace_marks)
        tables: dict[str, str | bytes] = {grades_csv.FILE: grades_csv.text_of(grades)}
        tables |= {each.file: each.content for each in imports}
        changes.write(marks_json.FILE, stored.as_json())
        for name, text in tables.items():
            _write_keeping_the_old(changes, name, text)
        if imports and (single := f"{assignment.roster.kind}.csv") not in tables:
            if (folder / single).exists():  # from when the folder held one homework
                _keep(changes, single)
            changes.remove(single)
        _write_feedback(changes, assignment, grades, outdated)
        if zipped := feedback_zips.zip_for(assignment, grades, partial(_page_of, changes)):
            changes.write(zipped.file, zipped.content)
            imports.append(zipped)
        pages["class.html"] = class_page.class_page(assignment, grades, stored.unmatched())
        for name, text in pages.items():
            changes.write(name, text)
    return Outcome(
        grades,
        batch,
        set_aside,
        [
            (g, was)
            for g in grades
            if (was := before.get((g.student, g.lesson), 0)) > (g.score or 0)
        ],
        stored.unmatched().get(batch_name, []),
        [folder / name for name in [*tables, *pages, "feedback"]],
        [each.account for each in imports],
    )


def follow_the_roster(changes: Changes, assignment: Assignment) -> list[str]:
    """Write the import files again, or they would undo a change that the new roster shows."""
    stored = marks_json.load(changes.folder)
    if not stored.grades:
        return []
    imports = gradebooks.imports(assignment, list(stored.grades.values()), stored.column)
    changes.write(marks_json.FILE, stored.as_json())
    for each in imports:
        _write_keeping_the_old(changes, each.file, each.content)
    return [each.account for each in imports]


def _find_faults_before_the_wait(folder: Path, assignment: Assignment) -> None:
    files = [folder / name for name in (marks_json.FILE, grades_csv.FILE, "class.html")]
    files += [p for each in ("canvas*.csv", "moodle*.csv", "feedback/*") for p in folder.glob(each)]
    folders.check_writable(files, [folder, folder / "feedback", folder / "earlier"])
    marks_so_far(folder, assignment, lambda _: None)


def _best_known_score(grade: Grade) -> float:
    """The higher of what we last wrote, and what the teacher has made of it since."""
    return max(score or 0 for score in [grade.score, *(row.score for row in grade.rows[-1:])])


def _flag_the_outdated(grades: list[Grade], assignment: Assignment, warn: _Say) -> list[Grade]:
    outdated = list(filter(assignment.has_changed_since, grades))
    for grade in outdated:
        grade.notes += [_OUTDATED] * (_OUTDATED not in grade.notes)
    if outdated:
        warn(
            f"These were {_OUTDATED}: {listed([grade.student for grade in outdated])}. "
            "Grade their batches again."
        )
    return outdated


def _write_feedback(
    changes: Changes, assignment: Assignment, grades: list[Grade], outdated: list[Grade]
) -> None:
    for student in assignment.students:
        own = [grade for grade in grades if grade.student == student.id]
        name = f"feedback/{student.folder}.html"
        is_left = all(map(_has_only_a_row, own)) or all(grade in outdated for grade in own)
        if not (is_left and (changes.folder / name).exists()):
            write = _write_keeping_the_old if any(map(_has_only_a_row, own)) else Changes.write
            write(changes, name, feedback.page(assignment, student, own))


def _page_of(changes: Changes, student: Student) -> bytes:
    name = f"feedback/{student.folder}.html"
    return changes.files.get(name) or (changes.folder / name).read_bytes()


def _has_only_a_row(grade: Grade) -> bool:
    """Graded before there was a marks.json, so its page is the only record of the answers."""
    return grade.status != "missing" and grade.score is not None and not grade.results


def _write_keeping_the_old(changes: Changes, name: str, content: str | bytes) -> None:
    changes.write(name, content)
    path = changes.folder / name
    if path.exists() and path.read_bytes() != changes.files[name]:
        _keep(changes, name)


def _keep(changes: Changes, name: str) -> None:
    taken = {f"earlier/{path.name}" for path in changes.folder.glob("earlier/*")}
    taken |= {each for each in changes.files if each.startswith("earlier/")}
    names = (f"earlier/{number}-{Path(name).name}" for number in itertools.count(len(taken) + 1))
    changes.copy(name, next(each for each in names if each not in taken))
