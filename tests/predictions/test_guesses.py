"""What could be read in two ways is read rightly, or comes with a warning."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lessons_lib import cli
from lessons_lib.predictions import Refusal, read_predictions, upload

from .tables import (
    BINARY,
    CONFIDENCE,
    FLAGGED,
    FRUIT,
    FRUIT_CODE,
    FRUIT_GUESS,
    OF_LABELS,
    OF_PRICES,
    OLD_P,
    PRICE,
    PRICE_GUESS,
    TRUTH,
    P,
    csv,
    words,
)
from .test_report import send

MISREAD = Path(__file__).with_name("misread")
EXPECTED = json.loads((MISREAD / "expected.json").read_bytes())
PLAIN = {"y": TRUTH, "pred": FLAGGED, "score": P}
LOGITS = np.eye(3)[FRUIT_CODE] * 4 - 1


def doubts(content, **options):
    return " ".join(each.text for each in read_predictions(content, **options).cases.doubts)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_misleading_file_gives_the_right_numbers_or_says_why_not(name, capsys, monkeypatch):
    monkeypatch.chdir(MISREAD)
    entry = EXPECTED[name]
    status = cli.main(["report", name, *entry["args"], "--json"])
    printed = capsys.readouterr()
    if status == 0:
        result = json.loads(printed.out)
        right = entry.get("metrics", {})
        if right and {k: result["metrics"][k] for k in right} == pytest.approx(right, abs=1e-6):
            assert (result["task"], result["n"]) == (entry["task"], entry["n"])
            return
    said = printed.err if status else " ".join(each["text"] for each in result["warnings"])
    assert re.search(entry["says"], said)


def confidence(threshold):
    flagged = threshold <= P
    return flagged * 1, np.where(flagged, P, 1 - P).round(2)


@pytest.mark.parametrize("threshold", [0, 0.1, 0.3, 0.5, 0.7, 0.85, 0.99])
@pytest.mark.parametrize(
    "names", ["prediction_label prediction_score", "pred confidence", "pred score"]
)
def test_confidence_in_the_predicted_class_at_any_threshold(threshold, names):
    content = csv(zip(names.split(), confidence(threshold), strict=True), y=TRUTH)
    if (threshold, names) == (0.99, "pred score"):  # it fits a plain score just as well
        assert read_predictions(content, score_of="predicted").cases.scores.tolist() == P.tolist()
    else:
        assert read_predictions(content).cases.scores.tolist() == P.tolist()


@pytest.mark.parametrize("threshold", [0, 0.1, 0.3, 0.5, 0.7, 0.85, 0.99])
@pytest.mark.parametrize("name", ["confidence", "score"])
def test_a_plain_probability_at_any_threshold(threshold, name):
    content = csv({name: P}, y=TRUTH, pred=(threshold <= P) * 1)
    assert read_predictions(content).cases.scores.tolist() == P.tolist()


READ = {
    "0/1 against No/Yes": (csv(y=TRUTH, pred=words(FLAGGED, "No", "Yes"), score=P), {}, BINARY),
    "No/Yes against 0/1": (csv(y=words(TRUTH, "No", "Yes"), pred=FLAGGED, score=P), {}, BINARY),
    "positive in the other coding": (
        csv(y=TRUTH, pred=words(FLAGGED, "N", "Y")),
        {"positive": "Y"},
        OF_LABELS,
    ),
    "a recoding that swaps": (csv(y=TRUTH, pred=1 - FLAGGED), {"recode": {0: 1, 1: 0}}, OF_LABELS),
    "recoded columns of scores": (
        csv(y=words(TRUTH), p0=1 - P, p1=P),
        {"recode": {0: "well", 1: "sick"}, "positive": "sick"},
        BINARY,
    ),
    "predict_proba": (csv(y_test=TRUTH, y_pred=FLAGGED, y_pred_prob=P), {}, BINARY),
    "predicted probabilities": (csv(y=TRUTH, predict_proba_0=1 - P, predict_proba_1=P), {}, BINARY),
    "percentages": (csv(y=TRUTH, p_0=100 - P * 100, p_1=P * 100), {}, BINARY),
    "logarithms": (csv(y=TRUTH, score_0=np.log(1 - P), score_1=np.log(P)), {}, BINARY),
    "H2O": (csv(y=TRUTH, predict=FLAGGED, p0=1 - P, p1=P), {}, BINARY),
    "Azure ML": (
        csv({"Scored Labels": FLAGGED, "Scored Probabilities": P}, label=TRUTH),
        {},
        BINARY,
    ),
    "RapidMiner": (csv({"a": TRUTH, "prediction(a)": FLAGGED, "confidence(1)": P}), {}, BINARY),
    "mlr3's regression": (csv(row_ids=range(12), truth=PRICE, response=PRICE_GUESS), {}, OF_PRICES),
    "a pair": (csv(Rent=PRICE, PredictedRent=PRICE_GUESS), {"truth": "Rent"}, OF_PRICES),
    "a name inside --by": (csv({"class": FRUIT}, label=TRUTH, score=P), {"by": "class"}, BINARY),
    "--ignore": (csv(PLAIN, prob=OLD_P), {"ignore": "prob"}, BINARY),
    "a position": (csv(y=TRUTH, z=P), {"score": "#2"}, BINARY),
    "harmless features": (
        csv(PLAIN, id=range(12), age=PRICE, town=FRUIT, sex=[0, 1] * 6),
        {},
        BINARY,
    ),
    "exact labels": (
        csv(y=list("aAbaA"), pred=list("aabAA")),
        {"exact_labels": True},
        {"accuracy": 0.6},
    ),
    "exact codes": (
        b"y,pred\n1.1,1.10\n1.10,1.10\n2,2\n01,1.1\n",
        {"exact_labels": True, "task": "multiclass"},
        {"accuracy": 0.5},
    ),
    "exact labels beside scores": (csv(PLAIN), {"exact_labels": True}, BINARY),
    "JSON Lines": (
        pd.DataFrame(PLAIN | {"tags": [["a"], {"b": 1}] * 6})
        .to_json(orient="records", lines=True)
        .encode(),
        {},
        BINARY,
    ),
    "Orange": (
        b"y\tpred\tscore\nd\td\tc\nclass\tmeta\tmeta\n"
        + csv(PLAIN).replace(b",", b"\t").partition(b"\n")[2],
        {},
        BINARY,
    ),
}


@pytest.mark.parametrize(("content", "options", "right"), READ.values(), ids=READ)
def test_read_rightly_and_with_no_doubt(content, options, right):
    report = read_predictions(content, **options)
    assert {name: report.metrics[name] for name in right} == pytest.approx(right)
    assert report.cases.doubts == []


def stacked(**more):
    return csv(y=[*TRUTH, *TRUTH], score=[*P, *OLD_P], **more)


DOUBTED = {
    "another score": (csv(PLAIN, old_prob=OLD_P), {}, "'old_prob'.*--against"),
    "another prediction": (csv(PLAIN, baseline=0 * TRUTH), {}, "'baseline'.*--against"),
    "labels with no hint": (csv(y=FRUIT, pred=FRUIT_GUESS, v2=FRUIT[::-1]), {}, "'v2'"),
    "the model's own labels": (
        csv(y=TRUTH, score=P, alert=(P > 0.3) * 1),
        {},
        "'alert'.*--predicted",
    ),
    "the model's own scores": (csv(y=TRUTH, pred=FLAGGED, nn=P), {}, "'nn'.*--score"),
    "numbered scores": (csv(y=FRUIT, pred=FRUIT_GUESS, p_0=P, p_1=1 - P), {}, "'p_0', 'p_1'"),
    "a forecast": (csv(y=PRICE, pred=PRICE_GUESS, last_week=PRICE + 200), {}, "'last_week'"),
    "--score twice": (
        csv(PLAIN, old=OLD_P),
        {"score": ["old", "score"]},
        "only 'score'.*'old'.*--against",
    ),
    "weights": (csv(PLAIN, sample_weight=OLD_P), {}, "'sample_weight'.*scikit-learn"),
    "counts": (
        csv(y=[1, 1, 0, 0], pred=[1, 0, 1, 0], Freq=[9, 2, 3, 40]),
        {},
        "'Freq'.*scikit-learn",
    ),
    "queries": (csv(PLAIN, qid=[1, 2, 3] * 4), {}, "'qid'.*ndcg_score"),
    "several labels": (csv(y=["a;b", "a", "b"], pred=["a", "a", "a;b"]), {}, "'a;b'.*scikit-learn"),
    "lists of labels": (csv(y=[["a"], ["b"], ["a", "b"]], pred=[["a"]] * 3), {}, "several labels"),
    "patients": (csv(PLAIN, patient_id=np.arange(12) // 2), {}, "'patient_id'.*--cluster"),
    "named models": (stacked(model=np.repeat(["a", "b"], 12)), {}, "--by.*'model'"),
    "settings": (stacked(depth=np.repeat([3, 5], 12)), {}, "--by.*'depth'"),
    "settings, with IDs": (stacked(id=[*range(12)] * 2, k=np.repeat([3, 5], 12)), {}, "--by.*'k'"),
    "models as groups": (stacked(k=np.repeat([3, 5], 12)), {"by": "k"}, "each group's numbers"),
    "repeats with no model": (stacked(id=[*range(12)] * 2), {}, "'id'.*--cluster.*--by"),
    "letter case": (csv(y=list("aAbc"), pred=list("aabc")), {}, "'A' = 'a'.*--exact-labels"),
    "zeros in front": (b"y,pred\n01,1\n1,1\n0,0\n", {}, "'01' = '1'"),
    "NA left out": (
        csv(y=["NA", *FRUIT], pred=["NA", *FRUIT_GUESS]),
        {"drop_missing": True},
        "'NA'.*--exact-labels",
    ),
    "a row of descriptions": (
        csv(y=["what it was", *FRUIT], pred=["guess", *FRUIT_GUESS]),
        {},
        "line 2",
    ),
    "a guessed pair": (
        csv(rent=PRICE, rent_pred=PRICE_GUESS),
        {},
        "'rent' was taken for the truth",
    ),
    "row numbers": (csv(obs=range(1, 13), pred=PRICE_GUESS), {}, "number the rows"),
    "a target that is a feature": (
        csv(target=[0, 1] * 6, won=FLAGGED, pred=FLAGGED),
        {},
        "closer to 'won'",
    ),
    "a predicted label": (csv(ill=TRUTH, label=FLAGGED, score=P), {}, "'label' may hold"),
    "high scores alone": (csv(y=TRUTH, confidence=CONFIDENCE), {}, "predicted class"),
    "confidence in per cent": (
        csv(y=TRUTH, pred=FLAGGED, score=CONFIDENCE * 100),
        {},
        "--score-of",
    ),
    "a named score that falls": (csv(y=TRUTH, pred=FLAGGED, z=1 - P), {"score": "z"}, "--score-of"),
    "two logits": (csv(y=TRUTH, logit_0=OLD_P, logit_1=P * 5), {}, "do not add up"),
    "three logits": (
        csv(zip(["logit_fig", "logit_pear", "logit_plum"], LOGITS.T, strict=True), y=FRUIT),
        {},
        "softmax",
    ),
    "insisting on other labels": (
        csv(y=TRUTH + 1, pred=FLAGGED),
        {"task": "multiclass"},
        "--recode",
    ),
}


@pytest.mark.parametrize(("content", "options", "doubt"), DOUBTED.values(), ids=DOUBTED)
def test_a_doubt_is_a_warning(content, options, doubt):
    assert re.search(doubt, doubts(content, **options))


def test_random_features_raise_no_doubt():
    rng = np.random.RandomState(0)
    p = rng.uniform(size=3000)
    features = {f"a{i}": rng.uniform(size=3000) for i in range(10)}
    features |= {f"b{i}": rng.randint(i + 2, size=3000) for i in range(10)}
    truth = np.sort(rng.uniform(size=3000) < 0.3) * 1
    assert doubts(csv(features, y=truth, score=p, fold=np.arange(3000) % 5, id=range(3000))) == ""


def test_settling_a_doubt_ends_it():
    content = csv(PLAIN, old_prob=OLD_P, weight=2, patient=np.arange(12) // 2)
    assert doubts(content, against="old_prob", ignore=["weight"], cluster="patient") == ""


def test_the_command_warns_of_score_given_twice(tmp_path, capsys):
    (path := tmp_path / "p.csv").write_bytes(csv(y=TRUTH, a=OLD_P, b=P))
    assert cli.main(["report", str(path), "--score", "a", "--score", "b", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["metrics"]["roc_auc"] == pytest.approx(BINARY["roc_auc"])
    assert "--against" in result["warnings"][0]["text"]


@pytest.mark.parametrize("hundredths", range(1, 50, 3))
def test_a_flipped_probability_still_ties_with_the_threshold(hundredths):
    theirs, ours = f"0.{100 - hundredths}", hundredths / 100
    for text in (
        f"y,p_0\n1,{theirs}\n0,1\n",
        f"y,pred,confidence\n1,0,{theirs}\n0,0,1\n",
        f"y,score (%)\n1,{100 - hundredths}\n0,100\n",
    ):
        options = {"score_of": "negative"} if "%" in text else {}
        assert read_predictions(text.encode(), threshold=ours, **options).metrics["recall"] == 1


@pytest.mark.parametrize(
    "text", ['[{"y": 1, "pred": 1}]', '{"y": [1], "pred": [1]}', '{\n"y": 1\n}', '{"y": 1}\n{"y"']
)
def test_other_json_is_named(text):
    with pytest.raises(Refusal, match="JSON, but not JSON Lines"):
        read_predictions(text.encode())


def test_lines_are_still_counted_under_oranges_header():
    with pytest.raises(Refusal, match="Line 5, column 'pred'"):
        read_predictions(b"y\tpred\nd\td\nclass\tmeta\na\ta\nb\t?\n")


def test_groups_keep_their_names_and_every_case():
    text = b"y,pred,g,c\n1,1,007,a\n0,0,7,A\n1,0,NA,a\n0,0,,b\n1,,gone,c\n0,1,10,b\n"
    cases = read_predictions(text, by="G", cluster="c", drop_missing=True).cases
    assert [cases.groups.names[i] for i in cases.groups.codes] == [
        "007",
        "7",
        "NA",
        "(no value)",
        "10",
    ]
    assert cases.groups.names == ["007", "7", "10", "NA", "(no value)"]
    assert (cases.clusters.names, cases.clusters.codes.tolist()) == (
        ["a", "A", "b"],
        [0, 1, 0, 2, 2],
    )


def test_a_case_needs_a_cluster_and_a_second_prediction():
    for option in ("cluster", "against"):
        with pytest.raises(Refusal, match="Line 3, column 'z', has no value"):
            read_predictions(b"y,pred,z\n1,1,1\n0,0,\n", **{option: "z"})


def test_the_limit_on_groups():
    content = csv(y=[1, 0] * 101, pred=1, a=np.arange(202) % 100, b=np.arange(202) % 101)
    assert len(read_predictions(content, by="a").cases.groups.names) == 100
    with pytest.raises(Refusal, match="101 different values, and the limit is 100 groups"):
        read_predictions(content, by="b")


@pytest.mark.parametrize(
    ("name", "column", "field", "right"),
    [
        ("model_0", OLD_P, "scores", OLD_P),
        ("old_p_0", 1 - OLD_P, "scores", OLD_P),
        ("points", range(12), "scores", range(12)),
        ("prediction", 1 - FLAGGED, "predicted", 1 - FLAGGED),
        ("old", words(FLAGGED, "no", "yes"), "predicted", FLAGGED),
    ],
)
def test_a_second_model_speaks_of_the_positive_class(name, column, field, right):
    rival = read_predictions(csv(PLAIN | {name: column}), against=name).cases.rival
    assert getattr(rival, field) * 1 == pytest.approx(list(right))


def test_a_second_models_labels_follow_the_order_of_the_classes():
    cases = read_predictions(csv(y=FRUIT[::-1], pred=FRUIT, old=FRUIT_GUESS), against="old").cases
    assert [cases.classes[i] for i in cases.rival.predicted] == FRUIT_GUESS.tolist()


def test_the_panel_has_every_option_and_none():
    panel = upload()
    send(panel, csv(PLAIN, old=OLD_P, town=FRUIT, who=np.arange(12) // 2), piece=1000)
    for name, value in {"against": "old", "by": "town", "cluster": "who", "costs": "5 1"}.items():
        panel.controls[name].value = value
    cases = panel.report.cases
    assert (cases.rival.column, cases.groups.column, cases.clusters.column) == (
        "old",
        "town",
        "who",
    )
    assert panel.report.metrics["cost"] == pytest.approx((2 * 5 + 1) / 12)
    panel.controls["against"].label = "none"
    panel.controls["score"].label = "none"
    assert (panel.report.cases.scores, panel.report.cases.rival) == (None, None)
    panel.controls["costs"].value = "five"
    assert "two numbers" in panel.message.value


@pytest.mark.parametrize("ours", [{"prob_1": P}, {"prob_0": 1 - P, "prob_1": P}])
def test_a_second_model_that_scores_the_other_class_gets_a_warning(ours):
    content = csv(ours, y=TRUTH, old=OLD_P)
    assert "comparison is wrong" in doubts(content, against="old", positive=0)
    assert "comparison is wrong" not in doubts(content, against="old", positive=1)


@pytest.mark.parametrize("mark", [-1, -100])
def test_a_mark_for_no_label_gets_a_warning_unless_it_is_predicted(mark):
    truth = np.where(np.arange(12) % 4 == 2, mark, FRUIT_CODE)
    assert "padding" in doubts(csv(y=truth, pred=FRUIT_CODE), task="multiclass")
    assert "padding" not in doubts(csv(y=truth, pred=truth[::-1]), task="multiclass")


def test_codes_that_differ_by_a_last_zero_can_be_kept_apart():
    codes = np.array(["1.1", "1.10", "1.2"])
    content = csv(y=codes.repeat(4), pred=codes[FRUIT_CODE])
    assert "--exact-labels" in doubts(content, task="multiclass")
    report = read_predictions(content, task="multiclass", exact_labels=True)
    assert report.metrics["accuracy"] == pytest.approx(10 / 12)
    assert not report.cases.doubts


def test_the_question_of_the_positive_class_tells_of_merged_labels():
    pieces = np.array(["K", "k", "Q"])
    with pytest.raises(Refusal, match="'K' = 'k'") as caught:
        read_predictions(csv(y=pieces.repeat(4), pred=pieces[FRUIT_CODE]))
    assert {"exact_labels": True} in [fix.options for fix in caught.value.fixes]


def test_spare_scores_are_not_offered_as_labels():
    said = doubts(csv(y=TRUTH, score=P, old_prob=OLD_P))
    assert "--against" in said
    assert "--predicted" not in said


def test_one_number_in_brackets_is_that_number():
    content = csv(y=TRUTH, pred=[f"[{x}]" for x in FLAGGED], score=[f"[{p}]" for p in P])
    for each in (content, csv(y=TRUTH, prediction=[f"[{p}]" for p in P])):
        metrics = read_predictions(each).metrics
        assert {name: metrics[name] for name in BINARY} == pytest.approx(BINARY)


def test_dotted_codes_are_not_taken_for_amounts_in_silence():
    codes = np.array(["1.1", "1.10", "1.2"])
    content = csv(y=codes.repeat(4), pred=codes[FRUIT_CODE])
    assert re.search("--task.*--exact-labels", doubts(content))
    report = read_predictions(content, task="multiclass", exact_labels=True)
    assert report.metrics["accuracy"] == pytest.approx(10 / 12)
    assert doubts(content, task="regression") == doubts(csv(y=PRICE, pred=PRICE_GUESS)) == ""


def test_predictions_on_another_scale_are_named():
    for predicted in (np.log(PRICE_GUESS), (PRICE_GUESS - PRICE.mean()) / PRICE.std()):
        report = read_predictions(csv(actual=PRICE, pred=predicted))
        assert any("another scale" in each.text for each in report.warnings)
    report = read_predictions(csv(actual=PRICE, pred=PRICE_GUESS[::-1]))
    assert not any("another scale" in each.text for each in report.warnings)
