"""Add the work in another copy of the course to this one, and say what was done.

Files' times play no part: a zip has them in its own time zone, and running a lesson saves it.
"""

import os
from collections import defaultdict
from pathlib import Path

from nbformat import NotebookNode

from ...practice import chosen, record
from ...practice.record import EARLIER, Entry, Record
from .. import sources
from ..authoring import pages_to_print
from ..files import write_bytes, write_notebook
from . import backups, data_files, lesson_subset, saved, updating
from .cells import cell_hashes, notices
from .cells.joining import Side, join
from .cells.merging import merge
from .saved import Saved

_NEWS = {
    "copied": "Copied from the zip: {}.",
    "joined": "The zip's work has been added to what was here, in {}.",
    "twice": "You wrote some cells differently in the two places, in {}. One version of each is "
    'in use, and the other is just below it, marked "Your other version".',
    "kept": "Some files differ and cannot be joined, so those here stay in use. The zip's are "
    "kept as {}.",
}


def bring_back(source: Path, folder: Path) -> list[str]:
    """Gives the paragraphs to tell the learner, or none if nothing in `source` was new."""
    ours, theirs = lesson_subset.stored(folder), lesson_subset.stored(source)
    is_whole = ours is None and record.is_learners_folder(folder)
    updating.copy_course(folder, lessons=None if is_whole else [*(ours or []), *(theirs or [])])
    arrival = _Arrival(source, folder)
    files = [saved.read(path) for path in sorted(source.rglob("*")) if path.is_file()]
    from_the_course = {source / chosen.FILE, *data_files.unchanged(source)}
    for file in sorted(files, key=arrival.turn):
        # The update has written the course's own files.
        if file.path not in from_the_course and not pages_to_print.is_ours(file.path):
            arrival.add(file)
    updating.copy_course(folder)
    return arrival.news()


class _Arrival:
    def __init__(self, source: Path, folder: Path) -> None:
        self.source, self.folder = source, folder
        self.course = updating.newest(lesson_subset.stored(folder))
        self.ours, self.theirs = (
            Record(each / record.FOLDER).entries() for each in (folder, source)
        )
        self.done: dict[str, list[Path]] = defaultdict(list)
        self.last_lesson: Path | None = None

    def turn(self, file: Saved) -> tuple[bool, bool, list[float]]:
        """Backups keep their names, and the record is last, so a second attempt decides alike."""
        top = file.path.relative_to(self.source).parts[0]
        times = [entry.when.timestamp() for entry in _about(file, self.theirs)]
        return top == record.FOLDER, top != EARLIER, times[-1:]

    def add(self, brought: Saved) -> None:
        path = self.folder / brought.path.relative_to(self.source)
        content = brought.path.read_bytes()
        if not brought.worked_on or (path.is_file() and path.read_bytes() == content):
            return
        if path.is_relative_to(self.folder / EARLIER):
            if os.path.lexists(path):
                backups.keep(brought.path, beside=path)
            else:
                write_bytes(content, path)
            return
        here = saved.read(self._file_for(brought, path))
        course = self.course.get(str(brought.record.get("lesson")))
        if not os.path.lexists(here.path) or not here.worked_on or brought.edited > here.edited:
            write_bytes(content, here.path)
            self._note("copied", here.path)
        elif (
            course
            and brought.handed_out is not None
            and here.is_version(cell_hashes.version(course.cells))
            and not here.obstacle
        ):
            self._join(here, brought, course.cells)
        else:
            self.done["kept"].append(backups.keep(brought.path, beside=here.path))

    def news(self) -> list[str]:
        news = []
        for action, sentence in _NEWS.items():
            names = [path.relative_to(self.folder).as_posix() for path in self.done[action]]
            if names := [name for name in names if not name.startswith(f"{record.FOLDER}/")]:
                news.append(sentence.format(", ".join(sorted(set(names)))))
        if any(path.parent == self.folder / record.FOLDER for path in self.done["copied"]):
            news.append("Your record now has the zip's choices and tries too.")
        if self.last_lesson:
            news.append(f"Open {updating.file_to_use(self.last_lesson).name}, and press Carry on.")
        return news

    def _file_for(self, brought: Saved, path: Path) -> Path:
        """A lesson's work goes to the file that is in use for it here, whatever it was called."""
        lesson = str(brought.record.get("lesson"))
        if brought.handed_out is None or lesson not in self.course:
            return path
        usual = self.folder / f"{lesson}.ipynb"
        took_over = "stands_in_for" in brought.record or not (self.source / usual.name).exists()
        if took_over and not path.exists() and not saved.read(updating.file_to_use(usual)).obstacle:
            path = usual
        return updating.file_to_use(path) if path.exists() else path

    def _join(self, here: Saved, brought: Saved, course: list[NotebookNode]) -> None:
        ours, theirs = _side(here, course, self.ours), _side(brought, course, self.theirs)
        before = _state(ours.cells)
        cells = join(course, ours, theirs)
        if here.notebook and _state(cells) != before:
            for file in (here, brought):
                if file.edited:
                    backups.keep(file.path, beside=here.path)
            here.notebook.cells = [*here.notice, *cells]
            write_notebook(here.notebook, here.path)
            self._note("joined", here.path)
            if any(notices.is_other_version(cell) and cell not in ours.cells for cell in cells):
                self._note("twice", here.path)

    def _note(self, action: str, path: Path) -> None:
        self.done[action].append(path)
        if saved.lesson_of(path):
            self.last_lesson = path


def _side(file: Saved, course: list[NotebookNode], entries: list[Entry]) -> Side:
    cells = merge(file.handed_out or [], file.cells, course)
    return Side(cells, _about(file, entries))


def _about(file: Saved, entries: list[Entry]) -> list[Entry]:
    """The entries for this lesson's exercises and questions."""
    slugs = {sources.question_in(cell) or cell_hashes.of_learner(cell).slug for cell in file.cells}
    return [entry for entry in entries if entry.slug in slugs]


def _state(cells: list[NotebookNode]) -> list[tuple[str, bool]]:
    return [(cell.source, bool(cell.get("execution_count"))) for cell in cells]
