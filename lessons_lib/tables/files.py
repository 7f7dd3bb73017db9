"""Get a user's file as bytes."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import limits
from .refusals import Refusal

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"\x1f\x8b": "compressed with gzip",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
    b"\x93NUMPY": "a numpy file",
    b"\x80\x04\x95": "a pickle",
    b"\x80\x05\x95": "a pickle",
    b"SQLite format 3\0": "a database",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF89a": "a picture",
}


def name_and_bytes(source: Any) -> tuple[str, bytes]:
    """From a path, an open file, bytes, or a FileUpload widget or its value."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            limits.at_most(limits.MOST_BYTES, path.stat().st_size, "bytes")
            with path.open("rb") as file:  # a pipe has no size, so it is read up to the limit
                return path.name, file.read() if path.is_file() else name_and_bytes(file)[1]
        except OSError as error:
            raise Refusal(f"Cannot read {str(path)!r}: {error.strerror}.") from error
    name, content = _unwrapped(source)
    limits.at_most(limits.MOST_BYTES, len(content), "bytes")
    return name, content.encode() if isinstance(content, str) else bytes(content)


def refuse_other_formats(data: bytes) -> None:
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Refusal(f"This is {what}. Save the table as CSV or as .xlsx.")


def _unwrapped(source: Any) -> tuple[str, Any]:
    if isinstance(source, bytes | bytearray | memoryview):
        return "the file", source
    if hasattr(source, "read"):
        return Path(str(getattr(source, "name", "the file"))).name, source.read(
            limits.MOST_BYTES + 1
        )
    uploads = getattr(source, "value", source)
    if isinstance(uploads, Mapping):  # one upload, or ipywidgets 7's uploads by name
        uploads = [uploads] if "content" in uploads else list(uploads.values())
    if isinstance(uploads, list | tuple) and all(isinstance(u, Mapping) for u in uploads):
        if len(uploads) != 1 or "content" not in uploads[0]:
            raise Refusal("Upload one file, and then run this again.")
        return str(uploads[0].get("metadata", uploads[0]).get("name")), uploads[0]["content"]
    raise Refusal(f"Give a path, an uploaded file or a DataFrame, not a {type(source).__name__}.")
