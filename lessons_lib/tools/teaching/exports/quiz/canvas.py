"""A QTI 1.2 zip for Canvas: one quiz, in which each question group gives a student one variant.

Canvas compares a question's several blanks as text, so each value gets a group of its own.
"""

import hashlib
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from markupsafe import Markup

from .....display.option_labels import program_html
from .....exercises import Question
from .....exercises.text import without_comments
from ....files import zipped
from ..sheet import Export, Sheet
from .text import how_to_type, html, if_you_got, labels, xml_file
from .tolerances import Tolerance, written
from .variants import Box, Pool, quiz_items

_STEP = Decimal("0.0001")  # Canvas rounds what a student types to four decimal places
_HALF = Decimal("0.5")
_TOO_FINE = (
    "Canvas keeps only four decimal places, which is too few to mark it; ask for a percentage, or "
    "for smaller units"
)
_HOW = (
    "In Canvas, open the course's Settings, choose Import Course Content and then \"QTI .zip "
    'file", and give it this zip. It makes one quiz, for you to check and publish.'
)


@dataclass(frozen=True)
class _Choice:
    text: str
    feedback: str
    right: bool


@dataclass(frozen=True)
class _Item:
    """It has either `choices`, or the two ends of the range that is `accepted`."""

    text: str
    choices: list[_Choice] = field(default_factory=list)
    accepted: tuple[str, str] | None = None
    reasoning: str = ""
    mistakes: str = ""


@dataclass(frozen=True)
class _Group:
    title: str
    points: str
    items: list[_Item]


def export(sheet: Sheet) -> Export:
    items, made = quiz_items(sheet, _fits, _TOO_FINE)
    groups = [
        group
        for item in items
        for group in (_numerical(item) if isinstance(item, Pool) else [_choice(item)])
    ]
    # An import may overwrite whatever has the same identifier, so other content gets another.
    quiz = "q" + hashlib.sha256(repr((sheet.title, groups)).encode()).hexdigest()[:16]
    files = {
        "imsmanifest.xml": xml_file("qti_manifest.xml", quiz=quiz),
        f"{quiz}/{quiz}.xml": xml_file("qti_quiz.xml", quiz=quiz, title=sheet.title, groups=groups),
    }
    made.files[f"{sheet.name}-canvas.zip"] = zipped(files)
    made.notes.append(_HOW)
    return made


def _fits(box: Box) -> bool:
    value = box.right.value
    keeps_three_digits = abs(value) >= 100 * _STEP or value % _STEP == 0
    return keeps_three_digits and all(box.right.gap_to(near) > _STEP for near, _ in box.wrong)


def _choice(question: Question) -> _Group:
    choices = [
        _Choice(without_comments(option.text), html(option.feedback), option.right)
        for option in question.options
    ]
    text = html(question.text) + program_html(question)
    return _Group(question.title or question.slug, "1", [_Item(text, choices)])


def _numerical(pool: Pool) -> list[_Group]:
    exercise = pool.exercise
    names, reasoning = labels(exercise), html(exercise.reasoning)
    title, points = exercise.title or exercise.slug, f"{1 / len(names):.4g}"
    groups = []
    for key, name in names.items():
        advice = Markup("<p>{}</p>").format(how_to_type(exercise))
        if len(names) > 1:
            advice = _only(name, len(pool.variants)) + advice
        items = [
            _Item(
                html(variant.exercise.text) + advice,
                accepted=_ends(box.right),
                reasoning=reasoning,
                # Canvas gives full marks for any number listed as an answer, so these cannot be.
                mistakes=Markup("").join(
                    Markup("<p>{}</p>").format(if_you_got(wrong, names)) for _, wrong in box.wrong
                ),
            )
            for variant in pool.variants
            for box in variant.boxes
            if box.key == key
        ]
        groups.append(_Group(f"{title}: {name}" if len(names) > 1 else title, points, items))
    return groups


def _only(name: str, variants: int) -> Markup:
    others = "Each of the other values has a question of its own"
    ending = ", where the numbers may be different." if variants > 1 else "."
    return Markup("<p>In this box, give only: <strong>{}</strong>. {}{}</p>").format(
        name, others, ending
    )


def _ends(near: Tolerance) -> tuple[str, str]:
    """Rounded as a student's answer will be, with a tie going inwards.

    A range can be lopsided, so only the side nearer to zero allows for cutting off.
    """
    outwards = min(near.margin, Decimal(5).scaleb(near.value.adjusted() - 3))
    low = near.value - outwards if near.value < 0 else near.low
    high = near.value + outwards if near.value > 0 else near.high
    return (
        written((low / _STEP + _HALF).to_integral_value(ROUND_FLOOR) * _STEP),
        written((high / _STEP - _HALF).to_integral_value(ROUND_CEILING) * _STEP),
    )
