"""What a homework notebook calls: a student's own numbers, and a check that gives nothing away."""

import base64
import json
import zlib
from collections import Counter
from typing import Any, ClassVar

from IPython.core.getipython import get_ipython
from IPython.display import Markdown

from . import practice
from .display.cards import show
from .exercises import Card, Exercise, Item, Result, catalogue, hints, judge_form
from .exercises.catalogue import matched_tests
from .exercises.personal import SHOWN_TO_KEY, normal_id, personal, shown_to
from .paths import DATA
from .practice import calls, cells, record
from .practice.watchdog import judged_in_time

__all__ = ["Homework", "check_letter"]


class Homework:
    data = DATA  # the folder of the course's tables
    _in_this_kernel: ClassVar["Homework | None"] = None

    def __init__(self, lesson: str, student: object) -> None:
        self.lesson, self.student = lesson, "" if student is ... else normal_id(student)
        self._shown_to: dict[str, str] = {}  # whose numbers each exercise shows on the page
        self._hints_given: Counter[str] = Counter()
        if shell := get_ipython():
            self._take_over(shell)
        if not self.student:
            show(_needs_an_id())
        elif stale := [slug for slug in self._shown_to if self._is_stale(slug)]:
            show(
                Card(
                    "Your ID has changed, and so have your numbers.",
                    "Run the `homework.prompt` cell of each exercise below again, and work out its "
                    "answer with the new numbers. The old ones would lose the mark.",
                    "\n".join([f"ID: {student}", *stale]),
                )
            )
        else:
            advice = (
                "Check it, since your numbers depend on it. If you ever change it, run each "
                "`homework.prompt` cell again."
            )
            show(Card("Your ID:", advice, str(student)))

    def add(self, packed: str) -> None:
        """Take in the teacher's own exercises, which travel inside the notebook."""
        source = zlib.decompress(base64.b64decode(packed)).decode()
        catalogue.add_own(source, "<the teacher's file>", is_audited=True)

    def prompt(self, slug: str) -> Markdown | Card:
        """An exercise's text, with this student's numbers."""
        if not self.student:
            return show(_needs_an_id())
        item = self._find(slug)
        if item is None:
            return show(_unknown())
        self._shown_to[slug] = self.student
        return Markdown(item.markdown, metadata={SHOWN_TO_KEY: [slug, self.student]})

    def check(self, slug: str, answer: Any = ...) -> Result:
        """Say whether the answer has the right form. Never raises."""
        item = self._find(slug)
        result = (
            judged_in_time(lambda: judge_form(item, answer), item, answer) if item else _unknown()
        )
        if item and (unset := cells.left_over(item, cells.run_so_far())) is not None:
            result = unset
        if item and self._is_stale(item.slug):
            result.message += (
                " **The numbers above are for another ID.** Run their `homework.prompt` cell again."
            )
        return show(result)

    def table_for(self, slug: str) -> Any:
        """A copy of the DataFrame that the function of an exercise on a table is given."""
        return practice.table_for(slug)

    def hint(self, slug: str) -> Card:
        """Give the next hint. After the last, they start again."""
        item = self._find(slug)
        card: Card = Card("No hints.", "Read the lesson again.") if item else _unknown()
        if isinstance(item, Exercise) and item.hints:
            card = hints.in_turn(item, self._hints_given[slug])
            self._hints_given[slug] += 1
        return show(card)

    def _find(self, slug: object) -> Item | None:
        item = calls.find(slug)
        return item and personal(item, self.student)

    def _is_stale(self, slug: str) -> bool:
        return self._shown_to.get(slug, self.student) != self.student

    def _take_over(self, shell: Any) -> None:
        if earlier := Homework._in_this_kernel:
            self._shown_to = earlier._shown_to
            shell.events.unregister("post_run_cell", earlier._replace_practice)
        else:
            self._shown_to = _shown_on_another_day()
        Homework._in_this_kernel, self._names = self, shell.user_ns
        shell.events.register("post_run_cell", self._replace_practice)

    def _replace_practice(self, _: object) -> None:
        """The lessons' `check` would judge on other numbers, and their `hint` offers solutions."""
        for name in ("check", "hint"):
            if self._names.get(name) is getattr(practice, name):
                self._names[name] = getattr(self, name)


def check_letter(slug: str, answer: Any = ...) -> Result:
    """For the tests `before` and `after`: say only which option was chosen. Never raises."""
    question = matched_tests.find(str(slug))
    if question is None:
        return show(_unknown())
    if (unset := cells.left_over(question, cells.run_so_far())) is not None:
        return show(unset)
    result = judge_form(question, answer)
    if letter := question.letter_in(answer):
        result.heading, result.message = "You chose", question.label(letter)
    return show(result)


def _shown_on_another_day() -> dict[str, str]:
    """Whose numbers each prompt has in the notebook as it was last saved."""
    try:
        cells = json.loads(record.own_notebook().read_bytes())["cells"]
        outputs = (output for cell in cells for output in cell.get("outputs", []))
        return dict(filter(None, map(shown_to, outputs)))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _needs_an_id() -> Card:
    return Card("Type your ID first.", "It goes between the quotes at the top. Then run that cell.")


def _unknown() -> Result:
    return Result("unknown", "Keep the name that the line came with, and run the cells above it.")
