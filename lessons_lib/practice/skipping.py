"""Which lessons a learner could skip, going by their answers to the test `before`."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from ..exercises.catalogue import course_map, matched_tests
from ..exercises.catalogue.course_map import Lesson
from ..exercises.catalogue.matched_tests import BEFORE
from ..paths import NOTEBOOKS


@dataclass(frozen=True)
class Advice:
    """`skip` gives each lesson with those, still to be done, that need it.

    `skim` has lessons whose questions were right, but which need one that is still to be done.
    """

    skip: list[tuple[Lesson, list[Lesson]]]
    skim: list[Lesson]
    start: Lesson | None
    could_be_luck: bool


def advice(letters: Mapping[str, str], in_copy: Collection[str] | None = None) -> Advice:
    """`letters` maps slugs to choices, with an empty one for "I don't know".

    A guesser gets both of an idea's questions right one time in 16, and so some idea's about half
    of the time. So nothing counts as known unless more answers are right than wrong.
    """
    answered = (q for q in matched_tests.questions(BEFORE) if letters.get(q.slug))
    marks = [letters[question.slug] == question.right_letter for question in answered]
    known = {
        lesson.name
        for idea in matched_tests.ideas()
        if all(letters.get(q.slug) == q.right_letter for q in idea.questions(BEFORE))
        for lesson in idea.lessons
    }
    could_be_luck = bool(known) and 2 * sum(marks) <= len(marks)
    if could_be_luck:
        known = set()
    opening, *course = course_map.lessons().values()
    safe = {opening.name}  # it only shows how the lessons work
    for lesson in course:
        if lesson.name in known and safe.issuperset(_needs(lesson.name)):
            safe.add(lesson.name)
    own = [lesson for lesson in course if in_copy is None or lesson.name in in_copy]
    to_do = [lesson for lesson in own if lesson.name not in safe]
    return Advice(
        skip=[
            (lesson, [later for later in to_do if lesson.name in _rests_on(later.name, safe)])
            for lesson in own
            if lesson.name in safe
        ],
        skim=[lesson for lesson in to_do if lesson.name in known],
        start=next(iter(to_do), None),
        could_be_luck=could_be_luck,
    )


def _rests_on(lesson: str, skipped: set[str]) -> set[str]:
    """The skipped lessons that it needs, and those that they need in turn."""
    direct = skipped.intersection(_needs(lesson))
    return direct.union(*(_rests_on(each, skipped) for each in direct))


@cache
def _needs(lesson: str) -> list[str]:
    header = json.loads((NOTEBOOKS / f"{lesson}.ipynb").read_bytes())["metadata"]["lesson"]
    numbers = [str(number).zfill(2) for number in header["needs"]]
    return [name for name in course_map.lessons() if name[:2] in numbers]
