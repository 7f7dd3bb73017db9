"""Why a by-hand answer is wrong: from its working if there is any, or else from its value."""

import ast
import contextlib
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ...content import ByHand, Mistake
from ...mistake_names import MistakeName
from ...values import exactly, is_number, parts_of, plain, same, to_digits, written_as
from .. import slips
from ..findings import Finding, quoted, stated
from ..programs import Program
from ..reading import of_working
from ..search import Clock, Search
from .working_goal import ROUGHLY, WorkingGoal, wrong_parts

_SLIPS_OF_THE_PEN = {"decimal-point", "percentage", "missing-brackets"}


def has_working(exercise: ByHand, cells: Sequence[str]) -> bool:
    """Code that cannot be followed is working too."""
    working = of_working(cells, exercise.slug)
    return _shows_steps(working) if working else any(cells)


def diagnose(exercise: ByHand, given: Any, cells: Sequence[str], clock: Clock) -> Finding | None:
    goal, working = _read(exercise, given, cells, clock)
    if found := _partly_a_mistake(goal, given):
        return found
    if working:
        search = Search(working, goal, clock)
        found = _rounded_on_the_way(goal, given, working)
        if found := found or search.certain_slip() or search.small_edits():
            return found
    found = slips.in_value(given, goal.expected, ROUGHLY) or _scaled_mistake(goal, given)
    if working:
        # No edit moved a point, so a value that is ten times out is so by chance.
        found = found if found and found.name != "decimal-point" else None
        return found or _stopped_early(goal, given) or _in_its_numbers(exercise, working)
    if found or _is_round(given):
        return found
    return _stopped_early(goal, given) or slips.one_step_away(given, goal.expected, ROUGHLY)


def with_working(
    mistake: Mistake, exercise: ByHand, given: Any, cells: Sequence[str], clock: Clock
) -> Finding | None:
    """What to say in place of a written mistake, if the working gives its value only by chance."""
    if not has_working(exercise, cells):
        return None
    goal, working = _read(exercise, given, cells, clock)
    if not working:
        return None
    # Numbers that the mistake ignores must have cancelled out of this working.
    has_more = any(
        _matters(exercise.reference, exercise, name)
        and not _matters(mistake.compute, exercise, name)
        for name in _numbers_used(exercise, working)
    )
    if not has_more and goal.mistake_in(working):
        return None
    found = Search(working, goal, clock).small_edits(may_be_two=False)
    return found if found and (has_more or found.name in _SLIPS_OF_THE_PEN) else None


def _read(
    exercise: ByHand, given: Any, cells: Sequence[str], clock: Clock
) -> tuple[WorkingGoal, Program | None]:
    """No working unless it gives the answer, since it may lean on something that we cannot see."""
    goal = WorkingGoal(exercise, working := of_working(cells, exercise.slug), clock)
    is_usable = working and _shows_steps(working) and same(goal.value_of(working), given)
    return goal, working if is_usable else None


def _is_round(given: Any) -> bool:
    """Such as 0.5, which equals too many things by chance."""
    return is_number(given) and exactly(given, written_as(float(given), 1))


def _shows_steps(working: Program) -> bool:
    return any(isinstance(n, ast.BinOp | ast.AugAssign | ast.Call) for n in working.nodes)


def _partly_a_mistake(goal: WorkingGoal, given: Any) -> Finding | None:
    """Some values are right, and the others are those that a written mistake gives."""
    wrong, theirs = wrong_parts(given, goal.expected), parts_of(given)
    for mistake, value in goal.mistaken:
        parts = parts_of(value)
        agrees = all(same(theirs.get(key), parts.get(key), ROUGHLY) for key in wrong)
        if agrees and wrong_parts(value, goal.expected) > wrong:
            names = " and ".join(_label(key) for key in parts if key in wrong)
            return Finding.of(mistake, f"A common mistake gives the same {names} as yours:")
    return None


def _rounded_on_the_way(goal: WorkingGoal, given: Any, working: Program) -> Finding | None:
    """Rounded numbers in the working move its result a little from ours, or from a mistake's."""

    def is_near(value: Any, share: float) -> bool:
        return same(given, value, lambda a, b: math.isclose(a, b, rel_tol=share))

    for node in working.nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, float):
            is_rounded = goal.quantities.is_rounded(node.value)
            is_long = is_rounded or node.value != written_as(node.value, 2)
            for mistake, value in goal.mistaken:
                if is_long and is_near(value, 0.002) and not is_near(goal.expected, 0.01):
                    return Finding.of(mistake)
            if is_rounded and is_near(goal.expected, 0.03):
                sentence = (
                    f"That is close, but {quoted(node)} has been rounded, and the error carries "
                    "through. Leave the arithmetic to Python."
                )
                return Finding("rounded", sentence, working.quote(node))
    return None


def _scaled_mistake(goal: WorkingGoal, given: Any) -> Finding | None:
    for mistake, value in goal.mistaken:
        if same(given, slips.times(100, value), ROUGHLY):
            return Finding.of(
                mistake, "Give a share, and not a percentage. There is a second fault:"
            )
        if same(given, value, to_digits(2)) and not same(given, goal.expected, to_digits(1)):
            return Finding.of(mistake, "To two digits, your value is what a common mistake gives:")
    return None


def _stopped_early(goal: WorkingGoal, given: Any) -> Finding | None:
    kinds = {
        "given": "one of the problem's own numbers",
        "step": "only a step on the way to the answer",
    }
    for each in goal.quantities.all if is_number(given) and not _is_round(given) else ():
        if each.origin in kinds and same(given, each.values[0], ROUGHLY):
            name: MistakeName = "count" if isinstance(given, int) else "stopped-early"
            return Finding(name, f"That is {kinds[each.origin]}.")
    return None


def _in_its_numbers(exercise: ByHand, working: Program) -> Finding | None:
    """The working has a number that plays no part, or lacks one that does."""
    numbers = {name: value for name, value in exercise.numbers.items() if is_number(value)}
    told = {name: f"`{value:g}`{stated(exercise, value)}" for name, value in numbers.items()}
    used = _numbers_used(exercise, working)
    needed = [name for name in numbers if _matters(exercise.reference, exercise, name)]
    if spare := [told[name] for name in used if name not in needed]:
        sentence = f"Your working uses {' and '.join(spare)}, which should play no part."
        return Finding("number-not-needed", sentence)
    known = [0, 1, 2, 100, *numbers.values(), *(100 * value for value in numbers.values())]
    if len(used) < 2 or not all(any(exactly(e, k) for k in known) for e in _constants(working)):
        return None  # it may be inside a number that was worked out in the head
    written_down = [*_constants(working), 0, 1, 2]
    unused = [
        told[name]
        for name in needed
        if not any(exactly(each, numbers[name] * by) for each in written_down for by in (1, 100))
    ]
    sentence = f"Your working leaves out {' and '.join(unused)}, which the answer depends on."
    return Finding("number-left-out", sentence) if unused else None


def _constants(working: Program) -> list[float]:
    values = (ast.literal_eval(n) for n in working.nodes if isinstance(n, ast.Constant))
    return [value for value in values if is_number(value) and value not in (0, 1, 2)]


def _numbers_used(exercise: ByHand, working: Program) -> list[str]:
    """Those that are written in it, and could be no other of the problem's numbers."""
    values, used = list(exercise.numbers.values()), _constants(working)
    return [
        name
        for name, value in exercise.numbers.items()
        if is_number(value)
        and values.count(value) == 1
        and any(exactly(each, value) for each in used)
    ]


def _matters(work: Callable[..., Any], exercise: ByHand, name: str) -> bool:
    numbers = exercise.numbers
    with contextlib.suppress(ArithmeticError, ValueError, TypeError):
        changed = work(**{**numbers, name: numbers[name] * 0.93})
        return not same(plain(changed), plain(work(**numbers)))
    return True


def _label(key: Hashable) -> str:
    return f"value {key + 1}" if isinstance(key, int) else f"`{key}`"
