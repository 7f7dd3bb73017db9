"""What can be said of a wrong function from where it fails, when no edit mends it."""

import ast
import inspect
import math
from collections.abc import Callable
from typing import Any

from ...attempts import Attempt
from ...content import WriteFunction
from ...values import is_number, leaves, plain, shown
from ..edits import Setting, called
from ..findings import Finding, quoted
from ..programs import Program, names_in, nodes_of
from ..reading import of_reference

Pairs = list[tuple[Attempt, Attempt]]  # the learner's and ours, for each case
_ENOUGH_PASSED, _ENOUGH_FAILED = 15, 2  # for a split to be no accident


def _values(case: tuple[Any, ...]) -> list[Any]:
    return leaves(plain(case))


def _lists(case: tuple[Any, ...]) -> list[list[Any]]:
    return [each for each in case if isinstance(each, list) and leaves(each) == each]


def _is_undefined(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)


_KINDS: dict[str, Callable[[tuple[Any, ...]], bool]] = {
    "a value is `nan`": lambda case: any(map(_is_undefined, _values(case))),
    "two scores tie": lambda case: any(
        len(set(each)) < len(each) and float in map(type, each) for each in _lists(case)
    ),
    "the labels are words": lambda case: str in map(type, _values(case)),
    "a value is negative": lambda case: any(is_number(e) and e < 0 for e in _values(case)),
    "a count is 0": lambda case: any(is_number(each) and each == 0 for each in case),
    "a class never appears in one of the lists": lambda case: any(
        set(each) in ({0}, {1}) for each in _lists(case)
    ),
    "there are more than two classes": lambda case: len(case) == 1 and len(set(_values(case))) > 2,
    "the labels are not just 0 and 1": lambda case: (
        len(case) == 1 and not {*_values(case)} <= {0, 1}
    ),
}


def only_when_undefined(pairs: Pairs) -> Finding | None:
    failed = [(theirs, ours) for theirs, ours in pairs if not theirs.agrees_with(ours)]
    if len(failed) == len(pairs) or not all(_is_undefined(ours.value) for _, ours in failed):
        return None
    first = failed[0][0]
    if isinstance(first.error, ZeroDivisionError):
        instead = "your code divides by zero. Test for that before you divide, and"
    elif first.error:
        instead = "your code stops with an error. Test for that case first, and"
    else:
        instead = f"you give {quoted(shown(first.value))}. You should"
    sentence = f"Your function is right whenever the answer is defined. When it is not, {instead}"
    return Finding("undefined", f'{sentence} return `float("nan")`.')


def divides_by_zero(pairs: Pairs, setting: Setting) -> Finding | None:
    failed = [(theirs, ours) for theirs, ours in pairs if not theirs.agrees_with(ours)]
    if not (isinstance(failed[0][0].error, ZeroDivisionError) and failed[0][1].is_ordinary):
        return None
    for node in setting.program.nodes:
        match node:
            case ast.BinOp(_, ast.Div() | ast.FloorDiv(), below) if 0 in filter(
                is_number, setting.values.get(below, [])
            ):
                sentence = (
                    f"You divide by {quoted(below)}, which is 0 in a case that has an answer."
                )
                if len(failed) < len(pairs) and all(theirs.error for theirs, _ in failed):
                    sentence += (
                        " Your formula is right wherever it runs, but it goes through a step that "
                        "can be undefined. Find a way round that step."
                    )
                return Finding("divides-by-zero", sentence, setting.program.quote(node))
    return None


def sorted_apart(program: Program) -> Finding | None:
    """One of two lists that `zip` pairs up has been sorted alone."""
    zips = [node for node in program.nodes if called(node) == "zip"]
    for node in program.nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("sorted"), [ast.Name(same), *_])):
                later = (each for each in zips if getattr(each, "lineno", 0) > node.lineno)
                if name == same and any(name in names_in(each) for each in later):
                    sentence = (
                        f"You sort {quoted(name)} alone, so it no longer lines up with the list "
                        "that you `zip` it with. Give the sorted copy a name of its own."
                    )
                    return Finding("sorted-apart", sentence, program.quote(node))
    return None


def in_its_arguments(exercise: WriteFunction, program: Program) -> Finding | None:
    """An argument that is needed and never read, or read and not needed."""
    definition, reference = program.tree.body[-1], of_reference(exercise).tree.body[-1]
    theirs = [node.arg for node in nodes_of(definition) if isinstance(node, ast.arg)]
    for own, ours in zip(theirs, inspect.signature(exercise.reference).parameters, strict=False):
        is_read, is_needed = own in names_in(definition), ours in names_in(reference)
        if is_needed and not is_read:
            sentence = f"Your function never uses {quoted(own)}, and the answer depends on it."
            return Finding("argument-left-out", sentence)
        if is_read and not is_needed:
            sentence = f"Your function uses {quoted(own)}, which should play no part in the answer."
            return Finding("argument-not-needed", sentence)
    return None


def in_a_kind_of_case(exercise: WriteFunction, pairs: Pairs) -> Finding | None:
    failed = [not theirs.agrees_with(ours) for theirs, ours in pairs]
    if all(_is_undefined(a.value) for (a, _), fails in zip(pairs, failed, strict=True) if fails):
        sentence = "You return `nan` for a case that has an answer. Look at when it is undefined."
        return Finding("undefined-too-often", sentence)
    for words, holds in _KINDS.items():
        others = [f for case, f in zip(exercise.all_cases, failed, strict=True) if not holds(case)]
        if not any(others) and len(others) >= _ENOUGH_PASSED and sum(failed) >= _ENOUGH_FAILED:
            sentence = f"In the cases that we tried, it goes wrong only where {words}."
            return Finding("special-case", sentence)
    return None
