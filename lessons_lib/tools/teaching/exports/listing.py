"""Exercises and questions as rows of text, for `lessons list` and for a paper that was chosen."""

import textwrap
from collections.abc import Iterator

from ....exercises import Item, Question, TableExercise, catalogue
from ..assign import selection
from . import effort, exam_notes

_NOT_ON_PAPER = "NOT ON PAPER"
_NOTES = {
    _NOT_ON_PAPER: "it has to be run on a table, or needs its lesson's picture or explorer",
    "optional": "it comes after the lesson's summary",
    "a guess": "the lesson asks it before teaching the answer",
}
_WIDTH = 100


def why_it_needs_a_notebook(item: Item) -> str | None:
    if isinstance(item, TableExercise):
        return "it is marked by running it on a table, so set it as homework"
    if isinstance(item, Question) and item.needs_lesson:
        return "it makes sense only beside its lesson's picture or explorer"
    return None


def of_lessons(lessons: list[str]) -> Iterator[str]:
    notes = set()
    for lesson in lessons:
        items = [catalogue.find(slug) for slug in selection.slugs_of([lesson])]
        printable = [item for item in items if not why_it_needs_a_notebook(item)]
        on_paper = f", {_minutes(printable):g} of them on paper" if printable != items else ""
        yield f"{selection.title_of([lesson])}: about {_minutes(items):g} minutes{on_paper}"
        yield from rows(items)
        yield ""
        notes |= set(map(_note, items))
    yield from (f"[{note}] {meaning}." for note, meaning in _NOTES.items() if note in notes)
    yield textwrap.fill(effort.METHOD, _WIDTH)


def rows(items: list[Item]) -> Iterator[str]:
    width = max([30, *(len(item.slug) for item in items)])
    yield f"  {'Slug':{width}}  {'Kind':13}  Minutes  Title"
    for item in items:
        title = f"{item.title} [{note}]" if (note := _note(item)) else item.title
        yield f"  {item.slug:{width}}  {effort.kind(item):13}  {effort.minutes(item):7.1f}  {title}"


def _note(item: Item) -> str:
    return _NOT_ON_PAPER if why_it_needs_a_notebook(item) else exam_notes.drawback(item)


def _minutes(items: list[Item]) -> float:
    return sum(map(effort.minutes, items))
