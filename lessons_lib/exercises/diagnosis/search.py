"""Look for the few small edits that undo the faults in a learner's code.

An edit can give the right values and still be false: halving one number makes up for doubling
another. So the values that the code works out on the way are compared with the reference's.
"""

import ast
import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from ..content import Mistake
from ..mistake_names import Written
from .edits import COARSE, LIKELY, SMALL, SURE, Edit, Maker, Setting, clutter, edits
from .errors import CARET
from .findings import Finding
from .programs import Program
from .reading import with_powers
from .running import Steps

SECONDS = 1.5  # of the processor's time, so that a busy machine gives the same diagnosis
Wrong = frozenset[Hashable]  # the parts of an answer that are not right

# These only turn something round, or add one step at the very end. They cannot make a written
# mistake out of an answer that had nothing to do with it.
_PLAIN = {
    *("wrong-way-round", "wrong-comparison", "wrong-sign", "wrong-order", "wrong-function"),
    *("upside-down", "and-or", "decimal-point", "no-root", "not-squared"),
    *("complement", "not-divided"),
}
_MOST_COMPARED = 24
_MORE = Finding(Written(""), "Something else is wrong too, so mend this and check again.")


class Goal(Protocol):
    @property
    def our_steps(self) -> set[Hashable]:
        """The values that the reference works out."""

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


class Clock:
    def __init__(self) -> None:
        self._started = time.process_time()

    def is_before(self, share: float) -> bool:
        """Whether less than that share of a verdict's time has gone."""
        return time.process_time() - self._started < share * SECONDS


@dataclass(frozen=True)
class _Repair:
    """`program` is None if the faults that were found are not all."""

    faults: list[Finding]
    program: Program | None = None

    def after(self, fault: Finding) -> "_Repair":
        return replace(self, faults=[fault, *self.faults])


@dataclass
class _Tried:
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
        return _fault(self.edit, self.setting)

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
        is_plain = uncovers_a_mistake and self.edit.name in _PLAIN and not self.is_in_a_helper
        is_plain &= not self.edit.cost or self.edit.at in self.setting.program.answers
        is_nearer = self.left or (self.gains and not self.edit.is_borrowed)
        if not (self.edit.is_evident or is_plain or (is_nearer and self._makes_sense())):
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


class Search:
    def __init__(self, program: Program, goal: Goal, clock: Clock) -> None:
        self._program, self._goal, self._clock = program, goal, clock

    def certain_slip(self) -> Finding | None:
        """Something that is wrong wherever it stands, and then whatever else is wrong."""
        program, setting = self._program, self._goal.setting(self._program)
        certain = [each for each in edits(SURE[:-1], setting) if each.is_certain]
        if after := with_powers(program):
            caret = next(n for n in program.nodes if isinstance(getattr(n, "op", 0), ast.BitXor))
            fault = replace(CARET, lines=program.quote(caret))
        elif certain:
            edit = max(certain, key=lambda each: len(each.swaps))
            fault, after = _fault(edit, setting), program.edited(edit.swaps).apart()
        else:
            return None
        if self._goal.passes(after):
            rest = _Repair([], after if self._goal.holds(after, is_evident=True) else None)
        elif mistake := self._goal.mistake_in(after):
            rest = _Repair([Finding.of(mistake)])
        else:
            rest = self._repair(self._goal.setting(after), 0.5, may_be_two=True) or _Repair([_MORE])
        return self._told(rest.after(fault))

    def small_edits(self, may_be_two: bool = True) -> Finding | None:
        return self._told(self._repair(self._goal.setting(self._program), 0.5, may_be_two))

    def wrong_part(self) -> Finding | None:
        """A part that is wrong as a whole. Ours in its place would be no code to learn from."""
        tried = self._each(COARSE, self._goal.setting(self._program), share=1)
        return next((e.fault for e in tried if e.left == frozenset() and self._mends(e)), None)

    def _repair(self, setting: Setting, share: float, may_be_two: bool) -> _Repair | None:
        """`share` is how much of the time it has. With three edits, chance finds too much."""
        short, mistaken, whole = list[_Tried](), list[tuple[_Tried, Mistake]](), list[_Tried]()
        for makers in (SURE, LIKELY, SMALL):
            for each in self._each(makers, setting, share):
                if each.left == frozenset():
                    whole.append(each)
                    if len(whole) == _MOST_COMPARED or (makers is SURE and self._mends(each)):
                        break
                elif may_be_two and not whole:
                    short += [each] if each.left or makers is not SMALL else []
                    if mistake := self._goal.mistake_in(each.after):
                        mistaken.append((each, mistake))
            best = next(filter(self._mends, sorted(whole, key=lambda e: e.rank)), None)
            whole = [best] if best else []
            if best and not best.is_in_a_helper:
                break
            # A plain slip on top of a misconception is likelier than one odd change.
            evident = [pair for pair in mistaken if pair[0].edit.is_evident]
            if makers is LIKELY and not best and (found := self._uncovered(evident)):
                return found
        if best:
            return _Repair([best.fault], best.after)
        if found := self._uncovered(mistaken):
            return found
        for each in self._first_of_several(short):
            if rest := self._repair(each.next_setting(), 0.85, may_be_two=False):
                return rest.after(each.fault)
        return None

    def _uncovered(self, mistaken: list[tuple[_Tried, Mistake]]) -> _Repair | None:
        """An edit that leaves just a written mistake."""
        for each, mistake in sorted(mistaken[:_MOST_COMPARED], key=lambda pair: pair[0].rank):
            if each.is_a_fault_by_itself(uncovers_a_mistake=True):
                return _Repair([each.fault, Finding.of(mistake)])
        return None

    def _first_of_several(self, tried: list[_Tried]) -> Iterator[_Tried]:
        """Those that mend some of the cases, and then those that mend a step."""
        nearer = sorted((e for e in tried if e.left), key=lambda e: len(e.left or ()))
        nearer = [each for each in nearer[:_MOST_COMPARED] if each.is_a_fault_by_itself()]
        yield from sorted(nearer, key=lambda each: (len(each.left or ()), each.rank))[:2]
        others = [
            each
            for each in tried
            if not each.left and self._clock.is_before(0.6) and each.is_a_fault_by_itself()
        ]
        yield from sorted(others, key=lambda each: (-each.gains, each.rank))[:6]

    def _mends(self, tried: _Tried) -> bool:
        is_evident = tried.edit.is_evident and tried.setting.program is self._program
        return tried.is_a_true_mend() and self._goal.holds(tried.after, is_evident)

    def _each(self, makers: list[Maker], setting: Setting, share: float) -> Iterator[_Tried]:
        if not self._clock.is_before(share):
            return
        goal, program = self._goal, setting.program
        wrong, steps = goal.wrong(program), goal.steps_in(program)
        for edit in edits(makers, setting):
            if not self._clock.is_before(share):
                return
            after = program.edited(edit.swaps)
            yield _Tried(goal, setting, steps, wrong, edit, after, goal.fewer_wrong(after, wrong))

    def _told(self, repair: _Repair | None) -> Finding | None:
        if repair is None:
            return None
        first, *others = repair.faults
        sentences = [first.sentence]
        for fault in others:
            if fault.sentence != first.sentence:
                lead = "With that mended, there is another fault. " if fault.name else ""
                sentences.append(lead + fault.sentence)
        lines = "\n".join(dict.fromkeys(fault.lines for fault in repair.faults if fault.lines))
        mended = repair.program.changes_from(self._program) if repair.program else ""
        return Finding(first.name, "\n\n".join(sentences), lines, mended)


def _fault(edit: Edit, setting: Setting) -> Finding:
    return Finding(edit.name, edit.sentence(setting), setting.program.quote(edit.at))


def _end_of(node: ast.AST) -> tuple[int | None, int | None]:
    return getattr(node, "end_lineno", None), getattr(node, "end_col_offset", None)
