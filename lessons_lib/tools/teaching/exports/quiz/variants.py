"""Draw the numbers for a quiz, keeping only those that it can mark fairly."""

import contextlib
import itertools
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from .....exercises import ByHand, Item, Mistake, Question, WriteFunction
from .....exercises.values import exactly, is_finite, is_number, plain
from ..sheet import Export, Sheet
from .tolerances import Tolerance, for_answer, three_digits

Values = dict[Any, float]  # by a dictionary's key, or by the place in a list
_PATIENCE = 2000  # draws in a row that give nothing new


@dataclass(frozen=True)
class WrongAnswer:
    """What a named mistake gives in every box."""

    sentence: str
    values: Values


@dataclass(frozen=True)
class Box:
    """One number to type. `wrong` has only the mistakes that change this number."""

    key: Any
    right: Tolerance
    wrong: list[tuple[Tolerance, WrongAnswer]]


@dataclass(frozen=True)
class Variant:
    """`exercise` has this variant's numbers."""

    exercise: ByHand
    boxes: list[Box]


@dataclass(frozen=True)
class Pool:
    """A quiz shows a student one of these variants."""

    exercise: ByHand
    variants: list[Variant]


def quiz_items(
    sheet: Sheet, fits: Callable[[Box], bool] = lambda _: True, limit: str = ""
) -> tuple[list[Question | Pool], Export]:
    """What a quiz can mark, and an export with no files yet that accounts for the rest.

    `fits` is a platform's own test of a box, and `limit` says in words what fails it.
    """
    items: list[Question | Pool] = []
    made = Export()
    for item in sheet.items:
        if isinstance(item, Question):
            items.append(item)
        elif reason := _unmarkable(item):
            made.left_out[item.slug] = reason
        elif isinstance(item, ByHand) and (variants := _drawn(item, sheet.variants, fits)):
            items.append(Pool(item, variants))
            if len(variants) < sheet.variants:
                made.notes.append(_too_few(item, len(variants), sheet.variants))
        elif isinstance(item, ByHand) and limit and _drawn(item, 1, lambda _: True):
            made.left_out[item.slug] = limit
        else:
            made.left_out[item.slug] = (
                "at three digits, its answer and its mistakes cannot all be told apart"
            )
    return items, made


def values_in(answer: Any) -> Values | None:
    """The numbers to type, or None if the answer is anything but finite numbers, unnested."""
    value = plain(answer)
    if not isinstance(value, dict):
        value = dict(enumerate(value if isinstance(value, list) else [value]))
    typable = all(is_number(x) and not isinstance(x, bool) and is_finite(x) for x in value.values())
    return value if value and typable else None


def _unmarkable(item: Item) -> str:
    if isinstance(item, WriteFunction):
        return "the answer is a function, and a quiz cannot run code"
    if isinstance(item, ByHand) and not values_in(item.reference(**item.numbers)):
        return "a quiz can mark only a number, or a flat list or dictionary of numbers"
    return ""


def _too_few(exercise: ByHand, found: int, wanted: int) -> str:
    cause = "no other usable numbers were drawn" if exercise.draw else "it has no draw"
    return f"{exercise.slug} has {found} of the {wanted} variants that you asked for: {cause}."


def _drawn(exercise: ByHand, count: int, fits: Callable[[Box], bool]) -> list[Variant]:
    rng = random.Random(f"{exercise.slug}/quiz")
    variants: list[Variant] = []
    seen: set[str] = set()
    misses = 0
    while len(variants) < count and misses < _PATIENCE:
        drawn = replace(exercise, numbers=exercise.draw(rng)) if exercise.draw else exercise
        misses += 1
        if drawn.text in seen:
            continue
        seen.add(drawn.text)
        if (boxes := _boxes(drawn, exercise.numbers)) and all(map(fits, boxes)):
            variants.append(Variant(drawn, boxes))
            misses = 0
    return variants


def _boxes(exercise: ByHand, usual: Mapping[str, Any]) -> list[Box]:
    """None at all if the numbers are unfair. `usual` are the numbers that the author chose."""
    right = _tried(exercise.reference, exercise.numbers)
    usually_right = _tried(exercise.reference, usual)
    if not right or right.keys() != usually_right.keys() or not _is_well_posed(exercise):
        return []
    boxes = [Box(key, for_answer(value), []) for key, value in right.items()]
    for mistake in exercise.mistakes:
        values = _tried(mistake.compute, exercise.numbers)
        if values.keys() != right.keys():
            continue  # nobody can type it
        changed = _changed_by(mistake, exercise.numbers, right)
        # A box that is right by coincidence would give a mark for the mistake.
        if not changed or not changed >= _changed_by(mistake, usual, usually_right):
            return []
        wrong = WrongAnswer(mistake.sentence, values)
        for box in boxes:
            if box.key in changed:
                box.wrong.append((three_digits(values[box.key]), wrong))
    return boxes if all(_is_clear(box, alone=len(boxes) == 1) for box in boxes) else []


def _is_clear(box: Box, alone: bool) -> bool:
    """With no other box to tell two mistakes apart, they must differ from each other too."""
    wrong = [tolerance for tolerance, _ in box.wrong]
    pairs = [(box.right, tolerance) for tolerance in wrong]
    pairs += itertools.combinations(wrong, 2) if alone else []
    return all(one.gap_to(other) > 0 for one, other in pairs)


def _changed_by(mistake: Mistake, numbers: Mapping[str, Any], right: Values) -> set[Any]:
    values = _tried(mistake.compute, numbers)
    return {key for key in values.keys() & right.keys() if not exactly(values[key], right[key])}


def _tried(version: Callable[..., Any], numbers: Mapping[str, Any]) -> Values:
    with contextlib.suppress(ArithmeticError, ValueError):  # such as 0/0, or the logarithm of 0
        return values_in(version(**numbers)) or {}
    return {}


def _is_well_posed(exercise: ByHand) -> bool:
    with contextlib.suppress(ValueError):
        return exercise.is_well_posed(exercise.numbers)
    return False
