"""One student's marks for one homework."""

import re
from dataclasses import dataclass, field
from typing import Any

from .... import style
from ....exercises.cards import Status


@dataclass
class Answer:
    """A verdict, with the cell and the value that it is about.

    `numbers_of` is the ID that it was judged on. `seen` is the problem as the student's notebook
    showed it, if that had other numbers. `marks` is what it earned, where that need not be 1 or 0.
    `value` is a project's figure, claim or recommendation.
    """

    status: Status
    message: str = ""
    details: str = ""
    mistake: str | None = None
    source: str = ""
    given: str = ""
    numbers_of: str = ""
    seen: str = ""
    marks: float | None = None
    value: Any = None

    @property
    def earned(self) -> float:
        return self.passed if self.marks is None else self.marks

    @property
    def passed(self) -> bool:
        return self.status == "right"


@dataclass
class Work:
    """The notebook that was graded. `digest` is a hash of its cells."""

    file: str = ""
    modified: str = ""
    digest: str = ""
    has_answers: bool = False
    is_other_homework: bool = False

    @property
    def standing(self) -> tuple[bool, bool]:
        """However new it is, work does not replace work of higher standing."""
        return self.has_answers, not self.is_other_homework


@dataclass
class Stray:
    """A file that matches nobody. It is credited once its notebook counts for someone."""

    batch: str
    file: str
    digest: str = ""
    is_credited: bool = False


@dataclass
class Row:
    """What grades.csv was given for the `notebook` with this digest, and the edits read back."""

    version: str
    notebook: str
    score: float | None
    note: str
    scores_read: list[float | None] = field(default_factory=list)
    notes_read: list[str] = field(default_factory=list)

    def says_the_same_as(self, other: "Row") -> bool:
        return (self.notebook, self.score, self.note) == (other.notebook, other.score, other.note)


@dataclass
class Uploaded:
    """What we know of a mark in Canvas or Moodle.

    `shown` is what the roster last had in the `column`, and `is_theirs` says that it was set there.
    `offered` has the marks that import files have had since.
    """

    column: str = ""
    shown: str = ""
    is_theirs: bool = False
    offered: list[str] = field(default_factory=list)


@dataclass
class Reading:
    """The teacher's marks for a recommendation, by the rubric's names, and their comment."""

    marks: dict[str, float]
    comment: str = ""


@dataclass
class Grade:
    """`results` is empty when nothing was graded.

    `notes` tell the teacher about this notebook, and `advice` tells the student. `history` is about
    other batches. `given_score` and `given_note` were typed into grades.csv, and replace ours.
    `corrections` has the scores that were typed for `replaced` notebooks, by their digests.
    """

    student: str
    lesson: str
    max_score: int
    status: str = "graded"
    results: dict[str, Answer] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    work: Work = field(default_factory=Work)
    history: list[str] = field(default_factory=list)
    replaced: list[Work] = field(default_factory=list)
    given_score: float | None = None
    given_note: str | None = None
    corrections: dict[str, float] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    uploaded: Uploaded = field(default_factory=Uploaded)
    extra_digest: str = ""  # of the teacher's own exercises, as they were when it was marked
    first_version: str = ""  # of a project's recommendation, if this notebook was run before

    @property
    def earned(self) -> float | None:
        total = sum(answer.earned for answer in self.results.values())
        return style.rounded(total, 2) if self.results else None

    @property
    def is_waiting(self) -> bool:
        """For the teacher to read an answer, without which the score is too low."""
        is_unread = any(answer.status == "well formed" for answer in self.results.values())
        return is_unread and self.given_score is None

    @property
    def score(self) -> float | None:
        return self.earned if self.given_score is None else self.given_score

    @property
    def score_text(self) -> str:
        return "" if self.score is None else f"{self.score:g}"

    @property
    def note(self) -> str:
        if self.given_note is not None:
            return self.given_note
        is_corrected = self.results and self.given_score is not None
        corrected = [f"you changed the score from {self.earned:g}"] if is_corrected else []
        return "; ".join([*self.notes, *self.history, *corrected])


def as_text(cell: str) -> str:
    """A spreadsheet would take these for formulas."""
    return f"'{cell}" if re.match(r"\s*[-=+@].|[\t\r]", cell) else cell
