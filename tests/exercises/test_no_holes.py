"""No edit of a right answer passes an exercise's cases, unless it is right on the wide ones too."""

import warnings

import pytest

from lessons_lib.exercises import WriteFunction, catalogue, solution_code
from lessons_lib.exercises.attempts import attempt
from lessons_lib.exercises.diagnosis import edits, reading
from lessons_lib.exercises.diagnosis.functions.function_goal import FunctionGoal
from lessons_lib.exercises.diagnosis.programs import written

from .cells import answer_to

pytestmark = pytest.mark.slow

FUNCTIONS = [item for item in catalogue.by_slug().values() if isinstance(item, WriteFunction)]
# Where a reference calls `max`, a learner often keeps the best so far, which has other faults.
WITH_A_LOOP = {
    "write-best-depth": """
def best_depth(depths, training, validation):
    best, highest = 0, -1
    for depth, accuracy in zip(depths, validation):
        if accuracy > highest:
            best, highest = depth, accuracy
    return best""",
    "write-best-model": """
def best_model(results, higher_is_better):
    sign = 1 if higher_is_better else -1
    best, highest = None, -float("inf")
    for name, value in results.items():
        if sign * value > highest:
            best, highest = name, sign * value
    return best""",
    "write-flagging-gap": """
def flagging_gap(groups, y_pred):
    highest, lowest = 0, 1
    for group in groups:
        share = list(zip(groups, y_pred)).count((group, 1)) / groups.count(group)
        highest, lowest = max(highest, share), min(lowest, share)
    return highest - lowest""",
    "write-best-candidate": """
def best_candidate(results, zero_division):
    best, best_mean = 0, -float("inf")
    for place, folds in enumerate(results):
        mean = sum(zero_division if math.isnan(v) else v for v in folds) / len(folds)
        if mean > best_mean:
            best, best_mean = place, mean
    return best""",
}
RIGHT = [pytest.param(each.slug, solution_code(each), id=each.slug) for each in FUNCTIONS]
RIGHT += [pytest.param(slug, code, id=f"{slug}-loop") for slug, code in WITH_A_LOOP.items()]

# Too loose to be given as a cause, but each is a wrong answer that the cases should catch.
ADDED = {"number": ["x + y", "x - y", "x * y", "x / y"], "truth": ["x and y", "x or y"]}


def mutations(setting):
    for edit in edits.edits([*edits.SURE, *edits.LIKELY, *edits.SMALL], setting):
        yield edit.swaps
    for node in setting.expressions("number", "truth", "list"):
        if node not in setting.fixed:
            for part in (p for p in setting.parts_at(node) if p.kind == setting.kind(node)):
                added = ADDED.get(part.kind, []) if part.size <= 3 and setting.varies(node) else []
                yield from ({node: written(form, x=node, y=part.code)} for form in ["y", *added])


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=lambda exercise: exercise.slug)
def test_the_wide_cases_are_drawn_apart_and_all_have_an_answer(exercise):
    assert exercise.wide_draw not in (None, exercise.draw)
    assert [ours.error for _, ours in exercise.wide_answers if ours.error] == []
    new = {repr(case) for case, _ in exercise.wide_answers} - set(map(repr, exercise.all_cases))
    assert len(new) > len(exercise.all_cases)


@pytest.mark.parametrize(("slug", "code"), RIGHT)
def test_a_mutant_that_passes_is_right_on_the_wide_cases(slug, code):
    exercise, function, _ = answer_to(slug, code)
    program, tried, holes = reading.of_function(function), 0, []
    expected = [attempt(exercise.reference, case) for case in exercise.all_cases]
    goal = FunctionGoal(exercise, expected, expected, has_is=False)
    assert goal.passes(program)
    assert goal.holds(program, is_evident=False)

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for swaps in mutations(goal.setting(program)):
            mutant, tried = program.edited(swaps), tried + 1
            if goal.passes(mutant) and not goal.holds(mutant, is_evident=False):
                holes.append(mutant.changes_from(program))
    assert tried > 20
    assert not holes, "\n".join(holes)
