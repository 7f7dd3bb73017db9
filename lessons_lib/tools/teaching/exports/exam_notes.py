"""What `exam_notes.toml` says of the course's problems."""

import re
import tomllib
from pathlib import Path

from ....exercises import Item, Question
from ....exercises.catalogue import course_map

NOTES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def clash(one: Item, other: Item) -> bool:
    """Whether either gives the other away."""
    given_away_by = NOTES["given_away_by"]
    pairs = ((one.slug, other.slug), (other.slug, one.slug))
    return any(second in given_away_by.get(first, ()) for first, second in pairs)


def drawback(item: Item) -> str:
    """Why it is a poor test of what a class was taught, if it is."""
    name = course_map.lesson_with(item.slug)
    steps = course_map.lessons()[name].steps if name else []
    if any(step.slug == item.slug and step.is_optional for step in steps):
        return "optional"
    opens_a_lesson = isinstance(item, Question) and steps and steps[0].slug == item.slug
    return "a guess" if opens_a_lesson or item.slug in NOTES["guesses"] else ""


def on_paper(text: str) -> str:
    """The text, for someone who has neither a notebook nor the lesson."""
    for old, new in NOTES["on_paper"].items():
        wherever_lines_break = r"\s+".join(map(re.escape, old.split()))
        text = re.sub(wherever_lines_break, new, text)
    return text
