"""Which lessons a copy has, and how their maps, endings and links are fitted to that choice.

In place of a list of lessons, None stands for the whole course.
"""

import re
from pathlib import Path

from nbformat import NotebookNode

from ...practice import chosen
from .. import sources
from ..authoring import generated, headers
from ..authoring.headers import Header
from ..files import write_text
from . import saved

ALL = "all"
_LINK = re.compile(r"\[([^\[\]]*)\]\((?:\./)?(\d\d_\w+)\.ipynb(?:#[^)]*)?\)")
_UNDER_THE_MAP = (
    "This copy has a part of the course, so the numbers may skip, and a lesson may mention "
    "one that is not here."
)
_LAST = "That is the last lesson in this copy."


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
    return {
        lesson
        for path in folder.glob("*.ipynb")
        if (lesson := saved.lesson_of(path))
        and ((file := saved.read(path)).record or file.notebook is None)
    }


class Subset:
    """With no `lessons`, it is the whole course, and changes nothing."""

    def __init__(self, lessons: list[str] | None) -> None:
        course = sources.lessons()
        self.names = lessons or course
        self.is_whole = self.names == course
        read = [] if self.is_whole else [headers.of(name, sources.read(name)) for name in course]
        self._course = {header.number: header for header in read}
        self._chosen = [header for header in read if header.name in self.names]

    def fitted(self, lesson: str, notebook: NotebookNode) -> NotebookNode:
        """Changes the notebook in place. Cells keep their ids, which an update goes by."""
        if self.is_whole:
            return notebook
        for cell in notebook.cells:
            if cell.cell_type != "markdown":
                continue
            if sources.has_tag(cell, sources.MAP_TAG):
                table = generated.map_of(self._chosen[1:], self._needs_column)
                cell.source = f"{table}\n\n{_UNDER_THE_MAP}"
            elif sources.has_tag(cell, sources.ENDING_TAG):
                cell.source = generated.way_on(self._course[lesson[:2]], self._chosen, _LAST)
            else:
                cell.source = _LINK.sub(self._link_or_text, cell.source)
        return notebook

    def gaps(self) -> list[str]:
        """A sentence for each lesson that relies on one that is left out."""
        return [
            f"Lesson {header.number} relies on what is left out ({'; '.join(missing)})."
            for header in self._chosen
            if (missing := [each.title for each in self._missing(header)])
        ]

    def _link_or_text(self, link: re.Match[str]) -> str:
        return link[0] if link[2] in self.names else link[1]

    def _needs_column(self, header: Header) -> str:
        here = ", ".join(sorted(self._needs_here(header)))
        missing = ", ".join(each.number for each in self._missing(header))
        return "; ".join(filter(None, [here, missing and f"not in this copy: {missing}"]))

    def _needs_here(self, header: Header) -> set[str]:
        """Looks through a lesson that is left out, to the chosen ones that it relies on."""
        numbers = set()
        for needed in self._needs(header):
            numbers |= {needed.number} if needed in self._chosen else self._needs_here(needed)
        return numbers

    def _missing(self, header: Header) -> list[Header]:
        return [needed for needed in self._needs(header) if needed not in self._chosen]

    def _needs(self, header: Header) -> list[Header]:
        return [self._course[number] for number in header.needs]
