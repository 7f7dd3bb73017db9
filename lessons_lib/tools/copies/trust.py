"""Jupyter strips the style and pictures from outputs in a file that it did not save itself."""

import contextlib
import json
import sqlite3
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary


def carry_over(old: bytes, new: Path) -> None:
    """Have Jupyter trust the new file, only if it trusted the old one."""
    before, after = (nbformat.v4.to_notebook(json.loads(each)) for each in (old, new.read_bytes()))
    if any(cell.get("outputs") for cell in after.cells):
        with contextlib.suppress(OSError, sqlite3.Error):  # running the cells mends it too
            notary = NotebookNotary()
            with contextlib.closing(notary.store):
                if notary.check_signature(before):
                    notary.sign(after)
