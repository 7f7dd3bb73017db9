"""Reading and splitting a project's table, and the rules for its claim."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lessons_lib.project import data, parts
from lessons_lib.tables import Refusal
from lessons_lib.tools.sources import CourseError
from lessons_lib.tools.teaching.marks.grades import Answer, Grade
from lessons_lib.tools.teaching.project import marking, reading, setting, splitting
from lessons_lib.tools.teaching.project.reading import Request


def shop(rows=800):
    rng = np.random.default_rng(0)
    size = rng.uniform(20, 90, rows).round(2)
    day = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(200, size=rows), "D")
    price = (10 * size + rng.normal(0, 60, rows)).round(1)
    town = rng.choice(["Köln", "Åre"], rows)
    return pd.DataFrame({"day": day, "town": town, "size": size, "price": price})


def files_from(path, **options):
    source = reading.read(Request(path, **{"label": "price"} | options), lambda _: None)
    return splitting.split(source.frame, source.design, lambda _: None)


SAVED = {
    "semicolons.csv": lambda f, p: f.to_csv(
        p, index=False, sep=";", decimal=",", encoding="cp1252"
    ),
    "unicode.txt": lambda f, p: f.to_csv(p, index=False, sep="\t", encoding="utf-16"),
    "with an index.csv": lambda f, p: f.to_csv(p, encoding="utf-8-sig", lineterminator="\r\n"),
    "book.xlsx": lambda f, p: f.to_excel(p, index=False),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it_gives_the_same_project(tmp_path, name):
    shop().to_csv(tmp_path / "clean.csv", index=False)
    SAVED[name](shop(), tmp_path / name)
    assert files_from(tmp_path / name, time="day") == files_from(tmp_path / "clean.csv", time="day")


def test_the_rows_held_back_are_the_latest(tmp_path):
    shop().to_csv(tmp_path / "t.csv", index=False)
    files, _ = files_from(tmp_path / "t.csv", time="day")
    labelled, new = data.frame_of(files[data.LABELLED]), data.frame_of(files[data.NEW_ROWS])
    assert labelled["day"].max() < new["day"].min()
    assert len(labelled) + len(new) == 800
    assert 190 < len(new) < 210


@pytest.mark.parametrize(
    ("change", "options", "said"),
    [
        (lambda f: f, {"label": None}, "--label"),
        (lambda f: f, {"label": "Price"}, "no column 'Price'"),
        (lambda f: f, {"known_later": ["price"]}, "named twice"),
        (lambda f: f.head(200), {}, "too small"),
        (lambda f: f, {"groups": "town"}, "too small"),
        (lambda f: f, {"groups": "town", "time": "day"}, "leave out --groups"),
        (lambda f: f.assign(price=1), {}, "nothing to predict"),
        (lambda f: f.assign(price=f.index % 5), {}, "classes or amounts"),
        (lambda f: f.assign(price=["Yes", "yes", "no", "no"] * 200), {}, "in one way"),
        (lambda f: f.assign(price=["dear", *f["price"][1:]]), {}, "Line 2.*'dear'"),
        (lambda f: f.assign(day=f["day"].dt.strftime("%d/%m/%Y")), {"time": "day"}, "year first"),
        (lambda f: f.assign(day=f["day"].where(f.index != 3)), {"time": "day"}, "Line 5.*empty"),
    ],
)
def test_a_table_that_cannot_make_a_fair_project_is_refused(tmp_path, change, options, said):
    change(shop()).to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(Refusal, match=said):
        files_from(tmp_path / "t.csv", **options)


@pytest.mark.slow
def test_a_table_with_nothing_to_learn_is_refused(tmp_path):
    shop().drop(columns="size").to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(CourseError, match="luck would decide"):
        setting.prepare(Request(tmp_path / "t.csv", "price"), None, print)


@pytest.fixture(scope="module")
def prices(tmp_path_factory):
    shop().to_csv(path := tmp_path_factory.mktemp("shop") / "t.csv", index=False)
    return setting.prepare(Request(path, "price"), None, print)[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claimed", "reach", "evaluated", "drift", "mistake"),
    [
        (48, 4, 48, 0, None),  # the noise alone gives an MAE of 48
        (20, 4, 20, 0, "overclaimed"),
        (20, 4, 20, 25, None),
        (10, 500, 10, 0, "overclaimed"),  # a wide interval is no escape
        (48, 500, 48, 0, "too-wide"),
        (150, 4, 48, 0, "underclaimed"),
        (150, 4, 150, 0, None),
    ],
)
def test_a_claim_is_held_to_what_happened(prices, claimed, reach, evaluated, drift, mistake):
    claim = {"figure": claimed, "low": claimed - reach, "high": claimed + reach}
    values = [evaluated, list(10 * prices.held_back.data.new_rows["size"]), claim, "Use it."]
    grade = Grade("ada", "project", 10)
    grade.results = {s: Answer("right", value=v) for s, v in zip(parts.PARTS, values, strict=True)}
    marking.mark(grade, replace(prices, findings=replace(prices.findings, drift=drift)))
    assert grade.results[parts.CLAIM.slug].mistake == mistake
    assert grade.earned == (4 if mistake else 7)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("is_sound", "drift", "keeps_it"), [(True, 40, True), (False, 40, False), (True, 0, False)]
)
def test_drift_that_takes_a_sound_gain_does_not_take_its_mark(prices, is_sound, drift, keeps_it):
    rows, baseline = len(prices.held_back.labels), prices.held_back.baseline
    useless = prices.held_back.labels.median() + np.random.default_rng(0).normal(size=rows)
    claim = {"figure": baseline - 35, "low": baseline - 55, "high": baseline - 15}
    values = [claim["figure"], list(useless), claim, "Use it."]
    grade = Grade("ada", "project", 10)
    grade.results = {s: Answer("right", value=v) for s, v in zip(parts.PARTS, values, strict=True)}
    grade.results[parts.EVALUATION.slug].status = "right" if is_sound else "wrong"
    marking.mark(grade, replace(prices, findings=replace(prices.findings, drift=drift)))
    assert grade.results[parts.PREDICTIONS.slug].passed == keeps_it


@pytest.mark.slow
@pytest.mark.parametrize(
    "evaluation", [Answer("not attempted"), Answer("wrong", mistake="ignores-table", value=180)]
)
def test_a_true_claim_about_no_model_earns_nothing(prices, evaluation):
    labels, baseline = prices.held_back.labels, prices.held_back.baseline
    claim = {"figure": baseline, "low": baseline - 10, "high": baseline + 10}
    given = [Answer("right", value=v) for v in ([labels.median()] * len(labels), claim, "No.")]
    grade = Grade("ada", "project", 10)
    grade.results = dict(zip(parts.PARTS, [evaluation, *given], strict=True))
    marking.mark(grade, prices)
    assert (grade.earned, grade.results[parts.CLAIM.slug].mistake) == (0, "no-model")
