"""The file that says which lessons a copy has. A copy of the whole course has none."""

import json
from collections.abc import Collection
from pathlib import Path

from ..exercises.catalogue import course_map
from .record import Record

FORMAT = 1
FILE = "chosen-lessons.json"  # not hidden, or zips and uploads would leave it behind


class ChoiceError(Exception):
    """The file cannot be used. The message says why, and what to do."""


def read(folder: Path, course: Collection[str]) -> list[str] | None:
    """The chosen lessons in the order of the `course`, or None for all of it."""
    path = folder / FILE
    try:
        saved = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError):
        saved = None
    match saved:
        case {"format": int(version)} if version > FORMAT:
            problem = "comes from a newer version of the course. Update the course, or else delete"
        case {"format": 1, "lessons": [_, *_] as names} if all(isinstance(n, str) for n in names):
            unknown = [name for name in names if name not in course]
            if not unknown:
                return [name for name in course if name in names or name == min(course)]
            problem = f"names {unknown[0]!r}, which is no lesson. Update the course, or else delete"
        case _:
            problem = "cannot be read. Put back a good copy of it, or else delete"
    raise ChoiceError(
        f"{FILE}, the list of a copy's lessons, {problem} the file and run "
        "`lessons copy DIR --lessons ...` with your folder and the numbers of your lessons."
    )


def of_copy(record: Record) -> list[str] | None:
    return read(record.folder.parent, course_map.lessons()) if record.folder else None


def as_text(lessons: list[str]) -> str:
    return json.dumps({"format": FORMAT, "lessons": lessons}, indent=1) + "\n"
