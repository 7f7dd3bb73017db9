"""Zips of feedback pages, named as Moodle's and Canvas's importers need them.

Moodle's is `is_valid_filename_for_import`, in mod/assign/feedback/file/importziplib.php. Canvas's
is `infer_comment_context_from_filename`, in app/models/abstract_assignment.rb.
"""

from collections.abc import Callable

from ...files import zipped
from ..assign.assignments import Assignment
from ..assign.rosters import Student
from ..run import match_students
from .gradebooks import Import
from .grades import Grade

# Canvas gives the page the name of the student's own upload, whatever it is called here. Jupyter's
# error then shows this line.
_RENAME = b"<!-- Rename this file to feedback.html -->\n"


def zip_for(
    assignment: Assignment, grades: list[Grade], page_of: Callable[[Student], bytes]
) -> Import | None:
    kind, students = assignment.roster.kind, {each.id: each for each in assignment.students}
    if kind == "plain":
        return None
    files, unnamed = {}, 0
    for grade in grades:
        if grade.status == "missing" or grade.is_waiting:
            continue
        student = students[grade.student]
        if kind == "moodle":
            name = f"Participant_{student.upload_id}_assignsubmission_file_feedback.html"
            files[name] = page_of(student)
        elif upload := match_students.upload_number(grade.work.file, student):
            name = f"student_{student.upload_id}_{upload}_feedback.html"
            files[name] = _RENAME + page_of(student)
        else:
            unnamed += 1
    file = f"{kind}-feedback.zip"
    account = f"{file} has pages to upload: {len(files)}."
    if unnamed:
        account += f" Left out, as their notebooks did not come from Canvas's download: {unnamed}."
    return Import(file, zipped(files), account)
