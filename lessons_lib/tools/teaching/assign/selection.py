"""Which lessons, exercises and questions a teacher's command means."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode

from ....exercises import catalogue
from ....exercises.catalogue import course_map, matched_tests
from ....paths import NOTEBOOKS
from ... import sources
from ...copies import saved
from ...sources import CourseError
from . import data_files


def lessons_named(names: list[str]) -> list[str]:
    """In the course's order, each once."""
    return sorted(set(map(_lesson_named, names)))


def _lesson_named(name: str) -> str:
    if Path(name).suffix in (".ipynb", ".py") and Path(name).is_file():
        return _unedited_lesson(Path(name))
    return name if name in matched_tests.NAMES else sources.resolve(name, sources.lessons())


def is_a_test(lessons: list[str]) -> bool:
    """Whether it is `before` or `after`. Mixed with anything else, it could not be compared."""
    tests = [name for name in lessons if name in matched_tests.NAMES]
    if tests and len(lessons) > 1:
        raise CourseError(f"The test {tests[0]!r} is set by itself. Give it a command of its own.")
    return bool(tests)


def _unedited_lesson(path: Path) -> str:
    """Homework is made from the course's own lesson, so another file must be the same as it."""
    if path.stem in sources.lessons():
        file = saved.read(path)
        is_original = file.notebook and _texts(file.notebook) == _texts(sources.read(path.stem))
        if is_original or not file.edited or NOTEBOOKS in path.resolve().parents:
            return path.stem
    raise CourseError(
        f"{path} differs from the course's own lessons, and its changes would be left out. Name a "
        "lesson by its number, and give exercises of your own in a Python file, with --extra FILE. "
        '"Your own exercises" in docs/homework.md shows how.'
    )


def _texts(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells]


def own_exercises(file: Path, data: Mapping[str, bytes] | None = None) -> tuple[str, list[str]]:
    """A teacher's file and its slugs. It is loaded too, so that `catalogue.find` knows them.

    With `data`, it is run among those files, as it is for a student.
    """
    source = catalogue.read(file)
    if not source:
        raise CourseError(f"{file} is empty.")
    if not data:
        return source, [item.slug for item in catalogue.add_own(source, str(file))]
    with data_files.laid_out(data) as folder, contextlib.chdir(folder):
        return source, [item.slug for item in catalogue.add_own(source, file.name)]


def slugs_of(lessons: list[str]) -> list[str]:
    return [slug for lesson in lessons for slug in _slugs_in(lesson)]


def _slugs_in(lesson: str) -> list[str]:
    if lesson in matched_tests.NAMES:
        return [question.slug for question in matched_tests.questions(lesson)]
    return course_map.lessons()[lesson].slugs


def chosen(asked: list[str], lessons: list[str], own: list[str]) -> list[str]:
    """The slugs that were asked for, in the course's order and each once."""
    known = [*slugs_of(lessons), *own]
    if unknown := [slug for slug in asked if slug not in known]:
        has, they = ("has", "It has") if len(lessons) == 1 else ("have", "They have")
        raise CourseError(
            f"{' and '.join(lessons)} {has} no {unknown[0]!r}. {they}: {' '.join(known)}."
        )
    return [slug for slug in known if slug in asked]


def title_of(lessons: list[str]) -> str:
    """
    >>> title_of(["09_auc"]), title_of(["05_cancer_screening", "07_f_scores", "09_auc"])
    ('09 AUC', 'Lessons 05, 07 and 09')
    """
    if len(lessons) == 1:
        return matched_tests.TITLES.get(lessons[0]) or course_map.lessons()[lessons[0]].title
    *others, last = (lesson[:2] for lesson in lessons)
    return f"Lessons {', '.join(others)} and {last}"
