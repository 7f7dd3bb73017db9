"""Whether an edit undoes a fault.

An edit can give the right values and still be false: halving one number makes up for doubling
another. So the values that the code works out on the way are compared with the reference's.
"""

import ast
import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from ..content import Mistake
from .edits import Edit, Setting, clutter
from .findings import Finding
from .programs import Program
from .running import Steps, Trace, as_step

Wrong = frozenset[Hashable]  # the parts of an answer that are not right

# These only turn something round, or add one step at the very end. They cannot make a written
# mistake out of an answer that had nothing to do with it.
_PLAIN = {
    *("wrong-way-round", "wrong-comparison", "wrong-sign", "wrong-order", "wrong-base"),
    *("upside-down", "and-or", "decimal-point", "no-root", "not-squared"),
    *("complement", "not-divided"),
}
# These change one number, name or sign. A larger edit can bring an answer nearer by chance.
_SMALL = {
    *_PLAIN,
    *("wrong-number", "wrong-position", "miscounted", "wrong-name", "wrong-operator"),
    *("off-by-one", "misplaced-brackets", "if-for-elif"),
}
_POWERS = {"no-root": r"sqrt|\*\* 0\.5", "not-squared": r"\*\* 2"}


class Goal(Protocol):
    reference: Program

    @property
    def our_steps(self) -> set[Hashable]:
        """The values that the reference works out."""

    def traces(self, program: Program) -> list[Trace]: ...

    def steps_in(self, program: Program) -> Steps: ...

    def makes_sense(self, step: Hashable) -> bool:
        """Whether a right answer might work that value out."""

    def setting(self, program: Program) -> Setting: ...

    def wrong(self, program: Program) -> Wrong: ...

    def passes(self, program: Program) -> bool: ...

    def fewer_wrong(self, program: Program, wrong: Wrong) -> Wrong | None:
        """What is still wrong, or None unless something is mended and nothing is broken."""

    def holds(self, program: Program, is_evident: bool) -> bool:
        """Whether a program that passes is right on other cases too."""

    def mistake_in(self, program: Program) -> Mistake | None: ...


@dataclass
class Trial:
    """An edit, and what came of it. `before` and `wrong` are of the code as it was."""

    goal: Goal
    setting: Setting
    before: Steps
    wrong: Wrong
    edit: Edit
    after: Program
    left: Wrong | None

    @cached_property
    def steps(self) -> Steps:
        return self.goal.steps_in(self.after)

    @property
    def fault(self) -> Finding:
        return self.edit.finding(self.setting)

    @property
    def gains(self) -> int:
        """How many more of the reference's steps it has, on the way to its answer."""
        ends = {self.steps.get(each) for each in self.after.answers}
        return len({*self.steps.values()} & self.goal.our_steps - {*self.before.values(), *ends})

    @property
    def spoils_a_step(self) -> bool:
        """Whether it loses steps that were right. One may have been right by chance."""
        had = {step for node, step in self.before.items() if not isinstance(node, ast.Name)}
        return len(had & self.goal.our_steps - {*self.steps.values()}) >= max(1, self.gains)

    @property
    def is_in_a_helper(self) -> bool:
        program = self.setting.program
        places = (each for node in self.edit.swaps for each in program.above(node))
        return any(isinstance(p, ast.FunctionDef) and p.name != program.result for p in places)

    @property
    def rank(self) -> tuple[bool, float]:
        distance = len({*self.steps.values()} ^ self.goal.our_steps)
        return self.is_in_a_helper, distance + self.edit.cost

    @property
    def is_tidy(self) -> bool:
        return clutter(self.after) <= clutter(self.setting.program)

    def is_a_fault_by_itself(self, uncovers_a_mistake: bool = False) -> bool:
        """For an edit that leaves the answer wrong, and so must show its worth in another way."""
        if self.edit.name == "complement" and self.edit.cost:
            return False  # adding a "1 -" lands on another formula's values too easily
        if self.edit.adds_a_step and not (self.left or self._adds_one_of_our_steps()):
            return False  # it may be a step towards a mistake, and away from the answer
        is_plain = uncovers_a_mistake and self.edit.name in _PLAIN and not self.is_in_a_helper
        is_plain &= not self.edit.cost or self.edit.at in self.setting.program.answers
        is_small = self.edit.name in _SMALL and not self.edit.is_borrowed
        is_nearer = is_small and (self.left or self.gains)
        is_evident = self.edit.is_evident and not self.edit.cost
        if not (is_evident or is_plain or (is_nearer and self._makes_sense())):
            return False
        if not self.is_tidy or self.spoils_a_step:
            return False
        # A few cases may have been right by luck, but not most of them.
        return len(self.goal.wrong(self.after) - self.wrong) <= 1 + len(self.wrong) / 4

    def is_a_true_mend(self) -> bool:
        """For an edit that makes the answer pass."""
        if self.edit.is_evident:
            return True
        is_sound = self.is_tidy and not (self.is_in_a_helper and self.spoils_a_step)
        return is_sound and self._makes_sense() and not self._has_a_needless_condition()

    def next_setting(self) -> Setting:
        """A further edit may not mend what this one made."""
        setting = self.goal.setting(self.after.apart())
        made = (n for n in setting.program.nodes if _end_of(n) == _end_of(self.edit.at))
        return setting if self.edit.is_evident else replace(setting, fixed={*setting.fixed, *made})

    def _adds_one_of_our_steps(self) -> bool:
        """Whether the reference works out the value that it gives, or takes the same step."""
        ours, ends = self.goal.reference, {self.steps.get(each) for each in self.after.answers}
        if ends & self.goal.our_steps - {*self.before.values()}:
            return True
        if self.edit.name == "not-divided":
            divisors = self._last_divisors(ours)
            return len(divisors) == 1 and divisors == self._last_divisors(self.after)
        return bool(re.search(_POWERS.get(self.edit.name, ""), ast.unparse(ours.tree)))

    def _last_divisors(self, program: Program) -> set[Hashable]:
        traces = self.goal.traces(program)
        return {
            tuple(as_step(trace.get(node.right, [])) for trace in traces)
            for node in program.answers
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
        }

    def _makes_sense(self) -> bool:
        """Any step that it adds means something, and so does a variable that used to."""
        sense, program = self.goal.makes_sense, self.setting.program
        added = [ast.dump(self.edit.swaps[self.edit.at])] if self.edit.adds_a_step else []
        line = program.statement_of(self.edit.at)
        had_sense = isinstance(line, ast.Assign) and sense(self.before.get(line.value))
        for node, step in self.steps.items():
            parent = self.after.parents[node]
            is_its_value = isinstance(parent, ast.Assign) and parent.lineno == line.lineno
            if ((had_sense and is_its_value) or ast.dump(node) in added) and not sense(step):
                return False
        return True

    def _has_a_needless_condition(self) -> bool:
        return any(
            self.goal.passes(self.after.edited({node: part}))
            for node in self.after.nodes
            if isinstance(node, ast.BoolOp) and node not in self.setting.program.parents
            for part in node.values
        )


def _end_of(node: ast.AST) -> tuple[int | None, int | None]:
    return getattr(node, "end_lineno", None), getattr(node, "end_col_offset", None)
