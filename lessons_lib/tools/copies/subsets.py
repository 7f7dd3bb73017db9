"""Fit a lesson's map, ending and links to a copy that has only some of the course."""

import re

from nbformat import NotebookNode

from .. import sources
from ..authoring import generated, headers
from ..authoring.headers import Header

_LINK = re.compile(r"\[([^\[\]]*)\]\((?:\./)?(\d\d_\w+)\.ipynb(?:#[^)]*)?\)")
_UNDER_THE_MAP = (
    "This copy has a part of the course, so the numbers may skip, and a lesson may mention "
    "one that is not here."
)
_LAST = "That is the last lesson in this copy."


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
