"""The truth is in one file, and the predictions are in another."""

import json

import numpy as np
import pandas as pd
import pytest

from lessons_lib.predictions import Refusal, read_predictions, upload
from lessons_lib.tools import cli

from .tables import BINARY, FLAGGED, FRUIT, FRUIT_GUESS, OF_FRUIT, OF_LABELS, TRUTH, P, csv, words
from .test_reading import workbook

IDS = np.arange(100, 112)
MIXED = np.random.default_rng(0).permutation(12)
NAMES = np.array([f"scan {i}.png" for i in IDS])
SOLUTION = csv(id=IDS, late=TRUTH)


def bare(**columns):
    return csv(columns).partition(b"\n")[2]


@pytest.fixture
def read(tmp_path):
    def from_files(files, **options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        return read_predictions(*(tmp_path / name for name in files), **options)

    return from_files


BY_ID, IN_ORDER = "matched by the IDs", "matched in order"
MATCHED = {
    "Kaggle": (
        {"submission.csv": csv(id=IDS[MIXED], late=P[MIXED]), "solution.csv": SOLUTION},
        {},
        BY_ID,
        BINARY,
    ),
    "named columns": (
        {"a.csv": csv(ID=IDS, y=TRUTH), "b.csv": csv(prob=P[MIXED], id=IDS[MIXED])},
        {},
        BY_ID,
        BINARY,
    ),
    "IDs with different names": (
        {"a.csv": csv(image=NAMES, y=TRUTH), "b.csv": csv(file=NAMES[MIXED], prob=P[MIXED])},
        {},
        BY_ID,
        BINARY,
    ),
    "a shared text": (
        {"a.csv": csv(text=NAMES, y=TRUTH), "b.csv": csv(text=NAMES[MIXED], prob=P[MIXED])},
        {},
        BY_ID,
        BINARY,
    ),
    "a shop and a date": (
        {
            "a.csv": csv(shop_id=IDS % 3, date=IDS // 3, y=TRUTH),
            "b.csv": csv(shop_id=IDS[MIXED] % 3, date=IDS[MIXED] // 3, prob=P[MIXED]),
        },
        {},
        BY_ID,
        BINARY,
    ),
    "a class that is named like an ID": (
        {"gold.csv": csv(id=IDS, kind_id=TRUTH), "run.csv": csv(id=IDS, kind_id=FLAGGED)},
        {},
        BY_ID,
        OF_LABELS,
    ),
    "IDs with no header": (
        {"gold.txt": bare(a=NAMES, b=FRUIT), "run.txt": bare(a=NAMES[MIXED], b=FRUIT_GUESS[MIXED])},
        {},
        BY_ID,
        OF_FRUIT,
    ),
    "other formats": (
        {
            "a.xlsx": workbook(a=[["y"], [1]], b=[["id", "y"], *np.c_[IDS, TRUTH].tolist()]),
            "b.json": pd.DataFrame({"id": IDS, "prob": P})[::-1].to_json(orient="records").encode(),
        },
        {"sheet": "b"},
        BY_ID,
        BINARY,
    ),
    "extra cases": (
        {"a.csv": csv(id=[*IDS, 7], y=[*TRUTH, 1]), "b.csv": csv(id=[8, *IDS], prob=[0.5, *P])},
        {"drop_missing": True},
        "only one file: 2",
        BINARY,
    ),
    "a copy of the truth": (
        {"labels.csv": csv(label=TRUTH), "preds.csv": csv(label=TRUTH, prediction=FLAGGED)},
        {},
        IN_ORDER,
        OF_LABELS,
    ),
    "predictions called label": (
        {"preds.csv": csv(label=FLAGGED), "test.csv": csv(ill=TRUTH)},
        {},
        IN_ORDER,
        OF_LABELS,
    ),
    "groups in a file of their own": (
        {"sites.csv": csv(id=IDS, site=FRUIT), "predictions.csv": csv(id=IDS, y=TRUTH, prob=P)},
        {"by": "site"},
        BY_ID,
        BINARY,
    ),
    "a feature in a file of its own": (
        {"ages.csv": csv(id=IDS, age=IDS), "predictions.csv": csv(id=IDS + 0.0, y=TRUTH, prob=P)},
        {},
        BY_ID,
        BINARY,
    ),
    "a column that only the solution has": (
        {"solution.csv": csv(id=IDS, late=TRUTH, Usage="Public"), "b.csv": csv(id=IDS, late=P)},
        {},
        BY_ID,
        BINARY,
    ),
    "spaces after the labels": (
        {"true.txt": bare(a=FRUIT).replace(b"\n", b" \n"), "pred.txt": bare(a=FRUIT_GUESS)},
        {},
        IN_ORDER,
        OF_FRUIT,
    ),
    "a perfect model": (
        {"truth.csv": SOLUTION, "submission.csv": SOLUTION},
        {},
        BY_ID,
        {"accuracy": 1},
    ),
    "pandas' indexes": (
        {
            "a.csv": pd.DataFrame({"y": TRUTH}, IDS[MIXED]).to_csv().encode(),
            "b.csv": pd.DataFrame({"prob": P}).to_csv().encode(),
        },
        {},
        IN_ORDER,
        BINARY,
    ),
    "IDs that are ignored": (
        {"a.csv": csv(id=IDS, y=TRUTH), "b.csv": csv(id=range(12), prob=P)},
        {"ignore": "id"},
        IN_ORDER,
        BINARY,
    ),
    "a feature with a repeat in both files": (
        {"a.csv": csv(age=IDS.clip(101), y=TRUTH), "b.csv": csv(age=IDS.clip(101), prob=P)},
        {},
        IN_ORDER,
        BINARY,
    ),
    "pandas' default JSON": (
        {
            "a.json": pd.DataFrame({"y": TRUTH}, IDS).to_json().encode(),
            "b.json": pd.DataFrame({"prob": P}, IDS).iloc[MIXED].to_json().encode(),
        },
        {},
        BY_ID,
        BINARY,
    ),
    "a first case of 0.0, which is not pandas' header": (
        {"true.txt": bare(a=TRUTH[::-1] + 0.0), "pred.txt": bare(a=FLAGGED[::-1] + 0.0)},
        {},
        IN_ORDER,
        OF_LABELS,
    ),
    "a first case of 0, and the user says so": (
        {"true.txt": bare(a=TRUTH[::-1]), "pred.txt": bare(a=FLAGGED[::-1])},
        {"first_line": "case"},
        IN_ORDER,
        OF_LABELS,
    ),
    "pandas' header over labels, and the user says so": (
        {"true.csv": csv({0: TRUTH}), "pred.csv": csv({0: FLAGGED})},
        {"first_line": "names"},
        IN_ORDER,
        OF_LABELS,
    ),
    "one header": ({"y_test.csv": csv(ill=TRUTH), "y_pred.txt": bare(a=P)}, {}, IN_ORDER, BINARY),
    "words with spaces": (
        {
            "true.txt": bare(a=words(TRUTH, "on time", "too late")),
            "pred.txt": bare(a=words(FLAGGED, "on time", "too late")),
        },
        {"positive": "too late"},
        IN_ORDER,
        OF_LABELS,
    ),
    "files that are named as columns": (
        {"a.txt": bare(a=FRUIT_GUESS), "b.txt": bare(a=FRUIT)},
        {"truth": "b.txt", "predicted": "a.txt"},
        IN_ORDER,
        OF_FRUIT,
    ),
}


@pytest.mark.parametrize(("files", "options", "how", "right"), MATCHED.values(), ids=MATCHED)
def test_the_rows_are_matched_and_the_report_says_how(read, files, options, how, right):
    report = read(files, **options)
    assert {name: report.metrics[name] for name in right} == pytest.approx(right)
    assert report.n == 12
    assert how in " ".join(report.reading)


UNCLEAR = {
    "which is which": (SOLUTION, csv(id=IDS, late=FLAGGED), "(?s)--truth.*'a.csv:late'"),
    "lengths": (csv(y=TRUTH), csv(pred=FLAGGED[1:]), "12 rows and b.csv has 11"),
    "pandas' header, or a line too many": (csv(y=TRUTH), csv({0: FLAGGED}), "--first-line"),
    "other IDs": (SOLUTION, csv(id=IDS + 1, prob=P), "11 IDs are in both.*'100', '112'"),
    "repeated IDs": (SOLUTION, csv(id=IDS // 2, prob=P), "line 3 of b.csv repeats the ID '50'"),
    "shuffled row numbers": (csv({"": MIXED}, y=TRUTH), csv({"": range(12)}, prob=P), "may not be"),
    "pandas' header, or a case": (csv({0: TRUTH}), csv({0: FLAGGED}), "Both files.*--first-line"),
    "shuffled IDs under two other names": (
        csv(month=NAMES, y=TRUTH),
        csv(ds=NAMES[MIXED], prob=P[MIXED]),
        "'month' of a.csv and 'ds' of b.csv have the same values in different orders",
    ),
    "shuffled IDs with a repeat and no header": (
        bare(a=IDS.clip(101), b=TRUTH),
        bare(a=IDS.clip(101)[MIXED], b=P[MIXED]),
        "same values in different orders",
    ),
    "a shuffled feature with a repeat": (
        csv(age=IDS.clip(101), y=TRUTH),
        csv(age=IDS.clip(101)[MIXED], prob=P[MIXED]),
        "'age' differs",
    ),
    "another order": (csv(y=TRUTH), csv(y=TRUTH[MIXED], pred=FLAGGED), "different orders"),
    "another order within each day": (
        csv(date=IDS // 6, shop=FRUIT, y=TRUTH),
        csv(date=IDS // 6, shop=FRUIT[::-1], prob=P),
        "'shop' differs",
    ),
    "gaps": (b"y\n1\n\n0\n1\n", b"pred\n1\n0\nNA\n1\n", "no value after line 2"),
    "a gap beside an ID": (
        csv(id=IDS, y=TRUTH),
        csv(id=IDS[::-1], prob=[None, *P[1:]]),
        "Line 13 of a.csv with line 2 of b.csv, column 'prob', has no value",
    ),
    "a name or a rare class": (b"ant\nbee\ncat\n", b"ant\ncat\ncat\n", "first file.*--first-line"),
}


@pytest.mark.parametrize(("first", "second", "cause"), UNCLEAR.values(), ids=UNCLEAR)
def test_what_is_unclear_is_refused(read, first, second, cause):
    with pytest.raises(Refusal, match=cause):
        read({"a.csv": first, "b.csv": second})


def test_a_second_models_file_is_not_taken_for_the_truth(read):
    old = csv(id=IDS, y=TRUTH, pred=1 - FLAGGED)
    report = read({"old.csv": old, "predictions.csv": csv(id=IDS, y=TRUTH, pred=FLAGGED)})
    assert "Truth: column 'y'." in report.reading
    assert report.metrics["recall"] == OF_LABELS["recall"]


def test_dataframes_are_matched_by_their_index():
    table = pd.DataFrame({"y": TRUTH, "prob": P}, IDS)
    report = read_predictions(table[["y"]], table[["prob"]].iloc[MIXED])
    assert report.metrics["roc_auc"] == pytest.approx(BINARY["roc_auc"])


def test_the_command_keeps_both_files(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "true.csv").write_bytes(csv({0: TRUTH}))
    (tmp_path / "pred.csv").write_bytes(csv({0: P}))
    command = ["report", "true.csv", "pred.csv", "--json"]
    assert cli.main(command) == 1
    assert capsys.readouterr().err.endswith(" true.csv pred.csv --first-line names --json\n")
    assert cli.main([*command, "--first-line", "names"]) == 0
    assert json.loads(capsys.readouterr().out)["n"] == 12
    assert cli.main([*command, "--first-line", "names", "--html", "pred.csv"]) == 1
    assert (tmp_path / "pred.csv").read_bytes() == csv({0: P})


def test_the_panel_takes_a_second_file_until_the_first_is_replaced():
    panel = upload()
    for button, name, content in [
        ("file", "a.csv", SOLUTION),
        ("second_file", "b.csv", csv(id=IDS[MIXED], late=P[MIXED])),
    ]:
        panel.controls[button].value = [{"name": name, "content": content}]
    panel.controls["truth"].value, panel.controls["score"].value = "a.csv:late", "b.csv:late"
    assert panel.report.metrics["roc_auc"] == pytest.approx(BINARY["roc_auc"])
    panel.controls["file"].value = [{"name": "c.csv", "content": csv(y=TRUTH, pred=FLAGGED)}]
    assert panel.report.name == "c.csv"


@pytest.mark.parametrize("name", ["id", "ticket", "response_id", "query_id"])
def test_a_column_that_matched_or_left_out_rows_is_not_called_unused(read, name):
    files = {
        "a.csv": csv({name: IDS}, age=IDS % 5, y=TRUTH),
        "b.csv": csv({name: IDS[MIXED]}, prob=P[MIXED], site=IDS % 6),
    }
    said = repr(read(files, drop_rows="site=0")).splitlines()
    assert [line for line in said if "Not used" in line] == ["- Not used: 'age'."]
