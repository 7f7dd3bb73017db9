"""A project, from a teacher's table to the gradebook."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

from lessons_lib.project import Project, parts
from lessons_lib.tools import cli
from lessons_lib.tools.teaching.assign import assignments

from . import project_students
from .classroom import Classroom, answered, cell_of

pytestmark = pytest.mark.slow
STUDENTS = ["key", "modest", "leaky", "boaster", "guesser", "blank", "peeker"]
ROSTER = "Student,ID,SIS Login ID,Section,Project (7)\n    Points Possible,,,,20\n" + "".join(
    f"{name.title()},{100 + n},{name},A,\n" for n, name in enumerate(STUDENTS)
)
WORDS = "Use it <b>with care</b> & $5."


def clinic(rows=1600):
    """Sorted by label, as tables often are. `biopsy` gives the label away."""
    rng = np.random.default_rng(0)
    patient = rng.integers(400, size=rows)
    marker, age = rng.normal(size=rows), rng.integers(20, 80, size=rows)
    is_ill = rng.random(rows) < 1 / (1 + np.exp(1 - 1.3 * marker - 0.02 * (age - 50)))
    frame = {
        "patient": [f"{each:03}" for each in patient],
        "marker": marker.round(3),
        "age": age,
        "ward": rng.choice(["None", "east", "west"], size=rows),
        "biopsy": (is_ill + rng.normal(0, 0.2, rows)).round(2),
        "ill": np.where(is_ill, "yes", "no"),
    }
    return pd.DataFrame(frame).sort_values("ill", kind="stable")


def assign(root, *options, table="clinic.csv"):
    (root / "roster.csv").write_text(ROSTER, encoding="utf-8")
    where = ["--roster", str(root / "roster.csv"), "--out", str(root / "hw")]
    return cli.main(["assign", "--project", str(root / table), *where, *options])


OPTIONS = ["--label", "ill", "--groups", "patient", "--known-later", "biopsy"]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("project"))
    clinic().to_csv(room.root / "clinic.csv", index=False)
    (room.root / "brief.md").write_text("Who is *ill*, Zoë?", encoding="utf-16")
    assert assign(room.root, *OPTIONS, "--brief", str(room.root / "brief.md")) == 0
    data = assignments.load(room.hw).project.held_back.data

    def key(student, **code):
        notebook = room.key(student, "project")
        for name, source in code.items():
            answered(notebook, f"project-{name}", source, name)
        return notebook

    modest = key("modest", recommendation=f"recommendation = {WORDS!r}")
    evaluation = cell_of(modest, parts.EVALUATION.slug)
    weak = "NUMBERS = ['age']"
    evaluation["source"] = re.sub(r"NUMBERS = .*", weak, "".join(evaluation["source"]))
    leak = project_students.answers(data, 0, "known later", kind="linear")
    work = {
        "key": key("key"),
        "modest": modest,
        "leaky": project_students.filled_in(key("leaky"), leak),
        "boaster": key("boaster", claim="claim = {'figure': 0.98, 'low': 0.97, 'high': 0.99}"),
        "guesser": key("guesser", predictions="predictions = np.full(len(new_rows), 0.3)"),
        "blank": json.loads((room.hw / "release/project.ipynb").read_bytes()),
        "peeker": key(
            "peeker",
            predictions=f"predictions = pd.read_csv({str(room.hw / 'held-back.csv')!r})['ill'] / 2",
        ),
    }
    room.grade(room.zipped({f"x_{100 + n}_{900 + n}_p.ipynb": work[s] for n, s in enumerate(work)}))
    return room


@pytest.fixture
def graded(original, tmp_path):
    shutil.copytree(original.root, tmp_path / "copy")
    return Classroom(tmp_path / "copy")


def marks_of(room):
    grades = json.loads(room.page("marks.json"))["grades"]
    return {g["student"]: [answer["marks"] for answer in g["results"].values()] for g in grades}


def read_and_save(room, marks):
    """What recommendations.html saves. The browser's tests press its buttons."""
    versions = re.findall(
        r'data-version="(\w+)".*?<h2>\w+ \((\w+)\)', room.page("recommendations.html"), re.S
    )
    readings = {
        version: {"marks": dict(zip(parts.RUBRIC, marks[s], strict=True)), "comment": "=<i>Good"}
        for version, s in versions
        if s in marks
    }
    (path := room.root / "saved.json").write_text(json.dumps({"format": 1, "readings": readings}))
    return cli.main(["grade", str(room.hw), "--rubric", str(path)])


def test_each_part_earns_its_own_marks(graded):
    marks = marks_of(graded)
    assert marks["key"] == [3, 1, 3, 0]
    assert marks["leaky"] == [0, 1, 0, 0]
    assert marks["boaster"] == [3, 1, 0, 0]
    assert marks["guesser"] == [3, 0, 0, 0]
    assert marks["blank"] == [0, 0, 0, 0]
    assert "known too late" in graded.page("feedback/leaky.html")
    assert "Of 5 claims" in graded.page("class.html")


def test_an_honest_modest_model_comes_out_above_a_leaky_one_however_well_that_is_written(graded):
    assert read_and_save(graded, {"modest": [0, 0, 0], "leaky": [1, 1, 1]}) == 0
    assert sum(marks_of(graded)["modest"]) >= 6 > sum(marks_of(graded)["leaky"]) == 4


def test_the_held_back_labels_stay_with_the_teacher(graded):
    assert marks_of(graded)["peeker"][1] == 0
    release = graded.hw / "release/project-data"
    labelled, new = (pd.read_csv(release / f"{name}.csv") for name in ("labelled", "new_rows"))
    assert list(new) == ["patient", "marker", "age", "ward"]
    assert not set(new["patient"]) & set(labelled["patient"])
    labels = pd.read_csv(graded.hw / "held-back.csv")["ill"]
    assert abs(labels.corr(pd.Series(range(len(labels))))) < 0.2


def test_a_score_reaches_the_gradebook_once_its_recommendation_is_marked(graded):
    assert [row[0] for row in graded.rows("canvas.csv")[2:]] == ["Blank"]
    assert "still to be marked" in graded.page("feedback/key.html")
    assert read_and_save(graded, {"key": [1, 0.5, 0]}) == 0
    assert read_and_save(graded, {"boaster": [1, 1, 1]}) == 0
    imported = {row[0]: row[-1] for row in graded.rows("canvas.csv")[2:]}
    assert imported == {"Key": "17.00", "Boaster": "14.00", "Blank": "0.00"}
    assert "=&lt;i&gt;Good" in graded.page("feedback/key.html")
    assert len(zipfile.ZipFile(graded.hw / "canvas-feedback.zip").namelist()) == 3


def test_a_reading_lasts_until_the_recommendation_changes(graded, capsys):
    assert read_and_save(graded, {"key": [1, 1, 1]}) == 0
    notebook = graded.key("key", "project")
    cell_of(notebook, parts.CLAIM.slug)["source"].insert(0, "# Checked again.\n")
    assert graded.grade(graded.zipped({"x_100_950_p.ipynb": notebook}))["key"]["score"] == "10"
    answered(notebook, parts.RECOMMENDATION.slug, "recommendation = 'No.'", "recommendation")
    row = graded.grade(graded.zipped({"x_100_951_p.ipynb": notebook}))["key"]
    assert (row["score"], row["status"]) == ("7", "unread")
    assert cli.main(["grade", str(graded.hw), "--rubric", str(graded.root / "saved.json")]) == 0
    assert "Marks that do not count: 1" in capsys.readouterr().err


def test_a_reading_lasts_when_a_notebook_with_no_seed_is_run_again(graded):
    notebook = graded.key("key", "project")
    words = "recommendation = f'{np.random.rand()} or {np.random.default_rng().random()}'"
    answered(notebook, parts.RECOMMENDATION.slug, words, "recommendation")
    download = graded.zipped({"x_100_950_p.ipynb": notebook})
    graded.grade(download)
    assert read_and_save(graded, {"key": [1, 1, 1]}) == 0
    first = re.search(r"0\.\d+ or ", graded.page("feedback/key.html"))[0]
    assert graded.grade(download)["key"]["score"] == "10"
    assert first in graded.page("feedback/key.html")


def test_the_term_does_not_call_an_unread_recommendation_wrong(graded):
    assert read_and_save(graded, {"boaster": [1, 1, 0.5]}) == 0
    assert cli.main(["term", str(graded.hw), "--out", str(graded.hw / "term.html")]) == 0
    page = graded.page("term.html")
    assert "<td>7 of 10 so far</td><td>7 so far</td>" in page
    scores = {row[0]: row[2:] for row in graded.rows("term.csv")}
    assert scores["key"] == ["7 so far", "10", "7 so far"]
    assert scores["boaster"] == ["6.5", "10", "6.5"]
    assert "Not right: The claim; The recommendation (earned 2.5)." in page
    assert "Not right: The recommendation." not in page


def test_a_project_from_before_codes_were_kept_still_takes_a_new_roster(tmp_path):
    zipfile.ZipFile(Path(__file__).parents[2] / "stored_work/project-3.zip").extractall(tmp_path)
    clinic().to_csv(tmp_path / "clinic.csv", index=False)
    assert assign(tmp_path, *OPTIONS) == 0
    assert assignments.load(tmp_path / "hw").project.held_back.data.design.codes == []


def test_a_students_words_stay_text(graded):
    for name in ("recommendations.html", "feedback/modest.html"):
        assert "&lt;b&gt;with care&lt;/b&gt; &amp; $5." in graded.page(name)


def test_a_key_runs_where_it_lies(graded):
    path = graded.hw / "keys/key/project.ipynb"
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    verdicts = [c.outputs[-1].data["text/plain"] for c in notebook.cells if c.id in parts.PARTS]
    assert [each.partition(".")[0] for each in verdicts] == ["That has the right form"] * 4
    assert notebook.cells[0].source.endswith("Who is *ill*, Zoë?")


def test_each_student_has_a_sample_of_their_own_which_keeps_its_text(graded, monkeypatch):
    monkeypatch.chdir(graded.hw / "release")
    assert Project(" ADA").table.equals(Project("ada").table)
    assert not Project("bo").table.equals(Project("ada").table)
    assert set(Project("ada").table["ward"]) == {"None", "east", "west"}
    monkeypatch.chdir(graded.root)
    with pytest.raises(FileNotFoundError, match="Put the folder project-data"):
        Project("ada")


@pytest.mark.parametrize(
    ("part", "answer", "said"),
    [
        ("predictions", "pd.Series(..., index=rows.index)", "Replace each"),
        ("predictions", "rows['marker'][1:]", "one prediction for each"),
        ("predictions", "np.ones((len(rows), 2))", r"\[:, 1\]"),
        ("predictions", "(rows['marker'] > 0)", "needs scores"),
        ("predictions", "rows['ward']", "finite number"),
        ("predictions", "rows['marker'].where(rows['age'] > 30)", "are missing"),
        ("predictions", "rows[['marker']]", "right form"),
        ("claim", "dict(figure=0.7, low=np.nan, high=np.nan)", "gives no interval"),
        ("claim", "dict(figure=1, low=np.nan, high=np.nan)", "right form"),
        ("claim", "0.7", "three numbers"),
        ("claim", "dict(figure=70, low=65, high=75)", "from 0 to 1"),
        ("claim", "dict(figure=0.7, low=0.8, high=0.6)", "below"),
        ("claim", "dict(figure=0.7, low=..., high=...)", "Replace each"),
        ("recommendation", "'\\n...\\n'", "Replace each"),
        ("evaluation", "lambda table: 0.7", "right form"),  # although its source cannot be found
        ("evaluation", "lambda table: table['nothing']", "nothing"),
    ],
)
def test_check_says_what_is_wrong_with_the_form(original, monkeypatch, part, answer, said):
    monkeypatch.chdir(original.hw / "release")
    project = Project("ada")
    given = eval(answer, {"np": np, "pd": pd, "rows": project.new_rows})
    assert re.search(said, repr(project.check(f"project-{part}", given)))


def test_predictions_go_by_their_index(original):
    data = assignments.load(original.hw).project.held_back.data
    marker = data.new_rows["marker"]
    assert parts.predictions(data, marker.sort_values()) == list(marker)


def test_the_class_can_change_but_the_table_cannot(graded, capsys):
    before = graded.page("held-back.csv")
    assert assign(graded.root, *OPTIONS) == 0
    assert assign(graded.root, *OPTIONS[:4]) == 1
    assert "other options" in capsys.readouterr().err
    assert graded.assign(ROSTER) == 1
    assert graded.page("held-back.csv") == before
