"""check, hint, solution and ask, with what beginners really type."""

import itertools
import sys
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from lessons_lib.display.cards import card_as_html
from lessons_lib.exercises import Mistake, catalogue, judge
from lessons_lib.practice import ask, check, hint, solution


@pytest.mark.parametrize(
    "answer", [160 / 650, 0.246, 0.2462, Fraction(16, 65), np.float32(16 / 65)]
)
def test_right_in_any_form(answer):
    assert check("count-a-crowd", answer).passed


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (24.6, "percentage"),
        (0.0246, "decimal-point"),
        (0.00246, "hundredth"),
        (0.25, "rounded"),
        ("24.6%", "text"),
        ((0, 246), "several"),
        (0.8, "sensitivity"),
        (160, "count"),
        (1, None),
        (0.3, None),
        (float("nan"), None),
        (object(), None),
    ],
)
def test_wrong_answers_are_named(answer, mistake):
    result = check("count-a-crowd", answer)
    assert (result.status, result.mistake) == ("wrong", mistake)


def test_a_half_filled_answer_is_called_unfinished_and_a_blank_one_not_attempted():
    half, blank = ({"precision": first, "recall": ...} for first in (0.3, ...))
    assert check("precision-and-recall-by-hand", half).heading == "Not finished yet."
    assert check("precision-and-recall-by-hand", blank).heading == "Not attempted yet."


def test_an_unrecognised_function_gets_an_input_and_both_values():
    details = check("write-accuracy", lambda y_true, y_pred: 0.123).details
    assert details.split() == [
        *("y_true:", "['orange']", "y_pred:", "['plum']", "expected:", "0.0", "yours:", "0.123")
    ]


def test_a_crash_names_the_error_and_the_line():
    def accuracy(y_true, y_pred):
        return y_true[99]

    result = check("write-accuracy", accuracy)
    assert result.status == "crashed"
    assert "IndexError" in result.details
    assert "return y_true[99]" in result.details


def test_the_expected_number_is_folded_away():
    shown, folded = card_as_html(check("first-share", 0.123)).split("<details>")
    assert ("0.985" in shown, "0.985" in folded) == (False, True)


def test_rounding_on_the_way_and_to_whole_cases():
    assert check("log-loss-by-hand", (0.11 + 0.36 + 1.61) / 3).mistake == "rounded"
    assert all(check("plan-a-validation-set", n).passed for n in (19_999, 20_000, 20_001))


def test_common_slips_in_code_are_explained():
    def sorts_in_place(y_true, y_pred):
        y_pred.sort()
        return np.mean(np.equal(y_true, y_pred))

    assert check("write-accuracy", sorts_in_place).mistake == "changes-input"
    assert "needs a `*`" in check("write-bayes", lambda p, s, t: (1 - p)(1 - t)).message
    assert "`**`" in check("write-bayes", lambda p, s, t: p ^ 2).message


def test_a_caret_is_explained_even_where_it_raises_no_error():
    assert "`**`" in check("write-accuracy", lambda y_true, y_pred: 1 / (len(y_true) ^ 16)).message


def test_a_partly_right_answer_is_told_which_part():
    result = check("roc-rates-by-hand", {"tpr": 4 / 5, "fpr": 2 / 8})
    assert "You have `tpr` right," in result.message
    assert ("tpr" in result.expected, "fpr" in result.expected) == (False, True)


def test_a_later_mistake_changes_neither_a_draw_nor_a_mark():
    exercise = catalogue.by_slug()["count-a-crowd"]
    rounded = Mistake("later", lambda **n: round(exercise.reference(**n), 4), "No.", True)
    undefined = Mistake("0/0", lambda **n: 1 / 0, "No.", added_later=True)
    changed = replace(exercise, mistakes=[rounded, undefined, *exercise.mistakes])
    assert changed.numbers_for("ada") == exercise.numbers_for("ada")
    assert [judge(changed, answer).status for answer in (0.2462, 0.3)] == ["right", "wrong"]


def test_advice_for_a_function_is_about_functions():
    assert "one number" in (listed := check("write-mae", lambda y, p: [1, 2]).message)
    assert "comma" not in listed
    assert "np.array" in check("write-scores-for", lambda p, c, rows: rows[:, 0]).message


def test_print_in_place_of_return_is_explained():
    assert check("write-accuracy", lambda y_true, y_pred: print(0.8)).mistake == "no-return"


class Unprintable:
    def __repr__(self):
        raise RuntimeError


@pytest.mark.parametrize("slug", ["write-accuracy", "first-share", "first-surprise", "nope", 3])
@pytest.mark.parametrize(
    "answer",
    [None, 0.1, [], {}, itertools.count(), Unprintable(), np.eye(2), len, lambda *_: sys.exit()],
    ids=lambda answer: type(answer).__name__,
)
def test_check_never_raises(slug, answer):
    assert not check(slug, answer).passed


def test_a_function_that_changes_its_input_spoils_no_later_check():
    check("write-majority-baseline", lambda y_true: y_true.clear())
    assert check("write-majority-baseline", lambda y: max(map(y.count, y)) / len(y)).passed


def test_a_learners_text_stays_text():
    shown = card_as_html(check("first-share", "<img src=x> **a**"))
    assert "&lt;img src=x&gt; **a**" in shown


def test_a_misspelt_name_gets_a_suggestion():
    for helper in (check, hint, solution, ask):
        assert 'Did you mean `"write-recall"`' in helper("write_recal").message


def test_hints_come_in_turn_and_then_start_again():
    headings = [hint("write-bayes").heading for _ in range(3)]
    assert headings == ["Hint 1 of 2.", "Hint 2 of 2.", "Hint 1 of 2."]


def test_the_solution_shows_the_arithmetic():
    assert solution("first-share").details == "answer = (2000 - 30) / 2000"


def test_a_question_can_be_answered_in_code():
    assert [check("first-surprise", letter).passed for letter in ("a", "D)")] == [False, True]


def test_only_a_wrong_answer_has_buttons_for_the_hints_and_the_solution():
    exercise = catalogue.by_slug()["first-share"]
    shown, *folded = card_as_html(check("first-share", 30 / 2000)).split("<details")
    assert not any(hint in shown for hint in exercise.hints)
    assert exercise.hints[0] in folded[0]
    assert exercise.hints[1] in folded[1]
    assert "answer = (2000 - 30) / 2000" in folded[-1]
    assert "<details" not in card_as_html(check("first-share", 0.985))
