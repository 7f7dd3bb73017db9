"""Decide whether an answer is right and, if it is not, give the verdict that says why."""

import contextlib
import inspect
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from ..attempts import Attempt, attempt, described, differs_from, failing_line, has_blank
from ..cards import Result, Status
from ..content import (
    ByHand,
    Exercise,
    FunctionExercise,
    Item,
    MatchedQuestion,
    Mistake,
    Question,
    TableExercise,
    WriteFunction,
)
from ..diagnosis import by_hand, errors, functions, slips
from ..diagnosis.by_hand.working_goal import values_of
from ..diagnosis.findings import Finding
from ..diagnosis.search import Clock
from ..mistake_names import Written
from ..solutions import stub_cell
from ..values import TooLargeError, exactly, is_number, leaves, plain, same, shown, to_digits
from . import on_tables

NOT_FINISHED = "Not finished yet."
DIGITS = 3  # that a by-hand answer must keep
_Found = TypeVar("_Found")
_IN_GENERAL = (
    "The cause is not clear from your working. Say in words what each number and each step "
    "stands for, and compare that with the question."
)
_NO_WORKING = (
    "A value alone does not show where it went wrong. Give your arithmetic, such as "
    "`5 / (5 + 3)`, and it will be read."
)
_TRACE_IT = (
    "Below is the smallest one that it gets wrong. Work through it on paper, and find the first "
    "step where your code differs."
)
_TOO_LARGE = "That holds many thousands of values, which is far more than the answer has."


def judge(exercise: Exercise, answer: Any, cells: Sequence[str] = ("",)) -> Result:
    """Never raises, whatever the answer is. The last of `cells` worked out a by-hand answer."""
    return _verdict(exercise, answer, cells)


def is_right(exercise: Exercise, answer: Any) -> bool:
    """The same mark as `judge` gives, with no time spent on why."""
    return _verdict(exercise, answer, None).passed


def judge_form(item: Item, answer: Any) -> Result:
    """For homework: say only whether the answer is the right kind of thing. Never raises."""
    if isinstance(item, Question):
        result = judge_choice(item, answer)
        return result if result.mistake is None and not result.passed else _well_formed()
    if isinstance(item, TableExercise) and callable(answer):
        fault = on_tables.fault_in_form(item, answer)
        return _well_formed() if fault is None else _unless_blank(item, answer, fault)
    result = _verdict(item, answer, None)
    if result.status == "not attempted":
        return result
    try:
        if isinstance(item, ByHand):
            given = [plain(answer, like=(expected := plain(item.reference(**item.numbers))))]
        elif isinstance(item, WriteFunction) and callable(answer):
            expected = attempt(item.reference, item.cases[0]).value
            with contextlib.redirect_stdout(io.StringIO()):  # it has printed once already
                tries = [attempt(answer, case, like=expected) for case in item.cases]
            if error := tries[0].error:
                meaning = errors.explain(error, answer)
                sentence = f"It failed on a simple case. {meaning.sentence if meaning else ''}"
                return Result("crashed", sentence.strip(), described(error))
            if tries[0].value is None:
                return Result("wrong", on_tables.NO_RETURN)
            given = [each.value for each in tries]
        else:
            return result
        slip = slips.in_form(given[0], expected, from_function=isinstance(item, WriteFunction))
    except Exception:
        return result
    slip = slip or _quietly(lambda: slips.not_as_asked(item, given))
    return Result("wrong", slip.sentence) if slip else _well_formed()


def _well_formed() -> Result:
    return Result("well formed", "Homework does not say whether an answer is right.")


def judge_choice(question: Question, letter: object) -> Result:
    is_empty = isinstance(letter, str) and not letter.strip()
    if letter is ... or (is_empty and isinstance(question, MatchedQuestion)):
        return Result("not attempted", question.advice_if_blank)
    option = question.lettered.get(question.letter_in(letter) or "")
    if option is None:
        return Result("wrong", question.advice_if_unknown)
    if option.right:
        return Result("right", option.feedback)
    return Result("wrong", option.feedback, mistake=Written(option.text))


def _verdict(exercise: Exercise, answer: Any, cells: Sequence[str] | None) -> Result:
    """With None for `cells`, no cause is looked for."""
    clock = Clock()
    try:
        if isinstance(exercise, FunctionExercise) and not callable(answer):
            return _not_a_function(exercise, answer)
        if isinstance(exercise, WriteFunction):
            return _judge_function(exercise, answer, clock if cells is not None else None)
        if isinstance(exercise, TableExercise):
            return _unless_blank(exercise, answer, on_tables.judge(exercise, answer))
        assert isinstance(exercise, ByHand)
        return _judge_by_hand(exercise, answer, cells, clock)
    except TooLargeError:
        return Result("wrong", _TOO_LARGE, mistake="too-large")
    except Exception as error:
        return Result("crashed", "The answer could not be read as a value.", described(error))


def known_answers(exercise: ByHand) -> Iterator[tuple[bool, Mistake | None, Any]]:
    """Whether it may be rounded, its mistake if it is wrong, and its value. The first match counts.

    Exact matches come first, since a rounded right answer may be exactly some mistake.
    """
    expected = plain(exercise.reference(**exercise.numbers))
    for may_round, mistakes in (
        (False, exercise.first_mistakes),
        (True, exercise.first_mistakes),
        (True, exercise.mistakes),
    ):
        yield may_round, None, expected
        for mistake, value in values_of(mistakes, exercise.numbers):
            yield may_round, mistake, value


def _judge_by_hand(
    exercise: ByHand, answer: Any, cells: Sequence[str] | None, clock: Clock
) -> Result:
    expected = plain(exercise.reference(**exercise.numbers))
    given = plain(answer, like=expected)
    if blanks := sum(leaf is ... or leaf is None for leaf in leaves(given)):
        return _left_blank(exercise, is_begun=blanks < len(leaves(given)))
    for may_round, mistake, value in known_answers(exercise):
        if same(given, value, to_digits(DIGITS) if may_round else exactly):
            if mistake is None:
                return Result("right", exercise.reasoning)
            found = _quietly(
                partial(by_hand.with_working, mistake, exercise, given, cells or [], clock)
            )
            found = found or Finding.of(mistake)
            return _told("wrong", found.sentence, "", found)
    if slip := slips.in_form(given, expected):
        return Result("wrong", slip.sentence, f"your answer: {shown(given)}", slip.name)
    if cells is None:
        return Result("wrong", "")

    found = _quietly(lambda: by_hand.diagnose(exercise, given, cells, clock))
    found = found or slips.nearly(given, expected)
    impossible = _quietly(lambda: slips.impossible(exercise, given))
    if found:
        said = [found.sentence]
    elif _quietly(lambda: by_hand.has_working(exercise, cells)):
        said = [_IN_GENERAL]
    else:
        said = [_NO_WORKING]
    if impossible and not (found and found.name == "percentage"):
        said.insert(0, impossible.sentence)
    if isinstance(expected, dict):
        wrong = [key for key in expected if not same(given[key], expected[key], to_digits(DIGITS))]
        if right := [f"`{key}`" for key in expected if key not in wrong]:
            said.insert(0, f"You have {', '.join(right)} right, so look at the rest.")
        given, expected = ({key: both[key] for key in wrong} for both in (given, expected))
    details = f"your answer: {shown(given)}"
    result = _told("wrong", " ".join(said), details, found or impossible)
    result.expected = "" if result.mended else shown(expected)
    return result


def _not_a_function(exercise: FunctionExercise, answer: Any) -> Result:
    if answer is ... or answer is None:
        return _left_blank(exercise)
    call = f'check("{exercise.slug}", {exercise.reference.__name__})'
    return Result("wrong", f"Pass the function itself, with no brackets after it: `{call}`.")


def _unless_blank(exercise: TableExercise, answer: Callable[..., Any], result: Result) -> Result:
    if not result.passed and has_blank(answer, returned_nothing=result.mistake == "no-return"):
        return _left_blank(exercise, is_begun=differs_from(stub_cell(exercise), answer))
    return result


def _judge_function(exercise: WriteFunction, answer: Any, clock: Clock | None) -> Result:
    cases = exercise.all_cases
    expected = [attempt(exercise.reference, case) for case in cases]
    given = _attempts(exercise, answer, expected)
    failed = [i for i in range(len(given)) if not given[i].agrees_with(expected[i])]
    if not failed:
        return Result("right", exercise.reasoning)
    first = given[failed[0]]
    returned_nothing = first.error is None and first.value is None
    if has_blank(answer, returned_nothing) or any(leaf is ... for leaf in leaves(first.value)):
        return _left_blank(exercise, is_begun=differs_from(stub_cell(exercise), answer))
    if clock is None:
        return Result("wrong", "")

    found = _quietly(lambda: functions.diagnose(exercise, answer, given, expected, clock))
    alike = [i for i in failed if type(given[i].error) is type(first.error)]
    case = failed[0] if found else min(alike, key=lambda i: _size(cases[i], expected[i]))
    details = _comparison(exercise, cases[case], expected[case].value, given[case], answer)
    passed = f"It gets {len(given) - len(failed)} of {len(given)} test cases right. {_TRACE_IT}"
    if first.error:
        sentence = found.sentence if found else "Here is the smallest input that caused it."
        return _told("crashed", sentence, details, found)
    said = [found.sentence if found else passed]
    impossible = slips.impossible(exercise, given[case].value)
    if impossible and (not found or found.mended):
        said.insert(0, impossible.sentence)
    return _told("wrong", " ".join(said), details, found or impossible)


def _attempts(
    exercise: WriteFunction, function: Callable[..., Any], expected: list[Attempt]
) -> list[Attempt]:
    """What the learner prints is shown for the written cases only."""
    given = []
    for number, (case, ours) in enumerate(zip(exercise.all_cases, expected, strict=True)):
        with contextlib.ExitStack() as stack:
            if number >= len(exercise.cases):
                stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            given.append(attempt(function, case, like=ours.value))
        if isinstance(error := given[-1].error, TooLargeError):
            raise error
    return given


def _quietly(diagnose: Callable[[], _Found]) -> _Found | None:
    """A learner's code can be anything, and a failed diagnosis must not cost the verdict."""
    with warnings.catch_warnings(), contextlib.suppress(Exception):
        warnings.simplefilter("ignore")
        return diagnose()
    return None


def _told(status: Status, sentence: str, details: str, found: Finding | None) -> Result:
    if found is None:
        return Result(status, sentence, details)
    result = Result(status, sentence, "\n\n".join(filter(None, [found.lines, details])), found.name)
    result.mended = found.mended
    return result


def _size(case: tuple[Any, ...], expected: Attempt) -> tuple[bool, int, float]:
    """An undefined answer comes last, since it shows little about a formula."""
    values = leaves(plain(case))
    return not expected.is_ordinary, len(values), sum(abs(e) for e in values if is_number(e))


def _comparison(
    exercise: Exercise, case: tuple[Any, ...], wanted: Any, got: Attempt, answer: Callable[..., Any]
) -> str:
    names = inspect.signature(exercise.reference).parameters
    rows = [(name, shown(value)) for name, value in zip(names, case, strict=False)]
    rows.append(("expected", shown(wanted)))
    if got.error is None:
        rows.append(("yours", shown(got.value)))
    else:
        rows += [("error", described(got.error)), ("in line", failing_line(got.error, answer))]
    width = max(len(label) for label, _ in rows) + 1
    return "\n".join(f"{label + ':':<{width}} {text}" for label, text in rows if text)


def _left_blank(exercise: Exercise, is_begun: bool = False) -> Result:
    """A half-filled answer keeps this status, so that it never displaces a finished copy."""
    hint = f'For a hint, run `hint("{exercise.slug}")`.'
    result = Result("not attempted", f"Replace each `...` and run the cell again. {hint}")
    if is_begun:
        result.heading = NOT_FINISHED
    return result
