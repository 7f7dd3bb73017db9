"""Every explorer has tasks, and each can be done, on the web's steps too."""

import random
from collections import Counter
from collections.abc import Mapping
from functools import cached_property

import pytest

from lessons_lib import explorers, predictions
from lessons_lib.exercises import catalogue
from lessons_lib.tools.site.drawing.grids import Grid
from lessons_lib.tools.sources import CourseError


def couriers_threshold():
    report = predictions.read_predictions(predictions.SAMPLE_FILE, positive="late")
    return predictions.live_threshold(report)


MAKERS = {name: getattr(explorers, name) for name in explorers.__all__}
MAKERS["live_threshold"] = couriers_threshold


class NumbersAt(Mapping):
    """Worked out only if a task reads them."""

    def __init__(self, explorer, values):
        self.explorer, self.setting = explorer, values

    @cached_property
    def found(self):
        return self.explorer._update(**self.setting)

    def __getitem__(self, label):
        return self.found[label]

    def __iter__(self):
        return iter(self.found)

    def __len__(self):
        return len(self.found)


def ways_to_do(name, explorer):
    """For each task that the web's steps can reach, one setting. The notebook has them all."""
    grid, found = Grid(name, explorer), {}
    settings = [setting for block in grid.blocks.values() for setting in block]
    random.Random(0).shuffle(settings)  # so that the search can stop early
    for values in map(grid.values_at, settings):
        numbers = NumbersAt(explorer, values)
        left = [task for task in explorer.tasks if task.slug not in found]
        if not left:
            break
        found |= {task.slug: values for task in left if task.is_done_at(values, numbers)}
    return found


@pytest.mark.parametrize("name", MAKERS)
def test_no_task_starts_done_and_each_can_be_done(name):
    explorer = MAKERS[name]()
    assert 1 <= len(explorer.tasks) <= 5
    assert [t.slug for t in explorer.tasks if t.is_done_at(explorer.values, explorer.numbers)] == []
    ways = ways_to_do(name, explorer)
    assert [task.slug for task in explorer.tasks if task.slug not in ways] == []
    for task in explorer.tasks:
        explorer.set(**ways[task.slug])
        assert task.is_done_at(explorer.values, explorer.numbers), task.slug


def test_each_task_is_shown_and_has_a_slug_of_its_own():
    tasks = [task for lesson in catalogue.lessons() for task in catalogue.tasks_of(lesson)]
    shown = [task for name in MAKERS for task in catalogue.tasks_for(name)]
    assert [task.slug for task in tasks if task not in shown] == []
    slugs = Counter([*catalogue.by_slug(), *(task.slug for task in tasks)])
    assert [slug for slug, count in slugs.items() if count > 1] == []


def test_an_explorer_with_too_many_settings_is_refused():
    with pytest.raises(CourseError, match=r"194,481 settings.*COARSER"):
        Grid("a_new_one", explorers.pair_grid())
