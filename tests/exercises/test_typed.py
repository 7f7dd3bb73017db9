"""Arithmetic that is typed into a box."""

from dataclasses import replace

import pytest

from lessons_lib.exercises import ByHand, catalogue
from lessons_lib.exercises.judging.typed import boxes_for, judge_typed


def wanting(value):
    return ByHand(slug="typed", reference=lambda: value, numbers={})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("5 / (5 + 3)", 0.625),
        (" = 5÷8", 0.625),
        ("answer = .625", 0.625),
        ("62.5 %", 0.625),
        ("1 − 0.5^2", 0.75),
        ("2⁴ + 10⁻¹", 16.1),
        ("3 x 4 × 2", 24),
        ("(2,000 - 30) / 2,000", 0.985),
        ("£1,500", 1500),
        ("(5%)*3 - 1e3% + 50%²", -9.6),
        ("2 · 3 + log₂(8) + \uff15", 14),
        ("√9 + √(8 + 8) + math.sqrt(4)", 9),
        ("-LN(exp(2)) + log10(1000) + log2(4)", 3),
    ],
)
def test_a_calculators_notation_is_understood(text, value):
    assert judge_typed(wanting(value), {"": text}).passed
    assert judge_typed(wanting(value + 1), {"": text}).status == "wrong"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("  ", "Fill in the box"),
        ("0,625", "a point for a decimal"),
        ("2,25", "a point for a decimal"),
        ("0·625", "a point for a decimal"),
        *((text, "between them") for text in ("5%3", "100 % 5", "2²3", "5£3", "2².5", "1 000")),
        ("5 / (5 + 3", "pair up"),
        ("2(3 + 4)", "`*`"),
        ("1 / (2 - 2)", "zero"),
        ("9 ** 9 ** 9", "too large"),
        ("1e999", "too large"),
        ("sqrt(-1)", "does not exist"),
        ("1+" * 200 + "1", "too long"),
        *(
            (text, "Type a number")
            for text in ("tp / 8", "True", "1 # half", "=", "1\0", "len('a')", "2*x3", "10₂")
        ),
    ],
)
def test_what_cannot_be_worked_out_is_no_try(text, advice):
    result = judge_typed(wanting(1), {"": text})
    assert result.status == "not attempted"
    assert advice in result.message


def test_no_sign_joins_the_numbers_on_either_side_of_it():
    operators = {"+": 10, "-": 4, "−": 4, "–": 4, "*": 21, "x": 21, "×": 21, "^": 343}
    operators |= {"/": 7 / 3, "÷": 7 / 3, ".": 7.3, "e": 7000, "_": 73}  # as Python reads the last
    for sign in map(chr, [*range(32, 256), *range(0x2000, 0x2230)]):
        if not sign.isdecimal():
            result = judge_typed(wanting(operators.get(sign.lower(), 0)), {"": f"7{sign}3"})
            assert result.status == ("right" if sign.lower() in operators else "not attempted"), (
                sign
            )


def test_several_values_have_a_box_each():
    pair = wanting((1, 2))
    assert judge_typed(pair, {"value 1": "1", "value 2": "4 / 2"}).passed
    assert "each box" in judge_typed(pair, {"value 1": "1"}).message


def test_a_written_mistake_is_named():
    assert judge_typed(catalogue.find("first-share"), {"": "30 / 2000"}).mistake == "share-wrong"


@pytest.mark.parametrize(
    "slug", [slug for slug, item in catalogue.by_slug().items() if isinstance(item, ByHand)]
)
def test_every_by_hand_exercise_can_be_answered_in_boxes(slug):
    exercise = catalogue.find(slug)
    exercise = replace(exercise, numbers=exercise.numbers_for("typed"))
    right = exercise.reference(**exercise.numbers)
    values = right.values() if isinstance(right, dict) else right
    texts = [str(right)] if boxes_for(exercise) == [""] else map(str, values)
    assert judge_typed(exercise, dict(zip(boxes_for(exercise), texts, strict=True))).passed
