"""Why a by-hand answer is wrong: from its working if there is any, or else from its value."""

import ast
import contextlib
import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

from ..content import ByHand, Mistake
from ..values import exactly, is_number, parts_of, plain, same, to_digits
from . import slips
from .edits import LIKELY, SURE, edits
from .findings import Finding, quoted
from .programs import Program, cloned, written
from .reading import of_working
from .search import Clock, Search
from .working_goal import ROUGHLY, WorkingGoal, wrong_parts

_SLIPS_OF_THE_PEN = {"decimal-point", "percentage", "missing-brackets"}
_SLIPS_IN_OURS = {"extra-brackets", "wrong-number", "upside-down", "extra-term", "extra-step"}


def has_working(exercise: ByHand, cells: Sequence[str]) -> bool:
    return _shows_steps(of_working(cells, exercise.slug))


def diagnose(exercise: ByHand, given: Any, cells: Sequence[str], clock: Clock) -> Finding | None:
    goal = WorkingGoal(exercise, clock)
    if found := _partly_a_mistake(goal, given):
        return found
    working = _working_for(given, goal, cells)
    if working and (found := _rounded_on_the_way(goal, given, working)):
        return found
    search = Search(working, goal, clock) if working else None
    if search and _shows_steps(working) and (found := search.small_edits()):
        return found
    if found := slips.in_value(given, goal.expected, ROUGHLY) or _scaled_mistake(goal, given):
        return found
    if search:
        found = None if _shows_steps(working) else search.small_edits()
        found = found or search.wrong_part() or search.certain_slip()
    found = found or _stopped_early(goal, given) or _slip_that_equals(goal, given, clock)
    return found or (_in_its_numbers(exercise, working) if working else None)


def with_working(
    mistake: Mistake, exercise: ByHand, given: Any, cells: Sequence[str], clock: Clock
) -> Finding | None:
    """What to say in place of a written mistake, if the working gives its value only by chance."""
    if not has_working(exercise, cells):
        return None
    goal = WorkingGoal(exercise, clock)
    if not (working := _working_for(given, goal, cells)):
        return None
    # Numbers that the mistake ignores must have cancelled out of this working.
    has_more = any(
        _matters(exercise.reference, exercise, name)
        and not _matters(mistake.compute, exercise, name)
        for name in _numbers_used(exercise, working)
    )
    if not has_more and goal.mistake_in(working, working):
        return None
    found = Search(working, goal, clock).small_edits()
    if found and found.mended and (has_more or found.name in _SLIPS_OF_THE_PEN):
        return found
    return Finding.of(mistake, "That equals what this mistake gives.")


def _working_for(given: Any, goal: WorkingGoal, cells: Sequence[str]) -> Program | None:
    """None unless it gives the answer, since it may lean on something that we cannot see."""
    working = of_working(cells, goal.exercise.slug)
    return working if working and same(goal.value_of(working), given) else None


def _shows_steps(working: Program | None) -> bool:
    return bool(working and any(isinstance(n, ast.BinOp | ast.Call) for n in working.nodes))


def _partly_a_mistake(goal: WorkingGoal, given: Any) -> Finding | None:
    """Some values are right, and the others are those that a written mistake gives."""
    wrong, theirs = wrong_parts(given, goal.expected), parts_of(given)
    for mistake, value in goal.mistaken:
        parts = parts_of(value)
        agrees = all(same(theirs.get(key), parts.get(key), ROUGHLY) for key in wrong)
        if agrees and wrong_parts(value, goal.expected) > wrong:
            names = " and ".join(_label(key) for key in parts if key in wrong)
            sentence = f"What you have for {names} equals what this mistake gives."
            return Finding.of(mistake, sentence)
    return None


def _rounded_on_the_way(goal: WorkingGoal, given: Any, working: Program) -> Finding | None:
    def is_near(theirs: float, ours: float) -> bool:
        return math.isclose(theirs, ours, rel_tol=0.03)

    for node in (
        working.nodes if _shows_steps(working) and same(given, goal.expected, is_near) else ()
    ):
        value = ast.literal_eval(node) if isinstance(node, ast.Constant) else None
        if isinstance(value, float) and goal.quantities.is_rounded(value):
            sentence = (
                f"That is close, but {quoted(node)} has been rounded, and the error carries "
                "through. Leave the arithmetic to Python."
            )
            return Finding("rounded", sentence, working.quote(node))
    return None


def _scaled_mistake(goal: WorkingGoal, given: Any) -> Finding | None:
    for mistake, value in goal.mistaken:
        if same(given, slips.times(100, value), ROUGHLY):
            lead = "That equals what this mistake gives, as a percentage. The share is wanted."
        elif same(given, value, to_digits(2)) and not same(given, goal.expected, to_digits(1)):
            lead = "That equals what this mistake gives, rounded."
        else:
            continue
        return Finding.of(mistake, lead)
    return None


def _stopped_early(goal: WorkingGoal, given: Any) -> Finding | None:
    kinds = {"given": "one of the problem's own numbers", "step": "only a step on the way"}
    for each in goal.quantities.all if is_number(given) and given not in (0, 1) else ():
        if each.origin in kinds and each.name and same(given, each.values[0], ROUGHLY):
            sentence = f"That equals {quoted(each.name)}, which is {kinds[each.origin]}."
            return Finding("count" if isinstance(given, int) else "stopped-early", sentence)
    return None


def _slip_that_equals(goal: WorkingGoal, given: Any, clock: Clock) -> Finding | None:
    """With no working to read, try slips in our own. Only one of them may give the value."""
    steps = [q for q in goal.quantities.all if q.formula and same(q.values[0], goal.expected)]
    if not (steps and is_number(given)) or given in (0, 1):
        return None
    numbers = {name: written(repr(value)) for name, value in goal.exercise.numbers.items()}
    ours = _program_of(ast.unparse(cloned(steps[-1].formula, numbers)))
    slipped = (
        ours.edited(edit.swaps)
        for edit in edits([*SURE, *LIKELY], goal.setting(ours))
        if edit.name in _SLIPS_IN_OURS
    )
    texts = {
        ast.unparse(each.tree).removeprefix("answer = ")
        for each in slipped
        if same(given, goal.value_of(each), ROUGHLY)
    }
    if len(texts) != 1 or not (found := Search(_program_of(*texts), goal, clock).small_edits()):
        return None
    sentence = f"That equals {quoted(*texts)}. If that is how you worked it out: {found.sentence}"
    return replace(found, sentence=sentence, lines="")


def _in_its_numbers(exercise: ByHand, working: Program) -> Finding | None:
    """The working has a number that plays no part, or lacks one that does."""
    numbers = {name: value for name, value in exercise.numbers.items() if is_number(value)}
    told = {name: f"{quoted(name)} ({value:g})" for name, value in numbers.items()}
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


def _program_of(formula: str) -> Program:
    return Program(ast.parse(line := f"answer = {formula}"), "answer", [(1, line)])
