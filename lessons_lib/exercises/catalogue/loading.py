"""Read a file of exercises and questions, and say plainly what is wrong with one."""

import linecache
import sys
import traceback
from collections import Counter
from types import ModuleType
from typing import NamedTuple

from ..content import Exercise, Item, Question
from ..solutions import data_module
from ..tasks import Task
from . import course_map
from .validation import faults_in


class ContentError(ValueError):
    """A file of exercises cannot be used. The message names the file and the cause."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would bury the message."""
        return [str(self)]


class Content(NamedTuple):
    items: list[Item]
    tasks: list[Task]


def content_of(source: str, file: str, lesson: str | None = None) -> Content:
    """The items are those that the source gives a name to, alone or in a list."""
    module = ModuleType(f"answers_{lesson}" if lesson else "own_exercises")
    module.__file__ = file
    sys.modules[module.__name__] = module
    # A solution is read from its reference's source, which may be in no file on this machine.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    try:
        exec(compile(source, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise ContentError(f"{file}, line {_line_of(error, file)}: {_cause(error)}") from error

    named = [v if isinstance(v, list | tuple) else [v] for v in vars(module).values()]
    found = {id(v): v for group in named for v in group if isinstance(v, Exercise | Question)}
    tasks = list(vars(module).get("TASKS", []))
    for slug, count in Counter(each.slug for each in (*found.values(), *tasks)).items():
        if count > 1:
            raise ContentError(f"{file} uses the slug {slug!r} {count} times. Rename one.")
        if (owner := course_map.lesson_with(slug)) not in (None, lesson):
            raise ContentError(f"{file} uses the slug {slug!r}, which {owner} has. Rename it.")
    for item in found.values():
        if isinstance(item, Exercise):
            data = sys.modules[data_module(item)] = ModuleType(data_module(item))
            vars(data).update(vars(module) | getattr(item, "numbers", {}), __name__=data.__name__)
    return Content(list(found.values()), tasks)


def try_out(items: list[Item], file: str) -> None:
    """Slower than loading, so a lesson of the course has this done only when it is refreshed."""
    if faults := [f"- {item.slug}: {fault}." for item in items for fault in faults_in(item)]:
        raise ContentError("\n".join([f"{file} needs mending:", *faults]))


def _line_of(error: BaseException, file: str) -> int | None:
    own = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    return own[-1] if own else getattr(error, "lineno", None) or 1


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
