"""Keep a learner's file before it is replaced."""

import itertools
import os
from pathlib import Path

from ...practice.record import EARLIER
from ..files import write_bytes


def keep(path: Path, beside: Path | None = None) -> Path:
    """Copy the file's bytes to `earlier-versions/` beside it or another, and say where they are.

    Nothing there is ever overwritten, and the same bytes are kept only once.
    """
    content = path.read_bytes()
    folder = (beside or path).parent
    folder = folder if folder.name == EARLIER else folder / EARLIER
    for kept in sorted(folder.glob("*")):
        if kept.suffix == path.suffix and _holds(kept, content):
            return kept
    names = (folder / f"{path.stem}_{n}{path.suffix}" for n in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    write_bytes(content, kept)
    return kept


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and not path.is_symlink() and path.read_bytes() == content
