"""Bring a class up to date from a newer roster. Nobody's ID, folder or numbers change."""

from dataclasses import replace

from ....exercises.personal import normal_id
from ...sources import CourseError
from .rosters import Roster, Student


def updated(
    known: list[Student], old: Roster, listed: list[Student], new: Roster
) -> tuple[list[Student], Roster]:
    """New students come last. The roster's rows point to the IDs that the students keep."""
    # A login or an email address can change, but not the platform's own number.
    by_number = {s.upload_id: s for s in known if s.upload_id and old.kind == new.kind}
    by_id = {normal_id(student.id): student for student in known}
    students = {student.id: student for student in known}
    kept_ids: dict[str, str] = {}
    for student in listed:
        earlier = by_number.get(student.upload_id) or by_id.get(normal_id(student.id), student)
        if earlier.id in kept_ids.values():
            raise CourseError(
                f"The ID {earlier.id!r} has passed from one student to another, who would get the "
                "same numbers. Take the newcomer off this roster, and give them another --out."
            )
        kept_ids[student.id] = earlier.id
        others = dict.fromkeys([*earlier.other_ids, student.id, *student.other_ids])
        students[earlier.id] = replace(
            student,
            id=earlier.id,
            folder=earlier.folder,
            other_ids=[each for each in others if normal_id(each) != normal_id(earlier.id)],
        )
    return list(students.values()), replace(new, ids=[kept_ids.get(each, "") for each in new.ids])
