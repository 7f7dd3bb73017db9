"""Lesson 21 shows each program three times over, and what it says of them holds for most seeds."""

import ast
import re

import numpy as np
import pytest
from scipy.stats import pearsonr
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import TargetEncoder

from lessons_lib import audit
from lessons_lib.exercises import catalogue, solution_code
from lessons_lib.exercises.judging import on_tables
from lessons_lib.practice import table_for

from . import cells

FLAWS = {"sales": "labels", "swabs": "known-later", "prices": "labels", "patients": "groups"}
SEEDS = range(1, 4)


def item(slug):
    return catalogue.by_slug()[slug]


def function_in(code, name):
    names = {}
    exec(code, names)
    return names[f"evaluate_{name}"]


def statements_of_function(code):
    [function] = [each for each in ast.parse(code).body if isinstance(each, ast.FunctionDef)]
    return list(map(ast.unparse, function.body))


@pytest.mark.parametrize("name", [*FLAWS, "arrivals"])
def test_the_cell_the_question_and_the_stub_are_one_program_with_one_figure(name):
    question, text = item(f"{name}-line"), f"def evaluate_{name}("
    [cell] = [cell for cell in cells.code_of("21") if text in cell]
    program = [ast.unparse(ast.parse(line.code)) for line in question.lines]
    assert statements_of_function(cell) == program
    if name in FLAWS:
        assert statements_of_function(item(f"review-{name}").stub) == program

    claim = getattr(cells.run("21", text), f"{name}_claim")
    for quoting in (question, item(f"{name}-in-use")):
        assert re.search(r"report\w+ an? \S+ of (\d\.\d\d)", quoting.text)[1] == f"{claim:.2f}"


@pytest.mark.parametrize(("name", "flaw"), FLAWS.items())
def test_other_placebos_find_the_same_flaw_and_pass_the_repair(name, flaw):
    repair = item(f"review-{name}")
    assert on_tables.audited(repair, function_in(repair.stub, name), seed=1).flaw == flaw
    assert on_tables.audited(repair, repair.reference, seed=1).passed


def test_leaving_out_only_the_laboratorys_reading_is_not_enough():
    repair = item("review-swabs")
    half_done = repair.stub.replace('"subject_id"]', '"subject_id", "ct_result"]')
    assert on_tables.audited(repair, function_in(half_done, "swabs")).flaw == "known-later"


def test_copying_after_the_split_still_leaks_if_the_copies_come_from_every_row():
    repair = item("review-sales")
    half_done = solution_code(repair).replace('train[train["abnormal"]', 'sales[sales["abnormal"]')
    assert function_in(half_done, "sales")(table_for("review-sales")) > 0.99


def test_what_is_known_of_a_swab_says_no_more_than_the_age_alone():
    swabs = table_for("review-swabs")
    later = swabs[swabs["pan_day"] >= 80]
    by_age = roc_auc_score(later["positive"], later["age"])
    assert 0.6 < item("review-swabs").reference(swabs) < by_age


def test_the_hinted_split_of_people_passes_and_varies_as_much_as_the_lesson_says():
    repair, tests = item("review-patients"), table_for("review-patients")
    lines = re.findall(r"`([\w, ]+ = [^`]+)`", " ".join(repair.hints))
    code = re.sub(r"train, test = .*", "; ".join(lines), repair.stub)
    assert on_tables.audited(repair, function_in(code, "patients")).passed

    seeded = (code.replace("random_state=0", f"random_state={seed}") for seed in range(20))
    figures = [function_in(each, "patients")(tests) for each in seeded]
    assert 0.35 < min(figures) < 0.45
    assert 0.6 < max(figures) < 0.75


def with_other_splits(code, name):
    for seed in SEEDS:
        evaluate = function_in(code.replace("random_state=0", f"random_state={seed}"), name)
        table = table_for(f"review-{name}")
        if name == "patients":  # `GroupKFold` has no seed, but goes by the people's numbers
            numbers = np.random.RandomState(seed).permutation(table["subject_id"].max() + 1)
            table["subject_id"] = numbers[table["subject_id"]]
        yield evaluate(table)


@pytest.mark.parametrize(("name", "least"), [("sales", 0.99), ("prices", 0.94), ("patients", 0.7)])
def test_the_figure_is_splendid_on_other_splits(name, least):
    assert min(with_other_splits(item(f"review-{name}").stub, name)) > least


@pytest.mark.parametrize("name", ["sales", "swabs", "patients"])
def test_the_right_prediction_is_the_nearest_on_other_splits(name):
    options = item(f"{name}-in-use").options
    for figure in with_other_splits(solution_code(item(f"review-{name}")), name):
        assert min(options, key=lambda option: abs(float(option.text[6:]) - figure)).right


def test_the_colleagues_encoding_harms_the_model_and_scikit_learns_does_not():
    houses, folds = table_for("review-prices"), KFold(5, shuffle=True, random_state=0)
    X, y = houses.drop(columns="price"), houses["price"]
    without = pearsonr(
        y, cross_val_predict(LinearRegression(), X.drop(columns="kind"), y, cv=folds)
    )[0]
    assert f"it gets {without:.2f}." in item("prices-in-use").text
    assert max(with_other_splits(solution_code(item("review-prices")), "prices")) < without - 0.08

    # No one way to seed this encoder suits every version, but the margin is wide.
    encoder = TargetEncoder(target_type="continuous")
    columns = make_column_transformer((encoder, ["kind"]), remainder="passthrough")
    estimates = cross_val_predict(make_pipeline(columns, LinearRegression()), X, y, cv=folds)
    assert pearsonr(y, estimates)[0] > without


def test_the_check_finds_a_leak_that_r2_would_cancel():
    repair = item("review-prices")
    leaky = solution_code(repair).replace('fillna(train["price"].mean())', 'fillna(test["price"])')
    assert on_tables.audited(repair, function_in(leaky, "prices")).flaw == "labels"

    by_r2 = "from sklearn.metrics import r2_score\n" + leaky.replace(
        "return pearsonr", "return r2_score"
    )
    evaluate = function_in(by_r2.replace(".statistic", ""), "prices")
    shuffle = audit.placebo_tables(table_for("review-prices"), "price", metric="R²")["labels"]
    assert np.mean([evaluate(shuffle(np.random.default_rng(seed))) for seed in range(10)]) < 0.1


def test_the_forest_is_as_good_on_other_shuffles_of_the_labels():
    for shift in SEEDS[:2]:
        run = cells.run("21", "def evaluate_sales(", "on_nonsense = ", shift=shift)
        assert run.on_nonsense > 0.99


def test_most_held_out_tests_are_of_people_met_and_few_people_look_alike():
    tests = table_for("review-patients")
    test = tests.sample(frac=0.25, random_state=0)
    assert test["subject_id"].isin(tests.drop(test.index)["subject_id"]).mean() > 0.9
    alike = tests.groupby(["age", "gender", "payor_group"], dropna=False)["subject_id"]
    assert alike.nunique().max() < 0.06 * tests["subject_id"].nunique()
