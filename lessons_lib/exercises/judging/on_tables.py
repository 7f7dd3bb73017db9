"""Judge a function of a table: an analysis by its values, and an evaluation by placebo tests.

pandas and `audit` are loaded only when there is something to judge.
"""

import contextlib
import io
import re
import warnings
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, cast

from ..attempts import close_enough, described, differs_from, failing_line
from ..cards import Result
from ..content import Repair, TableExercise, WriteAnalysis
from ..diagnosis import slips, table_errors
from ..diagnosis.findings import Finding
from ..mistake_names import Flaw
from ..solutions import stub_cell
from ..values import leaves, plain, same, shown

if TYPE_CHECKING:
    from ...audit import Audit

Function = Callable[..., Any]
NOT_REPAIRED = "Not repaired yet."
_PARTS, _SHARE_IN_A_PART = 2, 0.8
NO_RETURN = "Your function gave back nothing. It needs a `return`."
_TOO_GOOD = (
    "The placebos pass, but on the real table it gives {:.3g}, which is better than any sound "
    "evaluation that we know of. Check that it is measured on the rows that the model will meet, "
    "and not on an easy part of them."
)
_NO_CAUSE = (
    'It runs, but gives other values than ours. Run it on `table_for("{}")` one step at a time, '
    "and compare each step with the question."
)
_ONLY_ON_THE_WHOLE = (
    "It agrees with ours on the whole table, but not on a part of it. Either a count or figure is "
    "typed in, or a step differs from the question's and gives the same result here by luck."
)


def judge(exercise: TableExercise, answer: Function) -> Result:
    try:
        if isinstance(exercise, Repair):
            return _judge_repair(exercise, answer)
        assert isinstance(exercise, WriteAnalysis)
        return _judge_analysis(exercise, answer)
    except (Exception, SystemExit) as error:
        return _stopped_by(error, exercise, answer)


def fault_in_form(exercise: TableExercise, answer: Function) -> Result | None:
    """For homework: whether it runs on the real table, and gives the right kind of thing."""
    try:
        value = answer(exercise.fresh_table())
        if isinstance(exercise, Repair):
            from ...audit import inputs, running

            scale = inputs.scale_of(exercise.metric, exercise.chance, exercise.perfect)
            running.real_figure(value, scale)
            if not exercise.stub or differs_from(stub_cell(exercise), answer):
                return None
            return Result("not attempted", "The function is still as you were given it.")
        expected = _value(exercise.reference, exercise.fresh_table())
        return _in_form(plain(value, expected), expected)
    except (Exception, SystemExit) as error:
        return _stopped_by(error, exercise, answer)


def audited(exercise: Repair, answer: Function, seed: int = 0) -> "Audit":
    from ... import audit

    return audit.placebo(
        answer,
        exercise.fresh_table(),
        exercise.label,
        groups=exercise.groups,
        known_later=exercise.known_later,
        metric=exercise.metric,
        chance=exercise.chance,
        perfect=exercise.perfect,
        seed=seed,
    )


def verdict_on(exercise: Repair, found: "Audit") -> Result:
    skill = found.scale.skill
    if not found.passed:
        return Result("wrong", found.explanation, mistake=cast(Flaw, found.flaw))
    if exercise.ceiling is not None and skill(found.real) > skill(exercise.ceiling):
        return Result("wrong", _TOO_GOOD.format(found.real), mistake="too-good")
    return Result("right", f"{exercise.reasoning}\n\n{found.explanation}".strip())


def _judge_repair(exercise: Repair, answer: Function) -> Result:
    found = audited(exercise, answer)
    result = verdict_on(exercise, found)
    if not result.passed and not differs_from(stub_cell(exercise), answer):
        result = Result("not attempted", result.message)
        result.heading = NOT_REPAIRED
    result.draw = lambda: found.picture()._repr_html_() or ""
    return result


def _judge_analysis(exercise: WriteAnalysis, answer: Function) -> Result:
    def agree(given: Any, expected: Any) -> bool:
        return same(given, expected, close)

    def close(given: float, expected: float) -> bool:
        return close_enough(given, expected) or abs(given - expected) <= exercise.tolerance

    whole, *parts = _whole_and_parts(exercise)
    expected = _value(exercise.reference, whole)
    given = [plain(answer(whole.copy()), expected)]
    if (fault := _in_form(given[0], expected)) is not None:
        return fault
    given += [_value(answer, part, like=expected) for part in parts]
    _value(answer, whole)  # so that any model that it shares is not left fitted to a part

    def matches(function: Function) -> bool:
        theirs = (_value(function, table, like=expected) for table in [whole, *parts])
        return all(map(agree, given, theirs))

    if matches(exercise.reference):
        return Result("right", exercise.reasoning)
    details = f"yours, on the whole table: {shown(given[0])}"
    found = next((Finding.of(each) for each in exercise.mistakes if matches(each.compute)), None)
    if not found and agree(given[0], expected):
        return Result("wrong", _ONLY_ON_THE_WHOLE)
    if not found and agree(given[0], slips.times(len(whole), expected)):
        found = Finding(
            "not-divided", "That is a count or a total. Divide it by the number of rows."
        )
    if found := found or slips.in_value(given[0], expected, close):
        return Result("wrong", found.sentence, details, found.name)
    return Result("wrong", _NO_CAUSE.format(exercise.slug), details, expected=shown(expected))


def _whole_and_parts(exercise: WriteAnalysis) -> Iterator[Any]:
    yield (table := exercise.fresh_table())
    table = table.reset_index(drop=True)
    for seed in range(_PARTS):
        part = table.sample(frac=_SHARE_IN_A_PART, random_state=seed)
        yield part.sort_index().reset_index(drop=True)


def _value(function: Function, table: Any, like: Any = None) -> Any:
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        value = function(table.copy())
    is_a_series = hasattr(value, "to_dict") and value.ndim == 1  # whose labels matter too
    return plain(value, {} if like is None and is_a_series else like)


def _in_form(given: Any, expected: Any) -> Result | None:
    if any(leaf is ... for leaf in leaves(given)):
        return Result("not attempted", "Replace each `...` and run the cell again.")
    if given is None:
        return Result("wrong", NO_RETURN, mistake="no-return")
    slip = slips.in_form(given, expected, from_function=True)
    return Result("wrong", slip.sentence, mistake=slip.name) if slip else None


def _stopped_by(error: BaseException, exercise: TableExercise, answer: Function) -> Result:
    from ...audit import CannotAuditError, running

    if isinstance(error, CannotAuditError):
        gave_nothing = str(error) == running.GAVE_NOTHING
        return Result("wrong", str(error), mistake="no-return" if gave_nothing else None)
    found = table_errors.explain(error, answer, list(map(str, exercise.fresh_table().columns)))
    line = failing_line(error, answer)
    # scikit-learn wraps the error of a fold in a long account, which ends with that error.
    cause = re.findall(r"^\w+Error: .*", str(error), re.MULTILINE)
    details = [f"error:   {cause[-1][:400] if cause else described(error)}"]
    details += [f"in line: {line}"] if line else []
    sentence = found.sentence if found else "This is what Python said."
    return Result("crashed", sentence, "\n".join(details), found.name if found else None)
