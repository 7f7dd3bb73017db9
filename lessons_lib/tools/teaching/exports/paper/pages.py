"""Two pages to print: every variant's sheet, and the key.

There are always the same two files, so a later export replaces the whole of an earlier one.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .....display.templating import renderer
from .....exercises import ByHand, Item, PointToLine, Question
from .....exercises.shuffling import has_fixed_order, shuffled
from ..sheet import Export, Sheet
from .draws import variants_of
from .key import Solution, solution
from .marks import marks_of, scheme
from .problems import Problem, problem

_render = renderer(__package__)


class Entry(NamedTuple):
    slug: str
    problem: Problem
    solution: Solution
    marks: int
    scheme: str


def export(sheet: Sheet) -> Export:
    made, entries = Export(), []
    for item in sheet.items:
        try:
            entries.append(_entries(item, sheet.variants))
        except Exception as error:  # a teacher's own code, on numbers that they never tried
            made.left_out[item.slug] = f"working it out raised {type(error).__name__}: {error}"
    variants = list(zip(*entries, strict=True))
    problems = [[entry.problem for entry in variant] for variant in variants]
    marks = [first.marks for first, *_ in entries]
    heading = {"title": sheet.title, "minutes": sheet.minutes, "marks": marks}
    sheets, key = f"{sheet.name}-sheets.html", f"{sheet.name}-key.html"
    made.files[sheets] = _render("paper_sheets.html", variants=problems, **heading).encode()
    made.files[key] = _render("paper_key.html", variants=variants, **heading).encode()

    advice = f"Open {sheets} in a browser and print it for the students, on A4 or Letter."
    if sheet.variants > 1:
        advice += (
            f" It holds all {sheet.variants} variants, each starting on a new page. Print on one "
            "side, or two variants may share a sheet."
        )
    made.notes = [advice, f"Keep {key} for whoever marks: it has the answers, out of {sum(marks)}."]
    made.notes += _warnings(sheet, entries)
    return made


def versions(item: Item, count: int) -> list[Item]:
    """The item as each variant has it."""
    if isinstance(item, ByHand):
        return list(variants_of(item, count))
    if isinstance(item, Question):
        return [shuffled(item, variant) for variant in range(1, count + 1)]
    return [item] * count


def _entries(item: Item, count: int) -> list[Entry]:
    """The marks come from the item as it was written, so every variant has the same."""
    as_written = problem(item)
    marks = marks_of(item, as_written)
    division = scheme(as_written, marks)
    entries: list[Entry] = []
    for version in versions(item, count):
        if entries and version is item:
            entries.append(entries[0])
        else:
            entries.append(
                Entry(item.slug, problem(version), solution(version), marks.total, division)
            )
    return entries


def _warnings(sheet: Sheet, entries: list[list[Entry]]) -> Iterator[str]:
    worded = [i for i in sheet.items if isinstance(i, Question) and not isinstance(i, PointToLine)]
    fixed = [question.slug for question in worded if has_fixed_order(question)]
    undrawn = [i.slug for i in sheet.items if isinstance(i, ByHand) and not i.draw]
    pictured = [first.slug for first, *_ in entries if "<img" in first.problem.text]
    if fixed and sheet.variants > 1:
        yield f"Not shuffled, since the words depend on the options' order: {', '.join(fixed)}."
    if undrawn and sheet.variants > 1:
        yield f"The same numbers in every variant, for want of a `draw`: {', '.join(undrawn)}."
    if pictured:
        yield f"Pictures are not copied, so check that they show in: {', '.join(pictured)}."
