"""The two tests, from the roster to the class's gain."""

import csv
import json
import re
from html import unescape

import numpy as np
import pytest
from scipy import stats

from lessons_lib.exercises.catalogue import matched_tests
from lessons_lib.homework import check_letter
from lessons_lib.tools import cli
from lessons_lib.tools.teaching.gain.comparison import Comparison
from lessons_lib.tools.teaching.gain.interval import paired_interval
from lessons_lib.tools.teaching.marks.grades import Answer, Grade

from .classroom import cell_of

ROSTER = "student\nada\nbo\ncy\n"


def wrong_letter(question):
    return "b" if question.right_letter == "a" else "a"


def filled_in(room, test, right, answered=20, typed='"{}"'):
    """The notebook as it is handed out, with the first few questions right."""
    notebook = json.loads((room.hw / "release" / f"{test}.ipynb").read_bytes())
    for place, question in enumerate(matched_tests.questions(test)[:answered]):
        letter = question.right_letter if place < right else wrong_letter(question)
        cell = cell_of(notebook, question.slug)
        cell["source"] = "".join(cell["source"]).replace('""', typed.format(letter.upper()))
    return notebook


def test_from_the_roster_to_the_term(room, capsys):
    for lesson in ("before", "after", "06"):
        assert room.assign(ROSTER, lesson=lesson) == 0
    room.hand_in("ada", filled_in(room, "before", 6, typed="{}"), "one.ipynb")
    room.hand_in("ada", filled_in(room, "after", 15, answered=18), "two.ipynb")
    room.hand_in("bo", filled_in(room, "before", 0, answered=0), "one.ipynb")
    room.hand_in("bo", room.key("bo", "after"), "two.ipynb")
    room.hand_in("cy", filled_in(room, "before", 9))
    room.grade()
    marks = {(row[0], row[1]): (row[2], row[5]) for row in room.rows("grades.csv")}
    assert [marks["ada", "before"], marks["ada", "after"]] == [("6", ""), ("15", "")]
    assert marks["bo", "after"] == ("20", "")

    first_only, both = (unescape(room.page(f"feedback/{name}.html")) for name in ("cy", "ada"))
    assert "9 of 20" in first_only
    for question in matched_tests.questions("before"):
        assert question.title not in first_only
        assert not any(option.text in first_only for option in question.options)
    assert "Four times as many cases halve the margin" in both
    assert "Lesson 13 How sure can you be?" in both

    capsys.readouterr()
    assert cli.main(["term", str(room.hw), "--out", str(room.root / "term.html")]) == 0
    told = capsys.readouterr().out
    assert "Of 3 students, 1 took both tests. They got 30% right before, and 75% after." in told
    assert "too few students" in told
    page = (room.root / "term.html").read_text(encoding="utf-8")
    assert "1 who took only the first, 1 who took only the second, and 0 who" in page
    assert "0 before, and 2 after" in page
    with (room.root / "term.csv").open(encoding="utf-8-sig") as file:
        out_of = len(json.loads(room.page("assignment.json"))["lessons"]["06_six_in_a_thousand"])
        assert [row[2:4] for row in csv.reader(file)][1:] == [["0", str(out_of)]] * 3


@pytest.mark.parametrize("lesson", ["before after", "before 05", "before --data roster.csv"])
def test_a_test_is_set_by_itself(room, lesson, capsys):
    assert room.assign(ROSTER, lesson=lesson) != 0
    assert re.search("set by itself|takes no --extra or --data", capsys.readouterr().err)
    assert not room.hw.exists()


def test_the_notebooks_check_treats_every_letter_alike():
    question = matched_tests.find("after-05")
    for letter in question.lettered:
        reply = check_letter("after-05", letter)
        assert (reply.status, reply.message) == ("well formed", question.label(letter))
    assert check_letter("after-05", "").status == "not attempted"
    assert "one of these letters" in check_letter("after-05", "e").message


def sitting(test, right, numbers=range(1, 21)):
    """A grade with these questions `right`."""
    results = {
        q.slug: Answer("right", given=q.right_letter)
        if number in right
        else Answer("wrong", given=wrong_letter(q))
        for number, q in enumerate(matched_tests.questions(test), 1)
        if number in numbers
    }
    return Grade("", test, len(results), results=results)


def class_of(*students):
    return Comparison(
        [{"before": sitting("before", b), "after": sitting("after", a)} for b, a in students]
    )


def test_what_is_claimed_follows_the_interval():
    few, most = {1, 11}, set(range(1, 21)) - {4, 14, 5, 15, 16}
    gained = class_of(*[(few, most)] * 8, *[(few, most | {4, 5, 15})] * 2)
    assert "That is a gain of +68 points" in gained.summary
    assert [idea.verdict for idea in gained.ideas[:5]] == [
        "unclear",
        "rose",
        "rose",
        "unclear",
        "unclear",
    ]
    assert [each.lesson[:2] for each in gained.to_teach_again] == ["05", "06", "11"]
    assert "a fall of −65 points" in class_of(*[(most, few)] * 5).summary
    assert "could be luck" in class_of(*[(few, most)] * 3, *[(most, few)] * 2).summary
    assert "nothing to compare" in Comparison([{"before": sitting("before", few)}]).summary


def test_only_twins_are_compared():
    student = {"before": sitting("before", {1}, [1, 2]), "after": sitting("after", {3}, [2, 3])}
    overall = Comparison([student]).overall
    assert (len(overall.twins), overall.share("before"), overall.share("after")) == (1, 0, 0)


def test_in_a_large_class_the_interval_is_hardly_wider_than_scipys():
    before, after = np.random.default_rng(0).binomial(20, [[0.4], [0.6]], (2, 180))
    ours = paired_interval(list(after - before), 20)
    theirs = stats.ttest_rel(after / 20, before / 20).confidence_interval()
    assert ours.estimate == pytest.approx(np.mean(theirs))
    assert 1 < (ours.high - ours.low) / (theirs.high - theirs.low) < 1.02


# Kinds of student: their share of the class, and their chance of a right answer in each test.
CLASSES = {
    "no gain": [(0.5, 0.3, 0.3), (0.5, 0.7, 0.7)],
    "all gain": [(0.5, 0.3, 0.6), (0.5, 0.5, 0.8)],
    "near full marks": [(1, 0.9, 0.98)],
    "nearly all learn it all": [(0.9, 0.25, 1), (0.1, 0.25, 0.25)],
    "a third learn": [(0.7, 0.3, 0.3), (0.3, 0.3, 0.9)],
}


def coverage(kinds, students, questions, classes=1000):
    rng, (shares, before, after) = np.random.default_rng(27), np.array(kinds).T
    kind = rng.choice(len(kinds), (classes, students), p=shares)
    gains = rng.binomial(questions, after[kind]) - rng.binomial(questions, before[kind])
    truth = shares @ (after - before)
    return np.mean([truth in paired_interval(each, questions) for each in gains.tolist()])


@pytest.mark.parametrize("kinds", CLASSES.values(), ids=CLASSES)
def test_the_interval_covers_the_true_gain_in_small_classes_too(kinds):
    for students, questions in [(5, 2), (5, 20), (10, 20), (30, 2), (30, 20)]:
        assert coverage(kinds, students, questions) >= 0.9, (students, questions)


if __name__ == "__main__":
    for name, kinds in CLASSES.items():
        for questions in (2, 20):
            shares = (f"{coverage(kinds, n, questions, 4000):.1%}" for n in (5, 10, 30, 180))
            print(f"{name}, {questions} questions, with 5, 10, 30 and 180 students:", *shares)
