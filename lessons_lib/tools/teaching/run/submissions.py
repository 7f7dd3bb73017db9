"""Find the notebooks in a folder or a zip. A zip is read in memory, and never unpacked."""

import io
import json
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from ....exercises.personal import shown_to
from ...sources import CourseError

MOST_BYTES = 50_000_000  # in one notebook, or in one student's zip
MOST_FILES = 20_000
_DEEPEST_ZIP = 2  # a student's own, in a download that was put in a folder
_CANNOT_OPEN = (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error)


class UnreadableError(Exception):
    """A file that is no notebook. The message says why."""


@dataclass(frozen=True)
class Cell:
    """`turn` is its number when it was last run. `text` is the Markdown that it shows.

    `shown_to` is the ID whose numbers are in that text, if it is a prompt that says.
    """

    id: str
    source: str
    is_code: bool = True
    turn: int = 0
    text: str = ""
    shown_to: str = ""


@dataclass(frozen=True)
class Upload:
    name: str  # with / between folders, and after a zip
    modified: tuple[int, ...]
    open: Callable[[], IO[Any]]

    def read(self) -> bytes:
        try:
            with self.open() as file:
                data: bytes = file.read(MOST_BYTES + 1)
        except _CANNOT_OPEN as error:
            raise UnreadableError(f"{self.name} cannot be opened") from error
        if len(data) > MOST_BYTES:
            raise UnreadableError(f"{self.name} is over {MOST_BYTES:,} bytes")
        return data

    def cells(self) -> list[Cell]:
        """Read leniently: lost metadata or ids must cost no marks."""
        try:
            return [_cell(cell) for cell in json.loads(self.read())["cells"]]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise UnreadableError(f"{self.name} is not a notebook, or is damaged") from error


@contextmanager
def uploads(path: Path) -> Iterator[list[Upload]]:
    if path.is_dir():
        files = (file for file in sorted(path.rglob("*")) if file.is_file())
        yield _kept(
            Upload(
                file.relative_to(path).as_posix(),
                (*time.localtime(file.stat().st_mtime)[:6], file.stat().st_mtime_ns),
                partial(file.open, "rb"),
            )
            for file in files
        )
        return
    try:
        archive = zipfile.ZipFile(path)
    except (OSError, zipfile.BadZipFile) as error:
        raise CourseError(f"{path} is neither a folder nor a zip that can be read.") from error
    with archive:
        yield _kept(Upload(name, m.date_time, partial(archive.open, m)) for name, m in _in(archive))


def _cell(saved: dict[str, Any]) -> Cell:
    source, is_code = "".join(saved.get("source", "")), saved.get("cell_type") == "code"
    turn, text, whose = saved.get("execution_count"), "" if is_code else source, None
    for output in saved.get("outputs") or []:
        if markdown := output.get("data", {}).get("text/markdown"):
            text, whose = "".join(markdown), shown_to(output)
    turn = turn if isinstance(turn, int) else 0
    return Cell(str(saved.get("id")), source, is_code, turn, text, whose[1] if whose else "")


def _in(archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    return ((m.filename.replace("\\", "/"), m) for m in archive.infolist() if not m.is_dir())


def _kept(found: Iterator[Upload]) -> list[Upload]:
    kept = []
    for upload in (each for file in found for each in _unzipped(file, _DEEPEST_ZIP)):
        parts = [part for part in upload.name.split("/") if part not in (".", "..")]
        if not any(part.startswith(".") or part == "__MACOSX" for part in parts):
            kept.append(upload)
        if len(kept) > MOST_FILES:
            raise CourseError(f"There are over {MOST_FILES:,} files. Is this the right folder?")
    return kept


def _unzipped(upload: Upload, depth: int) -> list[Upload]:
    """The notebooks inside a zip. Any other file, or a zip with none, stands for itself."""
    if not (depth and upload.name.lower().endswith(".zip")):
        return [upload]
    try:
        members = list(_in(zipfile.ZipFile(io.BytesIO(upload.read()))))
    except (UnreadableError, *_CANNOT_OPEN):
        return [upload]
    inside = [
        Upload(f"{upload.name}/{name}", upload.modified + m.date_time, partial(_member, upload, m))
        for name, m in members
        if ".ipynb" in name.lower() or name.lower().endswith(".zip")
    ]
    return [each for file in inside for each in _unzipped(file, depth - 1)] or [upload]


def _member(archive: Upload, member: zipfile.ZipInfo) -> IO[bytes]:
    return zipfile.ZipFile(io.BytesIO(archive.read())).open(member)
