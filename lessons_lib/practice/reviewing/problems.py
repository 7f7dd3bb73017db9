"""What can be reviewed, and how a review is mixed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeGuard
from urllib.parse import quote

from ...exercises import ByHand, Item, Question, catalogue
from ...exercises.catalogue import course_map
from ...exercises.shuffling import shuffled

MINUTES = 10
_MINUTES_OF_ONE_LESSON = 4  # while other lessons have problems waiting
_DRAWS = 20


@dataclass(frozen=True)
class Problem:
    """A teacher's own exercise has no `lesson`."""

    item: ByHand | Question
    lesson: str | None

    @property
    def minutes(self) -> int:
        """An estimate, with the time to read the reply."""
        return 2 if isinstance(self.item, ByHand) else 1

    @property
    def link(self) -> str:
        heading = quote(self.item.section.replace(" ", "-"))  # as Jupyter names it
        return f"{self.lesson}.ipynb#{heading}" if self.lesson else ""

    @property
    def taught_in(self) -> str:
        return f'"{self.item.section}", in {course_map.lessons()[self.lesson or ""].title}'

    def varied(self, times_seen: int, unlike: Item | None = None) -> ByHand | Question:
        """With shuffled options, or with numbers that neither the lesson nor `unlike` has."""
        if isinstance(self.item, Question):
            return shuffled(self.item, f"review {times_seen}")
        seen = [each.numbers for each in (self.item, unlike) if isinstance(each, ByHand)]
        draws = (self.item.numbers_for(f"review {times_seen}/{n}") for n in range(_DRAWS))
        return replace(self.item, numbers=next((d for d in draws if d not in seen), seen[0]))


def has_other_numbers(item: Item) -> TypeGuard[ByHand]:
    return isinstance(item, ByHand) and item.draw is not None


def of_lesson(lesson: str) -> list[Problem]:
    return [
        Problem(item, lesson)
        for item in catalogue.of_lesson(lesson)
        if has_other_numbers(item) or (isinstance(item, Question) and not item.needs_lesson)
    ]


def ten_minutes_of(*tiers: Sequence[Problem]) -> list[Problem]:
    """Each tier is used up before the next, from its start, but with a share for each lesson."""
    taken: list[Problem] = []
    spent: Counter[str | None] = Counter()
    for tier in tiers:
        for share in (_MINUTES_OF_ONE_LESSON, MINUTES):
            for problem in tier:
                has_room = spent.total() < MINUTES and spent[problem.lesson] < share
                if has_room and problem not in taken:
                    taken.append(problem)
                    spent[problem.lesson] += problem.minutes
    return interleaved(taken)


def interleaved(problems: Sequence[Problem]) -> list[Problem]:
    """Neighbours differ in lesson where they can, so that the method has to be chosen each time."""
    left, mixed = list(problems), list[Problem]()

    def sameness(problem: Problem) -> tuple[bool, int, bool]:
        return (
            bool(mixed) and problem.lesson == mixed[-1].lesson,
            -sum(other.lesson == problem.lesson for other in left),  # or they would pile up last
            bool(mixed) and type(problem.item) is type(mixed[-1].item),
        )

    while left:
        mixed.append(min(left, key=sameness))
        left.remove(mixed[-1])
    return mixed
