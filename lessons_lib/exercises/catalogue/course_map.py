"""The course's lessons in order, and the slugs in each. `lessons refresh` writes the file."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Step:
    slug: str
    is_question: bool
    title: str
    is_optional: bool = False


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    steps: list[Step]

    @property
    def slugs(self) -> list[str]:
        return [step.slug for step in self.steps]

    @property
    def required(self) -> list[Step]:
        """The steps that finish the lesson."""
        return [step for step in self.steps if not step.is_optional]


@cache
def lessons() -> dict[str, Lesson]:
    return {
        each["name"]: Lesson(each["name"], each["title"], [Step(**step) for step in each["steps"]])
        for each in json.loads(FILE.read_bytes())
    }


def lesson_with(slug: str) -> str | None:
    return next((name for name, lesson in lessons().items() if slug in lesson.slugs), None)
