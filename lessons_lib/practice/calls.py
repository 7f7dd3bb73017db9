"""The functions that a learner calls."""

import difflib
import inspect
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from ..display.cards import show
from ..display.questions import QuestionPanel
from ..exercises import (
    Card,
    Exercise,
    Item,
    MatchedQuestion,
    Question,
    Result,
    TableExercise,
    catalogue,
    hints,
    judge,
    judge_choice,
    stub_cell,
)
from ..exercises.catalogue import course_map, matched_tests
from ..exercises.judging import is_right
from ..exercises.values import shown
from . import cells, chosen, record
from .progress_map import Progress
from .reviewing import problems, review_panel
from .self_test import SelfTest
from .watchdog import judged_in_time

_hints_given: Counter[str] = Counter()
_START = "Copy this into a cell, and replace each `...`."
_LONGEST_KEPT = 10_000  # characters of an answer


def check(slug: str, answer: Any = ...) -> Result:
    """Say whether an answer is right and, if not, what it got wrong. Never raises.

    A question is answered with the letter of an option, or with a line's number or "none".
    """
    item = find(slug)
    if isinstance(item, Question):
        result = judge_choice(item, answer)
        if letter := item.letter_in(answer):
            _remember(slug, letter, result)
        return show(result)
    if item is None:
        return show(_unknown(slug))
    run = cells.run_so_far()
    if (unset := cells.left_over(item, run)) is not None and not is_right(item, answer):
        return show(unset)
    result = judged_in_time(lambda: judge(item, answer, run), item, answer)
    review_panel.offer_another(item, _concluded(item, _written(answer), result))
    return result


def hint(slug: str) -> Card:
    """Give the next hint. After the last, they start again."""
    item = find(slug)
    if not isinstance(item, Exercise):
        return show(_no_exercise(slug))
    last_resort = f'`solution("{slug}")` shows the answer.'
    if not item.hints:
        return show(Card("No hints.", last_resort))
    card = hints.in_turn(item, _hints_given[slug], f" {last_resort}")
    _hints_given[slug] += 1
    return show(card)


def solution(slug: str) -> Card:
    """Show the answer and the reasoning behind it."""
    item = find(slug)
    if not isinstance(item, Exercise):
        return show(_no_exercise(slug))
    return show(hints.solution(item))


def table_for(slug: str) -> Any:
    """A copy of the DataFrame that `check` gives to the function of an exercise on a table."""
    item = find(slug)
    if isinstance(item, TableExercise):
        return item.fresh_table()
    return show(Card("That has no table.", "It needs none.") if item else _unknown(slug))


def ask(slug: str) -> QuestionPanel | Card:
    """Show a question, with any choice made before, or an exercise with the code to start from."""
    item = find(slug)
    if isinstance(item, Exercise):
        return show(Card(f"{item.title or slug}.", f"{item.text}\n\n{_START}", stub_cell(item)))
    if item is None:
        return show(_unknown(slug))
    earlier = [entry.answer for entry in record.current().entries(slug)]
    panel = QuestionPanel(item, earlier, lambda letter, result: _remember(slug, letter, result))
    panel.notes = _step_notes(is_done=panel.result is not None)
    return panel


def progress(lesson: str | int | None = None) -> Progress | Card:
    """Show what is done and what is next: in the course, or in a lesson such as `"05"`."""
    try:
        names = chosen.of_copy(record.current())
    except chosen.ChoiceError as error:
        return show(Card("Your progress cannot be shown.", str(error)))
    if lesson is None:
        return Progress(record.current(), chosen=names)
    if name := _lesson_named(lesson, names):
        return Progress(record.current(), name, names)
    return show(_no_lesson(names))


def review(lesson: str | int | None = None) -> review_panel.ReviewPanel | Card:
    """Give about ten minutes of the problems that are due, or those of a lesson such as `"07"`."""
    try:
        names = chosen.of_copy(record.current())
    except chosen.ChoiceError as error:
        return show(Card("The review cannot start.", str(error)))
    if lesson is None:
        return review_panel.of_what_is_due(record.current(), names)
    if not (name := _lesson_named(lesson, names)):
        return show(_no_lesson(names))
    try:
        return review_panel.of_lesson(record.current(), name)
    except catalogue.ContentError as error:
        return show(Result("unknown", "A file of exercises could not be loaded.", str(error)))


def take_test(name: str) -> SelfTest | Card:
    """Give the test `"before"` or `"after"` the course, from where it was left."""
    if name not in matched_tests.NAMES:
        return show(Result("unknown", 'The tests are `"before"` and `"after"`.'))
    try:
        return SelfTest(name, record.current(), chosen.of_copy(record.current()))
    except chosen.ChoiceError as error:
        return show(Card("The test cannot start.", str(error)))


def another(slug: str) -> review_panel.ReviewPanel | Card:
    """Give a by-hand exercise on new numbers."""
    item = find(slug)
    if item is None:
        return show(_unknown(slug))
    if not problems.has_other_numbers(item):
        return show(Card("That has no other numbers.", f'`ask("{slug}")` shows it as it is.'))
    return review_panel.of_exercise(record.current(), item)


def load(file: str | Path) -> Card:
    """Add a teacher's own exercises and questions. Raises ContentError if the file is faulty."""
    path = Path(file).expanduser().resolve()
    slugs = [item.slug for item in catalogue.add_own(catalogue.read(path), str(path))]
    return show(Card("Loaded.", "Give one of these names to `ask`.", "\n".join(slugs)))


def show_stopped(slug: str, source: str, result: Result) -> None:
    """Give the verdict on a cell that never reached its `check` line."""
    item, shell = find(slug), get_ipython()
    # Homework has a `check` of its own, and gives nothing away.
    if isinstance(item, Exercise) and shell and shell.user_ns.get("check") is check:
        _concluded(item, source, result)
    else:
        show(result)


def _concluded(exercise: Exercise, answer: str, result: Result) -> Result:
    if result.status != "not attempted":
        _remember(exercise.slug, answer, result)
    hints.add_if_wrong(result, exercise)
    tries = record.current().entries(exercise.slug)
    result.notes = _step_notes(is_done=any(entry.status == "right" for entry in tries))
    return show(result)


def _remember(slug: str, answer: str, result: Result) -> None:
    record.current().add(slug, answer[:_LONGEST_KEPT], result.status, result.mistake)


def _written(answer: Any) -> str:
    """The answer as text, without running any of it."""
    try:
        if callable(answer):
            return inspect.getsource(answer).strip()
        return type(answer).__name__ if isinstance(answer, Iterator) else shown(answer)
    except Exception:
        return type(answer).__name__


def _step_notes(*, is_done: bool) -> dict[str, Any]:
    return {record.COPY_KEY: {"done": is_done}}


def find(slug: object) -> Item | None:
    """A test's question is not for practice, which would give its answer away."""
    try:
        item = catalogue.find(slug) if isinstance(slug, str) else None
    except (KeyError, catalogue.ContentError):
        return None
    return None if isinstance(item, MatchedQuestion) else item


def _lesson_named(lesson: str | int, names: list[str] | None) -> str | None:
    among = names or course_map.lessons()
    return next((name for name in among if str(lesson).zfill(2) in (name, name[:2])), None)


def _no_lesson(names: list[str] | None) -> Result:
    numbers = [f'`"{name[:2]}"`' for name in names or course_map.lessons()]
    among = f"this copy: {', '.join(numbers)}" if names else f"{numbers[0]} to {numbers[-1]}"
    return Result("unknown", f"Give a lesson's number, from {among}.")


def _no_exercise(slug: str) -> Card:
    if find(slug):
        return Card("That is a question.", f'Run `ask("{slug}")`: each option explains itself.')
    return _unknown(slug)


def _unknown(slug: object) -> Result:
    if not isinstance(slug, str):
        return Result("unknown", "The exercise's name comes first, in quotes.")
    # It may be in a file that cannot be loaded: its own lesson's, or else a draft's.
    owner = course_map.lesson_with(slug)
    for lesson in [owner] if owner else catalogue.lessons():
        try:
            catalogue.of_lesson(lesson)
        except catalogue.ContentError as error:
            if owner or lesson not in course_map.lessons():
                return Result("unknown", "A file of exercises could not be loaded.", str(error))
    nearest = difflib.get_close_matches(slug, catalogue.by_slug(), n=1)
    advice = f'Did you mean `"{nearest[0]}"`?' if nearest else "Copy the name from the lesson."
    return Result("unknown", advice, f"you typed: {slug!r}")
