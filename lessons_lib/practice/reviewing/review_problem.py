"""One problem of a review, and what the learner has done with it."""

import re
from collections.abc import Mapping

from ...display.option_labels import option_html
from ...display.questions import reply_to
from ...exercises import ByHand, Card, Item, PointToLine, Question, Result, hints
from ...exercises.judging.typed import boxes_for, judge_typed
from ..record import Record
from .problems import Problem


class Turn:
    """Only the first answer is recorded, since the reply to it helps with any other."""

    def __init__(self, problem: Problem, record: Record, unlike: Item | None = None) -> None:
        self.problem, self._record = problem, record
        times_seen = sum(entry.review for entry in record.history(problem.item.slug))
        self.item = problem.varied(times_seen, unlike)
        self.typed: Mapping[str, str] = {}
        self.chosen = ""
        self.result: Card | None = None
        self.is_answered = self.was_missed = self.is_over = False

    @property
    def options(self) -> dict[str, str]:
        if not isinstance(self.item, Question):
            return {}
        return {letter: option_html(self.item, letter) for letter in self.item.lettered}

    @property
    def is_program(self) -> bool:
        return isinstance(self.item, PointToLine)

    @property
    def has_keys(self) -> bool:
        """With a line 10, its first digit would choose line 1."""
        return "10" not in self.options

    @property
    def boxes(self) -> dict[str, str]:
        """Each box and its label."""
        boxes = boxes_for(self.item) if isinstance(self.item, ByHand) else []
        return {box: _label(box, self.item.text) for box in boxes}

    @property
    def first_box_to_fill(self) -> str:
        return min(self.boxes, key=lambda box: bool(self.typed.get(box, "").strip()))

    def choose(self, letter: str) -> None:
        assert isinstance(self.item, Question)
        assert isinstance(self.problem.item, Question)
        self.chosen, option = letter, self.item.lettered[letter]
        self.result = result = reply_to(self.item, letter)
        in_lesson = next(k for k, each in self.problem.item.lettered.items() if each is option)
        self._note(in_lesson, result)

    def check(self, typed: Mapping[str, str]) -> None:
        assert isinstance(self.item, ByHand)
        self.typed = typed
        self.result = result = judge_typed(self.item, typed)
        if result.status == "not attempted":
            return
        hints.add_if_wrong(result, self.item)
        self.is_over = result.passed
        self._note("; ".join(typed[box].strip() for box in self.boxes), result)

    def give_up(self, typed: Mapping[str, str]) -> None:
        """It counts as wrong, but they may still try it with the hints."""
        assert isinstance(self.item, ByHand)
        self.typed = typed
        self.result = Card(
            "Review will bring this back sooner.",
            "Try it now with a hint, or read the solution.",
            hints=hints.hints(self.item),
            solution=hints.solution(self.item),
        )
        self._note("", Result("wrong", ""))

    def _note(self, answer: str, result: Result) -> None:
        if not self.is_answered:
            self.is_answered, self.was_missed = True, not result.passed
            self._record.add_review(self.item.slug, answer, result.status, result.mistake)


def _label(box: str, prompt: str) -> str:
    """In capitals if the prompt has it so.

    >>> [_label(box, "Give the TPR and the recall.") for box in ("tpr", "recall", "")]
    ['TPR', 'Recall', 'Answer']
    """
    if box and re.search(rf"\b{re.escape(box.upper())}\b", prompt):
        return box.upper()
    return box[:1].upper() + box[1:] or "Answer"
