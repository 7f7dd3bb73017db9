"""One table, written in many forms, gives one result."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_lib.predictions import read_predictions

RNG = np.random.RandomState(0)
TRUTH = RNG.uniform(size=25) < 0.4
SCORE = (0.3 * TRUTH + RNG.uniform(0, 0.7, 25)).round(3)
FRAME = pd.DataFrame({"y_true": TRUTH, "y_pred": SCORE >= 0.5, "y_score": SCORE})
EXPECTED = read_predictions(FRAME).metrics

FORMS = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t|"),
        "encoding": st.sampled_from(
            ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "xlsx"]
        ),
        "line_end": st.sampled_from(["\n", "\r\n", "\r"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "header": st.sampled_from(
            ["y_true y_pred y_score", "ACTUAL Predicted Probability", "label prediction prob"]
        ),
        "labels": st.sampled_from(["0 1", "-1 1", "0.0 1.0", "FALSE TRUE", "bénin malin"]),
        "order": st.permutations(range(3)),
        "title": st.sampled_from([[], [["Score report; model B, final"], []], [["Label:", "x"]]]),
        **dict.fromkeys(["comma", "percent", "index", "blanks", "messy", "notes"], st.booleans()),
    }
)


def rows_in(form):
    labels, header = form["labels"].split(), form["header"].split()
    rows = [header]
    for i, (truth, predicted, score) in enumerate(FRAME.itertuples(index=False)):
        number = f"{score * 100:.1f}%" if form["percent"] else str(score)
        cells = [labels[truth], labels[predicted], number]
        cells = [cell.replace(".", ",") for cell in cells] if form["comma"] else cells
        rows.append([f" {c.title()} " for c in cells] if form["messy"] and i % 2 else cells)
    rows = [[row[i] for i in form["order"]] for row in rows]
    if form["index"]:
        rows = [[str(i) if i else "", *row] for i, row in enumerate(rows)]
    if form["notes"]:
        rows = [[*row, 'a "b",\nc; d' if i else "notes"] for i, row in enumerate(rows)]
    if form["blanks"]:
        rows = [*rows[:5], [], *rows[5:], [""] * len(rows[0])]
    return form["title"] + rows


def as_bytes(rows, form):
    if form["encoding"] == "xlsx":
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        book.save(file)
        return file.getvalue()
    text = io.StringIO()
    text.write("\ufeff" * (form["encoding"] == "utf-16-be"))
    csv.writer(text, delimiter=form["separator"], quoting=form["quoting"]).writerows(rows)
    return text.getvalue().replace("\r\n", form["line_end"]).encode(form["encoding"])


@settings(max_examples=150)
@given(FORMS)
def test_every_form_gives_the_same_metrics(form):
    positive = "Malin" if "malin" in form["labels"] else None
    report = read_predictions(as_bytes(rows_in(form), form), positive=positive)
    assert report.metrics == pytest.approx(EXPECTED)


CSV = FRAME.to_csv(index=False).encode()


@pytest.mark.parametrize(
    "source",
    [
        io.BytesIO(CSV),
        io.StringIO(CSV.decode()),
        ({"name": "p.csv", "content": memoryview(CSV)},),
        {"p.csv": {"metadata": {"name": "p.csv"}, "content": CSV}},
        FRAME.convert_dtypes().set_axis(range(100, 125)),
        FRAME.astype({"y_true": "category", "y_pred": int}),
        b"sep=;\n" + CSV.replace(b",", b";"),
        FRAME.to_csv(sep=" ", index_label=False).encode(),
        CSV.replace(b"\n", b",\n").replace(b",\n", b"\n", 1),
    ],
    ids=["binary", "text", "upload", "upload 7", "nullable", "mixed", "sep=", "R", "trailing"],
)
def test_every_source_gives_the_same_metrics(source):
    assert read_predictions(source).metrics == pytest.approx(EXPECTED)
