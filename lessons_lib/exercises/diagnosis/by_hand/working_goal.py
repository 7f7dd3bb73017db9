"""When an edit mends the working of a by-hand answer: on its own numbers, and on other draws."""

import ast
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from ...content import ByHand, Mistake
from ...values import leaves, parts_of, plain, same, to_digits, written_as
from ..edits import Setting
from ..programs import Program
from ..reading import of_reference
from ..running import Runner, Steps, TooMuchError, Trace, as_step, steps_in
from ..search import Clock
from ..trials import Wrong
from .quantities import Numbers, Quantities

ROUGHLY = to_digits(3)
_SMALL_WHOLES = {(as_step([number]),) for number in range(13)}  # they match too often by chance


class WorkingGoal:
    def __init__(self, exercise: ByHand, working: Program | None, clock: Clock) -> None:
        self.exercise, self._working, self._runner = exercise, working, Runner()
        self.expected = plain(exercise.reference(**exercise.numbers))
        self.quantities = Quantities(exercise, self._runner, clock)
        self._parts = self.quantities.parts(leaves(self.expected))
        self.reference = of_reference(exercise)
        (trace,) = self.traces(self.reference)
        # Working takes the turns of the reference's loops one at a time.
        turns = {(as_step([each]),) for node in _steps_in(trace) for each in trace[node]}
        known = {(as_step(each.values[:1]),): each.origin for each in self.quantities.all[::-1]}
        given = {step for step, origin in known.items() if origin == "given"}
        self.our_steps: set[Hashable] = {*_steps_in(trace).values(), *turns} - given - _SMALL_WHOLES
        self._sensible = set(known)
        self.mistaken = list(values_of(exercise.mistakes, exercise.numbers))
        self._latest: tuple[Program | None, Any] = None, None

    def value_of(self, program: Program) -> Any:
        if self._latest[0] is not program:
            try:
                self._latest = program, plain(self._runner.run(program), like=self.expected)
            except (Exception, TooMuchError):
                self._latest = program, None
        return self._latest[1]

    def setting(self, program: Program) -> Setting:
        def is_stray(node: ast.Constant) -> bool:
            return not self.quantities.stands_for_something(ast.literal_eval(node))

        (values,) = self.traces(program)
        bare = {each for each in program.answers if isinstance(each, ast.Constant)}
        return Setting(self.exercise, program, values, self._parts, bare, is_stray)

    def traces(self, program: Program) -> list[Trace]:
        return self._runner.traces(program, [dict(self.exercise.numbers)])

    def steps_in(self, program: Program) -> Steps:
        return _steps_in(*self.traces(program))

    def makes_sense(self, step: Hashable) -> bool:
        return step in self.our_steps or step in self._sensible

    def wrong(self, program: Program) -> Wrong:
        return wrong_parts(self.value_of(program), self.expected)

    def passes(self, program: Program) -> bool:
        return not self.wrong(program)

    def fewer_wrong(self, program: Program, wrong: Wrong) -> Wrong | None:
        return left if (left := self.wrong(program)) < wrong else None

    def holds(self, program: Program, is_evident: bool) -> bool:
        """There are so few evident slips that one which gives the exact answer is no accident."""
        is_round = same(written_as(self.expected, 1), self.expected)  # many formulas give 3 or 0.5
        is_exact = same(self.value_of(program), self.expected) and not is_round
        return (is_evident and is_exact) or self._behaves_as(program, self.exercise.reference)

    def mistake_in(self, program: Program) -> Mistake | None:
        value = self.value_of(program)
        alike = (mistake for mistake, wrong in self.mistaken if same(value, wrong, ROUGHLY))
        return next((each for each in alike if self._behaves_as(program, each.compute)), None)

    def _behaves_as(self, program: Program, wanted: Callable[..., Any]) -> bool:
        known: dict[int, Any] = {}

        def is_right(value: Any, numbers: Numbers) -> bool:
            if id(numbers) not in known:
                known[id(numbers)] = plain(wanted(**numbers))
            return not wrong_parts(plain(value, like=self.expected), known[id(numbers)])

        return self.quantities.holds_on_other_draws(self._working or program, program, is_right)


def values_of(mistakes: Sequence[Mistake], numbers: Numbers) -> Iterator[tuple[Mistake, Any]]:
    for mistake in mistakes:
        try:
            yield mistake, plain(mistake.compute(**numbers))
        except ArithmeticError:  # a later mistake may be 0/0 on some draws
            continue


def wrong_parts(value: Any, expected: Any) -> Wrong:
    theirs, ours = parts_of(value), parts_of(expected)
    fits = theirs.keys() == ours.keys()
    return frozenset(key for key in ours if not (fits and same(theirs[key], ours[key], ROUGHLY)))


def _steps_in(trace: Trace) -> Steps:
    return steps_in([{node: trace[node] for node in trace if not isinstance(node, ast.Name)}])
