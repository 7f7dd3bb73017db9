"""A task opens its explanation at any setting that ticks it, so it must be true of them all."""

import itertools

import pytest

from lessons_lib import explorers
from lessons_lib.exercises.shown_numbers import number_in
from tests.explorers.settings import values_of

pytestmark = pytest.mark.slow

# For each explorer and task: every value that a control takes where the task is ticked. These are
# the explanations that say what it takes, of a task whose test reads only the numbers.
IT_TAKES = {
    "owl_contest": {
        "prize-to-cautious": {"beta": {0.1, 0.2, 0.25, 0.33}},
        "prize-to-lazy": {"beta": {4, 5, 10}},
    },
    "warp_scores": {
        "miss-all-with-same-auc": {"warp": {"Shrink"}},
        "flag-all-with-same-auc": {"warp": {"Bend upwards"}},
        "auc-raised-by-a-change": {"warp": {"Round off"}},
        "auc-below-a-guess": {"warp": {"Turn round"}},
    },
    "bold_or_timid": {"too-timid": {"boldness": {0.2, 0.3}}},
    "repeated_intervals": {"width-of-ten": {"positives": {400}}},
    "same_patient": {
        "alike-without-a-leak": {"each": {1}},
        "many-scans-without-a-leak": {"likeness": {0, 0.2}},
    },
    "rolling_origin": {"forest-wins-most-origins": {"length": {7}}},
    "two_repairs": {
        "staircase-follows-luck": {"cases": {30}},
        "repair-lowers-auc": {"cases": {30}, "sample": {3}},
    },
    "learning_curves": {
        "perfect-in-training": {"model": {"C = 10"}},
        "two-curves-together": {"model": {"One row"}},
    },
    "unjudged_results": {
        "dig-down-the-old-lists": {"old_depth": {100, 200}},
        "exact-with-few-judgements": {"old_depth": {5}, "new_depth": {5}},
    },
    "judged_systems": {
        "sure-of-the-wrong-winner": {"judged": {10_000, 100_000}},
        "correction-comes-right": {"specificity": {0.7}},
    },
    "leak_switches": {
        "honest-switches": {"delay": {False}, "aircraft": {False}, "at_random": {False}},
        "oversample-without-a-leak": {"at_random": {False}},
        "one-placebo-fails": {"delay": {True}, "aircraft": {False}, "at_random": {False}},
        "every-placebo-fails": {"aircraft": {True}},
    },
    "monthly_alarm": {
        "alarm-that-sleeps": {"watch": {"mean chance"}},
        "update-that-loses": {"watch": {"AUC"}, "limit": {1, 2, 3, 4}},
    },
}
# For a task whose test names the answer: the figure that must be lowest there, among the settings
# that keep these controls as the sentence says.
LOWEST = [
    ("bold_or_timid", "onto-the-diagonal", "Log loss", {}),
    ("one_number_poster", "poster-for-mae", "MAE", {"longest": 41}),
    ("one_number_poster", "poster-for-mse", "MSE", {"longest": 27}),
    ("one_number_poster", "poster-dragged-by-outlier", "MSE", {"longest": 41}),
]


def sweep(explorer, **kept):
    """Each setting that keeps these controls, with its numbers."""
    steps = {name: values_of(control) for name, control in explorer.inputs.items()}
    steps |= {name: [value] for name, value in kept.items()}
    settings = [dict(zip(steps, each, strict=True)) for each in itertools.product(*steps.values())]
    return [(values, explorer._update(**values)) for values in settings]


def ticking(explorer, slug, settings):
    [task] = [task for task in explorer.tasks if task.slug == slug]
    return [values for values, numbers in settings if task.is_done_at(values, numbers)]


@pytest.mark.parametrize("name", IT_TAKES)
def test_a_task_takes_what_its_explanation_says(name):
    explorer = getattr(explorers, name)()
    settings = sweep(explorer)
    for slug, said in IT_TAKES[name].items():
        ways = ticking(explorer, slug, settings)
        assert {control: {way[control] for way in ways} for control in said} == said, slug


@pytest.mark.parametrize(("name", "slug", "figure", "kept"), LOWEST)
def test_a_task_for_the_lowest_figure_is_ticked_just_there(name, slug, figure, kept):
    explorer = getattr(explorers, name)()
    settings = sweep(explorer, **kept)
    lowest = min(number_in(numbers[figure]) for _, numbers in settings)
    best = [values for values, numbers in settings if number_in(numbers[figure]) == lowest]
    assert ticking(explorer, slug, settings) == best


def test_no_repair_raises_the_auc_and_the_staircase_mends_the_lopsided_model():
    for values, numbers in sweep(explorers.two_repairs()):
        before, sigmoid, isotonic = numbers.values()
        assert number_in(before) == number_in(sigmoid) >= number_in(isotonic)
        if values["fault"] == "Lopsided" and values["cases"] >= 300:
            assert number_in(isotonic, 0) < number_in(sigmoid, 0)
