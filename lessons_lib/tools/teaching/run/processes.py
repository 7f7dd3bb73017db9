"""Find what a process has started and written, and stop it."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import psutil

_SMALLEST_FILE = 4096  # what even an empty one takes from a disk


def family_of(process: Any) -> list[Any]:
    try:
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def stop(process: Any, seen_earlier: Iterable[Any] = ()) -> None:
    """A process whose parent has gone is in no family, but may still be in the parent's group."""
    members = {*family_of(process), *seen_earlier}
    for member in members:
        with contextlib.suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        for group in {process.pid, *(m.pid for m in members if m.is_running())}:
            with contextlib.suppress(OSError):
                os.killpg(group, signal.SIGKILL)


def bytes_in(folder: Path, enough: int) -> int:
    """The size of all that is in a folder, counted no further than `enough`."""
    total = 0
    for parent, folders, files in os.walk(folder):
        for name in [*folders, *files]:
            with contextlib.suppress(OSError):  # it may have gone
                total += max(os.lstat(os.path.join(parent, name)).st_size, _SMALLEST_FILE)
            if total >= enough:
                return total
    return total
