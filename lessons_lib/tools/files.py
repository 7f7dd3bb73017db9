"""Write files so that an interruption leaves the old one whole."""

from __future__ import annotations

import io
import os
import shutil
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

if TYPE_CHECKING:
    from nbformat import NotebookNode


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    write_bytes(notebook_bytes(notebook), path)


def notebook_bytes(notebook: NotebookNode) -> bytes:
    import nbformat  # here, since a kernel that zips its work would wait for it

    return f"{nbformat.writes(notebook)}\n".encode(errors="replace")


def zipped(files: dict[str, bytes]) -> bytes:
    """With no date, system or version of zlib in it, so that it is the same everywhere."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a readable Unix file
            archive.writestr(entry, data)
    return content.getvalue()


def write_text(text: str, path: Path) -> None:
    write_bytes(text.encode(errors="replace"), path)


def write_bytes(content: bytes, path: Path) -> None:
    draft = draft_for(path)
    try:
        write_draft(content, draft, path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_draft(content: bytes, draft: Path, stands_for: Path) -> None:
    """It gets the permissions of the file that it stands for, and an error names that file."""
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            if stands_for.is_file():
                shutil.copymode(stands_for, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(stands_for)) from error


def draft_for(path: Path) -> Path:
    """A name beside the path for this process's draft. Any that a kill left are removed."""
    draft = path.with_name(f".{path.name}.lessons-{os.getpid()}.tmp")
    for left in path.parent.glob(".*.lessons-*.tmp"):
        writer = left.stem.rpartition("-")[2]
        if left == draft or (writer.isdecimal() and not psutil.pid_exists(int(writer))):
            if left.is_dir():
                shutil.rmtree(left, ignore_errors=True)
            else:
                left.unlink(missing_ok=True)
    return draft
