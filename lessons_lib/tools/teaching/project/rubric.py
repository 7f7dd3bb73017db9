"""The teacher's marks for recommendations: from the file that their page saves, into the grades."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from ....project.parts import CLAIM, RECOMMENDATION, RUBRIC
from ....tables import listed
from ...sources import CourseError
from ..marks.grades import Grade, Reading
from ..marks.marks_json import StoredMarks

FORMAT = 1
PAGE = "recommendations.html"
MARKS = {0: "0", 0.5: "½", 1: "1"}


def version_of(grade: Grade) -> str | None:
    """A reading stands for as long as the words and the claim stay. None if there are no words."""
    if not grade.results or not (words := grade.results[RECOMMENDATION.slug].value):
        return None
    origin = ascii([grade.student, words, grade.results[CLAIM.slug].given])
    return grade.first_version or hashlib.sha256(origin.encode()).hexdigest()[:16]


def keep_versions(earlier: list[Grade], stored: StoredMarks) -> None:
    """A notebook that sets no seed gives other figures when it is run again, but has been read."""
    for old in earlier:
        new = stored.grades[old.student, old.lesson]
        if new is not old and new.work.digest == old.work.digest:
            new.first_version = version_of(old) or ""


def read(path: Path) -> dict[str, Reading]:
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            raise CourseError(f"{path} was made by a newer version of the course. Update yours.")
        readings = {version: Reading(**each) for version, each in saved["readings"].items()}
        for each in readings.values():
            is_whole = each.marks.keys() == RUBRIC.keys() and isinstance(each.comment, str)
            if not (is_whole and set(each.marks.values()) <= MARKS.keys()):
                raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CourseError(f"{path} is not a file that {PAGE} saved.") from error
    return readings


def add(readings: dict[str, Reading], stored: StoredMarks, warn: Callable[[str], None]) -> None:
    grades = {version_of(grade): grade for grade in stored.grades.values()}
    if unknown := len(readings.keys() - grades.keys()):
        warn(
            f"Marks that do not count: {unknown}. They are for work that has been replaced, or for "
            f"another project. Open {PAGE} again to see what is unread."
        )
    read_now = [grades[version] for version in readings if version in grades]
    if typed := [grade.student for grade in read_now if grade.given_score is not None]:
        warn(f"The scores that you typed in grades.csv still stand for {listed(typed)}.")
    stored.readings |= readings


def apply(stored: StoredMarks) -> None:
    for grade in stored.grades.values():
        if reading := stored.readings.get(version_of(grade) or ""):
            answer = grade.results[RECOMMENDATION.slug]
            answer.marks, answer.details = sum(reading.marks.values()), reading.comment
            answer.status = "right" if answer.marks == RECOMMENDATION.marks else "wrong"
            answer.message = "\n".join(
                f"- **{name}: {MARKS[reading.marks[name]]} of 1.** {text}"
                for name, text in RUBRIC.items()
            )
