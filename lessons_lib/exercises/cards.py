"""What the course says to a learner: a verdict, a hint or a solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .mistake_names import MistakeName, Written
from .text import without_comments

Status = Literal["right", "wrong", "crashed", "not attempted", "unknown", "well formed"]

_HEADINGS: dict[Status, str] = {
    "right": "Right.",
    "wrong": "Not yet.",
    "crashed": "Your code stopped with an error.",
    "not attempted": "Not attempted yet.",
    "well formed": "That has the right form.",
    "unknown": "Nothing has that name.",
}


@dataclass(repr=False)
class Card:
    """`message` is our own Markdown. `details` may hold a learner's text, and stays as it is.

    `expected`, `mended`, `hints` and `solution` are behind buttons, for the learner to open.
    `draw` gives a picture, as our own HTML. `notes` goes into the output's metadata, for the
    JupyterLab extension to read.
    """

    heading: str
    message: str
    details: str = ""
    expected: str = ""
    hints: Sequence["Card"] = ()
    solution: "Card | None" = None
    notes: dict[str, Any] = field(default_factory=dict, compare=False)
    shown_in_cell: int | None = field(default=None, compare=False)
    mended: str = ""
    draw: Callable[[], str] | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        lines = [f"{self.heading} {without_comments(self.message)}", self.details]
        return "\n".join([*lines, self.expected and f"expected:    {self.expected}"]).strip()


class Result(Card):
    """A verdict. `mistake` is the name of the mistake, if it was recognised."""

    def __init__(
        self,
        status: Status,
        message: str,
        details: str = "",
        mistake: MistakeName | Written | None = None,
        expected: str = "",
    ) -> None:
        super().__init__(_HEADINGS[status], message, details, expected=expected)
        self.status, self.mistake = status, mistake

    @property
    def passed(self) -> bool:
        return self.status == "right"

    def __bool__(self) -> bool:
        return self.passed
