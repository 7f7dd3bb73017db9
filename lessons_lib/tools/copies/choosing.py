"""Decide which lessons a copy has, and remember it. None stands for the whole course."""

from pathlib import Path

from ...practice import chosen
from .. import sources

ALL = "all"


def stored(folder: Path) -> list[str] | None:
    try:
        return chosen.read(folder, sources.lessons())
    except chosen.ChoiceError as error:
        raise sources.CourseError(str(error)) from error


def named(names: list[str]) -> list[str] | None:
    """The lessons that were asked for, and the first, which has the map."""
    course = sources.lessons()
    lessons = {sources.resolve(name, course) for name in names if name != ALL}
    return None if ALL in names else sorted({course[0], *lessons})


def settle(folder: Path, names: list[str] | None) -> list[str] | None:
    """Store the lessons named, or else those chosen before, with any that are in the folder."""
    from ..files import write_text

    before = stored(folder)
    lessons = named(names) if names else before
    if lessons:
        present = _present(folder)
        is_whole = before is None and present == set(sources.lessons())
        lessons = None if is_whole else sorted({*lessons, *present})
    if lessons != before:
        if lessons:
            write_text(chosen.as_text(lessons), folder / chosen.FILE)
        else:
            (folder / chosen.FILE).unlink()
    return lessons


def _present(folder: Path) -> set[str]:
    """A damaged lesson counts. Homework or a solved lesson may have the same name, and does not."""
    from . import saved

    return {
        lesson
        for path in folder.glob("*.ipynb")
        if (lesson := saved.lesson_of(path))
        and ((file := saved.read(path)).record or file.notebook is None)
    }
