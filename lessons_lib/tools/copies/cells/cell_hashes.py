"""Describe cells by hashes, so that a copy can say what it was given without holding it twice."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from ....exercises.cell_code import slug_checked_in
from ... import sources


@dataclass(frozen=True)
class HashedCell:
    """`slug` is the exercise that the cell checks, and `lines` has a hash for each line of text."""

    id: str
    kind: str
    slug: str | None
    lines: tuple[str, ...]

    @property
    def content(self) -> tuple[str, tuple[str, ...]]:
        return self.kind, self.lines

    def shared_with(self, other: "HashedCell") -> int:
        return len(set(self.lines) & set(other.lines))

    def __str__(self) -> str:
        return " ".join([self.id, self.kind, self.slug or "-", *self.lines])

    @classmethod
    def parse(cls, text: str) -> "HashedCell":
        cell_id, kind, slug, *lines = text.split()
        return cls(cell_id, kind, None if slug == "-" else slug, tuple(lines))


def of_course(cell: NotebookNode) -> HashedCell:
    return HashedCell(cell.id, cell.cell_type, sources.exercise_in(cell), hashes(cell.source))


def of_learner(cell: NotebookNode) -> HashedCell:
    """A learner's cell may have lost its id and its tags, or have been typed afresh."""
    slug = slug_checked_in(cell.source)
    return HashedCell(str(cell.get("id")), cell.cell_type, slug, hashes(cell.source))


def hashes(text: str) -> tuple[str, ...]:
    r"""A hash for each line, blind to what editors change unasked.

    >>> hashes("a = 1 \r\n\r\nb = 2\r\n") == hashes("a = 1\nb = 2")
    True
    """
    return tuple(_hash(line.rstrip())[:8] for line in text.splitlines() if line.strip())


def version(cells: Sequence[NotebookNode]) -> str:
    """Changes when a lesson does. Ids are left out, since authors' comments change them too."""
    return _hash([(c.cell_type, c.source, c.metadata.get("tags", [])) for c in cells])


def of_format_1(source: str, cells: Sequence[NotebookNode]) -> list[HashedCell] | None:
    """Format 1 has only a hash of the lesson. Unless `cells` still have it, it is looked up."""
    if source in _format_1():
        return [HashedCell.parse(text) for text in _format_1()[source]]
    if source == _hash([(c.cell_type, c.source) for c in cells if c.source.strip()]):
        return [of_learner(cell) for cell in cells if cell.source.strip()]
    return None


@cache
def _format_1() -> dict[str, list[str]]:
    return dict(json.loads(Path(__file__).with_name("format_1.json").read_bytes()))


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
