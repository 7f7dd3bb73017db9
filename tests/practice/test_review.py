"""Review: what comes back, when, and what it leaves in the record."""

import itertools
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from lessons_lib.exercises import ByHand, Question, catalogue
from lessons_lib.exercises.catalogue import course_map
from lessons_lib.practice import another, ask, check, chosen, progress, record, review
from lessons_lib.practice.reviewing import problems
from lessons_lib.tools import cli

LESSONS = list(course_map.lessons())


@pytest.fixture
def wait(monkeypatch):
    """Moves a fake clock, which starts one evening, and restarts Python."""
    time = [datetime(2027, 3, 1, 20).astimezone()]
    monkeypatch.setattr(record, "now", lambda: time[0])

    def forward(**span):
        time[0] += timedelta(**span)
        record.current.cache_clear()

    return forward


def page(sitting):
    return sitting.form.page["html"]


def letter_of(question, right):
    return next(k for k, option in question.lettered.items() if option.right == right)


def answer(sitting, right=True):
    item = sitting.turn.item
    if isinstance(item, Question):
        return sitting.press(letter_of(item, right), {})
    value = item.reference(**item.numbers)
    values = value.values() if isinstance(value, dict) else value
    values = [value] if list(sitting.turn.boxes) == [""] else values
    typed = zip(sitting.turn.boxes, values, strict=True)
    return sitting.press("check", {f"box:{k}": str(v if right else v + 77) for k, v in typed})


def sit(sitting, wrong=()):
    """Answer each problem, and give them as they were shown."""
    turns = []
    while turn := sitting.turn:
        turns.append(turn)
        answer(sitting, right=turn.item.slug not in wrong)
        assert turn.result.passed == (turn.item.slug not in wrong)
        sitting.press("next", {})
    return turns


def do_lesson(lesson, wrong=()):
    for item in catalogue.of_lesson(lesson):
        if isinstance(item, Question):
            check(item.slug, letter_of(item, item.slug not in wrong))
        elif isinstance(item, ByHand):
            if item.slug in wrong:
                check(item.slug, -77)
            check(item.slug, item.reference(**item.numbers))


def slugs(sitting):
    return [problem.item.slug for problem in sitting.problems]


@pytest.mark.slow
def test_a_month_of_use(folder, wait):
    """A lesson every third day and a review every day, with one exercise wrong for a fortnight."""
    hard, easy = "fill-the-matrix", "error-by-hand"
    to_do, days, numbers = LESSONS[4:10], defaultdict(list), []
    for day in range(31):
        turns = sit(review(), wrong=[hard] * (day < 14))
        assert sum(turn.problem.minutes for turn in turns) <= problems.MINUTES + 1
        for turn in turns:
            assert turn.problem.lesson in LESSONS[4 : 4 + (day + 2) // 3]
            days[turn.item.slug].append(day)
            if turn.item.slug == hard:
                numbers.append(turn.item.numbers)
        if day % 3 == 0 and to_do:
            do_lesson(to_do.pop(0), wrong=[hard])
        wait(days=1)

    met = [each.item.slug for lesson in LESSONS[4:10] for each in problems.of_lesson(lesson)]
    assert set(days) == set(met)
    assert days[hard][:14] == list(range(1, 15))
    assert 2 <= len(days[easy]) <= 3
    for slug in (easy, hard):
        gaps = [later - earlier for earlier, later in itertools.pairwise(days[slug])]
        assert gaps == sorted(gaps)
        assert gaps[-1] > 3
    assert all(one != other for one, other in itertools.pairwise(numbers))
    assert catalogue.find(hard).numbers not in numbers


def test_a_wrong_answer_is_due_next_morning_and_a_right_one_later(folder, wait):
    check("first-share", 0.015)
    check("first-share", 0.985)
    for letter in "da":  # right, and then reading the other replies
        check("first-surprise", letter)
    assert "Nothing is due today. 1 problem is due tomorrow." in page(review())
    wait(hours=12)
    assert slugs(review()) == ["first-share"]
    wait(days=1)
    assert sorted(slugs(review())) == ["first-share", "first-surprise"]


def test_a_backlog_is_mixed_with_misses_first_and_is_the_same_after_a_restart(folder, wait):
    for lesson in LESSONS[4:8]:
        do_lesson(lesson)
    wait(days=200)
    check("auc-by-hand", -77)
    wait(days=1)
    first = review()
    lessons = [problem.lesson for problem in first.problems]
    assert "auc-by-hand" in slugs(first)
    assert len(set(lessons)) >= 3
    assert all(one != other for one, other in itertools.pairwise(lessons))
    assert sum(problem.minutes for problem in first.problems) in (10, 11)
    wait(minutes=1)
    again = review()
    assert (slugs(again), again.turn.item.text) == (slugs(first), first.turn.item.text)
    sit(again)
    assert "Review some more" in page(again)
    again.press("begin", {})
    assert again.turn
    assert not set(slugs(again)) & set(slugs(first))


def test_a_review_leaves_the_lessons_own_progress_as_it_was(folder, wait):
    sit(review("00"), wrong=["first-share", "first-surprise"])
    assert "not started" in repr(progress("00"))
    assert ask("first-surprise").result is None
    check("first-surprise", "b")
    sit(review("00"))
    assert "lesson-chosen" in ask("first-surprise").controls["b"]._dom_classes
    assert check("first-share", ...).notes == {record.COPY_KEY: {"done": False}}
    check("first-share", 0.985)
    assert "right first time" in repr(progress("00"))


def test_the_same_answer_again_is_a_review_and_is_kept_by_the_lessons_letter(folder, wait):
    check("first-surprise", "d")
    shown = set()
    for _ in range(10):
        wait(days=1)
        (turn,) = (each for each in sit(review("00")) if each.chosen)
        shown.add(turn.chosen)
    assert shown == {"a", "d"}  # a scale runs up or down
    kept = [(e.answer, e.status, e.review) for e in record.current().history("first-surprise")]
    assert kept == [("d", "right", False), *[("d", "right", True)] * 10]


def test_only_the_first_readable_answer_counts_and_help_is_for_the_new_numbers(folder):
    sitting = another("first-share")
    numbers = sitting.turn.item.numbers
    sitting.press("check", {"box:": '"><b>'})
    assert "<b>" not in page(sitting)
    assert record.current().history() == []
    sitting.press("check", {"box:": "{ill} / {people}".format(**numbers)})
    assert "Show a hint" in page(sitting)
    assert str(numbers["people"]) in sitting.turn.result.solution.details
    assert 'href="00_start_here.ipynb#Move-a-slider"' in page(sitting)
    answer(sitting)
    sitting.press("another", {})
    assert sitting.turn.item.numbers != numbers
    sitting.press("give up", {})
    kept = [(entry.status, entry.mistake) for entry in record.current().history()]
    assert kept == [("wrong", "share-wrong"), ("wrong", None)]


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_can_be_drilled_with_no_record(lesson):
    sitting = review(lesson[:2])
    turns = sit(sitting)
    assert turns
    assert not any(getattr(turn.item, "needs_lesson", False) for turn in turns)
    assert "That is all from" in page(sitting)


def test_with_nothing_done_or_nothing_due_it_says_so(folder, wait):
    assert "nothing to review yet" in page(review())
    assert "Review" not in repr(progress())
    check("first-share", 0.985)
    early = review()
    assert early.turn is None
    assert "1 problem is due in 2 days" in page(early)
    early.press("begin", {})
    assert slugs(early) == ["first-share"]


def test_progress_says_what_is_due(folder, wait, capsys):
    do_lesson("00_start_here")
    wait(days=2)
    assert '<a href="review.ipynb">Review</a>: 2 problems are due.' in progress()._repr_html_()
    assert cli.main(["progress", "--folder", str(folder)]) == 0
    assert "2 problems are due." in capsys.readouterr().out


def test_a_chosen_set_of_lessons_is_kept_to(folder, wait):
    check("f1-by-hand", 0)
    check("first-share", 0)
    wait(days=1)
    (folder / chosen.FILE).write_text(chosen.as_text(["00_start_here"]))
    assert slugs(review()) == ["first-share"]
    assert "from this copy" in review("07").message
    (folder / chosen.FILE).write_text("{")
    assert "cannot be read" in review().message


def test_another_needs_an_exercise_with_a_draw_which_may_be_a_teachers(monkeypatch):
    assert "no other numbers" in another("first-surprise").heading
    assert "first-share" in another("first-shar").message
    own = replace(catalogue.find("first-share"), slug="own", prompt="Find $p^2$ for {{people}}.")
    monkeypatch.setattr(catalogue, "_own", {"own": own})
    sitting = another("own")
    assert "<msup>" in page(sitting)
    sit(sitting, wrong=["own"])
    assert "Another like this" in page(sitting)


def test_a_record_that_cannot_be_written_is_mentioned(folder):
    (folder / record.FOLDER).touch()
    sit(sitting := review("00"))
    assert "could not be written" in page(sitting)
