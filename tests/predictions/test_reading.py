"""Each way in which a table could be misread: it is read rightly, or refused."""

import contextlib
import io
import zipfile

import openpyxl
import pytest

from lessons_lib import metrics
from lessons_lib.predictions import Refusal, read_predictions
from lessons_lib.tables import limits

TIDYMODELS = "truth,.pred_class,.pred_no,.pred_yes / yes,yes,.1,.9 / no,no,.8,.2"


def read(text, **options):
    return read_predictions(text.replace(" / ", "\n").encode(), **options)


@pytest.mark.parametrize(
    ("text", "options", "scores"),
    [
        (TIDYMODELS, {"positive": "yes"}, [0.9, 0.2]),
        (TIDYMODELS, {"positive": "no"}, [0.1, 0.8]),
        ("truth,p_no / yes,.1 / no,.8", {"positive": "yes"}, [0.9, 0.2]),
        ("truth,0,1 / 1,.1,.9 / 0,.8,.2", {}, [0.9, 0.2]),
        ("truth,p0,p1 / 1,.1,.9 / 0,.8,.2", {}, [0.9, 0.2]),
        ("truth,0,1,score / 1,7,3,.9 / 0,8,2,.2", {}, [0.9, 0.2]),
        ("# y age score / 1 30 .9 / 0 40 .2", {}, [0.9, 0.2]),
        ("# y score / 1 1 .9 / 2 0 .2", {}, [0.9, 0.2]),
        ('{"y": [1, 0], "score": [0.9, 0.2]}', {}, [0.9, 0.2]),
        ("target,prediction / 1,.9 / 0,.2", {}, [0.9, 0.2]),
        ("y,prediction_label,prediction_score / 1,1,.9 / 0,0,.8", {}, [0.9, 0.2]),
        ("y,pred,prob / 1,1,.9 / 0,0,.8 / 0,1,.6", {}, [0.9, 0.2, 0.6]),
        ("y,Probability (%) / 1,90 / 0,20", {}, [0.9, 0.2]),
        ("y,score / 1,.9 / y,score / 0,.2", {}, [0.9, 0.2]),
        ("y;score / 1;1,234 / 0;−0,5", {}, [1.234, -0.5]),
        ("y;score / 1;1.234 / 0;2.500", {"decimal": ","}, [1234, 2500]),
        ("y;score / 1;1.234 / 0;2.500", {"decimal": "."}, [1.234, 2.5]),
        ('y,score / 1,"1,234.5" / 0,7', {}, [1234.5, 7]),
        ("y,score / 1,.9 / 1,NA / ,.3 / 0,.2", {"drop_missing": True}, [0.9, 0.2]),
        ("y,score / None,.9 / Some,.2", {"positive": "none"}, [0.9, 0.2]),
    ],
)
def test_scores_are_for_the_positive_class(text, options, scores):
    assert read(text, **options).cases.scores == pytest.approx(scores)


@pytest.mark.parametrize(
    ("text", "options", "task"),
    [
        ("y,pred / 0,0 / 1,2 / 2,2", {}, "multiclass"),
        ("y,pred / 0,0 / 1,2 / 2,2", {"task": "regression"}, "regression"),
        ("y,pred / 1,1.2 / 4,3.5 / 5,4.4", {}, "regression"),
        ("y,.pred / 1.5,1 / 2.5,3", {}, "regression"),
        ("y,a,b,c / a,.5,.3,.2 / b,.1,.2,.7", {}, "multiclass"),
        ("y,pred / 0,0 / 0,0", {}, "binary"),
        ("predicted_area,actual_rent,Rent (predicted) / a,1.5,1 / b,2.5,3", {}, "regression"),
    ],
)
def test_the_task(text, options, task):
    assert read(text, **options).task == task


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        ("y,pred", {}, "no rows"),
        ("1,1,.9 / 0,0,.2", {}, "--truth"),
        ("age (years) y pred / 30 1 0 / 40 0 1", {}, "4 words, but the rows have only 3"),
        ("class,mpg,pred / suv,20,21.5 / van,25,24.5 / car,30,28.5", {}, "'class'.*--truth"),
        ("class,fare,pred / 1,80,71.5 / 3,10,14.5 / 2,30,28.5", {}, "'class'.*--truth"),
        ("y,age / 1,30 / 0,40", {}, "--predicted"),
        ("y,pred / 1,1", {"truth": "why"}, "(?s)no column 'why'.*'y'.*'pred'"),
        ("y,pred / 1,1", {"truth": "y", "predicted": "y"}, "two jobs"),
        ("y,pred,pred / 1,1,0", {"predicted": "pred"}, "2 columns"),
        ("actual,truth,pred / 1,0,1", {}, "'actual', 'truth'.*--truth"),
        ("y,score,prob / 1,3,.9", {}, "--score"),
        ("actual,label,score / 1,1,.9 / 0,0,.8", {}, "'label' may hold"),
        ("y,pred / 120,118 / 300,250 / 75,80", {}, "classes or amounts.*--task"),
        ("y,pred / 0,.2 / 1,.7 / 9,.4", {}, "classes or amounts"),
        ("y,pred / 1,0 / 2,1", {}, "Line 2, column 'pred', has '0'"),
        ("y,pred / a,0 / b,1 / c,2", {}, "true labels are 'a', 'b', 'c'"),
        ("y,pred / a,a / b,b", {"positive": "c"}, "No label is 'c'"),
        ("y,pred / a,a / b,b / c,c", {"positive": "c"}, "needs two classes"),
        ("y,pred / 1,1 / 0,0", {"threshold": 0.3}, "threshold needs"),
        ("y,score / 1,.9 / 0,.2", {"threshold": float("nan")}, "must be a number"),
        ("y,pred,score / 1,1,.1 / 0,0,.8", {}, "seems to score that class"),
        ("y;pred / 1,234;2,500 / 3,000;4,100", {}, "Line 2, column 'y', has '1,234'.*--decimal"),
        ("y;pred / 1.234;2.500 / 3.000;4.100", {}, "--decimal"),
        ("y;score / 1;0,5 / 0;0.25", {}, "Line 3.*not a number"),
        ("y,score / 1,95% / 0,20", {}, "Line 3.*among percentages"),
        ("y,score / 1,.9 / 0,.3 / 0,high", {}, "Line 4, column 'score', has 'high'"),
        ("y,score / 1,.9 / 0,inf", {}, "Line 3.*infinite"),
        ("y,pred,score / 1,1,0,9 / 0,0,0,2", {}, "Line 2 has more cells"),
        ("y,pred" + " / 1,1" * 300 + " / 1,1,1", {}, "Line 302 has more cells"),
        ('y,pred,n / 1,1,"a / b" /  / 0,,c', {}, "Line 5, column 'pred', has no value"),
        ('y,pred / 1,1 / 0,"0 / 1,1', {}, "quote near line 3"),
        ("id,y,pred / a,1.5,1 / b,2.5,3 / Total,4,4", {}, "Line 4.*'Total'"),
        ("y,p_a,p_b / a,.5,.5 / b,.5,.5 / c,.5,.5", {}, "but not 'c'"),
        ("y,p_a,p_b,p_c / a,.5,.3,.2 / b,.4,.1,.1 / c,0,0,1", {}, "on line 3 are not shares"),
        ("y,pred" + "".join(f" / c{i},c0" for i in range(1001)), {}, "1,000 classes"),
        ("a," * 2001 + "y / " + "1," * 2001 + "1", {}, "2,000 columns"),
        ("y,pred / 1.5,1 / 2.5,3 / 1,1 / 2,2 / 7,7", {}, "line 6 is the sum"),
        ("y,pred / 0:37,0:40 / 1:02,0:55", {}, "looks like a time"),
        ("0,1 / 1,1 / 0,0", {}, "'0', '1', could be the columns' names or a case"),
        ("1,.9 / 0,", {"truth": "#1", "score": "#2"}, "Line 2, column '#2', has no value"),
        ("%PDF-1.4", {}, "a PDF"),
        ("PK\x03\x04 and nonsense", {}, "damaged"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(text, options, message):
    with pytest.raises(Refusal, match=message):
        read(text, **options)


def test_a_bad_cell_far_down_a_large_file_is_found():
    with pytest.raises(Refusal, match="Line 300,002, column 'score', has 'high'"):
        read("y;score" + " / 1;0,5" * 300_000 + " / 0;high")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_sheet_is_found_or_must_be_chosen():
    table = [["y", "pred"], [1.234, 2.234]]
    assert read_predictions(workbook(notes=[["hello"]], a=table)).metrics["mae"] == pytest.approx(1)
    two = workbook(a=table, b=[[], *table, [1.5, None]])
    with pytest.raises(Refusal, match=r"'a', 'b'.*--sheet"):
        read_predictions(two)
    with pytest.raises(Refusal, match="Row 4, column 'pred'"):
        read_predictions(two, sheet="B")


def test_limits_on_size(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MOST_BYTES", 5_000)
    monkeypatch.setattr(limits, "MOST_ROWS", 50)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", " " * 100_000)
    with pytest.raises(Refusal, match="5,000 bytes when unpacked"):
        read_predictions(tmp_path / "big.xlsx")
    with pytest.raises(Refusal, match="5,000 bytes"):
        read("y,pred" + " / 1,1" * 2_000)
    with pytest.raises(Refusal, match="50 rows"):
        read("y,pred" + " / 1,1" * 60)


@pytest.mark.parametrize(("yes", "no"), [("TRUE", "FALSE"), ("y", "n")])
def test_labels_that_look_like_names_are_not_taken_for_the_header(yes, no):
    with pytest.raises(Refusal, match=r"The columns are:\n  'ill' .*\n  'guess' "):
        read(f"ill,guess / {yes},{yes} / {no},{yes} / {yes},{no} / {no},{no}")


def test_a_name_that_is_also_a_label_still_heads_its_column():
    report = read("Run,7 / y,pred / y,y / n,y / y,n", positive="y")
    assert (report.n, report.metrics["recall"]) == (3, 0.5)


@pytest.mark.parametrize(("last", "is_rounding"), [(0.415, True), (0.4152, False)])
def test_the_report_and_the_metrics_allow_the_same_rounding(last, is_rounding):
    def outcome():
        return contextlib.nullcontext() if is_rounding else pytest.raises(ValueError, match="to 1")

    with outcome():
        metrics.log_loss(["a", "b", "c"], [[0.3, 0.3, last]] * 3)
    with outcome():
        read_predictions(f"y,p_a,p_b,p_c\na,1,0,0\nb,0,1,0\nc,0.3,0.3,{last}\n".encode())
