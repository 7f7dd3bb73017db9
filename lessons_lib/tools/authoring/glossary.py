"""The glossary as data: `lessons refresh` collects the lessons' definitions in glossary.json."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from .. import sources
from ..files import write_text
from ..sources import CourseError
from .definitions import Entry, entries_in
from .headers import Header

FILE = Path(__file__).with_name("glossary.json")


def entries() -> list[Entry]:
    """In alphabetical order, as they were at the last refresh."""
    return [Entry(**entry) for entry in json.loads(FILE.read_text(encoding="utf-8"))]


def collected(course: Sequence[Header]) -> list[Entry]:
    found = [entry for own in course for entry in entries_in(own, sources.read(own.name))]
    refuse_repeats(found)
    return sorted(found, key=lambda entry: filed_as(entry.term))


def refuse_repeats(found: Sequence[Entry]) -> None:
    first: dict[str, Entry] = {}
    for entry in found:
        for name in entry.names:
            if (other := first.setdefault(filed_as(name), entry)) is not entry:
                raise CourseError(
                    f"{entry.lesson}.py defines {name!r}, and so does {other.lesson}.py, under "
                    f"{other.section!r}. Keep one, or give one a fuller name."
                )


def write(found: Sequence[Entry]) -> None:
    listed = [asdict(entry) for entry in found]
    write_text(json.dumps(listed, indent=1, ensure_ascii=False) + "\n", FILE)


def filed_as(name: str) -> str:
    """What a name is sorted by: word by word, without capitals, accents or signs.

    >>> filed_as("`hold_out`"), filed_as("R²"), filed_as("Sørensen–Dice"), filed_as("Bayes' rule")
    ('hold out', 'r2', 'sorensen dice', 'bayes rule')
    """
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ø", "o"))
    return re.sub(r"[^a-z0-9 ]", "", re.sub(r"[-–_]", " ", letters))
