"""Read a file in a learner's folder: what it was given, and what they have done with it."""

import json
import re
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from ...practice.record import COPY_KEY
from .. import sources
from .cells import cell_hashes
from .cells.cell_hashes import HashedCell

FORMAT = 2


@dataclass(frozen=True)
class Saved:
    """`notebook` comes without our `notice`. `handed_out` is None if there is no telling."""

    path: Path
    notebook: NotebookNode | None = None
    record: dict[str, Any] = field(default_factory=dict)
    handed_out: list[HashedCell] | None = None
    edited: bool = True
    worked_on: bool = True
    notice: list[NotebookNode] = field(default_factory=list)

    @property
    def cells(self) -> list[NotebookNode]:
        return self.notebook.cells if self.notebook else []

    def is_version(self, version: str) -> bool:
        return self.handed_out is not None and self.record["source"] == version

    @property
    def obstacle(self) -> str | None:
        """Why the file cannot be updated where it is, as the end of a sentence."""
        if self.path.is_symlink():
            return "it is a link to another file"
        if self.notebook is None:
            return "it cannot be read as a notebook"
        if not self.record:
            return "it is not marked as this copy of the lesson"
        if self.handed_out is None:
            return "the course cannot tell which version of the lesson it came from"
        if not self.path.stat().st_mode & stat.S_IWUSR:
            return "it is read-only"
        return None


def is_named_for(lesson: str, path: Path) -> bool:
    return bool(re.fullmatch(rf"{lesson}(_v\d+)?\.ipynb", path.name))


def lesson_of(path: Path) -> str | None:
    return next((lesson for lesson in sources.lessons() if is_named_for(lesson, path)), None)


def read(path: Path, key: str = COPY_KEY) -> Saved:
    try:
        return _read(path, key)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Saved(path)


def _read(path: Path, key: str) -> Saved:
    # Not nbformat.read, which warns about the ids that other editors leave, and replaces them.
    notebook = nbformat.v4.to_notebook(json.loads(path.read_bytes()))
    if notebook.nbformat != 4 or not all(map(_is_cell, notebook.cells)):
        return Saved(path)
    record = dict(notebook.metadata.get(key, {}))
    lines = tuple(record.get("notice", "").split())
    notice = [c for c in notebook.cells if lines and cell_hashes.hashes(c.source) == lines]
    notebook.cells = [cell for cell in notebook.cells if cell not in notice]

    handed_out = None
    if record.get("format") == 1:
        handed_out = cell_hashes.of_format_1(record["source"], notebook.cells)
    elif record.get("format") == FORMAT and {"source", "handed_out"} <= set(record):
        handed_out = [HashedCell.parse(text) for text in record["handed_out"]]
    if handed_out is None:
        return Saved(path, notebook, record)

    # JupyterLab adds an empty cell when the last one is run.
    now = [each.content for each in map(cell_hashes.of_learner, notebook.cells) if each.lines]
    edited = now != [each.content for each in handed_out if each.lines]
    was_run = any(cell.get("execution_count") for cell in notebook.cells)
    worked_on = edited or was_run or "worked_on" in record
    return Saved(path, notebook, record, handed_out, edited, worked_on, notice)


def _is_cell(cell: NotebookNode) -> bool:
    """Only what an update relies on. JupyterLab opens much that the schema refuses."""
    return (
        cell.cell_type in ("code", "markdown", "raw")
        and isinstance(cell.source, str)
        and all(isinstance(tag, str) for tag in cell.metadata.get("tags", []))
    )
