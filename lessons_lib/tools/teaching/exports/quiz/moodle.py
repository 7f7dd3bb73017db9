"""Moodle XML, with a category for each exercise so that a quiz can draw one of its variants."""

import re
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from .....display.option_labels import program_html
from .....display.templating import no_maths
from .....exercises import PointToLine, Question
from .....exercises.shuffling import may_take_any_order
from .....exercises.text import without_comments
from ..sheet import Export, Sheet
from .text import how_to_type, html, if_you_got, labels, xml_file
from .tolerances import Tolerance, written
from .variants import Box, Pool, Variant, quiz_items

_CHOICES = "Choice questions"
_HOW = (
    'In Moodle, open the question bank, choose Import, and give it this file as "Moodle XML '
    "format\". Then add to a quiz one random question from each exercise's category, and whichever "
    f'you want from "{_CHOICES}".'
)


@dataclass(frozen=True)
class _Answer:
    text: str
    right: bool
    feedback: str = ""
    tolerance: str = ""


@dataclass(frozen=True)
class _Question:
    kind: str
    name: str
    text: str
    answers: list[_Answer] = field(default_factory=list)
    feedback: str = ""
    hints: list[Markup] = field(default_factory=list)
    shuffled: bool = False
    numbering: str = "abc"


def export(sheet: Sheet) -> Export:
    items, made = quiz_items(sheet)
    categories = {item.exercise.slug: _pool(item) for item in items if isinstance(item, Pool)}
    if choices := [_choice(item) for item in items if isinstance(item, Question)]:
        categories[_CHOICES] = choices
    parent = _name(sheet.title).replace("/", "//")  # one slash would start a subcategory
    parent = re.sub(r"\A/", " /", re.sub(r"/\Z", "/ ", parent))  # apart from the path's own
    content = xml_file("moodle.xml", parent=parent, categories=categories)
    made.files[f"{sheet.name}-moodle.xml"] = content
    made.notes.append(_HOW)
    return made


def _choice(question: Question) -> _Question:
    answers = [
        _Answer(no_maths(without_comments(option.text)), option.right, html(option.feedback))
        for option in question.options
    ]
    name = _name(question.title or question.slug)
    shuffled = may_take_any_order(question)
    text = html(question.text) + program_html(question)
    numbering = "none" if isinstance(question, PointToLine) else "abc"
    return _Question("multichoice", name, text, answers, shuffled=shuffled, numbering=numbering)


def _pool(pool: Pool) -> list[_Question]:
    exercise, digits = pool.exercise, len(str(len(pool.variants)))
    names, advice = labels(exercise), Markup("<p>{}</p>").format(how_to_type(exercise))
    reasoning, hints = html(exercise.reasoning), [html(hint) for hint in exercise.hints]
    questions = []
    for number, variant in enumerate(pool.variants, 1):
        name = _name(f"{exercise.title or exercise.slug}, variant {number:0{digits}}")
        text = html(variant.exercise.text) + advice
        if len(variant.boxes) == 1:
            question = _Question("numerical", name, text, _answers(variant), reasoning, hints)
        else:
            question = _Question("cloze", name, _cloze(text, variant, names), [], reasoning, hints)
        questions.append(question)
    return questions


def _name(title: str) -> str:
    """Moodle deletes from a name whatever looks like a tag."""
    return title.replace("<", "\N{FULLWIDTH LESS-THAN SIGN}").replace(
        ">", "\N{FULLWIDTH GREATER-THAN SIGN}"
    )


def _answers(variant: Variant) -> list[_Answer]:
    (box,) = variant.boxes
    answers = [(box.right, True, "")]
    answers += [(near, False, html(wrong.sentence)) for near, wrong in box.wrong]
    return [
        _Answer(written(near.value), right, feedback, written(near.margin))
        for near, right, feedback in answers
    ]


def _cloze(text: Markup, variant: Variant, names: dict[Any, str]) -> str:
    """Only our own braces may be left bare, or Moodle could take a teacher's for a box."""
    rows = [_braced(text)]
    for box in variant.boxes:
        label = _braced(no_maths(names[box.key]))
        rows.append(f"<p>{label}: {{1:NUMERICAL:{'~'.join(_alternatives(box, names))}}}</p>")
    return "\n".join(rows)


def _alternatives(box: Box, names: dict[Any, str]) -> list[str]:
    """Moodle shows the first that matches, so each speaks for every mistake that it may hide."""
    alternatives = [f"={_within(box.right)}"]
    for near in dict.fromkeys(near for near, _ in box.wrong):
        alike = [if_you_got(wrong, names) for other, wrong in box.wrong if near.gap_to(other) <= 0]
        alternatives.append(f"%0%{_within(near)}#{_in_a_box('<br>'.join(alike))}")
    return alternatives


def _within(near: Tolerance) -> str:
    return f"{written(near.value)}:{written(near.margin)}"


def _braced(text: str) -> str:
    return str(text).replace("{", "&#123;")


def _in_a_box(feedback: str) -> str:
    r"""Moodle cuts at ~ and }, decodes entities once, and then drops a \ before } or #."""
    feedback = re.sub(r"\\(?=[}#]|\Z)", "&#92;", feedback)
    return re.sub("[{}~]", lambda found: f"&#{ord(found[0])};", feedback.replace("&", "&amp;"))
