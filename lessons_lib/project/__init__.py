"""What a project's notebook calls: a student's own sample, and a check that gives nothing away."""

from pathlib import Path
from typing import Any

from ..display.cards import show
from ..exercises import Card, Result, judge_form
from ..exercises.personal import normal_id
from . import parts
from .data import FOLDER, ProjectData

__all__ = ["Project"]


class MissingDataError(FileNotFoundError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would bury the message."""
        return [str(self)]


class Project:
    def __init__(self, student: object) -> None:
        self.student = "" if student is ... else normal_id(student)
        try:
            self._data = ProjectData.read(lambda name: Path(name).read_bytes())
        except FileNotFoundError as error:
            raise MissingDataError(
                f"There is no {error.filename} in {Path.cwd()}. Put the folder {FOLDER}, which "
                "came with this notebook, beside it. Then run this cell again."
            ) from None
        if self.student:
            show(Card("Your ID:", "Check it, since your sample depends on it.", str(student)))
        else:
            advice = "It goes between the quotes. Until then, `table` is not your own sample."
            show(Card("Type your ID first.", advice))

    @property
    def table(self) -> Any:
        """A fresh copy of the student's own sample."""
        return self._data.sample_for(self.student)

    @property
    def new_rows(self) -> Any:
        return self._data.new_rows.copy()

    def check(self, slug: str, answer: Any = ...) -> Result:
        """Say whether the answer has the right form."""
        part = parts.PARTS.get(str(slug))
        if part is None:
            return show(Result("unknown", "Keep the name that the line came with."))
        result = Result("well formed", "")
        try:
            if part is parts.EVALUATION:
                result = judge_form(parts.as_repair(self._data, self.student), answer)
            else:
                part.reference(self._data, answer)
        except parts.FormError as error:
            result = error.result
        if result.status == "well formed":
            result.message = "Whether it earns its marks is settled when it is graded."
        elif result.status == "not attempted":
            result = parts.FormError().result
        return show(result)
