"""Make an assignment's folder, or add homework or students to one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ....exercises import Question, catalogue
from ....project import parts
from ...sources import CourseError
from ..folders import Changes
from ..project import reading, setting
from . import assignments, data_files, enrolment, handouts, selection
from .assignments import EXTRA, Assignment
from .rosters import Student, read_roster

_Say = Callable[[str], None]
_IN_USE = "Students may have that notebook, so choose another --out."


@dataclass(frozen=True)
class Homework:
    """With no `slugs`, every exercise is marked."""

    lessons: list[str]
    slugs: list[str] = field(default_factory=list)
    extra: Path | None = None
    data: list[Path] = field(default_factory=list)
    short: bool = False


def assign(
    changes: Changes,
    wanted: Homework | reading.Request,
    roster_file: Path,
    *,
    encoding: str | None = None,
    warn: _Say = lambda message: None,
) -> tuple[Assignment, str, list[Student]]:
    """Also gives the homework's name, and the students who are new."""
    folder = changes.folder
    roster, listed = read_roster(roster_file, encoding, warn)
    exists = (folder / assignments.RECORD).exists()
    assignment = assignments.load(folder) if exists else Assignment({}, [], roster)
    earlier = list(assignment.lessons)
    if exists and bool(assignment.project) == isinstance(wanted, Homework):
        raise CourseError("A project needs a folder to itself. Choose another --out.")
    if isinstance(wanted, Homework) and selection.is_a_test(wanted.lessons):
        name = _add_test(assignment, folder, wanted)
    elif isinstance(wanted, Homework):
        name = _add_homework(assignment, folder, wanted)
    else:
        name = _add_project(assignment, folder, wanted, warn)
    known = len(assignment.students)
    assignment.students, assignment.roster = enrolment.updated(
        assignment.students, assignment.roster, listed, roster
    )
    release = folder / assignments.release_name(name)
    is_foreign = name not in earlier and release.exists()
    if is_foreign and not _is_the_same(release, assignment.notebook(name)):
        raise CourseError(f"{release} is not the notebook for this homework. Choose another --out.")
    if not exists:
        _insist_on_room(folder, assignment)
    assignments.write(assignment, changes)
    return assignment, name, assignment.students[known:]


def name_of(lessons: list[str], short: bool) -> str:
    """
    >>> name_of(["09_auc"], False), name_of(["09_auc", "10_log_loss"], False)
    ('09_auc', 'homework_09_10')
    """
    is_whole = len(lessons) == 1 and not short
    return lessons[0] if is_whole else "_".join(["homework", *(each[:2] for each in lessons)])


def _insist_on_room(folder: Path, assignment: Assignment) -> None:
    """A file that is there already would be kept, and taken for ours."""
    places = (data_files.FOLDER, "release")
    ours = {folder / each / name: c for name, c in assignment.data.items() for each in places}
    if assignment.project:
        ours[folder / setting.LABELS_FILE] = assignment.project.labels
    for path, content in ours.items():
        if path.exists() and path.read_bytes() != content:
            raise CourseError(f"There is already another {path}. Choose another --out.")


def _add_project(assignment: Assignment, folder: Path, wanted: reading.Request, warn: _Say) -> str:
    earlier = assignment.project
    project, files = setting.prepare(wanted, earlier, warn)
    data_files.insist_on_few_bytes(sum(map(len, files.values())))
    if earlier is None:
        assignment.project, assignment.data = project, files
    elif (files, project.labels) != (assignment.data, earlier.labels):
        raise CourseError(f"{folder} has a project with another table or other options. {_IN_USE}")
    elif wanted.brief and project.brief != earlier.brief:
        raise CourseError(f"{folder} has this project with another brief. {_IN_USE}")
    assignment.lessons[setting.NAME] = list(parts.PARTS)
    catalogue.add(parts.PARTS.values())
    return setting.NAME


def _add_test(assignment: Assignment, folder: Path, wanted: Homework) -> str:
    (name,) = wanted.lessons
    if wanted.extra or wanted.data:
        raise CourseError("A test takes no --extra or --data. Set those as homework.")
    chosen = selection.chosen(wanted.slugs, [name], [])
    _mark(assignment, folder, name, chosen, selection.slugs_of([name]))
    return name


def _mark(
    assignment: Assignment, folder: Path, name: str, chosen: list[str], usual: list[str]
) -> None:
    marked = assignment.lessons.setdefault(name, chosen or usual)
    if chosen and chosen != marked:
        raise CourseError(
            f"{folder} already has this homework with other exercises: {' '.join(marked)}. "
            + _IN_USE
        )


def _is_the_same(path: Path, notebook: NotebookNode) -> bool:
    try:
        cells = nbformat.read(path, as_version=4).cells
    except ValueError:
        return False
    return [cell.source for cell in cells] == [cell.source for cell in notebook.cells]


def _own_exercises(file: Path, data: dict[str, bytes]) -> tuple[str, list[str]]:
    try:
        return selection.own_exercises(file, data)
    except catalogue.ContentError as error:
        if isinstance(error.__cause__, FileNotFoundError) and file.exists():
            raise CourseError(f"{error}\nName each file that it reads with --data.") from error
        raise


def _add_homework(assignment: Assignment, folder: Path, wanted: Homework) -> str:
    lessons, extra_file = wanted.lessons, wanted.extra
    name = name_of(lessons, wanted.short)
    for other in assignment.lessons:
        if other != name and set(assignment.lessons_in(other)) & set(lessons):
            numbers = " ".join(each[:2] for each in assignment.lessons_in(other))
            raise CourseError(
                f"{folder} already has homework from that lesson. To bring its class up to date, "
                f"ask for the same again: {numbers}{' --short' * (other in assignment.short)}. "
                "For new homework, choose another --out."
            )
    data = data_files.read(wanted.data, extra_file)
    if assignment.lessons and data not in ({}, assignment.data):
        raise CourseError(f"{folder} was made with other --data, or none. {_IN_USE}")
    assignment.data |= data
    extra, own = "", list[str]()
    if extra_file or assignment.extra:
        extra, own = _own_exercises(extra_file or folder / EXTRA, assignment.data)
    if assignment.extra not in ("", extra):
        raise CourseError(f"{folder} already has other exercises of yours, in {EXTRA}. {_IN_USE}")
    assignment.extra = extra

    usual = [slug for lesson in lessons for slug in handouts.default_slugs(lesson)]
    chosen = selection.chosen(wanted.slugs or ([*usual, *own] if extra_file else []), lessons, own)
    assignment.with_shares += [name] * (name not in assignment.lessons)
    _mark(assignment, folder, name, chosen, usual)
    if [name] != lessons:
        assignment.short[name] = lessons
        for item in map(catalogue.find, assignment.lessons[name]):
            if isinstance(item, Question) and item.needs_lesson:
                raise CourseError(
                    f"{item.slug!r} makes sense only inside its lesson, so short homework cannot "
                    "ask it. Leave it out of --exercises."
                )
    return name
