"""A page for the teacher with each student across several homework folders."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ....display.templating import renderer
from ....exercises import catalogue
from ....exercises.personal import normal_id
from ...sources import CourseError
from .. import grade_batch
from ..assign import assignments
from ..assign.rosters import Student
from ..folders import changing
from ..marks.grades import Grade

_render = renderer(__package__)


@dataclass
class _Line:
    """One student. `grades` and `missed` go by the homework's place in the term."""

    student: Student
    grades: dict[int, Grade] = field(default_factory=dict)
    missed: dict[int, list[str]] = field(default_factory=dict)

    @property
    def total(self) -> str:
        """Out of the homework that they were set and that has been graded."""
        scored = sum(grade.score or 0 for grade in self.grades.values())
        return f"{scored:g} of {sum(grade.max_score for grade in self.grades.values())}"


def page(folders: list[Path], warn: Callable[[str], None]) -> str:
    columns: list[dict[str, object]] = []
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
        for name in assignment.lessons:
            most = assignment.max_score(name)
            columns.append({"folder": folder.name, "title": assignment.title(name), "of": most})
            for student in assignment.students:
                keys = _keys(student, assignment.roster.kind)
                line = next((known[key] for key in keys if key in known), None)
                if line is None or len(columns) in line.grades:
                    lines.append(line := _Line(student))
                known |= dict.fromkeys(keys, line)
                grade = stored.grades.get((student.id, name))
                line.grades[len(columns)] = grade or Grade(student.id, name, most, "missing")
                # Now, since another folder's own exercises may have the same slugs.
                line.missed[len(columns)] = [
                    catalogue.title_of(slug)
                    for slug, answer in line.grades[len(columns)].results.items()
                    if not answer.passed
                ]
    _insist_on_one_class(lines, [str(column["folder"]) for column in columns])
    lines.sort(key=lambda line: normal_id(line.student.name))
    return _render("term_page.html", columns=columns, lines=lines)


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
