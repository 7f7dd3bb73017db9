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
from lessons_lib.tools.teaching.project.held_back import HeldBack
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
        (lambda f: f.assign(price=[None, 1, 2, 3] * 200), {}, "classes or amounts"),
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


def prepared(tmp_path, frame, warn=print, **options):
    frame.to_csv(tmp_path / "t.csv", index=False)
    return setting.prepare(Request(tmp_path / "t.csv", "price", **options), None, warn)[0]


@pytest.mark.slow
def test_a_table_on_which_a_model_is_perfect_is_refused(tmp_path):
    frame = shop().assign(price=lambda f: f["town"] == "Åre")
    with pytest.raises(CourseError, match=r"perfect.*--known-later"):
        prepared(tmp_path, frame)


@pytest.mark.slow
def test_rows_that_only_look_alike_are_separate_cases(tmp_path):
    frame = shop().drop(columns="day").assign(size=lambda f: f["size"] // 10)
    is_dear = np.random.default_rng(1).random(len(frame)) < frame["size"] / 6 - 0.3
    project = prepared(tmp_path, frame.assign(price=is_dear))
    assert len(project.held_back.labels) == 200
    assert project.findings.worst > 0.7
    assert project.findings.drift < 0.05


def test_a_rows_copies_go_with_it(tmp_path):
    pd.concat([shop(), shop()]).to_csv(tmp_path / "t.csv", index=False)
    given = data.ProjectData.read(files_from(tmp_path / "t.csv")[0].__getitem__)
    assert given.new_rows.merge(given.labelled).empty


def test_copies_of_the_held_back_rows_add_no_certainty():
    once, errors = shop(200), []
    for rows in (once, pd.concat([once] * 4, ignore_index=True)):
        given = data.ProjectData(data.Design("price", "MAE"), rows, rows.drop(columns="price"))
        errors.append(HeldBack(given, rows["price"]).score(10 * rows["size"]).error)
    assert errors[1] == pytest.approx(errors[0], rel=0.25)


@pytest.mark.parametrize("late", [None, "7"])
def test_a_column_that_is_text_is_text_in_both_files(tmp_path, late):
    frame = shop().assign(town=lambda f: f["town"].where(f["day"] < "2024-04", late))
    frame.to_csv(tmp_path / "t.csv", index=False)
    given = data.ProjectData.read(files_from(tmp_path / "t.csv", time="day")[0].__getitem__)
    assert given.new_rows["town"].dtype == given.labelled["town"].dtype


def test_codes_reach_the_students_as_they_were_written(tmp_path):
    rows = range(6_000)
    codes = {
        "patient": [f"{row // 10:03}" for row in rows],
        "postcode": [f"{15_500 - row:05}" for row in rows],  # with a zero only near the end
        "parcel": [str(10**17 + row * 7_919 % 6_000) for row in rows],
        "aisle": [f"{row % 3 * 5:02}" for row in rows],
    }
    frame = shop(len(rows)).assign(**codes)
    frame.to_csv(tmp_path / "t.csv", index=False)
    files, labels = files_from(
        tmp_path / "t.csv", label="aisle", task="multiclass", groups="patient"
    )
    held = setting._held_back(files, labels)
    whole = pd.concat([held.data.labelled, held.data.new_rows.join(held.labels)])
    whole = whole.sort_values("postcode", ascending=False)
    assert whole[list(codes)].to_dict("list") == codes
    assert whole["size"].tolist() == frame["size"].tolist()


@pytest.mark.parametrize("groups", [None, "id"])
def test_an_id_that_follows_the_label_is_refused(groups):
    frame = shop().assign(price=lambda f: (f["price"] > 500).astype(int))
    ids, design = [f"P{each:04}" for each in range(len(frame))], data.Design("price", "AUC", groups)
    assert splitting.split(frame.sort_values("day").assign(id=ids), design, print)
    with pytest.raises(Refusal, match="The order of 'id'"):
        splitting.split(frame.sort_values("price").assign(id=ids), design, print)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["Stayed", "Stayed", "Churned", None], ["Stayed", "Churned"]),
        (["no", "Yes", "Yes", "Yes"], ["no", "Yes"]),
        ([1, 2, 2, None], ["1", "2"]),
    ],
)
def test_the_class_that_becomes_1(tmp_path, labels, classes):
    shop().assign(price=labels * 200).to_csv(tmp_path / "t.csv", index=False)
    assert reading.read(Request(tmp_path / "t.csv", "price"), print).classes == classes


def test_predictions_may_be_indexed_by_an_id():
    rows = pd.DataFrame({"id": ["c", "a", "b"], "size": [3.0, 1.0, 2.0]})
    given = data.ProjectData(data.Design("price", "MAE"), rows, rows)
    assert parts.predictions(given, rows.set_index("id")["size"].sort_values()) == [3, 1, 2]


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
    ("is_sound", "drift", "slope", "keeps_it"),
    [
        (True, 60, -0.05, True),
        (False, 60, -0.05, False),
        (True, 0, -0.05, False),
        (True, 15, 0.004, True),
    ],
)
def test_drift_that_takes_a_sound_gain_does_not_take_its_mark(
    prices, is_sound, drift, slope, keeps_it
):
    labels, known = prices.held_back.labels, prices.held_back.data.labelled["price"]
    middle, chance = known.median(), (known - known.median()).abs().mean()
    useless = (
        middle + slope * (labels - middle) + np.random.default_rng(0).normal(0, 15, len(labels))
    )
    claim = {"figure": chance - 25, "low": chance - 45, "high": chance - 5}
    values = [claim["figure"], list(useless), claim, "Use it."]
    grade = Grade("ada", "project", 10)
    grade.results = {s: Answer("right", value=v) for s, v in zip(parts.PARTS, values, strict=True)}
    grade.results[parts.EVALUATION.slug].status = "right" if is_sound else "wrong"
    marking.mark(grade, replace(prices, findings=replace(prices.findings, drift=drift)))
    assert grade.results[parts.PREDICTIONS.slug].passed == keeps_it
    assert ("you keep the mark" in grade.results[parts.PREDICTIONS.slug].message) == keeps_it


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


@pytest.mark.slow
def test_a_feature_that_reverses_is_allowed_for(tmp_path):
    frame, rng = shop(), np.random.default_rng(1)
    frame["price"] = frame["price"] > 550
    is_late = frame["day"] > frame["day"].quantile(0.75)
    frame["hint"] = (frame["price"] ^ is_late) + rng.normal(size=len(frame))
    frame.to_csv(tmp_path / "t.csv", index=False)
    found = setting.prepare(Request(tmp_path / "t.csv", "price", time="day"), None, print)[
        0
    ].findings
    assert found.figure > 0.8
    assert found.worst < 0.4
    assert found.drift > 0.2
