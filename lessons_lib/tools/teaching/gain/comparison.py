"""Compare the two tests, for the students who took both."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from .... import style
from ....exercises import MatchedQuestion
from ....exercises.catalogue import course_map, matched_tests
from ....exercises.catalogue.matched_tests import AFTER, BEFORE, NAMES
from ....uncertainty import Interval
from ..marks.grades import Answer, Grade
from .interval import FEWEST_STUDENTS, paired_interval

Sittings = dict[str, Grade]  # one student's, by the test's name
WELL_KNOWN = 0.7  # an idea with a smaller share of right answers is worth teaching again
_MOST_TO_TEACH_AGAIN = 3


def was_taken(grade: Grade) -> bool:
    """A notebook that is mostly blank shows nothing of what the student knows."""
    answered = sum(map(_has_a_letter, grade.results.values()))
    return answered > 0 and 2 * answered >= len(grade.results)


def _has_a_letter(answer: Answer) -> bool:
    return answer.passed or answer.given in list("abcd")


@dataclass(frozen=True)
class Gain:
    """How the `students` did on some pairs of twins."""

    title: str
    twins: list[dict[str, MatchedQuestion]]
    students: list[Sittings]

    def share(self, test: str) -> float:
        return sum(self._scores(test)) / (len(self.twins) * len(self.students))

    @cached_property
    def interval(self) -> Interval:
        scores = zip(self._scores(BEFORE), self._scores(AFTER), strict=True)
        return paired_interval([after - before for before, after in scores], len(self.twins))

    @property
    def verdict(self) -> str:
        return "rose" if self.interval.low > 0 else "fell" if self.interval.high < 0 else "unclear"

    @property
    def span(self) -> str:
        low, high = self.interval.low, self.interval.high
        return "none" if math.isnan(low) else f"{points(low)} to {points(high)}"

    @property
    def lesson_numbers(self) -> list[str]:
        return sorted({pair[AFTER].lesson[:2] for pair in self.twins})

    def _scores(self, test: str) -> list[int]:
        slugs = [pair[test].slug for pair in self.twins]
        return [sum(each[test].results[slug].passed for slug in slugs) for each in self.students]


@dataclass(frozen=True)
class Weakness:
    """An idea, and the question on it that the fewest got `right` in the second test."""

    idea: Gain
    question: MatchedQuestion
    right: int
    wrong: Counter[str]

    @property
    def lesson(self) -> str:
        return course_map.lessons()[self.question.lesson].title


class Comparison:
    """`everyone` has, for each student, the tests that they took. Only twins are compared."""

    def __init__(self, everyone: list[Sittings]) -> None:
        self.students = [each for each in everyone if len(each) == len(NAMES)]
        self.took_only = Counter(test for each in everyone if len(each) == 1 for test in each)
        self.class_size = len(everyone)
        self.ideas = [
            Gain(idea.title, twins, self.students)
            for idea in matched_tests.ideas()
            if self.students and (twins := list(filter(self._was_set, idea.twins)))
        ]
        twins = [pair for idea in self.ideas for pair in idea.twins]
        self.overall = Gain("All the questions", twins, self.students)

    def blanks(self, test: str) -> int:
        answers = (s[test].results[p[test].slug] for s in self.students for p in self.overall.twins)
        return sum(not _has_a_letter(answer) for answer in answers)

    @property
    def summary(self) -> str:
        took = f"Of {self.class_size} students, {len(self.students)} took both tests."
        if not self.ideas:
            reason = "The tests had no twin questions, so there" if self.students else "So there"
            return f"{took} {reason} is nothing to compare."
        whole = self.overall
        before, after = (style.percent(whole.share(test), 0) for test in NAMES)
        scores = f"They got {before} right before, and {after} after."
        change = f"{points(whole.interval.estimate)} points (95% interval {whole.span})"
        if len(self.students) < FEWEST_STUDENTS:
            finding = "That is too few students to tell a gain from luck."
        elif whole.verdict == "unclear":
            finding = f"That is a change of {change}, which could be luck."
        else:
            finding = f"That is a {'gain' if whole.verdict == 'rose' else 'fall'} of {change}."
        return f"{took} {scores} {finding}"

    @property
    def findings(self) -> list[str]:
        lessons = "; ".join(each.lesson for each in self.to_teach_again)
        return [self.summary, *[f"Lessons to teach again: {lessons}"] * bool(lessons)]

    @property
    def to_teach_again(self) -> list[Weakness]:
        """By what they know now, and not by the gain, which is small where they knew it already."""
        weak = [idea for idea in self.ideas if idea.share(AFTER) < WELL_KNOWN]
        weak.sort(key=lambda idea: idea.share(AFTER))
        return [self._weakness(idea) for idea in weak[:_MOST_TO_TEACH_AGAIN]]

    def _was_set(self, pair: dict[str, MatchedQuestion]) -> bool:
        return all(pair[t].slug in each[t].results for each in self.students for t in NAMES)

    def _weakness(self, idea: Gain) -> Weakness:
        found = []
        for question in (pair[AFTER] for pair in idea.twins):
            answers = [each[AFTER].results[question.slug] for each in self.students]
            wrong = Counter(a.given for a in answers if _has_a_letter(a) and not a.passed)
            found.append(Weakness(idea, question, sum(a.passed for a in answers), wrong))
        return min(found, key=lambda weakness: weakness.right)


def points(share: float) -> str:
    """Signed percentage points. Near 0 they have a decimal, so that the sign can be seen.

    >>> points(0.314), points(-0.004), points(0)
    ('+31', '−0.4', '0')
    """
    value = style.rounded(100 * share, 0 if abs(share) >= 0.01 else 1)
    return f"{value:+g}".replace("-", "−") if value else "0"
