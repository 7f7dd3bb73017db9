"""The term's scores as a spreadsheet, beside its page."""

import hashlib
import itertools
from collections.abc import Callable
from pathlib import Path


def digest_of(content: bytes) -> str:
    """The page has it, so that the next run can tell whether the spreadsheet has been edited."""
    return hashlib.sha256(content).hexdigest()


def place_for(content: bytes, page: Path, warn: Callable[[str], None]) -> Path:
    """A file that is not as we left it may hold the teacher's work, so it is never replaced."""
    usual = page.with_suffix(".csv")
    earlier_page = page.read_bytes() if page.is_file() else b""

    def is_free(path: Path) -> bool:
        old = path.read_bytes() if path.exists() else content
        return old == content or digest_of(old).encode() in earlier_page

    numbered = (usual.with_stem(f"{usual.stem}-{number}") for number in itertools.count(2))
    path = next(filter(is_free, itertools.chain([usual], numbered)))
    if path != usual:
        warn(f"{usual} is not as this command left it, so it was kept.")
    return path
