"""The cause of a wrong answer that no written mistake covers."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from lessons_lib.display.cards import card_as_html
from lessons_lib.exercises import Mistake, catalogue, judge, judge_form, judging, stub_cell
from lessons_lib.exercises.diagnosis import search
from lessons_lib.exercises.judging import is_right
from lessons_lib.exercises.judging.typed import judge_typed
from lessons_lib.exercises.personal import personal
from lessons_lib.practice import check
from lessons_lib.practice.unfinished_cells import CellWatcher
from lessons_lib.tools.teaching.run.verdicts import verdicts_on

from .cells import answer_to, run

# Written by models, most of which had seen only the prompts. Each cause is model-labelled.
ATTEMPTS = json.loads(Path(__file__).with_name("attempts.json").read_bytes())
MAE = "def mae(y_true, y_pred):\n    "
FBETA = """def fbeta(tp, fn, fp, beta):
    if {}:
        return float("nan")
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)"""
PREVALENCE = """def at_new_prevalence(p, old, new):
    if {}:
        return p
    odds = p / (1 - p) * (new / (1 - new)) / (old / (1 - old))
    return odds / (1 + odds)"""
BEST = """def best_candidate(results, zero_division):
    best, best_mean = {}, {}
    for place, folds in enumerate(results):
        mean = sum(zero_division if math.isnan(v) else v for v in folds) / len(folds)
        if {} > best_mean:
            best, best_mean = place, mean
    return best"""


@pytest.fixture(autouse=True)
def unhurried_and_loud(monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 30)
    monkeypatch.setattr(judging, "_quietly", lambda diagnose: diagnose())


def verdict(slug, code):
    return judge(*answer_to(slug, code))


def attempted(slug, cause):
    """The code of the latest attempt whose cause starts with those words."""
    own = (each for each in reversed(ATTEMPTS) if each["slug"] == slug)
    return next(each["code"] for each in own if each.get("cause", "").startswith(cause))


def filled(slug, *blanks):
    code = stub_cell(catalogue.find(slug)).rpartition("\ncheck(")[0]
    for blank in blanks:
        code = code.replace("...", blank, 1)
    return code


@pytest.mark.slow
def test_every_attempt_gets_its_mark():
    marks = [is_right(*answer_to(a["slug"], a["code"], a["name"])[:2]) for a in ATTEMPTS]
    assert [a for a, mark in zip(ATTEMPTS, marks, strict=True) if mark != a["right"]] == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("slug", "code", "mistake", "words"),
    [
        ("first-share", "answer = 2000 - 30 / 2000", "missing-brackets", "`2000 - (30 / 2000)`"),
        ("first-share", "answer = (2000 - 30) // 2000", "rounds-down", "`//`"),
        ("accuracy-by-hand", "answer = 12 + 27 / 15 + 45", "missing-brackets", "Two pairs"),
        ("lucky-winner-by-hand", "answer = 1 - 0.94 * 12", "wrong-operator", "A power"),
        ("f2-by-hand", "b = 2 ^ 2\nanswer = (1+b)*30 / ((1+b)*30 + b*10 + 50)", "caret", "`**`"),
        ("specificity-by-hand", "n = 250 - 7\nanswer = (n - 36) / n", "wrong-number", "of whom 10"),
        ("error-by-hand", "answer = 20 / 115", "miscounted", "divide by `115`"),
        ("error-by-hand", "answer = 105 / 125 * 100", "percentage", "That is the accuracy"),
        ("mae-by-hand", "answer = abs(2 + (5 - 8) + (9 - 9) + 7) / 4", "signs-kept", "signs"),
        ("r2-by-hand", "answer = (1 - (1 + 9 + 1 + 1)) / 40", "extra-brackets", "`1 - (1 + 9"),
        ("noisy-labels-by-hand", "answer = (450*.8 + 50*.8) / 500", "wrong-number", "chance of"),
        ("price-two-models", "answer = 12 * 200 + abs(10 - 70) * 15", "extra-step", "the sign"),
        (
            "write-recall",
            filled("write-recall", "1 and 1", "1 and 0", "tp / (tp + fn)"),
            "and-for-pair",
            "`1 and 1`",
        ),
        (
            "write-auc-by-pairs",
            "def auc_by_pairs(y, s):\n    s = sorted(s)\n    return min(zip(y, s))[1]",
            "sorted-apart",
            "`s` alone",
        ),
        (
            "write-area-under-roc",
            filled("write-area-under-roc", "fpr[i] - fpr[i - 1]", "(tpr[i] + tpr[i] - 1) / 2"),
            "misplaced-brackets",
            "`tpr[i]`",
        ),
        ("first-share", "answer = 1.5", "share-wrong", "not a percentage"),
        ("margin-by-hand", "answer = 2 * (.75 * .25)**.5 / 180", "misplaced-brackets", "`180`"),
        ("relative-mae-by-hand", "answer = 4.75", "stopped-early", "only a step on the way"),
        ("ndcg-by-hand", "answer = 2.431 / 3.131", "ideal-of-those-shown", "the search missed"),
        ("write-new-prevalence", PREVALENCE.format("p == 0 or 1"), "compared-once", "`p == 1`"),
        (
            "write-new-prevalence",
            "def odds(x):\n    return x / (1 - x)\n"
            "def at_new_prevalence(p, old, new):\n    return odds(p) * odds(new) / odds(old)",
            "left-as-odds",
            "Those are the new odds",
        ),
        (
            "write-k-folds",
            filled("write-k-folds", "rows // k", "fold <= rows % k", "start + size + 1"),
            "wrong-comparison",
            "A row is skipped",
        ),
        (
            "write-recall",  # swapping the stub's own arguments would undo the first fault too
            filled("write-recall", "(1, 1)", "(0, 1)", "tp / tp + fn"),
            "missing-brackets",
            "That is precision",
        ),
        (
            "precision-and-recall-by-hand",
            'answer = {"precision": 15 / 50, "recall": 15 / 400}',
            "both-of-everyone",
            "You have `precision` right",
        ),
        (
            "count-a-crowd",  # 0.8 is also the sensitivity, which is a written mistake
            "ill = 10000 * 0.2\nanswer = ill * 0.8 / (ill * 0.8 + (10000 - ill) * 0.05)",
            "decimal-point",
            "`0.2`",
        ),
        ("write-mae", MAE + "return sum(abs(y_true - y_pred)) / 3", "list-arithmetic", "`zip`"),
        ("write-mae", MAE + "return mean(y_true)", "unknown-name", "`sum(values)"),
        (
            "write-mae",
            MAE + "for a, p in zip(y_true, y_pred):\n        total = 0\n        total += abs(a - p)"
            "\n    return total / len(y_true)",
            "reset-in-loop",
            "`total = 0`",
        ),
        (
            "write-mcc",
            filled("write-mcc", "math.nan", "(tp * tn - fp * fn) / totals ** 1/2"),
            "halved-for-root",
            "`totals ** 1/2`",
        ),
        (
            "write-wilson",  # doubling `reach` would mend it too, and name the wrong cause
            filled(
                "write-wilson",
                "(part + z**2/2) / (whole + z**2)",
                "centre - reach/2",
                "centre + reach/2",
            ),
            "extra-term",
            "`reach/2`",
        ),
        (
            "write-roc-point",
            filled(
                "write-roc-point",
                "score > threshold",
                "y_true.count(0)",
                "flagged.count(1) / y_true.count(0)",
            ),
            "wrong-number",
            "Use `>=`",
        ),
        ("write-fbeta", FBETA.format("tp and fn and fp == 0"), "compared-once", "only `fp`"),
        (
            "write-best-model",
            "def best_model(results, up):\n    ok = [n for n in results if results[n] != np.nan]\n"
            "    return sorted(ok, key=results.get)[-1 if up else 0]",
            "compares-with-nan",
            "`math.isnan`",
        ),
        (
            "write-matrix",
            "def matrix(y, p):\n    pairs = zip(y, p)\n    return [[sum(each == (a, b) for each "
            "in pairs) for b in (1, 0)] for a in (1, 0)]",
            "used-up",
            "only once",
        ),
        (
            "write-accuracy",
            filled("write-accuracy", "label is prediction", "right / len(y_true)"),
            "is-for-equals",
            "`==`",
        ),
    ],
)
def test_the_cause_is_named(slug, code, mistake, words):
    result = verdict(slug, code)
    assert (result.mistake, words in result.message) == (mistake, True), result


@pytest.mark.parametrize(
    ("slug", "code", "mended"),
    [
        ("write-best-candidate", BEST.format(0, 0, "mean"), "(0, -float('inf'))"),
        ("write-best-candidate", BEST.format(None, 0, "mean"), "(None, -float('inf'))"),
        *(
            ("write-resampled-patients", filled("write-resampled-patients", test, "row"), mended)
            for test in ("patients[row] in drawn", "row == name", "patients[row] in name")
            for mended in ["if patients[row] == name:"]
        ),
    ],
)
def test_the_mend_is_one_to_learn_from(slug, code, mended):
    assert verdict(slug, code).mended.endswith(mended)


@pytest.mark.parametrize(
    ("slug", "cause", "words"),
    [
        ("write-majority-baseline", "TWO: takes the largest label rather", "In `len(classes)`"),
        ("write-scores-for", "assumes the classes are in sorted order", "`sorted(classes)`"),
        ("write-ndcg-at-k", "ideal list cut to the length of the results", "`len(top)` where `k`"),
        ("write-best-depth", "stops at the first fall", "look at every depth"),
        ("write-accuracy", "uses in rather than ==", "use `==`"),
        ("write-ndcg-at-k", "TWO: ideal list is not cut at k; discount is one", "where `1` is"),
        ("write-log-loss", "10e-9 for 1e-9", "you use `10e-9`"),
        ("write-flagging-gap", "groups with nobody flagged are missing", "go through `flagged`"),
        ("write-precision", "TWO: counts every agreement as TP", "every right prediction"),
        ("write-resampled-patients", "TWO: tests against all of drawn", "gives text"),
        ("balanced-accuracy-by-hand", "TWO: uses predicted totals", '`99` ("FP = 99") and `4`'),
        ("precision-at-a-roc-point", "comma in 20,000 makes a tuple", "no comma"),
    ],
)
def test_a_right_line_is_not_blamed(slug, cause, words):
    assert words in verdict(slug, attempted(slug, cause)).message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "cause"),
    [
        ("lucky-winner-by-hand", "loop runs 11 times"),
        ("search-average-precision", "= for += keeps only the last"),
        ("f1-by-hand", "TWO: uses the totals as FP and FN"),
        ("f2-by-hand", "thinks F2 is twice F1"),
        ("undo-weight-by-hand", "multiplies; left as odds"),
        ("plan-a-validation-set", "TWO: margin as one standard error"),
        ("plan-a-validation-set", "took the margin as one standard error"),
        ("accuracy-on-your-mix", "weights the counts rather than the rates"),
        ("brier-by-hand", "TWO: not squared; wet and dry swapped"),
        ("kappa-by-hand", "agreement is passes only"),
        ("write-training-rows", "TWO: numbers rows from 1"),
        ("write-precision", "counts every match as a true positive"),
        ("write-kappa", "TWO: agreement left as a count"),
    ],
)
def test_an_edit_that_helps_only_by_chance_is_not_given_as_the_cause(slug, cause):
    result = verdict(slug, attempted(slug, cause))
    assert (result.mistake in (None, "impossible"), result.mended) == (True, ""), result
    assert "A value alone" not in result.message


@pytest.mark.parametrize(
    ("slug", "code", "is_said"),
    [
        ("noisy-labels-by-hand", "answer = 450 * 0.2 / 500", False),
        ("specificity-by-hand", "answer = 250 - 36", False),  # 250 is the mistake's divisor
        ("brier-by-hand", "answer = 13 * 0.2 + 7 * 0.8", True),
        ("write-kappa", "def kappa(a, b):\n    return sum(x == y for x, y in zip(a, b))", True),
    ],
)
def test_a_division_is_called_missing_only_if_a_right_answer_has_it(slug, code, is_said):
    assert ("still has to be divided" in verdict(slug, code).message) == is_said


def test_a_root_is_not_called_missing_where_only_a_mistake_has_one():
    exercise, *answer = answer_to("write-f1", "def f1(tp, fn, fp):\n    return tp + fn * fp + 3")
    rooted = Mistake("rooted", lambda tp, fn, fp: (tp + fn * fp + 3) ** 0.5, "That is no F1.")
    assert "root" not in judge(replace(exercise, mistakes=[rooted]), *answer).message


@pytest.mark.parametrize("parts", [(1, 0, "mean"), (None, 0, "abs(mean)"), (0, -999, "mean")])
def test_a_search_for_the_best_that_fails_on_negative_means_is_refused(parts):
    assert not is_right(*answer_to("write-best-candidate", BEST.format(*parts))[:2])


def test_rounding_is_not_blamed_beside_a_misconception():
    result = verdict("undo-weight-by-hand", "answer = round(0.8 / 12, 3)")
    assert result.message.startswith("You divided the probability by the weight.")


def test_a_mend_that_fails_the_wide_cases_is_not_shown():
    exercise, *answer = answer_to("write-mae", f"{MAE}return y_pred[0] - y_true[0]")
    narrow = replace(exercise, cases=[([5], [2]), ([9], [1])], mistakes=[])
    narrow = replace(narrow, draw=lambda rng: ([rng.randint(5, 9)], [rng.randint(0, 4)]))
    assert judge(replace(narrow, wide_draw=None), *answer).mended  # which is right for those
    assert not judge(narrow, *answer).mended
    assert not judge(replace(narrow, draw=None, wide_draw=None), *answer).mended


@pytest.mark.parametrize(
    ("slug", "value"), [("balanced-accuracy-by-hand", 0.5), ("specificity-by-hand", 0.8519)]
)
def test_a_bare_value_gets_no_story_about_its_working(slug, value):
    result = verdict(slug, f"answer = {value}")
    assert result.mistake in (None, "rounded")
    assert not result.mended


def test_a_by_hand_verdict_quotes_none_of_the_references_names():
    for code in ("20 / 115", "(7 + 13) / (18 + 7 + 13)", "13", "(7 + 18) / 125"):
        said = repr(verdict("error-by-hand", f"answer = {code}"))
        assert not re.search(r"\b(tp|fn|fp|tn)\b", said)


def test_a_function_is_begun_once_its_stub_has_changed():
    slugs = [slug for slug, item in catalogue.by_slug().items() if hasattr(item, "cases")]
    assert {verdict(slug, filled(slug)).heading for slug in slugs} == {"Not attempted yet."}
    assert verdict("write-recall", filled("write-recall", "(1, 1)")).heading == "Not finished yet."


def test_the_line_is_quoted_and_its_mending_is_behind_a_click():
    result = verdict("first-share", "people = 2000\nanswer = people - 30 / people")
    assert "1999.98 is impossible" in result.message
    assert result.details.startswith("line 2:  answer = people - 30 / people")
    shown, folded = card_as_html(result).split("<details")
    assert ("(people - 30)" in shown + repr(result), "(people - 30)" in folded) == (False, True)


def test_an_edit_that_works_only_on_these_numbers_is_not_offered():
    numbers = {"tp": 10, "fn": 5, "fp": 10, "tn": 75}
    exercise = replace(catalogue.find("error-by-hand"), numbers=numbers, mistakes=[])
    result = judge(exercise, 75 * 5 / 10 / 10, ["answer = 75 * 5 / 10 / 10"])
    assert result.status == "wrong"
    assert result.mended == ""  # though (75 / 5) / 10 / 10 is 0.15, the right value


def test_with_no_cause_the_smallest_failing_case_is_shown():
    exercise = catalogue.find("write-mae")
    result = judge(exercise, lambda y_true, y_pred: 1234.5)
    assert result.mistake is None
    assert "," not in result.details.splitlines()[0]


def test_nothing_else_is_run_again_or_changed(tmp_path):
    log = tmp_path / "log"
    code = f"""
calls = []
def noted(number):
    calls.append(number)
    return number
with open({str(log)!r}, "a") as file:
    file.write("x")
answer = noted(2000) - 30 / 2000
result = check("first-share", answer)
"""
    names = run(code, {"check": check})
    assert names["result"].mistake == "missing-brackets"
    assert (names["calls"], log.read_text(), names["answer"]) == ([2000], "x", 1999.985)


def test_a_function_that_writes_a_file_is_run_once_for_each_case_and_no_more(tmp_path):
    log = tmp_path / "log"
    line = f"with open({str(log)!r}, 'a') as file: file.write('x')\n    "
    verdict("write-mae", f"{MAE}{line}return y_true[0] - 17")
    assert len(log.read_text()) == len(catalogue.find("write-mae").all_cases)


def test_an_edit_that_would_never_end_does_not_hang_the_search():
    body = "n = total = 0\n    while n < len(y_true):\n        total += y_true[n] ** 3\n"
    assert verdict("write-mae", f"{MAE}{body}        n += 1\n    return total").status == "wrong"


def test_a_huge_result_is_refused_on_the_first_case():
    calls = []
    result = judge(catalogue.find("write-mae"), lambda *_: calls.append(1) or np.zeros(10**7))
    assert (result.mistake, calls) == ("too-large", [1])


@pytest.mark.parametrize("rounding", ["round(x, 3)", "round(x, 4)", "float(f'{x:.3g}')"])
def test_any_function_may_round_to_three_digits(rounding):
    for exercise in catalogue.by_slug().values():
        if hasattr(exercise, "cases") and isinstance(exercise.reference(*exercise.cases[0]), float):
            rounded = eval(f"lambda x: {rounding}")
            assert is_right(exercise, lambda *case, e=exercise, r=rounded: r(e.reference(*case)))


def test_answers_in_pandas_containers_pass():
    assert check("roc-rates-by-hand", pd.Series({"fpr": 3 / 8, "tpr": 0.8})).passed
    matrix = catalogue.find("write-matrix").reference
    assert check("write-matrix", lambda *case: pd.DataFrame(matrix(*case))).passed


def test_an_fbeta_that_is_undefined_whenever_fp_is_zero_fails():
    assert not verdict("write-fbeta", FBETA.format("fp == 0")).passed


def test_review_and_homework_feedback_get_the_diagnosis_and_homeworks_check_does_not():
    exercise = personal(catalogue.find("first-share"), "ada")
    working = "{people} - {ill} / {people}".format(**exercise.numbers)
    assert judge_typed(exercise, {"": working}).mistake == "missing-brackets"
    marked = verdicts_on(exercise, eval(working), [f"answer = {working}"], ["ada"], [])
    assert marked["verdict"]["mistake"] == "missing-brackets"
    told = judge_form(exercise, eval(working))
    assert (told.mistake, "from 0 to 1" in told.message) == (None, True)
    assert "racket" not in repr(told)


def test_a_learners_code_stays_text_in_the_sentence():
    result = verdict("first-share", "answer = 2000 - 30 / {'`<img src=x>': 2000}['`<img src=x>']")
    assert result.mistake == "missing-brackets"
    assert "<img" not in card_as_html(result)


@pytest.fixture
def shell():
    shell = InteractiveShell.instance()
    shell.user_ns["check"] = check
    yield shell
    InteractiveShell.clear_instance()


def test_working_in_an_earlier_cell_is_read_and_another_exercises_answer_is_not(shell):
    def result_of(*cells):
        with capture_output():
            return [shell.run_cell(cell, store_history=True) for cell in cells][-1].result

    first = 'answer = right / 2000\ncheck("first-share", answer)'
    assert result_of("right = 2000 + 30", first).mistake == "wrong-operator"
    assert result_of('Answer = 0.65\ncheck("accuracy-by-hand", answer)').mistake == "answer-not-set"


def test_a_cell_that_fails_before_its_check_line_is_explained(shell):
    told = []
    CellWatcher(
        shell, lambda slug: None, lambda slug, source, result: told.append((slug, result.mistake))
    )
    with capture_output():
        shell.run_cell('answer = 1 - 0.94^12\ncheck("lucky-winner-by-hand", answer)')
        shell.run_cell('answer = (1 - 0.94\ncheck("lucky-winner-by-hand", answer)')
    assert [mistake for _, mistake in told] == ["caret", "unpaired-brackets"]
