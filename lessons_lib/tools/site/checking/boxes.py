"""A by-hand exercise's boxes: what a page knows without Python, and what Python then adds."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ....exercises import ByHand, Card, Mistake, Result, hints
from ....exercises.judging import DIGITS, known_answers, typed
from ....exercises.values import is_finite, is_number, leeway, parts_of, plain, roundings, shown

# Only Python can tell whether the working is that mistake, or has its value by chance.
_SAME_VALUE = "A common mistake gives the same value as yours:\n\n{}"
_OTHER_CAUSE = "Your working gets there in another way, though."


def labels(exercise: ByHand) -> dict[str, str]:
    """By each box's name, spelt as the prompt spells it: TPR, or East."""

    def label(name: str) -> str:
        found = re.search(rf"\b{re.escape(name)}\b", exercise.text, re.IGNORECASE)
        spelt = found[0] if found else name
        return spelt[0].upper() + spelt[1:]

    return {name: label(name) if name else "Your answer" for name in typed.boxes_for(exercise)}


def answer_key(exercise: ByHand) -> dict[str, Any]:
    """For static/exercises/quick_verdict.js, once each card is turned into HTML."""
    expected = _expected(exercise)
    known = [
        {"mistake": mistake and mistake.name, "parts": _accepted(value, expected, may_round)}
        for may_round, mistake, value in known_answers(exercise)
        if _could_be_typed(value, expected)
    ]
    return {
        "names": typed.boxes_for(exercise),
        "isList": isinstance(expected, list),
        "known": [each for place, each in enumerate(known) if each not in known[:place]],
        "rightParts": _accepted(expected, expected, may_round=True),
        "foreseen": [
            {"texts": texts, "html": verdict}
            for texts, verdict in _usual_slips(exercise)
            if verdict.status == "wrong"
        ],
        "right": Result("right", exercise.reasoning),
        "wrong": Result("wrong", ""),
        "blank": typed.judge_typed(exercise, {}),
        "unreadable": {reason: typed.unreadable(reason) for reason in typed.ADVICE},
        "mistakes": {
            each.name: {"sure": Result("wrong", each.sentence), "likely": _likely(each)}
            for each in exercise.mistakes
        },
    }


def diagnosis(exercise: ByHand, boxes: Mapping[str, str], likely: str | None) -> Result:
    """It begins with the words that the page has shown. `likely` is the mistake that they name."""
    result = typed.judge_typed(exercise, boxes)
    if mistake := next((each for each in exercise.mistakes if each.name == likely), None):
        if result.mistake == likely:
            return _likely(mistake)
        result.message = f"{_likely(mistake).message}\n\n{_OTHER_CAUSE} {result.message}"
    result.details = ""  # it quotes code that the visitor never wrote
    result.expected = _box_by_box(exercise, result.expected, ", ")
    result.mended = _box_by_box(exercise, result.mended, "\n")
    return result


def solution(exercise: ByHand) -> Card:
    """With the values for the boxes, since its code does not show them."""
    card, values = hints.solution(exercise), shown(_expected(exercise))
    card.message += f"\n\nThat gives {_box_by_box(exercise, values, ', ')}. In Python:"
    return card


def _expected(exercise: ByHand) -> Any:
    return plain(exercise.reference(**exercise.numbers))


def _likely(mistake: Mistake) -> Result:
    return Result("wrong", _SAME_VALUE.format(mistake.sentence))


def _usual_slips(exercise: ByHand) -> Iterator[tuple[list[str], Result]]:
    """The answer as a percentage, or cut too short, with the whole verdict on that very text."""
    names, parts = typed.boxes_for(exercise), parts_of(_expected(exercise)).values()
    scales = (1, 100) if all(abs(part) <= 1 for part in parts) else (1,)
    rows = {
        tuple(f"{round(scale * part, places):g}" for part in parts)
        for scale in scales
        for places in range(3)
    }
    for texts in sorted(rows):
        yield list(texts), diagnosis(exercise, dict(zip(names, texts, strict=True)), None)


def _could_be_typed(value: Any, expected: Any) -> bool:
    parts = parts_of(value)
    has_the_form = parts.keys() == parts_of(expected).keys()
    return has_the_form and all(map(is_number, parts.values())) and is_finite(value)


def _accepted(value: Any, expected: Any, may_round: bool) -> list[dict[str, Any]]:
    """For each box, what counts as this value."""
    parts = [parts_of(value)[name] for name in parts_of(expected)]
    if not may_round:
        return [{"value": part, "leeway": 0, "roundings": []} for part in parts]
    return [
        {"value": part, "leeway": leeway(part), "roundings": sorted(set(roundings(part, DIGITS)))}
        for part in parts
    ]


def _box_by_box(exercise: ByHand, code: str, between: str) -> str:
    """A value or an assignment, as it would be typed. Any other code stays as it is."""
    try:
        (line,) = ast.parse(code).body
    except (SyntaxError, ValueError):
        return code
    value = getattr(line, "value", line)
    if not isinstance(value, ast.Dict):
        return ast.unparse(value)
    label_of = {name.casefold(): label for name, label in labels(exercise).items()}
    names = [ast.literal_eval(key).casefold() for key in value.keys if key]
    return between.join(
        f"{label_of.get(name, name)} = {ast.unparse(part)}"
        for name, part in zip(names, value.values, strict=True)
    )
