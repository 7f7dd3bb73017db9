"""Homework's check refuses what the prompt rules out, and tells nothing more."""

import math
from dataclasses import replace

import pytest

from lessons_lib.exercises import ByHand, Exercise, WriteFunction, catalogue, judge, judge_form
from lessons_lib.exercises.personal import personal
from lessons_lib.exercises.values import each_number, parts_of, plain, written_as

RANGES = {"from 0 to 1": (0, 1), "from −1 to 1": (-1, 1), "at most 1": (-math.inf, 1)}
EXERCISES = [item for item in catalogue.by_slug().values() if isinstance(item, Exercise)]


def range_of(exercise):
    text = " ".join(exercise.text.split())
    return next((RANGES[words] for words in RANGES if words in text), None)


def each(kind, holds=bool):
    return [pytest.param(e, id=e.slug) for e in EXERCISES if isinstance(e, kind) and holds(e)]


def right_answer(exercise):
    return plain(exercise.reference(**exercise.numbers))


def is_accepted(exercise, answer):
    return judge_form(exercise, answer).status == "well formed"


def test_a_percentage_is_refused_with_the_range_and_what_to_do():
    assert judge_form(catalogue.find("count-a-crowd"), 88.3).message == (
        "You gave 88.3, and the exercise asks for a value that is from 0 to 1. If yours is a "
        "percentage, divide it by 100."
    )


def test_every_by_hand_answer_that_is_never_above_one_has_its_range_in_the_prompt():
    shares = [
        exercise
        for exercise in EXERCISES
        if isinstance(exercise, ByHand)
        and all(max(parts_of(value).values()) <= 1 for value in exercise.right_answers())
    ]
    assert len(shares) > 30
    assert [exercise.slug for exercise in shares if not range_of(exercise)] == []


@pytest.mark.parametrize("exercise", each(ByHand))
def test_no_right_answer_is_refused_on_any_draw(exercise):
    for student in range(300):
        right = right_answer(own := personal(exercise, str(student)))
        assert is_accepted(own, right), student
        assert is_accepted(own, written_as(right)), student


@pytest.mark.parametrize("exercise", each(ByHand))
def test_each_part_is_held_to_the_prompts_range_and_to_nothing_else(exercise):
    low, high = range_of(exercise) or (-math.inf, math.inf)
    for student in ("ada", "bo", "cy"):
        right = right_answer(own := personal(exercise, student))
        for key, part in parts_of(right).items():
            for value in (-88.3, -1, -0.2, 0, 0.5, 1, 1.01, 88.3, 100 * part, -part):
                answer = value if key is None else right | {key: value}
                assert is_accepted(own, answer) == (low <= value <= high), (student, answer)


@pytest.mark.parametrize("exercise", each(WriteFunction))
def test_a_right_function_is_accepted(exercise):
    assert is_accepted(exercise, exercise.reference)


@pytest.mark.parametrize("exercise", each(WriteFunction, range_of))
def test_a_function_that_gives_percentages_is_refused_and_a_wrong_share_is_not(exercise):
    def times(scale):
        return lambda *case: each_number(lambda x: scale * x, plain(exercise.reference(*case)))

    assert "If yours is a percentage" in judge_form(exercise, times(100)).message
    assert is_accepted(exercise, times(0.5))


def teachers(prompt, reference, **more):
    return ByHand(slug="own", prompt=prompt, reference=reference, numbers={"n": 3}, **more)


@pytest.mark.parametrize(
    ("prompt", "limits", "accepted"),
    [
        ("Give a share from 0 to 1.", None, [0.5]),
        ("Give a percentage from 0 to 100.", None, [0.5, 4, 88.3]),
        ("Give a correlation from -1 to 1.", None, [-0.5, 0.5]),
        ("Give a rating from 0 to 5.", (0, 5), [0.5, 4]),
        ("Give a cost of at least 0.", (0, math.inf), [0.5, 4, 88.3, 120]),
        ("Give a rating.", (0, 5), [-0.5, 0.5, 4, 88.3, 120]),
        ("Marks run from 0 to 10. Give the mean.", None, [-0.5, 0.5, 4, 88.3, 120]),
        ("Scores run from 0 to 1. Give r, from -1 to 1.", None, [-0.5, 0.5, 4, 88.3, 120]),
    ],
)
def test_a_teachers_prompt_sets_the_range(prompt, limits, accepted):
    exercise = teachers(prompt, lambda n: n / 4, limits=limits)
    assert [v for v in (-0.5, 0.5, 4, 88.3, 120) if is_accepted(exercise, v)] == accepted


def test_a_count_beside_a_share_is_not_held_to_the_shares_range():
    exercise = teachers(
        "How many, and what share from 0 to 1?",
        lambda n: (n, n / 8),
        draw=lambda rng: {"n": rng.randint(1, 7)},
    )
    for n in (1, 5):  # a count of 1 is inside the range, and that must not show
        own = replace(exercise, numbers={"n": n})
        assert is_accepted(own, (6, 0.5))
        assert not is_accepted(own, (6, 50))
        assert "impossible" not in judge(own, (6, 0.9)).message
