"""Look for the one or two small edits that undo the faults in a learner's code."""

import ast
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..content import Mistake
from ..mistake_names import Written
from .edits import LIKELY, SMALL, SURE, Maker, Setting, edits
from .errors import CARET
from .findings import Finding
from .programs import Program
from .reading import with_powers
from .trials import Goal, Trial

SECONDS = 1.5  # of the processor's time, so that a busy machine gives the same diagnosis

_MOST_COMPARED = 24
_MORE = Finding(Written(""), "Something else is wrong too, so mend this and check again.")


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
            fault, after = edit.finding(setting), program.edited(edit.swaps).apart()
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

    def _repair(self, setting: Setting, share: float, may_be_two: bool) -> _Repair | None:
        """`share` is how much of the time it has. With three edits, chance finds too much."""
        short, mistaken, whole = list[Trial](), list[tuple[Trial, Mistake]](), list[Trial]()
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

    def _uncovered(self, mistaken: list[tuple[Trial, Mistake]]) -> _Repair | None:
        """An edit that leaves just a written mistake."""
        for each, mistake in sorted(mistaken[:_MOST_COMPARED], key=lambda pair: pair[0].rank):
            if each.is_a_fault_by_itself(uncovers_a_mistake=True):
                first = [each.fault] * (each.edit.name != "rounded")  # which may be harmless
                return _Repair([*first, Finding.of(mistake)])
        return None

    def _first_of_several(self, tried: list[Trial]) -> Iterator[Trial]:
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

    def _mends(self, tried: Trial) -> bool:
        is_first = tried.setting.program is self._program
        if tried.edit.is_borrowed and not is_first:  # it may only undo the first edit
            return False
        is_evident = tried.edit.is_evident and is_first
        return tried.is_a_true_mend() and self._goal.holds(tried.after, is_evident)

    def _each(self, makers: list[Maker], setting: Setting, share: float) -> Iterator[Trial]:
        if not self._clock.is_before(share):
            return
        goal, program = self._goal, setting.program
        wrong, steps = goal.wrong(program), goal.steps_in(program)
        for edit in edits(makers, setting):
            if not self._clock.is_before(share):
                return
            after = program.edited(edit.swaps)
            yield Trial(goal, setting, steps, wrong, edit, after, goal.fewer_wrong(after, wrong))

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
