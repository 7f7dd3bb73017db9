"""A learner alone takes the two tests, and is told what they could skip."""

import random

from lessons_lib.exercises.catalogue import matched_tests
from lessons_lib.practice import skipping
from lessons_lib.practice.progress_map import Progress
from lessons_lib.practice.record import Record
from lessons_lib.practice.reviewing.schedule import Schedule
from lessons_lib.practice.self_test import SelfTest

FIRST = matched_tests.questions("before")


def press(panel, *buttons):
    for button in buttons:
        panel.press(button, {})
    return panel.form.page["html"]


def test_answers_outlast_the_kernel_and_change_neither_the_map_nor_the_review(tmp_path):
    untouched = repr(Progress(Record(tmp_path)))
    key = [question.right_letter for question in FIRST]
    press(SelfTest("before", Record(tmp_path), None), "e", "e", "back", *key[1:7])

    panel, other_tab = (SelfTest("before", Record(tmp_path), None) for _ in range(2))
    assert "Question 8 of 20" in press(panel)
    assert "You got" not in press(panel, *key[7:])
    assert "You got 19 of 20" in press(panel, "finish")
    assert "You got 19 of 20" in press(other_tab, "e")
    assert not any(question.text in press(panel) for question in FIRST)

    page = press(SelfTest("after", Record(tmp_path), None), "a", *"e" * 19, "finish")
    assert "You got 1 of 20" in page
    assert "Before the course you got 19" in page
    assert page.count("<details>") == 19
    assert repr(Progress(Record(tmp_path))) == untouched
    assert Schedule(Record(tmp_path)).memories == []


def test_no_page_before_the_end_depends_on_being_right():
    panels = [SelfTest("before", Record(), None) for _ in "abcd"]
    for _ in FIRST:
        assert (
            len({press(panel, letter) for panel, letter in zip(panels, "abcd", strict=True)}) == 1
        )


def advice_for(*lessons, in_copy=None):
    """For someone who gets these lessons' questions right, and does not know the rest."""
    letters = {q.slug: q.right_letter * (q.lesson[:2] in lessons) for q in FIRST}
    advice = skipping.advice(letters, in_copy)
    skip = {each.name[:2]: [x.name[:2] for x in later] for each, later in advice.skip}
    return skip, [each.name[:2] for each in advice.skim], advice.start.name[:2]


def test_a_lesson_is_skipped_only_with_its_whole_idea_and_all_that_it_needs():
    assert advice_for() == ({}, [], "01")
    assert advice_for("01", "02", "04", "06") == ({"01": ["03", "04"], "02": ["03"]}, ["06"], "03")
    skip, skim, start = advice_for(*(question.lesson[:2] for question in FIRST))
    assert list(skip) == ["01", "02", "03", "04", "05", "06", "08", "09", "12"]
    assert (skim, start) == (["10", "11", "13", "15", "16"], "07")
    in_copy = ["00_start_here", "02_generalisation", "09_auc"]
    assert advice_for("01", "02", in_copy=in_copy) == ({"02": []}, [], "09")


def test_a_guesser_is_hardly_ever_told_to_skip_a_lesson():
    rng = random.Random(0)
    guesses = ({q.slug: rng.choice("abcd") for q in FIRST} for _ in range(2000))
    assert sum(bool(skipping.advice(letters).skip) for letters in guesses) <= 10
