"""Why a learner's function is wrong."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...attempts import Attempt, uses_caret, uses_is
from ...content import WriteFunction
from ...values import exactly
from .. import errors, slips
from ..findings import Finding
from ..reading import of_function
from ..search import Clock, Search
from . import symptoms
from .function_goal import FunctionGoal

_SAY_ENOUGH_ALONE = {"caret", "divides-by-zero", "none", "used-up"}  # with no word on the error
_CHANGES_INPUT = Finding(
    "changes-input",
    "Your function changes a list that it was given. If you sort one list in place, it no longer "
    "lines up with the others. `sorted(...)` makes a copy.",
)
_NO_RETURN = Finding(
    "no-return",
    "Your function gave back `None`. Every path needs a `return` of a value, since `print` only "
    "shows. If you return a variable, check that it was given a value.",
)


def diagnose(
    exercise: WriteFunction,
    function: Callable[..., Any],
    given: list[Attempt],
    expected: list[Attempt],
    clock: Clock,
) -> Finding | None:
    """`given` has the function's attempt at each case, and `expected` the reference's."""
    goal = FunctionGoal(exercise, given, expected, uses_is(function))
    mistake = goal.recognise(given.__getitem__)
    written = Finding.of(mistake) if mistake else None
    program = of_function(function)
    search = Search(program, goal, clock) if program and goal.is_faithful(program) else None
    certain = search.certain_slip() if search else None
    # Many faults make a function give 0 every time, so that alone does not say which this is.
    if written and (len({repr(each.value) for each in given}) > 1 or given[0].error):
        return certain if certain and certain.mended and certain.name != written.name else written
    repaired = certain or (search.small_edits() if search else None)
    if written:
        return repaired if repaired and (certain or repaired.mended) else written

    pairs, first = list(zip(given, goal.expected, strict=True)), given[goal.failed[0]]
    if first.changed_its_input and not first.error:
        return _CHANGES_INPUT
    if program and (found := symptoms.sorted_apart(program)):
        return found
    undefined = symptoms.only_when_undefined(pairs)
    error = errors.explain(first.error, function) if first.error else None
    if repaired and (repaired.mended or not (error and error.name == "unknown-name")):
        is_news = error and not {error.name, repaired.name} & _SAY_ENOUGH_ALONE
        return _joined(undefined or (error if is_news else None), repaired)
    if undefined:
        return undefined
    if program and search and (found := symptoms.divides_by_zero(pairs, goal.setting(program))):
        return found

    found = error if first.error else _in_its_values(pairs, goal.failed[0])
    if uses_caret(function) and not found:
        found = errors.CARET
    if program and not found:
        found = symptoms.in_its_arguments(exercise, program)
    kind = symptoms.in_a_kind_of_case(exercise, pairs)
    return _joined(kind, found) if found else kind


def _joined(lead: Finding | None, found: Finding) -> Finding:
    return replace(found, sentence=f"{lead.sentence}\n\n{found.sentence}") if lead else found


def _in_its_values(pairs: symptoms.Pairs, first_failed: int) -> Finding | None:
    first, wanted = pairs[first_failed]
    if first.value is None:
        return _NO_RETURN
    if found := slips.in_form(first.value, wanted.value, from_function=True):
        return found
    if not (first.is_ordinary and wanted.is_ordinary):
        return None
    ordinary = [(a.value, b.value) for a, b in pairs if a.is_ordinary and b.is_ordinary]
    theirs, ours = map(list, zip(*ordinary, strict=True))
    return slips.in_value(theirs, ours, exactly) or slips.one_step_away(theirs, ours)
