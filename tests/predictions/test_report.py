import itertools
import math

import numpy as np
import pandas as pd
import pytest
import sklearn.metrics as sk

from lessons_lib.predictions import Refusal, live_threshold, read_predictions, upload
from lessons_lib.tools import sources


def report_on(threshold=None, **columns):
    return read_predictions(pd.DataFrame(columns), threshold=threshold)


def test_multiclass_metrics_are_scikit_learns_and_lie_in_their_intervals():
    rng = np.random.RandomState(0)
    p = rng.dirichlet([0.5] * 4, 400)
    y, guess = np.array([rng.choice(4, p=row) for row in p]), p.argmax(axis=1)
    report = report_on(y=y, **{f"p_{i}": p[:, i] for i in (2, 0, 3, 1)})
    assert report.metrics == pytest.approx(
        {
            "accuracy": sk.accuracy_score(y, guess),
            "balanced_accuracy": sk.balanced_accuracy_score(y, guess),
            "macro_f1": sk.f1_score(y, guess, average="macro"),
            "mcc": sk.matthews_corrcoef(y, guess),
            "log_loss": sk.log_loss(y, p),
        }
    )
    assert report.matrix.tolist() == sk.confusion_matrix(y, guess).tolist()
    assert all(i.low < i.estimate < i.high for i in report.intervals.values())


@pytest.mark.parametrize("size", [200, 3001])
def test_regression_metrics_and_baselines_are_scikit_learns(size):
    y, noise = np.random.RandomState(0).exponential(size=(2, size))
    report = report_on(y=y, pred=y + noise - 1)
    mse = sk.mean_squared_error(y, y + noise - 1)
    assert (report.metrics["mse"], report.metrics["rmse"]) == pytest.approx((mse, mse**0.5))
    assert report.metrics["r2"] == pytest.approx(sk.r2_score(y, y + noise - 1))
    assert report.baselines["mae"] == pytest.approx(
        sk.mean_absolute_error(y, [np.median(y)] * size)
    )
    assert all(i.low < i.estimate < i.high for i in report.intervals.values())


def test_a_constant_model_gets_the_baselines():
    report = report_on(y=[1] * 10 + [0] * 90, score=[0.1] * 100)
    flag_all = report_on(0, y=[1] * 10 + [0] * 90, score=[0.1] * 100).metrics
    best = report.metrics | {key: flag_all[key] for key in ("precision", "f1", "f2")}
    # A constant has no MCC, so this baseline is the mean over every way of flagging at random.
    guesses = set(itertools.permutations([1, 1, 0, 0, 0]))
    best["mcc"] = np.mean([sk.matthews_corrcoef([1, 0, 0, 0, 0], guess) for guess in guesses])
    assert report.baselines == pytest.approx({key: best[key] for key in report.baselines})


def test_a_small_lead_that_never_loses_a_case_is_not_called_luck():
    assert report_on(y=[1] * 50 + [0] * 450, pred=[1] * 10 + [0] * 490).warnings == []


def test_both_columns_of_predict_proba_in_one_are_refused_without_a_traceback():
    with pytest.raises(Refusal, match="several values") as refusal:
        report_on(y=[1, 0], score=list(np.eye(2)))
    assert refusal.value._render_traceback_() == [str(refusal.value)]


def test_few_positives_get_only_the_intervals_that_are_made_from_wilsons():
    report = report_on(y=[1] * 6 + [0] * 94, score=np.linspace(1, 0, 100) ** 9)
    shown = {key: i.method for key, i in report.intervals.items() if not math.isnan(i.low)}
    shares = dict.fromkeys(["accuracy", "precision", "recall", "specificity", "npv"], "Wilson")
    assert shown == shares | {"balanced_accuracy": "square-and-add"}


@pytest.mark.parametrize(
    ("columns", "words", "lesson"),
    [
        ({"y": [1, 0, 0], "pred": [0, 0, 0]}, "no better than the baseline", "01"),
        ({"y": [1, 0, 0], "pred": [1, 1, 0]}, "Too few positives", "13"),
        ({"y": [1, 0], "score": [0.2, 0.9]}, "AUC is below 0.5, though that could be luck", "09"),
        ({"y": [1, 0] * 40, "pred": [0, 1] * 40, "p": [0.2, 0.9] * 40}, "AUC is below 0.5. ", "09"),
        ({"y": [1] * 50 + [0] * 450, "pred": [1] * 5 + [0] * 495}, "could be luck", "13"),
        ({"y": [1, 0], "score": [3.0, -1]}, "no probabilities", "10"),
        ({"y": [0, 0], "score": [0.2, 0.9]}, "No case is truly '1'", "05"),
        ({"y": [1.5, -999], "pred": [9, 1]}, "exactly -999", "12"),
        ({"y": [1, 0], "pred": [1, 0], "Split": ["Train", "train"]}, "rows as training", "02"),
        ({"y": [1, 1, 0, 0, 0], "pred": [1, 0, 0, 0, 0]}, "could be luck", "13"),
        ({"y": [1.5, 2], "pred": [9, 1]}, "predicting the mean", "12"),
    ],
)
def test_warnings_name_a_lesson(columns, words, lesson):
    report = report_on(**columns)
    assert [w.lesson[:2] for w in report.warnings if words in w.text] == [lesson]
    assert {warning.lesson for warning in report.warnings} <= set(sources.lessons())
    assert words.replace("'", "&#39;") in report._repr_html_()


def test_a_threshold_replaces_the_predictions_and_says_so():
    report = report_on(0.57, y=[1, 1, 0], pred=[1, 0, 0], score=["90%", "57%", "10%"])
    assert report.metrics["recall"] == 1
    assert "in place of the file's predictions" in report.reading[-1]


def test_users_text_stays_text(tmp_path):
    labels = ["<b>x</b>", r"$\oops$", "a|b\x1b[2J"]
    path = tmp_path / "$a$ & b.csv"
    pd.DataFrame({"<i>": labels, "pred": labels}).to_csv(path, index=False, encoding="utf-8-sig")
    report = read_predictions(path, truth="<i>")
    shown = report._repr_html_()
    assert [text for text in ("<b>", "<i>", "$a$") if text in shown] == []
    assert "&lt;b&gt;x" in shown
    assert r"<span>$</span><span>\</span>oops<span>$</span>" in shown
    assert "\x1b" not in repr(report)
    page = report.to_html()
    assert "<title>Report on $a$ &amp; b.csv</title>" in page
    assert "<h2>Metrics</h2>" in page
    assert [text for text in ("<b>", "<i>") if text in page] == []


def test_the_live_threshold_works_at_both_ends():
    explorer = live_threshold(report_on(y=[1, 0, 1, 0], score=[0.9, 0.6, 0.4, 0.1]))
    assert explorer.set(threshold=0).numbers["Precision"] == "2/4 = 50%"
    assert explorer.set(threshold=0.4).numbers["Recall"] == "2/2 = 100%"
    assert explorer.set(threshold=1).numbers["Precision"] == "undefined (0/0)"


def send(panel, content, piece=10):
    """What the browser sends when a file is chosen."""
    button, file = panel.controls["file"], {"name": "p.csv", "size": len(content)}
    *pieces, last = [memoryview(content[at : at + piece]) for at in range(0, len(content), piece)]
    button._handle_custom_msg(file, [])
    for each in pieces:
        button._handle_custom_msg({}, [each])
    button.set_state({"value": [file | {"content": last}]})


def test_nothing_of_the_last_file_stays_after_a_refused_one():
    def too_large(panel):
        panel.controls["file"]._handle_custom_msg({"name": "<b>.csv", "size": 301e6}, [])

    for refused, cause in [
        (lambda panel: send(panel, b"%PDF-1.7"), "This is a PDF"),
        (too_large, "&lt;b&gt;.csv is larger than 300 MB"),
    ]:
        panel = upload()
        send(panel, b"y_true,y_score\n1,0.9\n0,0.2\n")
        assert panel.report.n == 2
        refused(panel)
        assert cause in panel.message.value
        assert (panel.report, panel.shown.value) == (None, "")
        assert panel.controls["truth"].options == (("work it out", ""),)


def test_an_uploader_that_is_shown_again_keeps_its_file_and_choices(monkeypatch):
    monkeypatch.setattr("lessons_lib.display.panel._last_shown", {})
    first, again = upload(), upload()
    first._ipython_display_()
    send(first, b"ill,y_score\n1,0.9\n0,0.2\n")
    first.controls["truth"].value = "ill"
    again._ipython_display_()
    assert (again.controls["truth"].value, again.report.n) == ("ill", 2)


def test_the_uploader_refuses_and_then_lets_the_user_choose():
    panel = upload()
    send(panel, b"ill,risk\nyes,0.9\nno,0.2\n")
    assert panel.report is None
    assert "Name one with &#34;truth&#34; above." in panel.message.value
    assert [panel.controls[menu].index for menu in ("truth", "score", "task")] == [0, 0, 0]
    for option, value in {"truth": "ill", "score": "risk", "positive": "yes"}.items():
        panel.controls[option].value = value
    assert (panel.report.metrics["roc_auc"], panel.message.value) == (1, "")
    send(panel, b"y,pred\n1.5,1\n2.5,3\n")
    assert panel.report.task == "regression"
    assert [name for name, _ in panel.controls["truth"].options][1:] == ["y", "pred"]


def test_the_uploaders_menus_follow_the_encoding():
    panel = upload()
    send(panel, "y,pred,płeć\n1,1,k\n0,0,m\n".encode("cp1250"))
    assert "&#39;p³eæ&#39;" in panel.shown.value
    assert "with &#34;encoding&#34; above" in panel.shown.value
    panel.controls["encoding"].value = "klingon"
    assert "no encoding called" in panel.message.value
    panel.controls["encoding"].value = "cp1250"
    assert panel.controls["truth"].options[-1] == ("płeć", "płeć")
    assert panel.report.reading[0] == "Windows-1250 text, with commas."


def test_the_uploaders_menus_follow_the_sheet(tmp_path):
    with pd.ExcelWriter(tmp_path / "p.xlsx") as book:
        for name in ("first", "second"):
            pd.DataFrame({"y": [1, 0], name: [1, 0]}).to_excel(book, sheet_name=name, index=False)
    panel = upload()
    send(panel, (tmp_path / "p.xlsx").read_bytes())
    for name in ("first", "second"):
        panel.controls["sheet"].value = name
        panel.controls["predicted"].value = name
        assert f"Predictions: column '{name}'." in panel.report.reading
