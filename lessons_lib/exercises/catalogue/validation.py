"""What would stop an exercise or question from working, in words for its author."""

import copy
import inspect
import re
import textwrap
from collections.abc import Iterator

from ..content import ByHand, Exercise, Item, Question, Repair, TableExercise, WriteFunction
from ..judging import judge
from ..point_to_line import PointToLine
from ..solutions import answer_name, solution_code
from ..text import places_in


def faults_in(item: Item) -> list[str]:
    if not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", str(item.slug)):
        return ["a slug is up to 64 letters, digits and hyphens, with no spaces or accents"]
    try:
        return list(_in_question(item) if isinstance(item, Question) else _in_exercise(item))
    except Exception as error:  # the author's own code
        return [f"trying it out raised {type(error).__name__}: {error}"]


def _in_question(question: Question) -> Iterator[str]:
    if isinstance(question, PointToLine):
        yield from question.faults()
        return
    if not 2 <= len(question.options) <= 8:
        yield "it needs 2 to 8 options"
    if sum(option.right for option in question.options) != 1:
        yield "exactly one option must have right=True"


def _in_exercise(exercise: Exercise) -> Iterator[str]:
    if not exercise.prompt.strip():
        yield "it needs a prompt"
    if isinstance(exercise.hints, str):
        yield "its hints must be a list"
    if not inspect.isfunction(exercise.reference) or exercise.reference.__name__ == "<lambda>":
        yield "its reference must be written with def, since that is the solution that is shown"
        return
    if isinstance(exercise, ByHand):
        if faults := list(_in_numbers(exercise)):
            yield from faults
            return
    elif isinstance(exercise, WriteFunction):
        if not exercise.cases or not all(isinstance(case, tuple) for case in exercise.cases):
            yield "its cases must be a list of tuples of arguments, such as [([1, 0],)]"
            return
        for case in exercise.all_cases:
            exercise.reference(*copy.deepcopy(case))
    elif isinstance(exercise, TableExercise):
        if not (callable(exercise.table) and hasattr(exercise.table(), "columns")):
            yield "its table must be a function that returns a DataFrame, such as lambda: TABLE"
            return
        if isinstance(exercise, Repair):
            yield from _in_stub(exercise)
    yield from _in_solution(exercise)


def _in_stub(exercise: Repair) -> Iterator[str]:
    names: dict[str, object] = {}
    exec(textwrap.dedent(exercise.stub), names)
    if exercise.stub and answer_name(exercise) not in names:
        yield f"its stub must define {answer_name(exercise)}, as its reference does"
    elif exercise.stub and judge(exercise, names[answer_name(exercise)]).passed:
        yield "its stub passes the placebo tests as it stands, so there is nothing to repair"


def _in_numbers(exercise: ByHand) -> Iterator[str]:
    exercise.reference(**exercise.numbers)
    places = places_in(exercise.prompt)
    for name in sorted(places - exercise.numbers.keys()):
        yield f"its prompt has {{{{{name}}}}}, which is not one of its numbers"
    if not exercise.is_well_posed(exercise.numbers):
        yield "its numbers must give a finite answer, which differs from each mistake's"
    for name, value in exercise.numbers.items() if exercise.draw else []:
        if getattr(value, "ndim", 0):
            kind = type(value).__name__
            yield f"with a draw, {name} must be a number, text or a list, and its type is {kind}"
    drawn = exercise.numbers_for("trial")
    if drawn.keys() != exercise.numbers.keys():
        yield "its draw must give the same names as its numbers"
    for name in sorted(drawn.keys() - places) if exercise.draw else []:
        yield f"its prompt must state {{{{{name}}}}}, since students are given different numbers"


def _in_solution(exercise: Exercise) -> Iterator[str]:
    names: dict[str, object] = {}
    try:
        exec(solution_code(exercise), names)
        verdict = judge(exercise, names[answer_name(exercise)])
        cause = "" if verdict.passed else " ".join(verdict.details.split()) or verdict.message
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
    if cause:
        yield f"its reference does not pass when it is copied out as the solution ({cause})"
