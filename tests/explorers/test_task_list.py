"""What a notebook's list of tasks does with the browser's word that the learner has stopped."""

import pytest

from lessons_lib import explorers, predictions
from lessons_lib.exercises import catalogue
from lessons_lib.exercises.catalogue import course_map
from lessons_lib.explorers.task_list import TaskList
from lessons_lib.practice import progress, record
from lessons_lib.practice.reviewing.schedule import Schedule


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    kept = record.Record(tmp_path)
    monkeypatch.setattr(record, "current", lambda: kept)
    return kept


def list_of(explorer):
    return next((each for each in explorer.widget.children if isinstance(each, TaskList)), None)


def test_only_the_last_move_is_ticked_and_it_is_recorded_once(kept):
    explorer = explorers.always_no()
    tasks = list_of(explorer)
    explorer.controls["ill"].value = 1
    swept_past = tasks.passing_move
    explorer.controls["ill"].value = 500
    tasks.rest_on(swept_past)
    assert (tasks.done, kept.entries()) == ([], [])
    for _ in range(2):
        tasks.rest_on(tasks.passing_move)
    assert [entry.slug for entry in kept.entries()] == tasks.done == ["right-half-the-time"]
    assert list_of(explorers.always_no()).done == ["right-half-the-time"]


def test_a_finished_lesson_stays_finished_and_a_task_is_no_step(kept):
    lesson = course_map.lessons()["05_cancer_screening"]
    for task in catalogue.tasks_of("04_confusion_matrix"):
        kept.add(task.slug, "", "right")
    assert kept.entries() != []
    assert (progress("04").part.state, Schedule(kept).memories) == ("not started", [])
    for step in lesson.required:
        kept.add(step.slug, "a", "right")
    assert progress("05").part.state == "finished"
    assert list_of(explorers.hundred_people()).done == []


def test_a_reader_with_no_kernel_is_told_the_tasks():
    words = explorers.draw_a_rule().still()["text/plain"]
    assert "Task 2. Use both colour and weight to reach an accuracy of 95% or more." in words


def test_an_explorer_on_other_data_has_no_tasks():
    assert list_of(explorers.cost_curve(seed=0)) is not None
    assert list_of(explorers.cost_curve(seed=1)) is None


def test_the_couriers_tasks_are_not_set_on_another_report(tmp_path):
    def tasks_on(file, **choices):
        return list_of(predictions.live_threshold(predictions.read_predictions(file, **choices)))

    sample, namesake = predictions.SAMPLE_FILE, tmp_path / predictions.SAMPLE_FILE.name
    namesake.write_text("\n".join(sample.read_text().splitlines()[:200]))
    assert tasks_on(sample, positive="late") is not None
    assert tasks_on(sample, positive="late", threshold=0.12) is None
    assert tasks_on(namesake, positive="late") is None
