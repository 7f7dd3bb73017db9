"""Whose a file is, by its name and its folders' names. What is typed in it plays no part."""

import re
import unicodedata

from ....exercises.personal import normal_id
from ..assign.rosters import Roster, Student

_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_")
_CANVAS = re.compile(r".*?_(late_)?(\d+)_(\d+)_", re.IGNORECASE)


def owner(name: str, students: list[Student], roster: Roster) -> Student | None:
    for part in _parts(name):
        moodle, canvas = _MOODLE.match(part), _CANVAS.match(part)
        number = (moodle or canvas or [None] * 3)[2]
        numbered = [s for s in students if number == (s.upload_id or s.id)]
        if moodle:  # where a group hands in, this is its name and its number
            named = [s for s in numbered if _goes_by(moodle[1], s, roster)]
            return named[0] if len(named) == 1 else None
        for found in (
            [s for s in students if normal_id(part) in map(normal_id, (s.id, s.folder))],
            numbered,
            [s for s in students if _is_named_for(part, s)],
        ):
            if len(found) == 1:
                return found[0]
    return None


def is_anonymous(name: str) -> bool:
    """With anonymous grading, Canvas puts a code where the student's name and number would be."""
    return any(part.startswith("anon_") for part in name.split("/"))


def is_late(name: str) -> bool:
    """Only Canvas says so in a file's name."""
    return any(match and match[1] for match in map(_CANVAS.match, name.split("/")))


def upload_number(name: str, student: Student) -> int:
    """Canvas numbers files as they arrive, which tells more than their dates in a download.

    It is 0 for any other file, and for one that the teacher has put in the student's folder.
    """
    for part in _parts(name):
        if _is_named_for(part, student):
            break
        if (canvas := _CANVAS.match(part)) and canvas[2] == (student.upload_id or student.id):
            return int(canvas[3])
    return 0


def _parts(name: str) -> list[str]:
    *folders, file = name.split("/")
    return [*(re.sub(r"(?i)\.zip$", "", each) for each in folders), file.rpartition(".")[0]]


def _is_named_for(part: str, student: Student) -> bool:
    names = map(normal_id, (student.name, student.folder))
    return student.is_called(part) or normal_id(part) in names


def _goes_by(written: str, student: Student, roster: Roster) -> bool:
    if student.name == student.id:  # the roster has no names to compare
        return True
    # With anonymous marking, everyone has the word that the worksheet puts before their number.
    anonymous = [row[0].rstrip("0123456789 ") for row in roster.rows[:1]]
    for only_ascii in (False, True):  # a zip can garble accents
        ours = _words(written, only_ascii)
        for theirs in (_words(name, only_ascii) for name in [student.name, *anonymous]):
            if theirs and (ours == theirs or (len(theirs) > 1 and ours > theirs)):
                return True
    return False


def _words(name: str, only_ascii: bool) -> set[str]:
    name = unicodedata.normalize("NFC", name).replace("_", " ")
    return set(re.sub(r"[^\w ]", "", name, flags=re.ASCII if only_ascii else 0).casefold().split())
