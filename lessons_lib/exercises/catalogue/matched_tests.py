"""The tests `before` and `after`: twin questions on ten ideas, which are in no lesson."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...paths import ANSWERS
from ..content import MatchedQuestion, Option
from . import course_map

BEFORE, AFTER = NAMES = ("before", "after")
TITLES = {BEFORE: "The test before the course", AFTER: "The test after the course"}
FILE = ANSWERS / "before_and_after.toml"
_SLUG = re.compile(rf"({BEFORE}|{AFTER})-\d\d")


@dataclass(frozen=True)
class Idea:
    """`twins` has, for each pair, its question in each test."""

    title: str
    twins: list[dict[str, MatchedQuestion]]

    def questions(self, test: str) -> list[MatchedQuestion]:
        return [pair[test] for pair in self.twins]

    @property
    def lessons(self) -> list[course_map.Lesson]:
        names = sorted({question.lesson for question in self.questions(BEFORE)})
        return [course_map.lessons()[name] for name in names]


@cache
def ideas() -> list[Idea]:
    return [
        Idea(idea["title"], [{t: _question(t, pair) for t in NAMES} for pair in idea["pair"]])
        for idea in tomllib.loads(FILE.read_text(encoding="utf-8"))["idea"]
    ]


def questions(test: str) -> list[MatchedQuestion]:
    """In the order of the test, which keeps an idea's questions apart."""
    return sorted((q for idea in ideas() for q in idea.questions(test)), key=lambda q: q.slug)


def find(slug: str) -> MatchedQuestion | None:
    """The web edition has no such file, and so finds none."""
    named = _SLUG.fullmatch(slug)
    among = questions(named[1]) if named and FILE.exists() else []
    return next((question for question in among if question.slug == slug), None)


def _question(test: str, pair: dict[str, Any]) -> MatchedQuestion:
    own = pair[test]
    options = [
        Option(text, own.get("why", ""), right=True) if letter == own["right"] else Option(text, "")
        for letter, text in zip("abcd", own["options"], strict=True)
    ]
    slug = f"{test}-{pair['number']:02}"
    return MatchedQuestion(slug, own["text"], options, title=own["title"], lesson=pair["lesson"])
