"""A review on the page: one problem at a time, with a pause before and after."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from markupsafe import Markup

from ...display.cards import as_html, card_as_html
from ...display.form import Form
from ...display.panel import Panel
from ...display.templating import renderer
from ...exercises import ByHand, Exercise, Result
from ...exercises.catalogue import course_map
from ..record import Record, current
from . import problems
from .problems import Problem
from .review_problem import Turn
from .schedule import Schedule

_render = renderer(__package__)
_NOT_RUNNING = "This needs Python. Run its cell again."


@dataclass(frozen=True)
class Pause:
    """What to say, in Markdown, and the problems that a button would start."""

    words: str
    button: str = ""
    problems: Sequence[Problem] = ()


class ReviewPanel(Panel):
    """It opens on `first`, if there are any. `pause` is told whether problems were just done."""

    def __init__(
        self, record: Record, first: Sequence[Problem], pause: Callable[[bool], Pause]
    ) -> None:
        self._record, self._pause = record, pause
        self.problems: Sequence[Problem] = ()
        self.turn: Turn | None = None
        self._position = 0
        self._missed: list[Problem] = []
        self.form = Form(self.press)
        super().__init__({"form": self.form}, [self.form], "review")
        self._begin(first)
        self._draw()

    def press(self, button: str, boxes: dict[str, str]) -> None:
        typed = {name.removeprefix("box:"): text for name, text in boxes.items()}
        turn = self.turn
        if turn is None:
            self._begin(self._pause(bool(self.problems)).problems)
        elif button == "check":
            turn.check(typed)
        elif button == "give up":
            turn.give_up(typed)
        elif button in ("next", "another"):
            self._missed += [turn.problem] * turn.was_missed
            self._position += button == "next"
            self._take_turn()
        else:
            turn.choose(button)
        self._draw()

    def still(self) -> dict[str, Any]:
        return {"text/plain": _NOT_RUNNING}

    def _begin(self, these: Sequence[Problem]) -> None:
        self.problems, self._position, self._missed = these, 0, []
        self._take_turn()

    def _take_turn(self) -> None:
        last, left = self.turn.item if self.turn else None, self.problems[self._position :]
        self.turn = Turn(left[0], self._record, unlike=last) if left else None

    def _draw(self) -> None:
        self.form.draw(self._problem_page(self.turn) if self.turn else self._pause_page())

    def _problem_page(self, turn: Turn) -> str:
        number, count = self._position + 1, len(self.problems)
        start = "box" if turn.boxes else "prompt"  # no option, which a second Enter would choose
        return _render(
            "review_problem.html",
            id=f"lesson-{self.form.model_id}",
            turn=turn,
            card_as_html=card_as_html,
            prompt=_with_formulas(turn.item.text),
            place=f"Problem {number} of {count}" if count > 1 else "",
            way_on="Next" if number < count else "Finish",
            focus="next" if turn.is_over or turn.chosen else start,
        )

    def _pause_page(self) -> str:
        pause = self._pause(bool(self.problems))
        return _render(
            "review_pause.html",
            pause=pause,
            words=pause.words and as_html(pause.words),
            has_begun=bool(self.problems),
            missed={each.link: each.taught_in for each in self._missed if each.link},
            is_unsaved=self.problems and self._record.folder and self._record.unsaved,
        )


def of_what_is_due(record: Record, lessons: list[str] | None) -> ReviewPanel:
    def pause(is_after: bool) -> Pause:
        schedule = Schedule(record, lessons)
        if not schedule.memories:
            example = (lessons or list(course_map.lessons()))[-1][:2]
            return Pause(
                "**There is nothing to review yet.** Questions and by-hand exercises come here a "
                "day or two after you answer them in your copy of a lesson. "
                f'To try those of one lesson now, give its number: `review("{example}")`.'
            )
        words = "**That is the end of this review.** " * is_after + schedule.outlook
        button = "Review some more" if schedule.due else "Practise anyway"
        return Pause(words, button, schedule.next_review())

    schedule = Schedule(record, lessons)
    return ReviewPanel(record, schedule.next_review() if schedule.due else (), pause)


def of_lesson(record: Record, lesson: str) -> ReviewPanel:
    title, mixed = (
        course_map.lessons()[lesson].title,
        problems.interleaved(problems.of_lesson(lesson)),
    )
    words = f"**That is all from {title}.**" if mixed else f"**{title} has nothing to review.**"
    return ReviewPanel(record, mixed, lambda _: Pause(words, "Go through them again", mixed))


def of_exercise(record: Record, exercise: ByHand, *, is_open: bool = True) -> ReviewPanel:
    one = [Problem(exercise, course_map.lesson_with(exercise.slug))]
    return ReviewPanel(
        record, one if is_open else (), lambda _: Pause("", "Another like this", one)
    )


def offer_another(exercise: Exercise, result: Result) -> None:
    """A button below a verdict. A notebook that is no learner's copy is read without Python."""
    is_live = current().folder is not None and hasattr(get_ipython(), "kernel")
    if is_live and result.status in ("right", "wrong") and problems.has_other_numbers(exercise):
        display(of_exercise(current(), exercise, is_open=False))


def _with_formulas(markdown: str) -> Markup:
    """MathJax does not look inside a widget."""
    if "$" not in markdown:
        return as_html(markdown)
    from ...display.formulas import with_mathml  # slow to import, and seldom needed

    return with_mathml(markdown)
