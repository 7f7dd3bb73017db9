"""Change a teacher's folder: one command at a time, and all of a command's files together.

The new files are written out of sight, and one rename decides that they count. If a kill comes
while they are being moved into place, the next command moves the rest.
"""

import contextlib
import hashlib
import json
import shutil
import signal
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import filelock

from ..files import draft_for, write_draft
from ..sources import CourseError

_LOCK, _READY, _LIST = ".lessons-lock", ".lessons-ready", "list.json"


@dataclass
class Changes:
    """Files by their names inside the folder. None removes one. The first is never absent."""

    folder: Path
    files: dict[str, bytes | None] = field(default_factory=dict)
    _copy_of: dict[str, str] = field(default_factory=dict)

    def write(self, name: str, content: str | bytes) -> None:
        self.files[name] = content.encode(errors="replace") if isinstance(content, str) else content

    def remove(self, name: str) -> None:
        self.files[name] = None

    def copy(self, name: str, to: str) -> None:
        """The file as it is now, with its permissions."""
        self.files[to], self._copy_of[to] = (self.folder / name).read_bytes(), name

    def write_drafts(self, drafts: dict[str, Path]) -> None:
        for name, draft in drafts.items():
            if (content := self.files[name]) is not None:
                write_draft(content, draft, self.folder / self._copy_of.get(name, name))


@contextlib.contextmanager
def changing(folder: Path, say: Callable[[str], None]) -> Iterator[Changes]:
    """Hold the folder during the block. If that ends well, its changes are made."""
    changes = Changes(folder)
    if not folder.exists():
        yield changes
        _make(changes)
        return
    lock = filelock.FileLock(folder / _LOCK)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        say(f"Another command is working in {folder}. Waiting for it to finish.")
        lock.acquire()
    try:
        _finish(folder)
        yield changes
        _change(changes)
    finally:
        lock.release()


def check_writable(files: list[Path], folders: list[Path]) -> None:
    """On Windows, a file that a spreadsheet has open cannot be replaced."""
    for path in filter(Path.exists, [*folders, *files]):
        try:
            with tempfile.TemporaryFile(dir=path) if path in folders else path.open("ab"):
                pass
        except OSError as error:
            raise CourseError(
                f"Cannot write to {path}: {error.strerror}. If it is open in another program, "
                "close it. Nothing was changed."
            ) from error


def _make(changes: Changes) -> None:
    with _draft_of(changes.folder) as draft:
        changes.write_drafts({name: draft / name for name in changes.files})
        if changes.folder.exists():
            raise CourseError(f"Another command has just made {changes.folder}. Run this again.")
        draft.rename(changes.folder)


def _change(changes: Changes) -> None:
    folder = changes.folder
    check_writable([folder / name for name in changes.files], [])
    before = {
        name: old
        for name, content in changes.files.items()
        if (old := _digest_at(folder / name)) != _digest(content)
    }
    with _draft_of(folder / _READY) as draft:
        changes.write_drafts({name: draft / str(number) for number, name in enumerate(before)})
        listed = [[name, old, changes.files[name] is None] for name, old in before.items()]
        write_draft(json.dumps(listed).encode(), draft / _LIST, folder)
        for name in before:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with _uninterrupted():
            draft.rename(folder / _READY)
            _finish(folder)


def _finish(folder: Path) -> None:
    """Old files go before new ones come, so the two are never side by side.

    A file that someone has saved since the drafts were written is theirs, and stays.
    """
    ready = folder / _READY
    listed = json.loads((ready / _LIST).read_bytes()) if (ready / _LIST).exists() else []
    moves = []
    for number, (name, old, is_removed) in enumerate(listed):
        draft, path = ready / str(number), folder / name
        if (is_removed or draft.exists()) and _digest_at(path) in (old, None):
            if is_removed or number > 0:
                path.unlink(missing_ok=True)
            moves += [] if is_removed else [(draft, path)]
    for draft, path in moves:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(path)
    if ready.exists():
        (ready / _LIST).unlink(missing_ok=True)
        shutil.rmtree(ready)


@contextlib.contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    draft = draft_for(path)
    try:
        yield draft
    except OSError as error:
        if path.exists():  # it counts already, and the next command will finish it
            raise
        raise CourseError(
            f"Cannot write to {error.filename}: {error.strerror}. Nothing was changed."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C, a closed terminal or a polite kill takes effect after the block."""
    held = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    received: list[int] = []
    handlers = {each: signal.signal(each, lambda n, _: received.append(n)) for each in held}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
        for number in received:
            signal.raise_signal(number)


def _digest_at(path: Path) -> str | None:
    return _digest(path.read_bytes() if path.exists() else None)


def _digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()
