import io
import math
import random
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lessons_lib import audit, metrics
from lessons_lib.audit import running

from . import clinic
from .clinic import evaluation

TABLE = clinic.table()
CLASSES = {"label": "ill", "groups": "patient", "known_later": ["treated", "cost"]}
AMOUNTS = {"label": "cost", "groups": "patient", "known_later": ["treated", "ill"]}
KINDS = {
    "scores training rows": "labels",
    "encodes first": "labels",
    "late column": "known-later",
    "splits rows": "groups",
}


def audited(evaluate, table=TABLE, **changes):
    return audit.placebo(evaluate, table, **CLASSES | changes)


@pytest.mark.parametrize("linear", [False, True])
def test_a_sound_evaluation_passes_on_every_seed(linear):
    for seed in range(5):
        result = audited(evaluation(linear=linear), seed=seed)
        assert (result.passed, result.flaw) == (True, None)
        assert list(result.placebos) == ["labels", "known-later", "groups", "groups-alike"]
        assert result.control > 0.9


@pytest.mark.parametrize(("flaw", "kind"), KINDS.items())
def test_each_flaw_is_named(flaw, kind):
    result = audited(evaluation(flaw))
    assert (result.passed, result.flaw) == (False, kind)
    assert [name for name, each in result.placebos.items() if each.failed] == [kind]


@pytest.mark.parametrize("flaw", [None, "scores training rows", "late column", "splits rows"])
@pytest.mark.parametrize("name", ["R²", "MAE"])
def test_amounts_whether_higher_or_lower_is_better(name, flaw):
    guessing = (TABLE["cost"] - TABLE["cost"].median()).abs().mean()
    metric, chance, perfect = {
        "R²": (metrics.r2_score, 0, 1),
        "MAE": (metrics.mean_absolute_error, guessing, 0),
    }[name]
    evaluate = evaluation(flaw, label="cost", metric=metric)
    result = audit.placebo(evaluate, TABLE, **AMOUNTS, metric=name, chance=chance, perfect=perfect)
    assert result.flaw == KINDS.get(flaw)


def test_a_pass_says_when_overfitting_may_hide_a_leak_and_its_advice_finds_that_leak():
    def by(metric, name):
        evaluate = evaluation("encodes first", label="cost", metric=metric)
        return audit.placebo(evaluate, TABLE, "cost", metric=name, chance=0, perfect=1)

    assert "can hide a larger leak" in by(metrics.r2_score, "R²").explanation
    assert by(lambda y, p: stats.spearmanr(y, p).statistic, "Rank correlation").flaw == "labels"


def test_an_accuracy_that_is_passed_off_as_an_auc_is_queried():
    accuracy = evaluation(metric=lambda y, scores: np.mean(y == (scores > 0.5)), linear=True)
    assert audited(accuracy).explanation.startswith("**Is the figure an AUC?**")
    assert "an AUC?" not in audited(evaluation("scores training rows")).explanation


def test_two_flaws_are_both_explained():
    words = audited(evaluation("late column", "splits rows")).explanation
    assert "known too late" in words
    assert "Related rows" in words


@pytest.mark.parametrize("cleaned", [lambda rows: rows, pd.DataFrame.drop_duplicates])
def test_a_model_that_gains_nothing_by_a_random_split_is_still_caught(cleaned):
    def result_of(*flaws):  # `marker` says nothing of the patient
        table = TABLE.reset_index(names="visit")
        return audited(lambda rows: evaluation(*flaws)(cleaned(rows).assign(age=0)), table)

    result = result_of("splits rows")
    assert not result.placebos["groups"].failed
    assert result.flaw == "groups"
    assert result_of().passed


@pytest.mark.parametrize("rare_values_are", [1, -1])
def test_a_late_flag_is_caught_whether_its_rare_values_are_high_or_low(rare_values_are):
    rare = TABLE["cost"] > TABLE["cost"].quantile(0.93)
    table = TABLE.assign(ill=rare, treated=rare * rare_values_are)
    assert audited(evaluation("late column"), table).placebos["known-later"].mean > 0.95


def test_a_late_columns_gaps_are_caught_and_dropping_its_rows_is_no_leak():
    table = TABLE.assign(treated=TABLE["treated"].where(TABLE.index % 100 > 0))
    flag = evaluation("late column")
    assert (
        audited(lambda t: flag(t.assign(treated=t["treated"].isna() * 1)), table).flaw
        == "known-later"
    )
    assert audited(lambda t: evaluation()(t.dropna()), table).passed


def test_what_the_function_leaves_behind_is_from_the_real_table():
    seen = []
    audited(lambda rows: seen.append(rows) or evaluation()(rows))
    assert seen[-1].equals(TABLE)


def test_an_auc_needs_few_groups_even_for_a_rare_class_but_an_accuracy_needs_more():
    table = TABLE.assign(ill=TABLE["cost"] > 320, patient=TABLE.index // 20)
    assert audited(evaluation("splits rows"), table).flaw == "groups"
    assert audited(evaluation(), table).passed
    with pytest.raises(audit.CannotAuditError, match="too few groups: 'patient' has 30"):
        audited(evaluation(), table, metric="Accuracy", chance=0.9, perfect=1)


def test_copies_are_found_without_being_named_and_dropping_them_passes():
    twice, evaluate = pd.concat([TABLE, TABLE]), evaluation("splits rows")
    assert audited(evaluate, twice, groups=None).flaw == "copies"
    assert audited(lambda rows: evaluate(rows.drop_duplicates()), twice, groups=None).passed


def test_rows_that_only_look_the_same_are_not_taken_for_copies():
    coarse = TABLE[["age", "marker", "ill"]].round({"age": -1, "marker": 0})
    assert list(audit.placebo_tables(coarse, "ill")) == ["labels"]


@pytest.mark.parametrize(
    "evaluate",
    [lambda _: 0.5, lambda _: 0.64, lambda _: random.random(), lambda _: evaluation()(TABLE)],
)
def test_a_constant_or_copied_figure_never_passes(evaluate):
    assert audited(evaluate).flaw == "ignores-table"


def test_a_perfect_constant_does_not_pass():
    assert not audited(lambda _: 1.0)


def test_scores_the_wrong_way_round_fail_the_positive_control():
    result = audited(lambda rows: 1 - evaluation()(rows))
    assert (result.flaw, result.planted_in) == ("no-signal", None)
    assert "which must be found: 0.0" in repr(result)


def test_the_control_finds_a_feature_that_has_nothing_to_do_with_the_real_label():
    noisy = TABLE.assign(noise=np.random.RandomState(1).rand(len(TABLE)))
    result = audited(lambda rows: evaluation()(rows.assign(age=0, marker=rows["noise"])), noisy)
    assert (result.passed, result.planted_in) == (True, "noise")


@pytest.mark.parametrize("way", [1, -1])
def test_a_fixed_rule_passes_whichever_way_its_feature_points(way):
    table = TABLE.assign(marker=way * TABLE["marker"])
    assert audited(lambda t: metrics.roc_auc_score(t["ill"], way * t["marker"]), table).passed


def test_gaps_move_with_their_rows():
    """Or calling a missing label positive would leave something real to learn."""
    gappy = TABLE.astype({"ill": float})
    gappy.loc[gappy["marker"] > 0.5, ["ill", "treated"]] = math.nan

    def evaluate(rows):
        assert rows["ill"].isna().equals(rows["treated"].isna())
        return evaluation()(rows.fillna({"ill": 1}))

    assert audited(evaluate, gappy).passed


def test_placebos_keep_the_index_the_types_and_the_features():
    odd = TABLE.assign(
        ill=pd.Categorical(np.where(TABLE["ill"], "yes", "no")),
        treated=pd.array(TABLE["treated"].round(), dtype="Int64"),
        notes=[["a"], 1, None] * 200,
        day=pd.date_range("2020-01-01", periods=len(TABLE), tz="UTC"),
    ).set_axis([7, 7, 3] * 200)
    odd[0] = 1.5
    features = odd.columns.drop(["ill", "treated", "cost"])
    for name, draw in audit.placebo_tables(odd, **CLASSES).items():
        table = draw(np.random.default_rng(0))
        assert table.index.equals(odd.index)
        assert table.dtypes.equals(odd.dtypes)
        assert not table["ill"].equals(odd["ill"])
        assert table[features].equals(odd[features]) == (name != "groups-alike")
        assert table["patient"].equals(odd["patient"])


def test_it_is_repeatable_and_changes_neither_the_table_nor_anyones_random_numbers(capsys):
    def evaluate(rows):
        print("working")
        figure = evaluation()(rows)
        del rows["age"]
        return figure

    table, state = TABLE.copy(), random.getstate()
    first, second = audited(evaluate, table), audited(evaluate, table)
    assert first.placebos == second.placebos != audited(evaluate, seed=1).placebos
    assert table.equals(TABLE)
    assert random.getstate() == state
    assert capsys.readouterr().out == "working\n" * 3


def test_a_pass_says_what_it_does_not_show_and_what_was_not_tried():
    words = repr(audit.placebo(evaluation(), TABLE, "ill"))
    assert "A pass does not show" in words
    assert "no test for related rows (`groups=`) or columns that are known too late" in words
    assert "no test for" not in repr(audited(evaluation()))


def test_names_stay_text():
    name = "<b>$x$ `*a*"
    result = audited(
        lambda rows: evaluation("late column")(rows.rename(columns={name: "treated"})),
        TABLE.rename(columns={"treated": name}),
        known_later=name,
        metric='"<i>$^$',
        chance=0.5,
        perfect=1,
    )
    page = result._repr_html_()
    assert "<code>&lt;b&gt;$x$ '*a*</code>" in page
    assert "<i>" not in page


def test_long_work_shows_progress_and_clears_it(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setattr(running, "_SECONDS_BEFORE_PROGRESS", 0)
    audited(evaluation())
    assert "Labels shuffled: run 2." in terminal.getvalue()
    assert terminal.getvalue().endswith(f"\r{'':79}\r")


def only_on_the_real_table(rows):
    assert rows["ill"].equals(TABLE["ill"]), "changed"
    return 0.7


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"evaluate": 0.7}, "function itself"),
        ({"evaluate": lambda _: None}, "must `return`"),
        ({"evaluate": lambda _: np.ones(5)}, "one number, and returned a ndarray"),
        ({"evaluate": lambda _: math.nan}, "returned nan"),
        ({"evaluate": lambda _: 64}, "lies from 0 to 1"),
        ({"evaluate": lambda _: -3, "metric": "MAE", "chance": 9, "perfect": 0}, "better than 0"),
        ({"evaluate": only_on_the_real_table}, "seldom on the placebo.*AssertionError: changed"),
        ({"table": TABLE.to_numpy()}, "must be a DataFrame"),
        ({"table": TABLE[:40]}, "too few rows with a label: there are 40"),
        ({"table": TABLE.assign(ill=TABLE.index < 5)}, "outside the commonest class: there are 5"),
        ({"table": TABLE.assign(ill=True)}, "the same in every row"),
        ({"table": TABLE.assign(patient=TABLE.index % 12)}, "too few groups: 'patient' has 12"),
        ({"table": TABLE.replace({"patient": {"p0": None}})}, "missing in 4 of the rows"),
        ({"table": TABLE.rename(columns={"age": "ward"})}, "two columns called 'ward'"),
        ({"table": TABLE[["ill", "cost"]], "groups": None, "known_later": "cost"}, "no column"),
        ({"label": "Ill"}, "'Ill', which is not a column. The table has 'patient', 'age'"),
        ({"groups": TABLE["patient"]}, "a column's name, and not its values"),
        ({"known_later": ["ill"]}, "named twice"),
        (AMOUNTS, "An AUC needs two classes"),
        ({"metric": "MAE", "chance": 3}, "give two numbers"),
        ({"chance": 0.7, "perfect": 1}, "Name your figure"),
        ({"metric": "F1", "chance": 1, "perfect": 1}, "must differ"),
    ],
)
def test_bad_input_gets_a_clear_message(changes, says):
    with pytest.raises(audit.CannotAuditError, match=says):
        audited(**{"evaluate": evaluation()} | changes)


def test_the_guides_examples_pass():
    guide = (Path(__file__).parents[2] / "docs/placebo-tests.md").read_text(encoding="utf-8")
    examples, names = re.findall(r"```python\n(.*?)```", guide, re.DOTALL), {}
    assert len(examples) == 2
    for example in examples:
        exec(example, names)
        assert names["result"].real > 0.6
