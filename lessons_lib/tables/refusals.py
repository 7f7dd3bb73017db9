"""The error for a table that we will not read, and the phrases of its messages."""

from collections.abc import Sequence
from typing import Any


class Blank(str):
    """A place in a command that only the user can fill."""


class Fix:
    """Options that settle a refusal, and when they are right. None takes an option away."""

    def __init__(self, when: str, **options: Any) -> None:
        self.when, self.options = when, options

    @property
    def has_a_blank(self) -> bool:
        values = [tuple(v.values()) if isinstance(v, dict) else v for v in self.options.values()]
        parts = [part for v in values for part in (v if isinstance(v, tuple) else [v])]
        return any(isinstance(part, Blank) for part in parts)


class Refusal(ValueError):
    """The table cannot be read without guessing. The message names the cause and the fix.

    `columns` has each column's name, its kind and a few values, where the user must choose one.
    `advice` spells out the `fixes`, for a shell or for Python.
    """

    def __init__(self, cause: str, *fixes: Fix, columns: Sequence[Sequence[str]] = ()) -> None:
        super().__init__(cause)
        self.cause, self.fixes, self.columns, self.advice = cause, fixes, columns, ""

    def __str__(self) -> str:
        widths = [max(map(len, part)) for part in zip(*self.columns, strict=True)]
        lines = ["\n  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in self.columns]
        return self.cause + "\nThe columns are:" * bool(lines) + "".join(lines) + self.advice

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would bury the message."""
        return [str(self)]


def option(name: str) -> str:
    """How to give an option, wherever the message is read.

    >>> option("drop_missing")
    '--drop-missing (in Python, drop_missing=)'
    """
    return f"--{name.replace('_', '-')} (in Python, {name}=)"


def listed(names: list[str], most: int = 12) -> str:
    """Users' names, in quotes, with control characters made visible."""
    shown = ", ".join(repr(name[:60]) for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def printable(text: str) -> str:
    """A label must not be able to move the cursor or recolour the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
