"""What the header of a lesson's .py says about it. Its .ipynb has the same in its metadata."""

import re
from dataclasses import dataclass

from nbformat import NotebookNode

from ..sources import CourseError

KEY = "lesson"
_FIELDS = ("minutes", "needs", "question", "subject", "terms")


@dataclass(frozen=True)
class Header:
    """`needs` has the numbers of earlier lessons, and `terms` the words that this one defines."""

    name: str
    title: str
    minutes: int
    question: str
    subject: str
    needs: list[str]
    terms: list[str]

    @property
    def number(self) -> str:
        return self.name[:2]

    @property
    def link(self) -> str:
        return f"[{self.title}]({self.name}.ipynb)"


def of(lesson: str, notebook: NotebookNode) -> Header:
    given = notebook.metadata.get(KEY)
    if not isinstance(given, dict) or set(given) != set(_FIELDS):
        raise CourseError(
            f"The header of {lesson}.py must give exactly these: {', '.join(_FIELDS)}. "
            "docs/authoring.md has an example."
        )
    if not isinstance(given["minutes"], int):
        raise CourseError(f"In the header of {lesson}.py, minutes must be a whole number.")
    title = re.match(rf"# ({lesson[:2]} .+)", notebook.cells[0].source if notebook.cells else "")
    if title is None:
        raise CourseError(f"{lesson}.py must start with its title, as in: # {lesson[:2]} A title")
    return Header(
        lesson,
        title[1].strip(),
        given["minutes"],
        str(given["question"]),
        str(given["subject"]),
        [number.zfill(2) for number in _listed(given["needs"])],  # YAML reads 04 as 4
        _listed(given["terms"]),
    )


def _listed(value: object) -> list[str]:
    if isinstance(value, list):
        return [str(each) for each in value]
    return [] if value is None else [each.strip() for each in str(value).split(",")]
