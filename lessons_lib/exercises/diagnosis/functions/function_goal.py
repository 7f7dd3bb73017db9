"""When an edit mends a learner's function, and which written mistake a function behaves as."""

import ast
from collections.abc import Callable, Hashable
from functools import cache, cached_property
from typing import Any

from ...attempts import Attempt, attempt, close_enough, fresh
from ...content import Mistake, WriteFunction
from ...values import plain, same
from ..edits import Part, Setting, kind_of
from ..programs import Program, cloned, nodes_of, written
from ..reading import from_stub, of_reference, steps_of
from ..running import Runner, Steps, TooMuchError, Trace, steps_in
from ..trials import Wrong

Attempts = Callable[[int], Attempt]  # by the number of the case


class FunctionGoal:
    def __init__(
        self, exercise: WriteFunction, given: list[Attempt], expected: list[Attempt], has_is: bool
    ) -> None:
        self._exercise, self._runner, self._has_is = exercise, Runner(), has_is
        self._cases = cases = exercise.all_cases
        self.expected, self.reference = expected, of_reference(exercise)
        self.failed = [n for n, each in enumerate(given) if not each.agrees_with(self.expected[n])]
        self._watched = [cases[n] for n in sorted({*self.failed[:2], *range(min(3, len(cases)))})]
        self._mistaken: list[tuple[Mistake, Attempts]] = [
            (each, cache(lambda case, work=each.compute: attempt(work, cases[case])))
            for each in exercise.mistakes
        ]
        self._latest: tuple[Program, Attempts] | None = None

    def recognise(self, theirs: Attempts) -> Mistake | None:
        """The mistake that behaves as the answer does: on every case, or else the ordinary ones."""
        for only_ordinary in (False, True):
            for mistake, wrong in self._mistaken:
                shows_itself = False
                for case, ours in enumerate(self.expected):
                    # A mistake that cannot run on a case is not merely undefined there.
                    can_run = not isinstance(wrong(case).error, TypeError | LookupError)
                    is_undefined = not ours.is_ordinary or (can_run and not wrong(case).is_ordinary)
                    if only_ordinary and is_undefined:
                        continue
                    if only_ordinary and case and isinstance(theirs(case).error, ZeroDivisionError):
                        continue
                    if not theirs(case).agrees_with(wrong(case)):
                        break
                    shows_itself |= not wrong(case).agrees_with(ours)
                else:
                    if shows_itself:
                        return mistake
        return None

    def is_faithful(self, program: Program) -> bool:
        """Whether our copy of the function fails where the function does."""
        theirs = self._attempts(program)
        return self.failed == [
            n for n, e in enumerate(self.expected) if not theirs(n).agrees_with(e)
        ]

    def setting(self, program: Program) -> Setting:
        theirs = self._attempts(program)
        failing = [n for n in range(len(self._cases)) if self._wrong_in(theirs, n)]
        values = self._trace(program, [*failing[:2], 0])
        fixed = from_stub(program, self._exercise)
        return Setting(self._exercise, program, values, self._parts(program), fixed)

    def wrong(self, program: Program) -> Wrong:
        theirs = self._attempts(program)
        return frozenset(p for n in range(len(self._cases)) for p in self._wrong_in(theirs, n))

    def passes(self, program: Program) -> bool:
        theirs = self._attempts(program)
        return all(theirs(n).agrees_with(ours) for n, ours in enumerate(self.expected))

    def fewer_wrong(self, program: Program, wrong: Wrong) -> Wrong | None:
        theirs, cases = self._attempts(program), range(len(self._cases))
        first = next(n for n in cases if (n, 0) in wrong or (n, 1) in wrong)
        if self._wrong_in(theirs, first) >= wrong & {(first, 0), (first, 1)}:
            return None
        left: set[Hashable] = set()
        for case in cases:
            left |= self._wrong_in(theirs, case)
            if not left <= wrong:
                return None
        return frozenset(left) if len(left) <= len(wrong) * 2 / 3 else None  # a few may be luck

    def holds(self, program: Program, is_evident: bool) -> bool:
        """With no draws, a few cases are all that there is, and many edits would pass them."""
        function = self._runner.run(program)
        return (is_evident or bool(self._exercise.wide_answers)) and all(
            self._result(function, case, ours).agrees_with(ours)
            for case, ours in self._exercise.wide_answers
        )

    def mistake_in(self, program: Program) -> Mistake | None:
        theirs = self._attempts(program)
        # Any broken code agrees with a mistake that always fails, or always gives the same.
        if not (theirs(0).is_ordinary and (mistake := self.recognise(theirs))):
            return None
        # Where few cases failed, an edit that mends none has only changed how they fail.
        mends_none = not any(theirs(n).agrees_with(self.expected[n]) for n in self.failed)
        if mends_none and len(self.failed) < len(self._cases) / 2:
            return None
        return (
            mistake if len({repr(theirs(n).value) for n in range(len(self._cases))}) > 2 else None
        )

    def traces(self, program: Program) -> list[Trace]:
        return self._runner.traces(program, self._watched)

    def steps_in(self, program: Program) -> Steps:
        return steps_in(self.traces(program))

    @cached_property
    def our_steps(self) -> set[Hashable]:
        return set(self.steps_in(self.reference).values())

    def makes_sense(self, step: Hashable) -> bool:
        return step in self.our_steps

    def _trace(self, program: Program, cases: list[int]) -> Trace:
        traces = self._runner.traces(program, [self._cases[n] for n in cases])
        return {n: [v for each in traces for v in each.get(n, [])] for t in traces for n in t}

    def _attempts(self, program: Program) -> Attempts:
        if self._latest is None or self._latest[0] is not program:
            try:
                function = self._runner.run(program)
            except (Exception, TooMuchError):
                function = None
            self._latest = (
                program,
                cache(lambda n: self._result(function, self._cases[n], self.expected[n])),
            )
        return self._latest[1]

    def _result(self, function: Any, case: tuple[Any, ...], ours: Attempt) -> Attempt:
        try:
            value = function(*fresh(case, self._has_is))
            return Attempt(plain(value, like=ours.value))
        except (Exception, TooMuchError) as error:
            return Attempt(error=error)

    def _wrong_in(self, attempts: Attempts, case: int) -> set[Hashable]:
        """A pair of values is two parts, since each may have a slip of its own."""
        theirs, ours = attempts(case), self.expected[case]
        if not (isinstance(ours.value, list) and len(ours.value) == 2):
            return set() if theirs.agrees_with(ours) else {(case, 0)}
        pair = (
            theirs.value
            if isinstance(theirs.value, list) and len(theirs.value) == 2
            else [..., ...]
        )
        return {(case, n) for n in (0, 1) if not same(pair[n], ours.value[n], close_enough)}

    def _parts(self, program: Program) -> list[Part]:
        """The pieces of the reference, in the learner's names for its arguments."""
        values = self._trace(self.reference, list(range(min(4, len(self._cases)))))
        ours, theirs = (
            [n.arg for n in nodes_of(each.tree.body[-1]) if isinstance(n, ast.arg)]
            for each in (self.reference, program)
        )
        renamed = {old: written(new) for old, new in zip(ours, theirs, strict=False)}
        steps = steps_of(self.reference)
        # The whole answer would mend anything.
        answers = [n.value for n in self.reference.nodes if isinstance(n, ast.Return)]
        parts = {text: Part(written(text), "number") for text in ("0", "1", "2")}
        for node in (n for n in values if not isinstance(n, ast.Name) and n not in answers):
            for text in (ast.unparse(cloned(n, renamed)) for n in (node, cloned(node, steps))):
                parts.setdefault(text, Part(written(text), kind_of(values[node][0])))
        useful = (part for part in parts.values() if part.kind in ("number", "truth", "list"))
        return sorted(useful, key=lambda part: part.size)
