"""The learner's copy of the course, which gets corrections and never loses their work.

docs/formats.md describes what each notebook records.
"""

import contextlib
import copy
import itertools
import json
import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import nbformat
from nbformat import NotebookNode
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_markdown_cell

from ...paths import DATA, NOTEBOOKS
from ...practice.record import COPY_KEY, EARLIER, SOLVED_KEY
from .. import sources
from ..authoring import pages_to_print
from ..files import write_notebook
from . import backups, data_files, extra_notebooks, lesson_subset, saved
from .cells import cell_hashes, notices
from .cells.merging import merge
from .saved import FORMAT, Saved, is_named_for, lesson_of


@dataclass(frozen=True)
class Change:
    """`detail` is where an updated file was kept, or why a file was not updated."""

    action: Literal["added", "refreshed", "updated", "put beside", "left alone", "failed"]
    lesson: str
    path: Path
    detail: str = ""


def copy_course(
    folder: Path,
    make: Callable[[str], NotebookNode] = sources.blank,
    record: str = COPY_KEY,
    *,
    lessons: list[str] | None = None,
) -> list[Change]:
    """Add missing lessons, and bring the others up to date with the learner's work in them.

    `lessons` chooses some by name or number, or "all", and later updates keep to that choice.
    Another kind of copy is always whole, has no extra notebooks, and has its own `record` key, so
    that it never replaces a learner's.
    """
    if folder.resolve().is_relative_to(NOTEBOOKS):
        raise sources.CourseError(f"{folder} holds the course's originals. Choose another folder.")
    if folder.exists() and not folder.is_dir():
        raise sources.CourseError(f"{folder} is a file. Choose a folder.")
    if folder.resolve().name == EARLIER:
        raise sources.CourseError(f"{folder} is for old files. Choose the folder that it is in.")
    if record == COPY_KEY:
        notebooks = newest(lesson_subset.settle(folder, lessons), make)
    else:
        notebooks = {name: make(name) for name in sources.lessons()}
    folder.mkdir(parents=True, exist_ok=True)
    changes = []
    for name, notebook in notebooks.items():
        lesson = _Lesson(name, notebook, folder, record)
        try:
            for change in lesson.place():
                changes.append(change)  # one by one, so that a failure hides none
        except OSError as error:
            changes.append(Change("failed", name, lesson.first, error.strerror or str(error)))
    for page in pages_to_print.HEADINGS:
        try:
            pages_to_print.place(page, folder)
        except OSError as error:
            why = error.strerror or str(error)
            changes.append(Change("failed", page.stem, folder / page.name, why))
    try:
        changes += [Change(did, DATA.name, path) for path, did in data_files.place(folder).items()]
    except OSError as error:
        changes.append(
            Change("failed", DATA.name, folder / DATA.name, error.strerror or str(error))
        )
    return changes


def newest(
    chosen: list[str] | None, make: Callable[[str], NotebookNode] = sources.blank
) -> dict[str, NotebookNode]:
    """The notebooks that a learner's copy of these lessons is given today, by name."""
    subset = lesson_subset.Subset(chosen)
    return {
        **{extra.name: extra.notebook(subset.names) for extra in extra_notebooks.EXTRAS},
        **{name: extra_notebooks.linked(subset.fitted(name, make(name))) for name in subset.names},
    }


def left_off_at(folder: Path) -> Path | None:
    """The lesson that the learner saved last, if they have worked on any."""
    files = [saved.read(path) for path in sorted(folder.glob("*.ipynb")) if path.is_file()]
    worked_on = [file.path for file in files if file.worked_on and _is_the_learners(file)]
    latest = max(worked_on, key=lambda path: path.stat().st_mtime_ns, default=None)
    return latest and file_to_use(latest)


def file_to_use(path: Path) -> Path:
    """The file itself, unless it could not be updated and another has taken over."""
    lesson = lesson_of(path)
    if lesson and saved.read(path).obstacle:
        subset = lesson_subset.Subset(lesson_subset.stored(path.parent))
        newest = extra_notebooks.linked(subset.fitted(lesson, sources.blank(lesson)))
        version = cell_hashes.version(newest.cells)
        current = [file.path for file in _files(path.parent, lesson) if file.is_version(version)]
        if current and path not in current:
            return current[-1]
    return path


class _Lesson:
    """One lesson's files in a folder: NN_name.ipynb, and any NN_name_v2.ipynb and so on."""

    def __init__(self, name: str, course: NotebookNode, folder: Path, key: str) -> None:
        self.name, self.course, self.folder, self.key = name, course, folder, key
        self.version = cell_hashes.version(course.cells)
        self.first = folder / f"{name}.ipynb"

    def place(self) -> Iterator[Change]:
        if not os.path.lexists(self.first):
            write_notebook(self._notebook(), self.first)
            yield Change("added", self.name, self.first)

        files = _files(self.folder, self.name, self.key)
        usable = [file for file in files if not file.obstacle or file.is_version(self.version)]
        # A solved copy never tells a learner to use it in place of their own.
        is_stuck = self.key == COPY_KEY and files[0] not in usable
        if not usable:
            yield self._put_beside(files, files[0] if is_stuck else None)
        for file in usable:
            other = files[0] if is_stuck and file is usable[-1] else None
            says_so = file.record.get("stands_in_for") == (other and other.path.name)
            if not file.obstacle and not (file.is_version(self.version) and says_so):
                yield self._update(file, other)

    def _update(self, file: Saved, stands_in_for: Saved | None) -> Change:
        kept = backups.keep(file.path) if file.edited else None
        _succeed(file, self._notebook(file, kept, stands_in_for), file.path)
        if kept:
            return Change("updated", self.name, file.path, str(kept.relative_to(self.folder)))
        return Change("refreshed", self.name, file.path)

    def _put_beside(self, files: list[Saved], stands_in_for: Saved | None) -> Change:
        names = (self.folder / f"{self.name}_v{n}.ipynb" for n in itertools.count(2))
        path = next(name for name in names if not os.path.lexists(name))
        # A link or a read-only file cannot be replaced, but its work can be carried over.
        if known := [file for file in files if file.handed_out is not None]:
            _succeed(known[-1], self._notebook(known[-1], None, stands_in_for), path)
        else:
            write_notebook(self._notebook(None, None, stands_in_for), path)
        return Change("put beside", self.name, path, files[0].obstacle or "")

    def _notebook(
        self, work: Saved | None = None, kept: Path | None = None, other: Saved | None = None
    ) -> NotebookNode:
        """The newest version with `work` in it, and a notice if it stands in for an `other`."""
        notebook = copy.deepcopy(self.course)
        record = {
            "format": FORMAT,
            "lesson": self.name,
            "source": self.version,
            "handed_out": [str(cell_hashes.of_course(cell)) for cell in self.course.cells],
        }
        if work and work.notebook and work.handed_out is not None:
            notebook.cells = merge(work.handed_out, work.notebook.cells, self.course.cells)
            if work.worked_on:  # otherwise it is just like a new copy, as a hub's git needs
                notebook.metadata.update(work.notebook.metadata)
                record["worked_on"] = True  # the cells that showed it may be gone

        paragraphs = []
        if other:
            record["stands_in_for"] = other.path.name
            paragraphs.append(notices.stands_in(other.path, other.obstacle or ""))
        if kept:
            paragraphs.append(notices.updated(kept, notebook.cells))
        if notice := "\n\n".join(paragraphs):
            notebook.cells.insert(0, new_markdown_cell(notice))
            record["notice"] = " ".join(cell_hashes.hashes(notice))
        notebook.metadata[self.key] = record
        return notebook


def _succeed(old: Saved, notebook: NotebookNode, path: Path) -> None:
    """Write a notebook that takes over an old file's permissions, time of saving and trust."""
    content, status = old.path.read_bytes(), old.path.stat()
    write_notebook(notebook, path)
    if old.worked_on:  # `left_off_at` goes by when they saved it
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with contextlib.suppress(OSError):  # a memory stick has no permissions
        path.chmod(stat.S_IMODE(status.st_mode) | stat.S_IWUSR)
    _carry_trust_over(content, path)


def _carry_trust_over(old: bytes, new: Path) -> None:
    """Have Jupyter trust the new file, only if it trusted the old one.

    Jupyter strips the style and pictures from outputs in a file that it did not save itself.
    """
    before, after = (nbformat.v4.to_notebook(json.loads(each)) for each in (old, new.read_bytes()))
    if any(cell.get("outputs") for cell in after.cells):
        with contextlib.suppress(OSError, sqlite3.Error):  # running the cells mends it too
            notary = NotebookNotary()
            with contextlib.closing(notary.store):
                if notary.check_signature(before):
                    notary.sign(after)


def _files(folder: Path, lesson: str, key: str = COPY_KEY) -> list[Saved]:
    """In order, from NN_name.ipynb to the last `_v`."""
    paths = {folder / f"{lesson}.ipynb", *(p for p in folder.iterdir() if is_named_for(lesson, p))}
    return [saved.read(path, key) for path in sorted(paths, key=lambda p: (len(p.name), p.name))]


def _is_the_learners(file: Saved) -> bool:
    """A damaged lesson counts, so that they see the notice about it. A solved one does not."""
    if extra_notebooks.is_extra(file.record.get("lesson")):
        return False
    is_solved = file.notebook is not None and SOLVED_KEY in file.notebook.metadata
    return bool(file.record) or (not is_solved and lesson_of(file.path) is not None)
