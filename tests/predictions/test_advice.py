"""Pasting what a refusal ends with leads to the right numbers."""

import json
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

from lessons_lib import cli, predictions
from lessons_lib.predictions import Refusal, read_predictions, upload

from .tables import (
    BINARY,
    CONFIDENCE,
    FLAGGED,
    FRUIT,
    FRUIT_CODE,
    FRUIT_GUESS,
    OF_FRUIT,
    OF_LABELS,
    OF_PRICES,
    OF_SCORES,
    OLD_P,
    PRICE,
    PRICE_GUESS,
    TRUTH,
    P,
    csv,
    words,
)
from .test_reading import workbook
from .test_report import send

MISREAD = Path(__file__).with_name("misread")
FEATURES = {f"f{i}": np.arange(12) * i % 7 for i in range(1, 31)}
SHARES = np.eye(3)[FRUIT_CODE] * 0.7 + 0.1
NUMBERED = {f"prob_{i}": SHARES[:, i] for i in range(3)}
OF_SHARES = OF_FRUIT | {"log_loss": log_loss(FRUIT, SHARES)}
PLAIN = {"y": TRUTH, "pred": FLAGGED, "score": P}


def with_a_row(row):
    return csv(PLAIN) + row


def misread(name):
    return (MISREAD / name).read_bytes()


REFUSED = {
    "no truth, in a wide table": (csv(FEATURES, ill=TRUTH, pred=FLAGGED, score=P), "", BINARY),
    "no truth, beside an ID": (csv(id=range(12), rent=PRICE, pred=PRICE_GUESS), "", OF_PRICES),
    "no truth, in other words": (csv(ill=words(TRUTH), pred=FLAGGED), "", OF_LABELS),
    "no predictions": (csv(FEATURES, y=TRUTH, xgb_pred=FLAGGED, xgb_prob=P), "", BINARY),
    "a score for each class, no first": (csv(y=TRUTH, m_prob0=1 - P, m_prob1=P), "", BINARY),
    "two models, each best at one thing": (
        csv(y=TRUTH, a_pred=(P > 0.3) * 1, a_prob=OLD_P, b_pred=FLAGGED, b_prob=P),
        "",
        BINARY,
    ),
    "no truth, beside labels and scores": (
        csv(actual_flu=TRUTH, Prob_SVM=P, Pred_SVM=(P > 0.7) * 1),
        "",
        OF_SCORES | {"recall": 0.4},
    ),
    "SAS": (
        csv(BAD=TRUTH, P_BAD0=1 - P, P_BAD1=P, I_BAD=FLAGGED),
        "",
        BINARY,
    ),
    "label copies the truth": (csv(true_label=TRUTH, label=TRUTH, cnn_prob=P), "", BINARY),
    "only the second model is in another code": (
        csv(PLAIN, old=(P > 0.4) + 1),
        "--against old",
        BINARY,
    ),
    "no predicted amounts": (csv(age=range(12), y=PRICE, ours=PRICE_GUESS), "", OF_PRICES),
    "no known name": (csv(id=range(12), fruit=FRUIT, tree=FRUIT_GUESS), "", OF_FRUIT),
    "no known name, with scores": (csv(risk=P, age=range(12), ill=TRUTH), "", BINARY),
    "awkward names": (csv({"it's $ill": TRUTH, "-p\nrisk": P}), "", BINARY),
    "a name that would drive the terminal": (csv({"a\x1b[2J": TRUTH, "score": P}), "", BINARY),
    "a misspelt column": (csv(FEATURES, ill=TRUTH, score=P), "--truth il", BINARY),
    "a misspelt column to ignore": (csv(PLAIN, notes=1), "--ignore note", BINARY),
    "two columns of one name": (csv(PLAIN, z=1 - FLAGGED).replace(b"z", b"pred"), "", BINARY),
    "two jobs": (csv(PLAIN), "--truth y --predicted y", BINARY),
    "two truths": (csv(obs=range(1, 13), actual=TRUTH, score=P), "", BINARY),
    "two scores": (csv(y=TRUTH, logit=np.log(P / (1 - P)), prob=P), "", BINARY),
    "two sets of scores": (csv(y=TRUTH, logit_0=-P, logit_1=P, p_0=1 - P, p_1=P), "", BINARY),
    "two pairs": (csv(a=PRICE, a_pred=PRICE_GUESS, b=P, b_pred=OLD_P), "", OF_PRICES),
    "label holds predictions": (csv(actual=TRUTH, label=FLAGGED, score=CONFIDENCE), "", BINARY),
    "label holds names": (csv(actual=TRUTH, label=list("abcdefghijkl"), score=P), "", BINARY),
    "PyCaret 2": (csv(churn=TRUTH, Label=FLAGGED, Score=CONFIDENCE), "", BINARY),
    "a feature named y": (csv(x=P, y=OLD_P, rent=PRICE, pred=PRICE_GUESS), "", OF_PRICES),
    "a position named y": (csv(x=P, y=OLD_P, fruit=FRUIT, pred=FRUIT_GUESS), "", OF_FRUIT),
    "SAS's row numbers": (csv(Obs=range(1, 13), rent=PRICE, pred=PRICE_GUESS), "", OF_PRICES),
    "a feature named class": (csv({"class": FRUIT}, lived=TRUTH, pred=FLAGGED), "", OF_LABELS),
    "no positive class": (csv(y=words(TRUTH), pred=words(FLAGGED), score=P), "", BINARY),
    "an unknown positive class": (csv(y=words(TRUTH), score=P), "--positive ill", BINARY),
    "a label like an option": (csv(y=words(TRUTH, "a", "-b"), score=P), "", BINARY),
    "two codings": (csv(y=words(TRUTH), pred=FLAGGED, score=P), "", BINARY),
    "two codings, as multiclass": (
        csv(y=words(TRUTH), pred=FLAGGED),
        "--task multiclass",
        OF_LABELS,
    ),
    "an encoder's coding": (csv(y=words(TRUTH), pred=1 - FLAGGED), "--positive sick", OF_LABELS),
    "1 and 2 against 0 and 1": (csv(y=TRUTH + 1, pred=FLAGGED), "", OF_LABELS),
    "an outlier detector": (csv(y=TRUTH, pred=1 - 2 * FLAGGED), "", OF_LABELS),
    "labels with an equals sign": (
        csv(y=TRUTH, pred=words(FLAGGED, "<=50K", ">50K")),
        "",
        OF_LABELS,
    ),
    "names against codes": (csv(y=FRUIT, pred=FRUIT_CODE), "", OF_FRUIT),
    "codes that are one apart": (csv(y=np.repeat([1, 2, 3], 4), pred=FRUIT_CODE), "", OF_FRUIT),
    "one class spelled in two ways": (
        csv(y=FRUIT, pred=np.char.replace(FRUIT_GUESS, "fig", "figs")),
        "",
        OF_FRUIT,
    ),
    "both codings in the file": (misread("two_codings.csv"), "--task multiclass", BINARY),
    "a feature in the other coding": (
        csv(y=words(TRUTH), smoker=FLAGGED[::-1], pred=FLAGGED),
        "",
        OF_LABELS,
    ),
    "a wrong recoding": (csv(y=words(TRUTH), pred=FLAGGED), "--recode 1=ill", OF_LABELS),
    "a third predicted class": (with_a_row(b"0,2,0.5\n"), "", {"accuracy": 9 / 13}),
    "scores of the other class": (csv(y=TRUTH, pred=FLAGGED, score=1 - P), "", BINARY),
    "no predicted class to score": (csv(y=TRUTH, score=P), "--score-of predicted", BINARY),
    "points for predictions": (
        csv(y=TRUTH, pred=(P * 100).round()),
        "",
        {"roc_auc": BINARY["roc_auc"]},
    ),
    "fractions beside a score": (csv(y=TRUTH, pred=P, score=range(12)), "", BINARY),
    "a list in a cell": (misread("list_in_a_cell.csv"), "", OF_LABELS),
    "a word among scores": (csv(PLAIN).replace(b"0.04", b"low"), "", OF_LABELS),
    "a class without scores": (csv(y=FRUIT, pred=FRUIT_GUESS, p_fig=P, p_pear=1 - P), "", OF_FRUIT),
    "a row that does not add up": (
        csv(
            y=FRUIT,
            pred=FRUIT_GUESS,
            p_fig=SHARES[:, 0],
            p_pear=SHARES[:, 1],
            p_plum=[0.5, *SHARES[1:, 2]],
        ),
        "",
        OF_FRUIT,
    ),
    "a positive class among three": (csv(y=FRUIT, pred=FRUIT_GUESS), "--positive fig", OF_FRUIT),
    "three classes as binary": (csv(y=FRUIT, pred=FRUIT_GUESS), "--task binary", OF_FRUIT),
    "a second model's scores among three": (
        csv(y=FRUIT, pred=FRUIT_GUESS, old=P),
        "--against old",
        OF_FRUIT,
    ),
    "amounts named as scores": (csv(y=PRICE, ours=PRICE_GUESS), "--score ours", OF_PRICES),
    "whole amounts": (csv(y=PRICE - 0.5, pred=PRICE_GUESS - 0.5), "", OF_PRICES),
    "large codes": (
        csv(y=np.repeat([100, 200, 300], 4), pred=FRUIT_CODE * 100 + 100),
        "",
        OF_FRUIT,
    ),
    "over a thousand amounts": (
        csv(y=range(0, 3003, 3), ours=np.arange(0, 3003, 3) + 2.5),
        "",
        {"mae": 2.5},
    ),
    "a missing score": (with_a_row(b"1,1,NA\n"), "", BINARY),
    "a missing label": (csv(y=[*FRUIT, "NA"], pred=[*FRUIT_GUESS, "fig"]), "", OF_FRUIT),
    "a class called NA": (misread("class_named_na.csv"), "", {"accuracy": 0.7}),
    "a class called NA, always right": (
        misread("class_named_na_silent.csv"),
        "",
        {"accuracy": 0.7},
    ),
    "an unclear decimal mark": (b"y;pred\n1,234;2,234\n3,100;4,100\n", "", {"mae": 1}),
    "too many groups": (
        csv(y=[1, 0] * 101, pred=1, who=np.arange(202) // 2),
        "--by who",
        {"accuracy": 0.5},
    ),
    "a group for each row": (
        csv(y=[1, 0] * 101, pred=1, who=range(202)),
        "--by who",
        {"accuracy": 0.5},
    ),
    "columns numbered from 0, and classes from 1": (
        csv(y=np.repeat([1, 2, 3], 4), **NUMBERED),
        "",
        OF_SHARES,
    ),
    "the same, beside true labels": (
        csv(y=np.repeat([1, 2, 3], 4), pred=FRUIT_CODE + 1, **NUMBERED),
        "",
        OF_SHARES,
    ),
    "the same, beside codes": (
        csv(y=np.repeat([1, 2, 3], 4), pred=FRUIT_CODE, **NUMBERED),
        "",
        OF_SHARES,
    ),
    "the same, for two classes": (csv(y=TRUTH + 1, p_0=1 - P, p_1=P), "", BINARY),
    "one column in the predictions' code": (csv(y=TRUTH + 1, pred=FLAGGED, p_1=P), "", BINARY),
    "that column, named": (csv(y=TRUTH + 1, pred=FLAGGED, p_1=P), "--score p_1", BINARY),
    "a column in the true code, and a second model in another": (
        csv(y=TRUTH, pred=FLAGGED, p_1=P, old=(P > 0.4) + 1),
        "--against old",
        BINARY,
    ),
    "a threshold, and scores of an unknown name": (
        csv(y=TRUTH, pred=FLAGGED, age=OLD_P, Probability_X=P),
        "--threshold 0.3",
        OF_SCORES | {"recall": 1},
    ),
    "a threshold, and no scores": (csv(y=TRUTH, pred=FLAGGED), "--threshold 0.3", OF_LABELS),
    "a threshold among three": (csv(y=FRUIT, pred=FRUIT_GUESS), "--threshold 0.3", OF_FRUIT),
    "costs among three": (csv(y=FRUIT, pred=FRUIT_GUESS), "--costs 5 1", OF_FRUIT),
    "a label that only the second model has": (
        csv(y=FRUIT, pred=FRUIT_GUESS, old=[*FRUIT_GUESS[1:], "kiwi"]),
        "--against old",
        OF_FRUIT,
    ),
    "labels against points": (
        csv(y=TRUTH, pred=FLAGGED, old=P * 50),
        "--against old",
        OF_LABELS,
    ),
    "points against labels": (
        csv(y=TRUTH, score=P * 50, old=FLAGGED),
        "--against old",
        {"roc_auc": BINARY["roc_auc"]},
    ),
    "a sheet of a text": (csv(PLAIN), "--sheet one", BINARY),
    "several sheets": (workbook(a=[["y", "pred"], [1.5, 2.5]], b=[["y"], [1]]), "", {"mae": 1}),
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("UV_PROJECT_ENVIRONMENT", raising=False)


def follow(command, capsys):
    """Paste the last line of each refusal. Gives the metrics and the number of refusals."""
    for refusals in range(4):
        program, *arguments = shlex.split(command)
        assert program == "lessons"
        status, printed = cli.main(arguments), capsys.readouterr()
        if status == 0:
            return json.loads(printed.out)["metrics"], refusals
        assert printed.err.replace("\n", "").isprintable()
        command = printed.err.splitlines()[-1]
        assert command.startswith("  lessons report "), printed.err
    pytest.fail(printed.err)


@pytest.mark.parametrize(("content", "options", "right"), REFUSED.values(), ids=REFUSED)
def test_the_pasted_command_gives_the_right_numbers(content, options, right, capsys):
    Path("my file.csv").write_bytes(content)
    metrics, refusals = follow(f"lessons report 'my file.csv' {options} --json", capsys)
    assert refusals > 0
    assert {name: metrics[name] for name in right} == pytest.approx(right)


WITH_NO_OPTIONS = [name for name, (_, options, _) in REFUSED.items() if not options]


@pytest.mark.parametrize("name", WITH_NO_OPTIONS)
def test_so_does_the_pasted_call(name):
    content, _, right = REFUSED[name]
    Path("p.csv").write_bytes(content)
    call = "predictions.read_predictions('p.csv')"
    for _ in range(4):
        try:
            metrics = eval(call, {"predictions": predictions}).metrics
            break
        except Refusal as refusal:
            call = str(refusal).splitlines()[-1].strip()
    assert {name: metrics[name] for name in right} == pytest.approx(right)


@pytest.mark.parametrize(
    "name",
    ["two codings", "a list in a cell", "a class called NA", "awkward names", "several sheets"],
)
def test_so_does_the_panels_button(name):
    content, _, right = REFUSED[name]
    panel = upload()
    send(panel, content, piece=10_000)
    for _ in range(3):
        if panel.report is None:
            panel.fixes.children[-1].click()
    assert {name: panel.report.metrics[name] for name in right} == pytest.approx(right)
    assert panel.fixes.children == ()


def test_the_likely_columns_come_first_and_none_is_hidden():
    with pytest.raises(Refusal, match=r"The columns are 'ill', .*'f30'"):
        read_predictions(csv(FEATURES, ill=TRUTH, pred=FLAGGED))


def test_the_command_is_the_one_that_was_started(tmp_path, monkeypatch, capsys):
    Path("start.py").touch()
    Path("p.csv").write_bytes(csv(ill=TRUTH, score=P))
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", str(tmp_path / ".venv"))
    assert cli.main(["report", "p.csv", "--costs", "5", "1"]) == 1
    assert capsys.readouterr().err.endswith(
        " start.py lessons report p.csv --truth ill --costs 5.0 1.0\n"
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (misread("two_files_submission.csv"), misread("two_files_solution.csv")),
        (csv(id=range(12), late=TRUTH), csv(id=range(12)[::-1], late=P[::-1])),
        (csv(target=TRUTH), csv(prediction=P)),
        (
            csv(ID=range(12), y=TRUTH).replace(b",", b";"),
            pd.DataFrame({"ID": range(12), "prob": P})
            .to_json(orient="records", lines=True)
            .encode(),
        ),
    ],
    ids=["Kaggle", "another order", "no ID", "other formats"],
)
def test_two_files_get_the_join(first, second, capsys):
    Path("a.csv").write_bytes(first)
    Path("b $x.csv").write_bytes(second)
    Path("joined.csv").write_text("mine")
    assert cli.main(["report", "a.csv", "b $x.csv", "--json"]) == 1
    *_, join, command = capsys.readouterr().err.splitlines()
    subprocess.run(join, shell=True, check=True)
    metrics, _ = follow(command, capsys)
    assert {name: metrics[name] for name in BINARY} == pytest.approx(BINARY)
    assert Path("joined.csv").read_text() == "mine"


def test_an_id_is_not_offered_as_the_truth():
    status = np.tile(["sick", "well", "well"], 20)
    frame = pd.DataFrame({"patient": np.arange(60) // 2, "status": status})
    with pytest.raises(Refusal) as refusal:
        read_predictions(frame.assign(prediction=(status == "sick") * 1))
    assert [fix.options for fix in refusal.value.fixes] == [{"truth": "status"}]
