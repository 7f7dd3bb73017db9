"""Find an exercise or question by its slug, in `notebooks/answers/` or a teacher's own file.

A lesson's file is read when it is asked for, so a broken one harms no other.
"""

import contextlib
from collections.abc import Iterable
from functools import cache
from importlib.util import decode_source
from pathlib import Path

from ...paths import ANSWERS
from ..content import Item, Repair
from ..tasks import Task
from . import course_map, matched_tests
from .loading import Content, ContentError, content_of, try_out

__all__ = ["ContentError", "add_own", "by_slug", "find", "lessons", "of_lesson", "read", "title_of"]

_own: dict[str, Item] = {}  # a teacher's


def lessons() -> list[str]:
    return sorted(path.stem for path in ANSWERS.glob("[0-9][0-9]_*.py"))


def file_of(lesson: str) -> Path:
    return ANSWERS / f"{lesson}.py"


@cache
def _content(lesson: str) -> Content:
    return content_of(read(file_of(lesson)), str(file_of(lesson)), lesson)


def of_lesson(lesson: str) -> list[Item]:
    return _content(lesson).items


def tasks_of(lesson: str) -> list[Task]:
    return _content(lesson).tasks


@cache
def tasks_for(explorer: str) -> list[Task]:
    """Only a file that names the explorer is run. If that is broken, there are no tasks."""
    for lesson in lessons():
        with contextlib.suppress(ContentError):
            if f'"{explorer}"' in read(file_of(lesson)) and (
                tasks := [task for task in tasks_of(lesson) if task.explorer == explorer]
            ):
                return tasks
    return []


def find(slug: str) -> Item:
    """Raises KeyError if nothing has that slug, and ContentError if its own file is broken."""
    if slug in _own:
        return _own[slug]
    if question := matched_tests.find(slug):
        return question
    owner = course_map.lesson_with(slug)
    return ({item.slug: item for item in of_lesson(owner)} if owner else by_slug())[slug]


def title_of(slug: str) -> str:
    """The slug itself stands in for a title that is missing or cannot be loaded."""
    try:
        return find(slug).title or slug
    except (KeyError, ContentError):
        return slug


def by_slug() -> dict[str, Item]:
    """All that can be loaded, but for the tests. `of_lesson` says why a lesson cannot."""
    found = dict(_own)
    for lesson in lessons():
        with contextlib.suppress(ContentError):
            found |= {item.slug: item for item in of_lesson(lesson)}
    return found


def add_own(source: str, file: str, *, is_audited: bool = False) -> list[Item]:
    """Add a teacher's exercises, in place of any of theirs with the same slugs.

    If the file `is_audited` already, its repairs are not tried out again, which takes seconds each.
    """
    items = content_of(source, file).items
    if not items:
        raise ContentError(f"{file} gives a name to no exercise or question.")
    try_out([item for item in items if not (is_audited and isinstance(item, Repair))], file)
    add(items)
    return items


def add(items: Iterable[Item]) -> None:
    _own.update({item.slug: item for item in items})


def read(path: Path) -> str:
    """A Python file's text, decoded as Python itself would."""
    try:
        return decode_source(path.read_bytes())
    except OSError as error:
        raise ContentError(f"Cannot read {path}: {error.strerror}.") from error
    except (SyntaxError, UnicodeError) as error:
        raise ContentError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
