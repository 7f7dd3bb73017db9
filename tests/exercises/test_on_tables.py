"""Repairs and analyses, on a small simulated table."""

from dataclasses import replace

import pytest

from lessons_lib import practice
from lessons_lib.display.cards import card_as_html
from lessons_lib.exercises import (
    Mistake,
    Repair,
    WriteAnalysis,
    catalogue,
    judge,
    judge_form,
    solution_code,
)
from lessons_lib.exercises.catalogue.validation import faults_in
from tests.audit import clinic

from . import cells

STUB = """\
from tests.audit.clinic import evaluation

FLAWS = ["late column"]


def evaluate(rows):
    return evaluation(*FLAWS)(rows)
"""


def evaluate(rows):
    from tests.audit.clinic import evaluation

    # No flaws.
    return evaluation()(rows)


def ill_share(rows):
    return rows.groupby(rows["age"] > 50)["ill"].mean()


REPAIR = Repair(
    slug="mend",
    prompt="Mend it.",
    stub=STUB,
    reference=evaluate,
    table=clinic.table,
    label="ill",
    groups="patient",
    known_later=["treated", "cost"],
)
ANALYSIS = WriteAnalysis(
    slug="share",
    prompt="By age.",
    reference=ill_share,
    table=clinic.table,
    mistakes=[Mistake("well", lambda rows: 1 - ill_share(rows), "Those are the well.")],
)


def repair(code, exercise=REPAIR, with_=judge):
    return with_(exercise, cells.run(code)["evaluate"])


def test_both_kinds_are_valid_and_a_solution_has_its_imports_on_top():
    assert faults_in(REPAIR) == faults_in(ANALYSIS) == []
    assert solution_code(REPAIR) == (
        "from tests.audit.clinic import evaluation\n\n\n"
        "def evaluate(rows):\n    # No flaws.\n    return evaluation()(rows)"
    )


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"stub": STUB.replace('"late column"', "")}, "nothing to repair"),
        ({"stub": STUB.replace("def evaluate", "def other")}, "must define evaluate"),
        ({"table": clinic.table()}, "must be a function"),
        ({"label": "sick"}, "'sick', which is not a column"),
    ],
)
def test_an_authors_faults_are_named(changes, says):
    assert says in " ".join(faults_in(replace(REPAIR, **changes)))


def test_the_untouched_code_shows_its_flaw_and_picture_and_is_not_a_try():
    result = repair(STUB)
    assert (result.status, result.heading) == ("not attempted", "Not repaired yet.")
    assert "known too late" in result.message
    assert 'alt="AUC, where chance is 0.50.' in card_as_html(result)


def test_a_repair_outside_the_function_counts():
    assert repair(STUB.replace('"late column"', "")).passed


def test_the_verdict_names_the_flaw_that_is_left():
    result = repair(STUB.replace("*FLAWS", '"splits rows"'))
    assert (result.status, result.mistake) == ("wrong", "groups")


def test_a_figure_above_the_ceiling_is_refused():
    def on_easy_rows(rows):
        return evaluate(rows[(rows["cost"] - 270).abs() > 45])

    assert judge(REPAIR, on_easy_rows).passed
    capped = replace(REPAIR, ceiling=0.86)
    assert judge(capped, on_easy_rows).mistake == "too-good"
    assert judge(capped, evaluate).passed


def test_homework_checks_only_that_a_figure_comes_back():
    still_flawed = STUB.replace("(*FLAWS)", '("late column")')
    assert repair(still_flawed, with_=judge_form).status == "well formed"
    assert "lies from 0 to 1" in judge_form(REPAIR, lambda rows: 64).message
    assert judge_form(ANALYSIS, ANALYSIS.mistakes[0].compute).status == "well formed"
    assert "A dictionary is wanted" in judge_form(ANALYSIS, lambda rows: 0.5).message


@pytest.mark.parametrize("with_", [judge, judge_form])
def test_blanks_are_not_attempted(with_):
    assert with_(ANALYSIS, lambda rows: (..., ...)).status == "not attempted"
    assert repair("def evaluate(rows):\n    return ...", with_=with_).status == "not attempted"
    assert repair("def evaluate(rows):\n    ...", with_=with_).status == "not attempted"


@pytest.mark.parametrize(
    ("body", "mistake", "says"),
    [
        ('rows["aeg"]', "no-such-column", "Did you mean `age`?"),
        ('rows[["age"]]["ill"]', "no-such-column", "a step that leaves it behind"),
        ('Model().fit(rows[["ward"]], rows["ill"])', "text-in-features", "OneHotEncoder"),
        ('Model().fit(rows[["age"]].shift(), rows["ill"])', "gaps-in-features", "SimpleImputer"),
        ('Model().fit(rows["age"], rows["ill"])', "not-a-list", "two pairs of brackets"),
        ('Model().fit(rows[["age"]][1:], rows["ill"])', "lengths-differ", "different lengths"),
        ('Model().fit(rows[["age"]][:0], rows["ill"][:0])', "lengths-differ", "has no rows"),
        ('score(Model(), rows[["ward"]], rows["ill"])', "text-in-features", "OneHotEncoder"),
        ('score(Model(), rows[["age"]], rows["ill"], cv=GroupKFold())', "arguments", "groups="),
        ('rows[rows["ill"] and rows["ill"]]', "whole-lists", "`&`"),
        ('rows.groupby("ward")["il"]', "no-such-column", "Nothing is called `il` in"),
        ('rows["ward" == "w1"]', "no-such-key", "outside the column's brackets"),
        ('rows["ward"].str.strip().upper()', "not-called", "`.str` again"),
        ('rows["ill"] | rows["age"].isna', "not-called", "round brackets"),
        ('roc_auc_score(rows["age"], rows["ill"])', "wrong-order", "labels come first"),
        ('roc_auc_score(rows["age"].round(), rows["ill"])', "wrong-order", "labels come first"),
        ('rows["age", "ill"]', "no-such-key", "two pairs of brackets"),
        ("rows.loc[[1, 700, 800]]", "no-such-key", "isin"),
        ("rows.loc[[700, 800]]", "no-such-key", "isin"),
        ("rows.sample(groups=1)", "arguments", "GroupKFold"),
        ("marker", "unknown-name", '`table["marker"]`'),
        ("Modle()", "unknown-name", "Did you mean `Model`?"),
        ("1 + 'a'", None, "what Python said"),
    ],
)
def test_an_error_is_explained_with_its_line(body, mistake, says):
    result = repair(
        "from sklearn.linear_model import LogisticRegression as Model\n"
        "from sklearn.metrics import roc_auc_score\n"
        "from sklearn.model_selection import GroupKFold, cross_val_score as score\n"
        f"def evaluate(rows):\n    return {body}"
    )
    assert (result.status, result.mistake) == ("crashed", mistake)
    assert says in result.message
    assert result.details.endswith(f"in line: return {body}")


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda rows: 1 - ill_share(rows), "well"),
        (lambda rows: 100 * ill_share(rows), "percentage"),
        (lambda rows: ill_share(clinic.table()), None),
        (lambda rows: len(rows) * ill_share(rows), "not-divided"),
        (lambda rows: None, "no-return"),
        (lambda rows: ill_share(rows) / 2, None),
    ],
)
def test_a_wrong_analysis_is_told_why(answer, mistake):
    result = judge(ANALYSIS, answer)
    assert (result.status, result.mistake) == ("wrong", mistake)


def test_an_analysis_may_round_use_a_dictionary_and_change_its_table():
    def answer(rows):
        shares = ill_share(rows).round(3).to_dict()
        del rows["ill"]
        return shares

    assert judge(ANALYSIS, answer).passed
    assert judge(ANALYSIS, answer).passed


def test_a_tolerance_is_used_only_if_it_is_given():
    def answer(rows):
        return ill_share(rows) + 0.004

    assert not judge(ANALYSIS, answer).passed
    assert judge(replace(ANALYSIS, tolerance=0.005), answer).passed


def test_a_learner_can_have_a_copy_of_the_table(monkeypatch):
    monkeypatch.setitem(catalogue._own, "share", ANALYSIS)
    del practice.table_for("share")["age"]
    assert practice.table_for("share").equals(clinic.table())
    assert practice.table_for("first-share").heading == "That has no table."
