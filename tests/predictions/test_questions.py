"""A second model, groups, clusters and costs: the values, against scikit-learn's."""

import json
import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import sklearn.metrics as sk
from scipy.stats import binomtest

from lessons_lib import uncertainty
from lessons_lib.predictions import Refusal, Report, live_threshold, read_predictions
from lessons_lib.predictions.cases import Cases, Rival
from lessons_lib.predictions.measuring.jackknife import units_of
from lessons_lib.predictions.measuring.jackknife_metrics import leave_out
from lessons_lib.predictions.measuring.sign_test import is_a_lead
from lessons_lib.tools import cli
from tests.predictions.simulated_reports import World, grouping

TASKS = ["binary", "multiclass", "regression"]


def by_sklearn(task, y, predicted, scores):
    if task == "regression":
        mse, mae = sk.mean_squared_error(y, predicted), sk.mean_absolute_error(y, predicted)
        return {"mae": mae, "mse": mse, "rmse": mse**0.5, "r2": sk.r2_score(y, predicted)}
    found = {
        "accuracy": sk.accuracy_score(y, predicted),
        "balanced_accuracy": sk.balanced_accuracy_score(y, predicted),
        "mcc": sk.matthews_corrcoef(y, predicted),
    }
    if scores is not None:
        found["log_loss"] = sk.log_loss(y, scores)
    if task == "multiclass":
        return found | {"macro_f1": sk.f1_score(y, predicted, average="macro")}
    _, fp, fn, _ = sk.confusion_matrix(y, predicted).ravel()
    return found | {
        "precision": sk.precision_score(y, predicted),
        "recall": sk.recall_score(y, predicted),
        "specificity": sk.recall_score(y, predicted, pos_label=0),
        "npv": sk.precision_score(y, predicted, pos_label=0),
        "f1": sk.f1_score(y, predicted),
        "f2": sk.fbeta_score(y, predicted, beta=2),
        "cost": (5 * fn + fp) / len(y),
        "roc_auc": sk.roc_auc_score(y, scores),
        "average_precision": sk.average_precision_score(y, scores),
        "brier": sk.brier_score_loss(y, scores),
    }


def ours_on(cases, rows):
    scores = None if cases.scores is None else cases.scores[rows]
    return by_sklearn(cases.task, cases.truth[rows], cases.predicted[rows] * 1, scores)


def difference_on(cases, rows):
    rival, ours = cases.rival, ours_on(cases, rows)
    scores = None if rival.scores is None else rival.scores[rows]
    predicted = rival.predicted[rows] if scores is None else (scores >= 0.5) * 1
    theirs = by_sklearn(cases.task, cases.truth[rows], predicted, scores)
    return {key: ours[key] - value for key, value in theirs.items()}


def estimates(intervals):
    return {key: each.estimate for key, each in intervals.items()}


def report_on(columns, **options):
    return read_predictions(pd.DataFrame(columns), **options)


def warned(report, words):
    return [warning.text for warning in report.warnings if words in warning.text]


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(("cluster_size", "units"), [(0, 600), (6, 100), (2, 5000)])
def test_every_value_is_scikit_learns_when_the_options_combine(task, cluster_size, units):
    world, rng = World(task, cluster_size), np.random.default_rng(0)
    cases = world.draw(rng, units)
    if task == "binary":  # ties in one model, and none in the other
        cases = replace(cases, scores=cases.scores.round(2).clip(0.01, 0.99))
    sites = grouping("site", rng.integers(3, size=len(cases.truth)))
    report = Report("", replace(cases, groups=sites), [], costs=world.costs)
    assert report.metrics == pytest.approx(ours_on(cases, slice(None)))
    assert estimates(report.difference) == pytest.approx(difference_on(cases, slice(None)))
    for interval in (*report.intervals.values(), *report.difference.values()):
        assert interval.low < interval.estimate < interval.high
    for code, name in enumerate(sites.names):
        group, rows = report.groups[name], sites.codes == code
        assert group.n == rows.sum()
        assert group.metrics == pytest.approx(ours_on(cases, rows))
        assert estimates(group.comparison.difference) == pytest.approx(difference_on(cases, rows))


@pytest.mark.parametrize("task", TASKS)
def test_leaving_a_cluster_out_gives_what_scikit_learn_gives_without_it(task):
    world = World(task, 5)
    cases = world.draw(np.random.default_rng(0), 120)
    found = leave_out(cases, units_of(cases), world.costs, cases.has_probabilities).metrics
    for cluster in range(8):
        for key, value in ours_on(cases, cases.clusters.codes != cluster).items():
            shift = found[key].left_out[cluster] - found[key].estimate
            # The metrics of ranks are linearised, so they are only near.
            near = 0.1 * np.std(found[key].left_out) * (key in ("roc_auc", "average_precision"))
            assert shift == pytest.approx(value - found[key].estimate, abs=near + 1e-12), key


@pytest.mark.parametrize("task", TASKS)
def test_copies_of_a_case_add_no_certainty_once_they_are_a_cluster(task):
    cases = World(task).draw(np.random.default_rng(0), 400)
    rows = np.repeat(np.arange(400), 9)
    copied = {key: getattr(cases, key) for key in ("truth", "predicted", "scores")}
    copied = {key: values[rows] for key, values in copied.items() if values is not None}
    copies = replace(cases, **copied, rival=None, clusters=grouping("patient", rows))
    once, nine_times = Report("", cases, []), Report("", copies, [])
    for key, interval in nine_times.intervals.items():
        single = once.intervals[key]
        assert interval.high - interval.low == pytest.approx(single.high - single.low, rel=0.15)
    if task == "multiclass":
        alone, clustered = (r.tables()["Each class"][1][2] for r in (once, nine_times))
        assert float(clustered.split("%")[0]) == pytest.approx(float(alone.split("%")[0]), abs=1)


def test_a_sorted_file_gets_the_same_paired_interval():
    cases = World("regression").draw(np.random.default_rng(0), 20_000)
    gains = abs(cases.truth - cases.predicted) - abs(cases.truth - cases.rival.predicted)
    rows = np.argsort(gains)
    rival = Rival("old", cases.rival.predicted[rows])
    cases = replace(cases, truth=cases.truth[rows], predicted=cases.predicted[rows], rival=rival)
    found = Report("", cases, []).difference["mae"]
    assert found.high - found.estimate == pytest.approx(1.96 * gains.std() / 20_000**0.5, rel=0.05)


@pytest.mark.parametrize(
    ("wins", "words"),
    [(0, "do not show which"), (5, "do not show which"), (6, "better"), (-6, "worse")],
)
@pytest.mark.parametrize("size", [20, 200])
def test_the_sentence_agrees_with_the_sign_test(wins, words, size):
    truth = np.arange(size) % 2
    spoilt = np.where(np.arange(size) < abs(wins), 1 - truth, truth)
    ours, theirs = (truth, spoilt) if wins > 0 else (spoilt, truth)
    report = report_on({"y": truth, "pred": ours, "old": theirs}, against="old")
    (sentence,) = [line for line in repr(report).splitlines() if line.startswith("Accuracy is")]
    assert (words if "show" in words else f"the model is {words}") in sentence


def test_the_sign_test_is_scipys():
    for wins, losses in [*np.ndindex(25, 9), (50_310, 49_690), (50_311, 49_689)][1:]:
        is_significant = binomtest(wins, wins + losses).pvalue < 0.05
        assert is_a_lead(wins, losses) == (is_significant and wins > losses)


@pytest.mark.parametrize(("wins", "is_warned"), [(7, True), (8, False)])
def test_a_lead_over_the_majority_needs_the_sign_test_too(wins, is_warned):
    rows = np.arange(60)
    report = report_on({"y": rows < 20, "pred": (rows < wins) | (rows == 59)})
    assert any("luck" in warning.text for warning in report.warnings) == is_warned


def leads_of(misses, alarms):
    """Only the old model makes the misses, and only ours the false alarms."""
    truth, rows = np.repeat([1, 0], 30), np.arange(60)
    table = {"y": truth, "pred": truth | (rows >= 60 - alarms), "old": truth & (rows >= misses)}
    found = report_on(table, against="old", costs=(10, 1)).difference
    return {name for name, gap in found.items() if gap.low > 0 or gap.high < 0}


def test_five_cases_are_no_lead_by_any_metric_of_labels():
    assert leads_of(misses=5, alarms=0) == leads_of(misses=0, alarms=5) == set()
    assert {"recall", "specificity"} & leads_of(misses=5, alarms=6) == {"specificity"}


def test_a_lead_in_one_class_counts_though_accuracy_is_level():
    assert {"accuracy", "recall", "cost"} & leads_of(misses=12, alarms=12) == {"recall", "cost"}


def test_a_smaller_error_is_called_better():
    y, noise = np.random.default_rng(0).normal(size=(2, 200))
    report = report_on({"y": y, "pred": y + noise, "naive": y + 2 * noise}, against="naive")
    verdicts = [row[-1].split(": ")[-1] for row in report.tables()["Against 'naive'"][1:]]
    assert verdicts == ["better"] * 4


def test_models_with_nothing_in_common_are_refused():
    truth = np.array([0, 1, 1])
    cases = Cases(task="binary", truth=truth, predicted=None, classes=["0", "1"])
    margins = replace(cases, scores=np.array([-2.0, 1, 3]), rival=Rival("old", truth > 0))
    with pytest.raises(Refusal, match="set --threshold"):
        Report("", margins, [])
    assert Report("", margins, [], 0).difference["accuracy"].estimate == 0
    with pytest.raises(Refusal, match="only labels"):
        Report("", replace(cases, predicted=truth > 0, rival=Rival("a", None, margins.scores)), [])


def test_the_json_of_the_command(tmp_path, capsys):
    cases = World(cluster_size=5).draw(np.random.default_rng(0), 100)
    patients = cases.clusters.codes
    table = {"y_true": cases.truth, "y_score": cases.scores, "old": cases.rival.scores}
    table |= {"patient": patients, "site": np.where(patients % 2, "b 10", "b 9")}
    pd.DataFrame(table).to_csv(tmp_path / "p.csv", index=False)

    def run(words):
        assert cli.main(["report", str(tmp_path / "p.csv"), "--json", *words.split()]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    plain, full = run(""), run("--against old --by site --cluster patient --costs 5 1")
    assert set(full) - set(plain) == {"difference", "groups"}
    assert set(full["metrics"]) - set(plain["metrics"]) == {"cost"}
    assert list(full["difference"]["cost"]) == ["estimate", "low", "high"]
    assert list(full["groups"]) == ["b 9", "b 10"]
    assert list(full["groups"]["b 9"]) == ["n", "metrics", "intervals", "difference"]
    assert list(run("--by site")["groups"]["b 9"]) == ["n", "metrics", "intervals"]
    assert full["intervals"]["recall"].keys() == plain["intervals"]["recall"].keys()


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("cluster_size", [0, 2])
@pytest.mark.parametrize("units", [1, 2, 5, 40])
def test_the_smallest_groups_and_files_give_a_page_and_json(task, cluster_size, units):
    world = World(task, cluster_size)
    cases = world.draw(np.random.default_rng(units), units)
    cases = replace(cases, groups=grouping("site", np.arange(len(cases.truth)).clip(max=2)))
    report = Report("", cases, [], costs=world.costs)
    json.dumps(report.to_dict(), allow_nan=False)
    assert "nan" not in repr(report)
    assert warned(report, "clearly worse") == []
    if units == 5:
        assert "in each group" in report.to_html()


def test_a_groups_shares_get_wilsons_interval():
    columns = {"y": [1] * 6 + [0] * 4, "pred": [1] * 5 + [0] * 5, "site": [*"aaaaaaabbb"]}
    groups = report_on(columns, by="site").groups
    assert groups["a"].intervals["recall"] == uncertainty.wilson(5, 6)
    assert math.isnan(groups["b"].metrics["recall"])


def test_too_many_groups_are_refused():
    columns = {"y": [0, 1] * 101, "pred": [0, 1] * 101}
    assert len(report_on(columns | {"id": np.arange(202) % 100}, by="id").groups) == 100
    with pytest.raises(Refusal, match=r"101 different values.*limit is 100"):
        report_on(columns | {"id": np.arange(202) % 101}, by="id")


def test_group_names_stay_text():
    names = ["<script>x</script>", r"$\oops$", "a\x1b[2J"]
    report = report_on({"y": [0, 1] * 3, "pred": [0, 1] * 3, "<i>": names * 2}, by="<i>")
    page = report.to_html()
    assert [text for text in ("<script>", "<i>") if text in page] == []
    assert "&lt;script&gt;x" in page
    assert "\x1b" not in repr(report)


@pytest.mark.parametrize("costs", [(5, 1), (1, 40), (0.5, 0), (0, 1)])
def test_no_threshold_is_cheaper_than_the_cheapest(costs):
    cases = World(skill=0.8).draw(np.random.default_rng(0), 300)
    y, p = cases.truth, cases.scores
    report = report_on({"y": y, "score": p}, costs=costs)

    def cost_at(threshold):
        _, fp, fn, _ = sk.confusion_matrix(y, p >= threshold).ravel()
        return (costs[0] * fn + costs[1] * fp) / 300

    assert report.metrics["cost"] == pytest.approx(cost_at(0.5))
    assert report.baselines["cost"] == pytest.approx(min(cost_at(0), cost_at(2)))
    assert report.cheapest.cost == pytest.approx(min(map(cost_at, [*p, 2])))
    assert report.cheapest.cost == pytest.approx(cost_at(report.cheapest.threshold))
    assert len(warned(report, "tuned on these cases")) == 1


@pytest.mark.parametrize("costs", [(1,), (1, -1), (math.nan, 1), (math.inf, 1), (0, 0), "12", 3])
def test_bad_costs_are_refused(costs):
    with pytest.raises(Refusal, match="--costs"):
        report_on({"y": [0, 1], "pred": [0, 1]}, costs=costs)


def test_costs_need_two_classes():
    with pytest.raises(Refusal, match="two classes"):
        report_on({"y": [*"abc"], "pred": [*"abc"]}, costs=(1, 1))


def test_a_lead_that_rests_on_one_patient_could_be_luck():
    columns = {"y": [1] * 50 + [0] * 450, "pred": [1] * 10 + [0] * 490}
    report = report_on(columns | {"patient": np.arange(500) // 10}, cluster="patient")
    assert len(warned(report, "could be luck")) == 1


def test_few_clusters_get_a_warning_and_no_interval():
    columns = {"y": [0, 1] * 200, "pred": [0, 1, 1, 1] * 100, "patient": np.arange(400) % 9}
    report = report_on(columns, cluster="patient")
    assert all(math.isnan(each.low) for each in report.intervals.values())
    assert len(warned(report, "only 9 clusters")) == 1


def test_a_stray_label_is_named_as_the_cause():
    y = np.repeat([*"abcd"], 50).astype(object)
    predicted = np.where(np.arange(200) % 10, y, np.roll(y, 50))
    predicted[1] = "zebra"
    report = report_on({"y": y, "pred": predicted})
    real = sk.f1_score(y, predicted, average="macro", labels=[*"abcd"])
    assert report.metrics["macro_f1"] == pytest.approx(sk.f1_score(y, predicted, average="macro"))
    assert math.isnan(report.intervals["macro_f1"].low)
    (text,) = warned(report, "'zebra' for 1 case")
    assert f"from {real:.3f} to {report.metrics['macro_f1']:.3f}" in text


@pytest.mark.parametrize(("size", "shown"), [(149, False), (150, True)])
def test_r2_needs_150_cases_for_an_interval(size, shown):
    report = Report("", World("regression").draw(np.random.default_rng(0), size), [])
    for intervals in (report.intervals, report.difference):
        assert math.isfinite(intervals["r2"].low) == shown


@pytest.mark.parametrize("cut", [0.5, 0.3, 0.123456789, 0, 1])
def test_the_live_threshold_starts_where_the_files_predictions_cut(cut):
    rng = np.random.default_rng(0)
    y, p = rng.integers(2, size=3000), rng.uniform(size=3000)
    explorer = live_threshold(report_on({"y": y, "pred": (p >= cut) * 1, "score": p}))
    start = explorer.controls["threshold"].value
    assert ((p >= start) == (p >= cut)).all()
    assert start == pytest.approx(cut, abs=0.002)


@pytest.mark.parametrize("percent", [10, 20, 45, 93])
def test_a_flipped_probability_keeps_its_tie_with_the_threshold(percent):
    of_no = float(f"0.{100 - percent:02}")
    columns = {"y": ["yes", "no"], "p_no": [of_no, 0.99]}
    report = report_on(columns, positive="yes", threshold=percent / 100)
    assert report.metrics["accuracy"] == 1
