"""The glossary as data: the definitions in the lessons' notebooks."""

import contextlib
import re
import unicodedata
from collections.abc import Sequence

from .. import sources
from ..sources import CourseError
from . import headers
from .definitions import Entry, entries_in
from .headers import Header


def entries() -> list[Entry]:
    """In alphabetical order.

    A stray or altered notebook among the originals adds none, so that a learner still gets a copy.
    """
    found = []
    for lesson in sources.lessons():
        notebook = sources.read(lesson)
        with contextlib.suppress(CourseError):  # `lessons refresh` tells the author
            found += entries_in(headers.of(lesson, notebook), notebook)
    return sorted(found, key=lambda entry: filed_as(entry.term))


def collected(course: Sequence[Header]) -> list[Entry]:
    """These lessons' entries. Refuses a term that is not defined exactly once."""
    found = [entry for own in course for entry in entries_in(own, sources.read(own.name))]
    refuse_repeats(found)
    return found


def refuse_repeats(found: Sequence[Entry]) -> None:
    first: dict[str, Entry] = {}
    for entry in found:
        for name in entry.names:
            if (other := first.setdefault(filed_as(name), entry)) is not entry:
                raise CourseError(
                    f"{entry.lesson}.py defines {name!r}, and so does {other.lesson}.py, under "
                    f"{other.section!r}. Keep one, or give one a fuller name."
                )


def filed_as(name: str) -> str:
    """What a name is sorted by: word by word, without capitals, accents or signs.

    >>> filed_as("`hold_out`"), filed_as("R²"), filed_as("Sørensen–Dice"), filed_as("Bayes' rule")
    ('hold out', 'r2', 'sorensen dice', 'bayes rule')
    """
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ø", "o"))
    return re.sub(r"[^a-z0-9 ]", "", re.sub(r"[-–_]", " ", letters))
