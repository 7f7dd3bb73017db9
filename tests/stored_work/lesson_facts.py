"""What saved notebooks, records and marks depend on: file names, slugs, draws and right letters."""

import inspect
from pathlib import Path

from lessons_lib.exercises import ByHand, FunctionExercise, catalogue
from lessons_lib.tools import sources

RECORD = Path(__file__).with_suffix(".txt")


def current():
    lines = {f"lesson {lesson}" for lesson in sources.lessons()}
    lines |= {
        _slug(lesson, i) for lesson in catalogue.lessons() for i in catalogue.of_lesson(lesson)
    }
    lines |= {
        f"task {task.explorer} {task.slug}"
        for lesson in catalogue.lessons()
        for task in catalogue.tasks_of(lesson)
    }
    return lines | {
        f"draws of {slug} avoid {[mistake.name for mistake in item.first_mistakes]}"
        for slug, item in catalogue.by_slug().items()
        if isinstance(item, ByHand) and item.draw
    }


def _slug(lesson, item):
    if isinstance(item, ByHand):
        return f"exercise {lesson} {item.slug} {dict(item.numbers)} {item.numbers_for('ada')}"
    if isinstance(item, FunctionExercise):
        return f"exercise {lesson} {item.slug} {list(inspect.signature(item.reference).parameters)}"
    return f"question {lesson} {item.slug} {item.right_letter}"
