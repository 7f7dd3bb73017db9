"""Choose a balanced paper of a given length, and say what was chosen."""

import math
import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ....exercises import Item
from ....exercises.catalogue import course_map
from ...sources import CourseError
from . import effort, exam_notes

OWN = "your own"
_SHARES = {effort.QUESTION: 0.25, effort.BY_HAND: 0.35, effort.FUNCTION: 0.25, effort.FLAW: 0.15}
_LESSONS_FIRST = 2  # how much more an even spread over lessons matters than one over kinds
_NEAR = 0.9  # of the time allowed
_A_SHORT_PROBLEM = 1.5  # minutes


@dataclass(frozen=True, eq=False)
class Candidate:
    """`lesson` is a lesson's number, or OWN."""

    item: Item
    lesson: str
    kind: str
    minutes: float
    drawback: str


def candidate(item: Item) -> Candidate:
    name = course_map.lesson_with(item.slug)
    lesson = name[:2] if name else OWN
    return Candidate(
        item, lesson, effort.kind(item), effort.minutes(item), exam_notes.drawback(item)
    )


def length(paper: Collection[Candidate]) -> float:
    return sum(each.minutes for each in paper)


def choose(pool: list[Candidate], allowed: int, *, were_named: bool) -> list[Candidate]:
    """In the pool's order. If the teacher named them all and they fit, they are the paper."""
    if were_named and length(pool) <= allowed:
        return pool
    if (shortest := min(each.minutes for each in pool)) > allowed:
        raise CourseError(
            f"No problem fits in --minutes {allowed}. The shortest takes about {shortest:g}."
        )
    paper: list[Candidate] = []
    own = [each for each in pool if each.lesson == OWN]
    for among in (own, [each for each in pool if not each.drawback]):
        while best := _next(among, paper, allowed):
            paper.append(best)
    while not is_near(paper, allowed) and (best := _next(pool, paper, allowed)):
        paper.append(best)
    if not (were_named or is_near(paper, allowed) or _unused(pool, paper)):
        raise CourseError(
            f"There is not enough for {allowed} minutes. With no two problems that give each "
            f"other away, the choice ran out at about {length(paper):g}. Name more lessons, or ask "
            f"for --minutes {math.ceil(length(paper))} or fewer."
        )
    return [each for each in pool if each in paper]


def is_near(paper: list[Candidate], allowed: int) -> bool:
    return length(paper) / allowed >= _NEAR or length(paper) + _A_SHORT_PROBLEM > allowed


def _unused(pool: list[Candidate], paper: list[Candidate]) -> list[Candidate]:
    """Those that could join the paper, if there were time."""
    return [
        each
        for each in pool
        if each not in paper and not any(exam_notes.clash(each.item, on.item) for on in paper)
    ]


def _next(pool: list[Candidate], paper: list[Candidate], allowed: int) -> Candidate | None:
    """The one that fits, and whose lesson and kind have had least of their share of the time."""
    lessons = {each.lesson for each in pool}
    missing = lessons - {each.lesson for each in paper}

    def rank(new: Candidate) -> tuple[float, ...]:
        of_lesson = [each for each in paper if each.lesson == new.lesson]
        of_kind = [each for each in paper if each.kind == new.kind]
        needed = length([*paper, new]) + _A_SHORT_PROBLEM * len(missing - {new.lesson})
        return (
            bool(of_lesson) + bool(of_kind),
            needed > allowed,  # which would leave a lesson with nothing
            _LESSONS_FIRST * length(of_lesson) * len(lessons) + length(of_kind) / _SHARES[new.kind],
            sum(each.item.section == new.item.section for each in of_lesson),
            random.Random(new.item.slug).random(),  # so that a tie favours no part of the course
        )

    fitting = [each for each in _unused(pool, paper) if length([*paper, each]) <= allowed]
    return min(fitting, key=rank, default=None)


def account(paper: list[Candidate], pool: list[Candidate], allowed: int) -> Iterator[str]:
    """How the time is spread, and where the paper falls short."""
    yield f"Minutes by lesson: {_spread(paper, pool, 'lesson')}."
    yield f"Minutes by kind: {_spread(paper, pool, 'kind')}."
    if paper != pool:
        yield (
            "Each was chosen in turn, from the lesson and the kind that had had least of their "
            "share of the time. No two are known to give each other away."
        )
        if poor := [each.item.slug for each in paper if each.drawback]:
            yield f"To fill the time, it has optional parts or guesses: {', '.join(poor)}."
    if own := [each.item.slug for each in pool if each.lesson == OWN and each not in paper]:
        yield f"There was no time for these of your own: {', '.join(own)}."
    if not is_near(paper, allowed):
        yield f"That leaves about {allowed - length(paper):g} of the {allowed} minutes spare."


def _spread(paper: list[Candidate], pool: list[Candidate], field: str) -> str:
    times = dict.fromkeys((getattr(each, field) for each in pool), 0.0)
    for each in paper:
        times[getattr(each, field)] += each.minutes
    return ", ".join(f"{name} ({time:g})" for name, time in times.items())
