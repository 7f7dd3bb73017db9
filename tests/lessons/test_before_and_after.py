"""The two tests' questions: they match, their keys follow from their numbers, and none is shown."""

import itertools
import math
import re
from collections import Counter
from statistics import mean, median

import numpy as np
import pytest

from lessons_lib import practice
from lessons_lib.exercises import catalogue
from lessons_lib.exercises.catalogue import course_map, matched_tests
from lessons_lib.paths import NOTEBOOKS
from lessons_lib.tools.site.fetching import runtime

from . import guesser

EVERY = [question for test in matched_tests.NAMES for question in matched_tests.questions(test)]
each_test = pytest.mark.parametrize("test", matched_tests.NAMES)


def numbers_in(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)]


def asked(test, number):
    """The numbers in a question, its options' texts, and the right one's."""
    question = catalogue.find(f"{test}-{number:02}")
    options = [option.text for option in question.options]
    return numbers_in(question.text), options, question.lettered[question.right_letter].text


def fewest_caught(cases, positives, right, _):
    errors = range(int(cases - right) + 1)
    return min(positives - missed for missed in errors if missed <= positives)


def share_of_alarms_that_are_true(one, among, caught, false_alarms):
    return 100 * one * caught / (one * caught + (among - one) * false_alarms)


def loss(quote, times):
    return sum(abs(quote - time) for time in times)


WORKED_OUT = {
    1: lambda common, _, rare, __: max(common, rare),
    2: lambda old, _, new: new / 2,
    4: fewest_caught,
    5: share_of_alarms_that_are_true,
    16: lambda cover, damage: 100 * cover / damage,
    18: lambda *numbers: min(range(200), key=lambda quote: loss(quote, numbers[:5])),
    19: lambda cases, _, margin, wanted: cases * (margin / wanted) ** 2,
}


@each_test
@pytest.mark.parametrize("number", WORKED_OUT)
def test_a_number_that_is_asked_for_is_in_the_right_option_alone(test, number):
    numbers, options, right = asked(test, number)
    answer = round(WORKED_OUT[number](*numbers))
    assert [text for text in options if numbers_in(text)[0] == answer] == [right]


@each_test
def test_the_other_questions_numbers_bear_out_their_keys(test):
    (rare, score, classes, other_score), _, right = asked(test, 11)
    assert (score > 100 - rare, other_score > 100 / classes) == (False, True)
    assert re.match("The (language|birdsong)", right)

    (_, planned, kept), _, right = asked(test, 12)
    assert ("less on luck" in right, "is worse" in right) == (kept > planned, kept > planned)

    (_, _, _, top, *_), _, right = asked(test, 3)
    assert right.startswith(f"Under {top:g}%")

    (alarms, true, false, claimed), _, _ = asked(test, 14)
    assert (true + false, 100 * true / alarms) == (alarms, claimed)

    (_, first, _, second), _, right = asked(test, 15)
    was, now = (share_of_alarms_that_are_true(1, among, 80, 5) for among in (first, second))
    assert right.endswith(f"holds, and the share right {'rises' if now > was else 'falls'}")

    (*_, cut, a, a_becomes, b, b_becomes), _, right = asked(test, 7)
    bug = np.square if test == "before" else np.sqrt
    assert bug([a, b]) == pytest.approx([a_becomes, b_becomes])
    scores = np.linspace(0, 1, 101)
    assert (np.diff(bug(scores)) > 0).all()
    assert ((bug(scores) > cut) != (scores > cut)).any()
    assert right.endswith(("voucher", "letter"))

    (rate, *chances), _, _ = asked(test, 17)
    assert chances.count(rate) == 1
    assert len(set(chances)) == 3

    (forecast, real), _, _ = asked(test, 8)
    assert forecast == real

    _, options, right = asked(test, 9)
    assert right == max(options, key=lambda text: numbers_in(text)[1])

    (each, groups, kept), _, _ = asked(test, 10)
    assert (kept, each % 4, groups % 4) == (each * groups / 4, 0, 0)

    (cases, share, margin, _), _, _ = asked(test, 19)
    assert round(1.96 * math.sqrt(share * (100 - share) / cases)) == margin


@each_test
def test_only_the_right_option_cannot_follow_from_moving_the_line(test):
    """Four cases, two of which lie between the lines, with every labelling."""
    (old, new), options, right = asked(test, 6)
    scores, seen = np.array([100, 100, min(old, new), min(old, new)]), set()

    def measures(bad, flagged):
        return {
            "honest|polite": (flagged & ~bad).sum(),
            "number of (frauds|rude)": (flagged & bad).sum(),
            "share of (blocked|hidden)": bad[flagged].mean(),
            "decisions": (flagged == bad).mean(),
        }

    for bad in map(np.array, itertools.product([False, True], repeat=4)):
        was, now = measures(bad, scores >= old), measures(bad, scores >= new)
        for name in was:
            move = ["same", "rises", "falls"][int(np.sign(now[name] - was[name]))]
            seen |= {text for text in options if re.search(f"({name}).*{move}$", text)}
    assert set(options) - seen == {right}


def test_the_explanations_numbers():
    times = asked("after", 18)[0][:5]
    middle, average = median(times), mean(times)
    expected = {
        1: [80, 50, 80, 80 * 0.8 + 20 * 0.2, 80, 50],
        2: [400 / 2, 400],
        3: [300, 60],
        4: [1000 - 930, 100 - 70],
        5: [1000, 10, 10 * 0.8, 990 * 0.1, 990, 8, 8 + 99, round(100 * 8 / 107)],
        6: [80, 50, 79],
        7: [50, 0.36, math.sqrt(0.36)],
        9: [300],
        11: [100 - 4, 94, 100 / 8, 45],
        12: [40, 400, 800 - 40, 800 - 400],
        14: [30, 40, 30],
        16: [20, 0.2 * 200, 50],
        17: [20, 20, 50],
        18: [middle, loss(middle, times), average, loss(average, times)],
        19: [12, 3, (12 / 3) ** 2, 50 * 16],
    }
    for number, question in enumerate(matched_tests.questions("after"), 1):
        why = question.lettered[question.right_letter].feedback
        assert why
        assert numbers_in(why) == pytest.approx(expected.get(number, [])), question.slug


def test_twins_match_in_place_lesson_and_length_but_not_in_letter():
    assert [len(idea.twins) for idea in matched_tests.ideas()] == [2] * 10
    assert [q.slug for q in EVERY] == [
        f"{t}-{n:02}" for t in ("before", "after") for n in range(1, 21)
    ]
    for one, other in zip(EVERY[:20], EVERY[20:], strict=True):
        assert one.lesson == other.lesson
        assert one.lesson in course_map.lessons()
        assert one.right_letter != other.right_letter
        assert 0.8 < len(one.text) / len(other.text) < 1.25
        assert not any(option.feedback for option in one.options)


@each_test
def test_a_newcomer_needs_none_of_the_courses_words_or_settings(test):
    jargon = r"precision|recall|accura|auc\b|threshold|baseline|calibrat|model|validat|positive"
    for question in matched_tests.questions(test):
        assert not re.search(f"{jargon}|orange|cancer|flight", question.markdown, re.I)


@each_test
def test_no_habit_of_guessing_pays(test):
    """A pin gets 5 of 20, give or take 2."""
    questions = matched_tests.questions(test)
    assert set(Counter(question.right_letter for question in questions).values()) == {5}
    signs = [*guesser.HABITS, "is the longest", "is the shortest", "echoes the question most"]
    for sign, is_sought in itertools.product(signs, [True, False]):
        score = 0
        for question in questions:
            seen = zip(question.options, guesser.wording_of(question), strict=True)
            liked = [option for option, own in seen if (sign in own) == is_sought]
            score += mean(option.right for option in liked or question.options)
        assert score <= 7, (sign, is_sought)


def test_what_the_lessons_wording_teaches_a_guesser_is_no_help():
    guesses = guesser.guess({"tests": EVERY, **guesser.questions_by_lesson()})
    guessed, chance = guesser.against_chance(itertools.islice(guesses, len(EVERY)))
    assert 100 * abs(guessed - chance) <= 5


def test_no_lesson_review_map_or_site_has_a_question():
    """Reviews, the map and the site's pages and search are all made from these."""
    files = [*NOTEBOOKS.glob("*.*"), *NOTEBOOKS.glob("py/*.py"), *runtime.own_files().values()]
    shown = b"".join(path.read_bytes() for path in files)
    steps = {slug for lesson in course_map.lessons().values() for slug in lesson.slugs}
    for question in EVERY:
        assert question.text[:40].encode() not in shown
        assert question.slug not in steps | catalogue.by_slug().keys()
    assert practice.ask("after-01").status == "unknown"
    assert practice.check("after-01", "a").status == "unknown"
