"""An assignment's folder: `assignment.json`, the notebook to hand out, and each student's key."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ....exercises import Question, catalogue
from ... import sources
from ...files import notebook_bytes
from ...sources import CourseError
from ..folders import Changes
from . import enrolment, handouts, selection
from .rosters import Roster, Student, read_roster

FORMAT = 2
_RECORD = "assignment.json"
_EXTRA = "extra.py"


@dataclass
class Assignment:
    """`lessons` maps each homework's name to the slugs that are marked.

    The name is a lesson's, unless `short` maps it to the lessons that its problems come from.
    `extra` is a teacher's own file.
    """

    lessons: dict[str, list[str]]
    students: list[Student]
    roster: Roster
    extra: str = ""
    short: dict[str, list[str]] = field(default_factory=dict)

    @property
    def extra_digest(self) -> str:
        return hashlib.sha256(self.extra.encode()).hexdigest()[:16] if self.extra else ""

    def lessons_in(self, name: str) -> list[str]:
        return self.short.get(name, [name])

    def title(self, name: str) -> str:
        return selection.title_of(self.lessons_in(name))

    def notebook(self, name: str, key_for: str = "") -> NotebookNode:
        details = (self.lessons[name], self.roster.id_name, key_for, self.extra)
        if name in self.short:
            return handouts.short_handout(name, self.short[name], *details)
        return handouts.handout(name, *details)


def insist_on(folder: Path) -> None:
    if not (folder / _RECORD).is_file():
        raise CourseError(f"{folder} has no {_RECORD}. Give the folder that `lessons assign` made.")


def load(folder: Path) -> Assignment:
    path = folder / _RECORD
    extra, own = (
        selection.own_exercises(folder / _EXTRA) if (folder / _EXTRA).exists() else ("", [])
    )
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            raise CourseError(f"{folder} was made by a newer version of the course. Update yours.")
        students = [Student(**student) for student in saved["students"]]
        roster, short = Roster(**saved["roster"]), saved.get("short", {})
        assignment = Assignment(saved["lessons"], students, roster, extra, short)
        for name, slugs in assignment.lessons.items():
            lessons = [sources.resolve(each, sources.lessons()) for each in short.get(name, [name])]
            selection.chosen(slugs, lessons, own)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CourseError(f"{path} is damaged: {error}. Restore it, or assign afresh.") from error
    return assignment


def name_of(lessons: list[str], short: bool) -> str:
    """
    >>> name_of(["09_auc"], False), name_of(["09_auc", "10_log_loss"], False)
    ('09_auc', 'homework_09_10')
    """
    is_whole = len(lessons) == 1 and not short
    return lessons[0] if is_whole else "_".join(["homework", *(each[:2] for each in lessons)])


def release_name(name: str) -> str:
    return f"release/{name}.ipynb"


def assign(
    changes: Changes,
    lessons: list[str],
    roster_file: Path,
    slugs: list[str] | None = None,
    extra_file: Path | None = None,
    *,
    short: bool = False,
    encoding: str | None = None,
    warn: Callable[[str], None] = lambda message: None,
) -> tuple[Assignment, list[Student]]:
    """Make the folder or add to it, and say which students are new. No notebook is overwritten."""
    folder, new_name = changes.folder, name_of(lessons, short)
    roster, listed = read_roster(roster_file, encoding, warn)
    assignment = load(folder) if (folder / _RECORD).exists() else Assignment({}, [], roster)
    is_new = new_name not in assignment.lessons
    _add_homework(assignment, folder, new_name, lessons, slugs or [], extra_file)
    known = len(assignment.students)
    assignment.students, assignment.roster = enrolment.updated(
        assignment.students, assignment.roster, listed, roster
    )
    release = folder / release_name(new_name)
    if is_new and release.exists() and not _is_the_same(release, assignment.notebook(new_name)):
        raise CourseError(f"{release} is not the notebook for this homework. Choose another --out.")

    saved = {"format": FORMAT, **asdict(assignment)}
    del saved["extra"]
    changes.write(_RECORD, json.dumps(saved, indent=1, ensure_ascii=False) + "\n")
    if assignment.extra:
        changes.write(_EXTRA, assignment.extra)
    for name in assignment.lessons:
        keys = {f"keys/{s.folder}/{name}.ipynb": s.id for s in assignment.students}
        for file, key_for in {release_name(name): "", **keys}.items():
            if not (folder / file).exists():
                changes.write(file, notebook_bytes(assignment.notebook(name, key_for)))
    return assignment, assignment.students[known:]


def _is_the_same(path: Path, notebook: NotebookNode) -> bool:
    try:
        cells = nbformat.read(path, as_version=4).cells
    except ValueError:
        return False
    return [cell.source for cell in cells] == [cell.source for cell in notebook.cells]


def _add_homework(
    assignment: Assignment,
    folder: Path,
    name: str,
    lessons: list[str],
    asked: list[str],
    extra_file: Path | None,
) -> None:
    in_use = "Students may have that notebook, so choose another --out."
    for other in assignment.lessons:
        if other != name and set(assignment.lessons_in(other)) & set(lessons):
            numbers = " ".join(each[:2] for each in assignment.lessons_in(other))
            raise CourseError(
                f"{folder} already has homework from that lesson. To bring its class up to date, "
                f"ask for the same again: {numbers}{' --short' * (other in assignment.short)}. "
                "For new homework, choose another --out."
            )
    has_own = extra_file or assignment.extra
    extra, own = selection.own_exercises(extra_file or folder / _EXTRA) if has_own else ("", [])
    if assignment.extra not in ("", extra):
        raise CourseError(f"{folder} already has other exercises of yours, in {_EXTRA}. {in_use}")
    assignment.extra = extra

    usual = [slug for lesson in lessons for slug in handouts.default_slugs(lesson)]
    chosen = selection.chosen(asked or ([*usual, *own] if extra_file else []), lessons, own)
    marked = assignment.lessons.setdefault(name, chosen or usual)
    if chosen and chosen != marked:
        raise CourseError(
            f"{folder} already has this homework with other exercises: {' '.join(marked)}. {in_use}"
        )
    if [name] != lessons:
        assignment.short[name] = lessons
        for item in map(catalogue.find, marked):
            if isinstance(item, Question) and item.needs_lesson:
                raise CourseError(
                    f"{item.slug!r} makes sense only inside its lesson, so short homework cannot "
                    "ask it. Leave it out of --exercises."
                )
