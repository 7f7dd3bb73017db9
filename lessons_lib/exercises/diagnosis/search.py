"""Look for the one or two small edits that turn a learner's code into a right answer.

An edit can also work by cancelling the fault, as halving a number makes up for doubling another.
So of those that work, the one is taken whose steps have the most values in common with ours.
"""

import ast
import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

from ..content import Mistake
from ..mistake_names import Written
from .edits import COARSE, LIKELY, SMALL, SURE, Edit, Maker, Setting, edits
from .errors import CARET
from .findings import Finding
from .programs import Program
from .reading import with_powers

SECONDS = 1.3  # of the processor's time, so that a busy machine gives the same diagnosis
Wrong = frozenset[Hashable]  # the parts of an answer that are not right

# After one of these the code may still be wrong, with no sign that it has come any nearer.
_HIDDEN_BY_ANOTHER = {
    *("missing-brackets", "halved-for-root", "rounds-down", "negative-square", "percentage"),
    *("rounded", "compares-with-nan", "compared-once", "used-up", "gives-none", "list-for-pair"),
    *("no-zip", "return-in-loop", "reset-in-loop", "not-added-up", "no-return", "thrown-away"),
}
# These change the size of nothing, so they cannot turn just any formula into a written mistake.
_EXCHANGES = {
    *("wrong-way-round", "wrong-comparison", "wrong-sign", "wrong-order", "wrong-function"),
    *("upside-down", "and-or"),
}
_MOST_COMPARED = 12
_MORE = Finding(Written(""), "Something else is wrong too, so mend this and check again.")


class Goal(Protocol):
    def setting(self, program: Program) -> Setting: ...

    def wrong(self, program: Program) -> Wrong: ...

    def fewer_wrong(
        self, before: Program, after: Program, edit: Edit, wrong: Wrong
    ) -> Wrong | None:
        """What is still wrong after the edit, or None unless it truly mends something."""

    def mistake_in(self, before: Program, after: Program) -> Mistake | None: ...

    def distance(self, program: Program) -> int:
        """How many values it works out that the reference does not, or the other way round."""


class Clock:
    def __init__(self) -> None:
        self._started = time.process_time()

    def is_before(self, share: float) -> bool:
        """Whether less than that share of a verdict's time has gone."""
        return time.process_time() - self._started < share * SECONDS


@dataclass(frozen=True)
class _Repair:
    """`program` is None if the steps do not mend everything."""

    steps: list[Finding]
    program: Program | None = None

    def after(self, step: Finding) -> "_Repair":
        return replace(self, steps=[step, *self.steps])


@dataclass(frozen=True)
class _Tried:
    edit: Edit
    after: Program
    left: int = 0
    mistake: Mistake | None = None


@dataclass
class _Round:
    """What came of each edit of one program."""

    whole: list[_Tried] = field(default_factory=list)
    nearer: list[_Tried] = field(default_factory=list)
    mistaken: list[_Tried] = field(default_factory=list)
    hidden: list[_Tried] = field(default_factory=list)


class Search:
    def __init__(self, program: Program, goal: Goal, clock: Clock) -> None:
        self._program, self._goal, self._clock = program, goal, clock

    def small_edits(self) -> Finding | None:
        program = self._program
        if (raised := with_powers(program)) is None:
            return self._told(self._repair(program, more=2, share=0.6))
        caret = next(n for n in program.nodes if isinstance(getattr(n, "op", None), ast.BitXor))
        if not self._goal.wrong(raised):
            rest = _Repair([], raised)
        elif mistake := self._goal.mistake_in(program, raised):
            rest = _Repair([Finding.of(mistake)])
        else:
            rest = self._repair(raised, more=1, share=0.6) or _Repair([_MORE])
        return self._told(rest.after(replace(CARET, lines=program.quote(caret))))

    def certain_repair(self) -> Finding | None:
        """Something that is wrong wherever it stands, and is all that is wrong."""
        setting = self._goal.setting(self._program)
        for edit in (each for each in edits(SURE[:-1], setting) if each.is_certain):
            if not self._goal.wrong(after := self._program.edited(edit.swaps)):
                return self._told(_Repair([_step(edit, setting)], after))
        return None

    def wrong_part(self) -> Finding | None:
        """A part that is wrong as a whole, while the rest is right."""
        setting, wrong = self._goal.setting(self._program), self._goal.wrong(self._program)
        for edit, after in self._edited(COARSE, setting, share=1.15):
            if self._goal.fewer_wrong(self._program, after, edit, wrong) == frozenset():
                return self._told(_Repair([_step(edit, setting)], after))
        return None

    def certain_slip(self) -> Finding | None:
        """Something that is wrong wherever it stands, though mending it is not enough."""
        setting = self._goal.setting(self._program)
        edit = next((each for each in edits(SURE[:-1], setting) if each.is_certain), None)
        return self._told(_Repair([_step(edit, setting), _MORE])) if edit else None

    def _repair(self, program: Program, more: int, share: float) -> _Repair | None:
        """`more` is how many further edits may follow, and `share` how much of the time it has."""
        setting = self._goal.setting(program)
        found = self._try_each(setting, share, wants_mistakes=more > 0)
        if found.whole:
            best = min(found.whole, key=self._cost)
            return _Repair([_step(best.edit, setting)], best.after)
        if not more:
            return None
        for each in sorted(found.mistaken, key=self._cost):
            if each.mistake and self._leads_to_its_mistake(program, each):
                written = Finding.of(each.mistake)
                return _Repair([_step(each.edit, setting), written])
        nearest = sorted(found.nearer, key=lambda each: each.left)[:_MOST_COMPARED]
        nearest.sort(key=lambda each: (each.left, self._cost(each)))
        found.hidden.sort(key=lambda e: (not e.edit.is_certain, e.edit.name == "missing-brackets"))
        for each in [*nearest[:3], *found.hidden]:
            if not self._clock.is_before(1):
                break
            if rest := self._repair(each.after.apart(), more - 1 if each.left else 0, share=1):
                return rest.after(_step(each.edit, setting))
        return None

    def _try_each(self, setting: Setting, share: float, wants_mistakes: bool) -> _Round:
        program, found = setting.program, _Round()
        wrong = self._goal.wrong(program)
        for makers in (SURE, LIKELY, SMALL):
            if any(not each.edit.cost for each in found.whole):
                break
            for edit, after in self._edited(makers, setting, share):
                left = self._goal.fewer_wrong(program, after, edit, wrong)
                tried = _Tried(edit, after, len(left or ()))
                if left == frozenset():
                    found.whole.append(tried)
                    if makers is SURE or len(found.whole) == _MOST_COMPARED:
                        return found
                elif left:
                    found.nearer.append(tried)
                elif edit.name in _HIDDEN_BY_ANOTHER and makers is SURE:
                    found.hidden.append(tried)
                is_wanted = (
                    wants_mistakes and not found.whole and len(found.mistaken) < _MOST_COMPARED
                )
                if is_wanted and (mistake := self._goal.mistake_in(program, after)):
                    found.mistaken.append(replace(tried, mistake=mistake))
        return found

    def _leads_to_its_mistake(self, program: Program, tried: _Tried) -> bool:
        """Whether the edit uncovers a written mistake, as against making one."""
        if tried.edit.name in _HIDDEN_BY_ANOTHER:
            return True
        still_wrong = len(self._goal.wrong(tried.after)) / len(self._goal.wrong(program))
        most = 1.15 if tried.edit.name in _EXCHANGES else 0.9
        is_nearer = self._cost(tried) <= self._goal.distance(program)
        return (tried.left > 0 and still_wrong <= 0.5) or (is_nearer and still_wrong <= most)

    def _cost(self, tried: _Tried) -> float:
        return self._goal.distance(tried.after) + tried.edit.cost

    def _edited(
        self, makers: list[Maker], setting: Setting, share: float
    ) -> Iterator[tuple[Edit, Program]]:
        for edit in edits(makers, setting) if self._clock.is_before(share) else ():
            if not self._clock.is_before(share):
                return
            yield edit, setting.program.edited(edit.swaps)

    def _told(self, repair: _Repair | None) -> Finding | None:
        if repair is None:
            return None
        first, *others = repair.steps
        sentences = [first.sentence]
        for step in others:
            if step.sentence != first.sentence:
                lead = "With that mended, there is another fault. " if step.name else ""
                sentences.append(lead + step.sentence)
        lines = "\n".join(dict.fromkeys(step.lines for step in repair.steps if step.lines))
        mended = repair.program.changes_from(self._program) if repair.program else ""
        return Finding(first.name, "\n\n".join(sentences), lines, mended)


def _step(edit: Edit, setting: Setting) -> Finding:
    return Finding(edit.name, edit.sentence(setting), setting.program.quote(edit.at))
