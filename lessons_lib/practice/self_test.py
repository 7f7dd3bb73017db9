"""The test `before` or `after`, for a learner alone, with no verdict until the end."""

from typing import Any

from ..display.form import Form
from ..display.panel import Panel
from ..display.templating import renderer
from ..exercises import judge_choice
from ..exercises.catalogue import matched_tests
from ..exercises.catalogue.matched_tests import BEFORE
from . import skipping
from .record import Record

_render = renderer(__package__)
_DO_NOT_KNOW = "e"


class SelfTest(Panel):
    """Every choice goes into the record at once. No lesson has its slug, so only this reads it."""

    def __init__(self, test: str, record: Record, in_copy: list[str] | None) -> None:
        self._test, self._record, self._in_copy = test, record, in_copy
        self._questions = matched_tests.questions(test)
        self._place = self._first_unanswered()
        self.form = Form(self.press)
        super().__init__({"form": self.form}, [self.form], "review")
        self._draw()

    def press(self, button: str, _: dict[str, str]) -> None:
        if self._is_finished(self._test):  # in another tab
            pass
        elif button == "back":
            self._place -= 1
        elif button == "next":
            self._place += 1
        elif button == "finish":
            self._record.add(f"{self._test}-finished", "", "finished")
        else:
            question = self._questions[self._place]
            letter = "" if button == _DO_NOT_KNOW else button
            self._record.add(question.slug, letter, judge_choice(question, letter).status)
            self._place += 1
        self._draw()

    def still(self) -> dict[str, Any]:
        return {"text/plain": "This needs Python. Run its cell again."}

    def _letters(self, test: str) -> dict[str, str]:
        """The latest choices. An empty one is "I don't know"."""
        entries = (e for q in matched_tests.questions(test) for e in self._record.entries(q.slug))
        return {entry.slug: entry.answer for entry in entries}

    def _is_finished(self, test: str) -> bool:
        return bool(self._record.entries(f"{test}-finished"))

    def _first_unanswered(self) -> int:
        letters = self._letters(self._test)
        waiting = (place for place, q in enumerate(self._questions) if q.slug not in letters)
        return next(waiting, len(self._questions))

    def _draw(self) -> None:
        page = self._result_page() if self._is_finished(self._test) else self._question_page()
        if self._record.unsaved:
            page += _render("self_test_unsaved.html")
        self.form.draw(page)

    def _question_page(self) -> str:
        count = len(self._questions)
        question = self._questions[self._place] if self._place < count else None
        letter = self._letters(self._test).get(question.slug) if question else None
        return _render(
            "self_test_question.html",
            question=question,
            number=self._place + 1,
            count=count,
            do_not_know=_DO_NOT_KNOW,
            chosen=_DO_NOT_KNOW if letter == "" else letter,
        )

    def _right_in(self, test: str) -> set[str]:
        letters = self._letters(test)
        questions = matched_tests.questions(test)
        return {q.slug for q in questions if letters.get(q.slug) == q.right_letter}

    def _result_page(self) -> str:
        is_first = self._test == BEFORE
        tests = [BEFORE] * (not is_first and self._is_finished(BEFORE)) + [self._test]
        letters = self._letters(self._test)
        return _render(
            "self_test_result.html",
            test=self._test,
            right={test: self._right_in(test) for test in tests},
            questions=self._questions,
            letters=letters,
            ideas=matched_tests.ideas(),
            in_copy=self._in_copy,
            advice=skipping.advice(letters, self._in_copy) if is_first else None,
        )
