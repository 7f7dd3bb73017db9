"""The same exercises on paper, in Moodle and in Canvas."""

import itertools
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ....exercises import Item, catalogue
from ...sources import CourseError
from ..assign import selection
from . import choosing, exam_notes, listing
from .paper import pages
from .quiz import canvas, moodle
from .sheet import Export, Sheet

_FORMATS = {"paper": pages.export, "moodle": moodle.export, "canvas": canvas.export}
MOST_VARIANTS, MOST_MINUTES, LONGEST_TITLE = 200, 1440, 200
_LONGEST_NAME = 50  # characters, which may take four bytes each of a file name's 255


def export(
    lessons: list[str],
    medium: str,
    variants: int = 1,
    slugs: list[str] | None = None,
    extra_file: Path | None = None,
    title: str | None = None,
    minutes: int | None = None,
) -> Export:
    if not 1 <= variants <= MOST_VARIANTS:
        raise CourseError(f"--variants must be from 1 to {MOST_VARIANTS}, and not {variants}.")
    if minutes is not None and not 1 <= minutes <= MOST_MINUTES:
        raise CourseError(f"--minutes must be from 1 to {MOST_MINUTES}, and not {minutes}.")
    is_a_test = selection.is_a_test(lessons)
    if is_a_test and minutes:
        raise CourseError("A test is set whole, so that the two match. Leave out --minutes.")
    title = "" if title is None else _tidied(title)
    own = selection.own_exercises(extra_file)[1] if extra_file else []
    wanted = selection.chosen(slugs or [*selection.slugs_of(lessons), *own], lessons, own)
    items = [catalogue.find(slug) for slug in wanted]
    left_out = {item.slug: why for item in items if (why := listing.why_it_needs_a_notebook(item))}
    usual = lessons[0] if is_a_test else "lessons-" + "-".join(lesson[:2] for lesson in lessons)
    name, heading = _file_name(title) or usual, title or selection.title_of(lessons)
    sheet = Sheet(name, heading, _remaining(items, left_out), variants, minutes)
    if minutes:
        made = _of_length(sheet, medium, minutes, left_out, were_named=bool(slugs))
        # Of the rest, the teacher never asked for any in particular.
        made.left_out = {slug: why for slug, why in left_out.items() if slugs or slug in own}
    else:
        made = _FORMATS[medium](sheet)
        made.left_out = left_out | made.left_out
    kept = _remaining(items, made.left_out)
    if slugs:
        made.notes += _giveaways([item for item in kept if not minutes or item.slug in made.chosen])
    return made


def _of_length(
    sheet: Sheet, medium: str, minutes: int, left_out: dict[str, str], *, were_named: bool
) -> Export:
    """Only a format knows what it can take, so choose again without whatever it leaves out.

    That is added to `left_out`.
    """
    pool = [choosing.candidate(item) for item in sheet.items]
    if medium != "paper":  # or each function would cost a round
        left_out |= _FORMATS[medium](replace(sheet, variants=1)).left_out
    while True:
        items = _remaining(sheet.items, left_out)
        pool = [each for each in pool if each.item in items]
        paper = choosing.choose(pool, minutes, were_named=were_named)
        items = [each.item for each in paper]
        made = _FORMATS[medium](replace(sheet, items=items))
        if not made.left_out:
            break
        left_out |= made.left_out
    made.chosen = [item.slug for item in items]
    made.account = [
        f"Chose {len(paper)} of {len(pool)} problems, for about {choosing.length(paper):g} of the "
        f"{minutes} minutes. The minutes are estimates, and have not been timed on people.",
        *listing.rows(items),
        *choosing.account(paper, pool, minutes),
    ]
    if medium != "paper":
        made.notes.append(f"The file has no time limit, so give the quiz one of {minutes} minutes.")
    return made


def _remaining(items: list[Item], left_out: dict[str, str]) -> list[Item]:
    if kept := [item for item in items if item.slug not in left_out]:
        return kept
    reasons = "; ".join(f"{slug}: {reason}" for slug, reason in left_out.items())
    raise CourseError(f"There is nothing to export. Left out {reasons}.")


def _giveaways(items: list[Item]) -> Iterator[str]:
    for one, other in itertools.combinations(items, 2):
        if exam_notes.clash(one, other):
            yield f"One may give the other away: {one.slug} and {other.slug}."


def _tidied(title: str) -> str:
    title = " ".join(title.split())
    is_text = not any(unicodedata.category(each) in ("Cc", "Cs") for each in title)
    if not (is_text and 1 <= len(title) <= LONGEST_TITLE):
        raise CourseError(f"--title must be plain text, of 1 to {LONGEST_TITLE} characters.")
    return title


def _file_name(title: str) -> str:
    """Only its letters, their accents, and its digits.

    >>> _file_name("../CS 101: <Résumé> & resit?")
    'cs-101-résumé-resit'
    """
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in title)
    return "-".join(kept.lower().split())[:_LONGEST_NAME].rstrip("-")
