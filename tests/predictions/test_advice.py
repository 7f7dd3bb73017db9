"""Filling in and pasting what a refusal offers leads to the right numbers."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import log_loss, roc_auc_score

from lessons_lib import predictions
from lessons_lib.predictions import Refusal, read_predictions, upload
from lessons_lib.tools import cli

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
UNSAFE = json.loads((MISREAD.with_name("unsafe") / "expected.json").read_bytes())
FEATURES = {f"f{i}": np.arange(12) * i % 7 for i in range(1, 31)}
SHARES = np.eye(3)[FRUIT_CODE] * 0.7 + 0.1
NUMBERED = {f"prob_{i}": SHARES[:, i] for i in range(3)}
OF_SHARES = OF_FRUIT | {"log_loss": log_loss(FRUIT, SHARES)}
DOTTED, PIECES = np.array(["1.1", "1.10", "1.2"]), np.array(["K", "k", "Q"])
OF_GRADES = {"roc_auc": roc_auc_score(TRUTH, (P * 10).round())}
PLAIN = {"y": TRUTH, "pred": FLAGGED, "score": P}


def with_a_row(row):
    return csv(PLAIN) + row


def misread(name):
    return (MISREAD / name).read_bytes()


REFUSED = {
    "no truth, in a wide table": (csv(FEATURES, ill=TRUTH, pred=FLAGGED, score=P), "", BINARY),
    "no truth, in other words": (csv(ill=words(TRUTH), pred=FLAGGED), "", OF_LABELS),
    "no predictions": (csv(FEATURES, y=TRUTH, xgb_pred=FLAGGED, xgb_prob=P), "", OF_LABELS),
    "label copies the truth": (csv(true_label=TRUTH, label=TRUTH, cnn_prob=P), "", BINARY),
    "only the second model is in another code": (
        csv(PLAIN, old=(P > 0.4) + 1),
        "--against old",
        BINARY,
    ),
    "no predicted amounts": (csv(age=range(12), y=PRICE, ours=PRICE_GUESS), "", OF_PRICES),
    "no known name": (csv(id=range(12), fruit=FRUIT, tree=FRUIT_GUESS), "", OF_FRUIT),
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
    "risk grades": (csv(y=TRUTH, pred=(P * 10).round()), "", OF_GRADES),
    "a second model's grades": (csv(PLAIN, old=(P * 2).round()), "--against old", BINARY),
    "a second model that is backwards": (csv(PLAIN, old=1 - TRUTH + P), "--against old", BINARY),
    "sample weights": (csv(PLAIN, case_weight=OLD_P), "", BINARY),
    "rows with no label": (with_a_row(b"-1,1,0.5\n-1,0,0.1\n"), "", BINARY),
    "the same, with scores alone": (csv(y=[*TRUTH, -1], score=[*P, 0.5]), "", BINARY),
    "padding": (csv(y=[*np.repeat([0, 1, 2], 4), -100], pred=[*FRUIT_CODE, 1]), "", OF_FRUIT),
    "amounts with no value": (
        csv(y=[*PRICE + 9000, -999], pred=[*PRICE_GUESS + 9000, 7]),
        "",
        OF_PRICES,
    ),
    "training rows": (
        csv(y=[*TRUTH, 1, 0], score=[*P, 1, 0], split=["test"] * 12 + ["Train"] * 2),
        "",
        BINARY,
    ),
    "a row of descriptions": (
        csv(y=["it was", *FRUIT], pred=["guess", *FRUIT_GUESS]),
        "",
        OF_FRUIT,
    ),
    "a remark under the table": (csv(y=words(TRUTH), score=P) + b"Made on Monday\n", "", BINARY),
    "dotted codes": (csv(y=DOTTED.repeat(4), pred=DOTTED[FRUIT_CODE]), "", OF_FRUIT),
    "dotted codes as classes": (
        csv(y=DOTTED.repeat(4), pred=DOTTED[FRUIT_CODE]),
        "--task multiclass",
        OF_FRUIT,
    ),
    "letter case is the class": (csv(y=PIECES.repeat(4), pred=PIECES[FRUIT_CODE]), "", OF_FRUIT),
    "several labels": (csv(y=["a;b", "a", "b"], pred=["a", "a", "a;b"]), "", {"accuracy": 1 / 3}),
    "scores that fall": (csv(y=np.tile(TRUTH, 3), score=np.tile(1 - P, 3)), "", BINARY),
    "a named score that falls": (csv(y=TRUTH, pred=FLAGGED, z=1 - P), "--score z", BINARY),
    "confidence in per cent": (csv(y=TRUTH, pred=FLAGGED, score=CONFIDENCE * 100), "", BINARY),
    "confidence alone": (csv(y=TRUTH, said=FLAGGED, confidence=CONFIDENCE), "", BINARY),
    "a target that is a feature": (
        csv(target=[0, 1] * 6, ill=TRUTH, pred=TRUTH),
        "",
        {"accuracy": 1},
    ),
    "no header": (csv(a=TRUTH, b=P).partition(b"\n")[2], "", BINARY),
    "pandas' header": (csv({0: TRUTH, 1: P}), "", BINARY),
    "text that starts like a bitmap": (csv({"BMI": 20} | PLAIN), "", BINARY),
    "a sheet of a text": (csv(PLAIN), "--sheet one", BINARY),
    "several sheets": (workbook(a=[["y", "pred"], [1.5, 2.5]], b=[["y"], [1]]), "", {"mae": 1}),
}

SICK = {"recode": {"0": "well", "1": "sick"}}
ONE_UP = {"recode": {"0": "1", "1": "2", "2": "3"}}
# What the user knows: what goes in each blank, and the condition that holds where it is not last.
KNOWN = {
    "no truth, in a wide table": {"truth": "ill"},
    "no truth, in other words": {"truth": "ill", **SICK},
    "no predictions": {"predicted": "xgb_pred"},
    "label copies the truth": {"score": "cnn_prob", "when": "If it does not"},
    "only the second model is in another code": {"recode": {"1": "0", "2": "1"}},
    "no predicted amounts": {"predicted": "ours"},
    "no known name": {"truth": "fruit", "predicted": "tree"},
    "awkward names": {"truth": "it's $ill", "score": "-p risk"},
    "a name that would drive the terminal": {"truth": "#1"},
    "a misspelt column": {"truth": "ill"},
    "a misspelt column to ignore": {"ignore": "notes"},
    "two columns of one name": {"predicted": "#2"},
    "two truths": {"truth": "actual"},
    "two scores": {"score": "prob"},
    "two pairs": {"truth": "a", "predicted": "a_pred"},
    "label holds names": {"when": "If it does not"},
    "PyCaret 2": {"truth": "churn"},
    "a feature named y": {"truth": "rent"},
    "a position named y": {"truth": "fruit"},
    "SAS's row numbers": {"truth": "rent"},
    "a feature named class": {"truth": "lived"},
    "two codings": SICK,
    "two codings, as multiclass": SICK,
    "an encoder's coding": {"recode": {"0": "sick", "1": "well"}},
    "1 and 2 against 0 and 1": ONE_UP,
    "an outlier detector": {"recode": {"-1": "1", "1": "0"}},
    "labels with an equals sign": {"recode": {"<=50K": "0", ">50K": "1"}},
    "names against codes": {"recode": {"0": "fig", "1": "pear", "2": "plum"}},
    "codes that are one apart": ONE_UP,
    "one class spelled in two ways": {"recode": {"figs": "fig"}},
    "both codings in the file": {"truth": "label_numeric"},
    "a feature in the other coding": SICK,
    "a wrong recoding": SICK,
    "a third predicted class": {"when": "If '2' is another class"},
    "large codes": {"when": "If they are classes"},
    "padding": {"when": "If they are classes"},
    "over a thousand amounts": {"predicted": "ours"},
    "the same, beside codes": ONE_UP,
    "one column in the predictions' code": ONE_UP,
    "that column, named": ONE_UP,
    "a column in the true code, and a second model in another": {"recode": {"1": "0", "2": "1"}},
    "a threshold, and scores of an unknown name": {"score": "Probability_X"},
    "several sheets": {"when": "For sheet 'a'"},
    "confidence alone": {"predicted": "said"},
    "a target that is a feature": {"truth": "ill"},
    "no header": {"truth": "#1", "score": "#2"},
    "pandas' header": {"truth": "0", "score": "1"},
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("UV_PROJECT_ENVIRONMENT", raising=False)


def filled(command, known):
    """The command, or the call, with its blanks filled. None if the user cannot fill one."""

    def in_a_command(blank):
        label = blank["label"]
        value = known["recode"][label] if label else known[blank["option"]]
        return shlex.quote(f"--{blank['option']}={f'{label}=' * bool(label)}{value}")

    try:
        command = re.sub(r"(\w+)='COLUMN'", lambda m: f"{m[1]}={known[m[1]]!r}", command)
        command = re.sub(
            r"'([^']+)': 'LABEL'", lambda m: f"{m[1]!r}: {known['recode'][m[1]]!r}", command
        )
        pattern = r"--(?P<option>\w+)[ =]'?(COLUMN|(?P<label>[^ ']+)=LABEL)'?"
        return re.sub(pattern, in_a_command, command)
    except KeyError:
        return None


def offered(refusal, known):
    """Each command or call that the user can fill, by its condition."""
    found = re.findall(r"^(.*):\n  ((?:lessons report|predictions\.read).*)$", refusal, re.M)
    return {when: line for when, command in found if (line := filled(command, known))}


def chosen(refusal, known):
    commands = offered(refusal, known)
    assert commands, refusal
    return commands.get(known.get("when"), [*commands.values()][-1])


def run(command, capsys):
    status, printed = cli.main(shlex.split(command)[1:]), capsys.readouterr()
    assert printed.err.replace("\n", "").isprintable()
    return (None, printed.err) if status else (json.loads(printed.out), printed.err)


@pytest.mark.parametrize("name", REFUSED)
def test_the_pasted_command_gives_the_right_numbers(name, capsys):
    content, options, right = REFUSED[name]
    Path("my file.csv").write_bytes(content)
    result, said = run(f"lessons report 'my file.csv' {options} --json", capsys)
    assert result is None
    for _ in range(3):
        if result is None:
            result, said = run(chosen(said, KNOWN.get(name, {})), capsys)
    assert {key: result["metrics"][key] for key in right} == pytest.approx(right)


@pytest.mark.parametrize(
    "name",
    ["awkward names", "two codings", "a list in a cell", "rows with no label", "dotted codes"],
)
def test_so_does_the_pasted_call(name):
    content, _, right = REFUSED[name]
    Path("p.csv").write_bytes(content)
    call = "predictions.read_predictions('p.csv')"
    for _ in range(4):
        try:
            metrics = eval(call, {"predictions": predictions}).metrics
            break
        except Refusal as refusal:
            call = chosen(str(refusal), KNOWN.get(name, {}))
    assert {key: metrics[key] for key in right} == pytest.approx(right)


@pytest.mark.parametrize(
    "name",
    ["a list in a cell", "a class called NA", "rows with no label", "the same, for two classes"],
)
def test_so_does_the_panels_button(name):
    content, _, right = REFUSED[name]
    panel = upload()
    send(panel, content, piece=10_000)
    for _ in range(3):
        if panel.report is None:
            panel.fixes.children[-1].click()
    assert {key: panel.report.metrics[key] for key in right} == pytest.approx(right)
    assert panel.fixes.children == ()


def test_the_panel_has_no_button_for_a_blank():
    panel = upload()
    send(panel, csv(ill=TRUTH, pred=FLAGGED))
    assert (panel.report, panel.fixes.children) == (None, ())


def ends_of(command, known, capsys, depth=0):
    """The report at the end of every path through the commands that are offered."""
    result, said = run(command, capsys)
    assert depth < 4
    if result:
        return [result]
    paths = offered(said, known).values()
    return [end for each in paths for end in ends_of(each, known, capsys, depth + 1)]


@pytest.mark.parametrize("name", UNSAFE)
def test_no_offered_command_leads_to_wrong_numbers(name, capsys, monkeypatch):
    monkeypatch.chdir(MISREAD.with_name("unsafe"))
    entry = UNSAFE[name]
    command = shlex.join(["lessons", "report", name, *entry["args"], "--json"])
    result, said = run(command, capsys)
    assert (result is None) == ("refuses" in entry or "right_args" in entry)
    if "refuses" in entry:
        assert entry["refuses"] in said
        return
    # Whoever takes risk grades for predictions must be led back.
    known = {"truth": "rating", "score": "risk_score", "predicted": "risk_score"}
    ends = ends_of(command, known, capsys)
    assert ends
    for end in ends:
        found = {key: end["metrics"][key] for key in entry["metrics"]}
        assert found == pytest.approx(entry["metrics"], abs=1e-5)
    assert result is None or said == ""


def test_every_column_is_listed_and_none_is_offered():
    with pytest.raises(Refusal) as caught:
        read_predictions(csv(FEATURES, town=FRUIT, risk=P, note="", ill=TRUTH, pred=FLAGGED))
    columns = caught.value.columns
    assert [name for name, *_ in columns[:30]] == list(map(repr, FEATURES))
    assert columns[30:34] == [
        ("'town'", "text", "'fig', 'pear', 'plum'"),
        ("'risk'", "numbers", "0.92, 0.81, 0.66, 0.42, ..."),
        ("'note'", "empty", ""),
        ("'ill'", "whole numbers", "1, 0"),
    ]
    assert [fix.options for fix in caught.value.fixes] == [{"truth": "COLUMN"}]


def test_the_command_is_the_one_that_was_started(tmp_path, monkeypatch, capsys):
    Path("start.py").touch()
    Path("p.csv").write_bytes(csv(ill=TRUTH, score=P))
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", str(tmp_path / ".venv"))
    assert cli.main(["report", "p.csv", "--costs", "5", "1"]) == 1
    assert capsys.readouterr().err.endswith(
        " start.py lessons report p.csv --truth COLUMN --costs 5.0 1.0\n"
    )
