"""Work saved in each format still opens. The archives are never regenerated: add a new one."""

import ast
import csv
import shutil
import time
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lessons_lib.practice.record import Record
from lessons_lib.project import Project
from lessons_lib.tools import cli, sources
from lessons_lib.tools.copies import extra_notebooks, updating, work_zip
from lessons_lib.tools.copies.cells import notices


@pytest.fixture(
    params=sorted(Path(__file__).parent.glob("format-*.zip")), ids=lambda path: path.stem
)
def stored(request, tmp_path):
    return unpacked(request.param.stem, tmp_path)


def unpacked(name, folder):
    with zipfile.ZipFile(Path(__file__).with_name(f"{name}.zip")) as archive:
        archive.extractall(folder / name)
    return folder / name


def test_solved_lessons_survive_an_update_and_still_pass(stored):
    work = {path: path.read_bytes() for path in stored.glob("my-lessons/*.ipynb")}
    assert cli.main(["copy", str(stored / "my-lessons")]) == 0
    kept = [path.read_bytes() for path in (stored / "my-lessons").glob("earlier-versions/*")]
    updated = [path for path, before in work.items() if path.read_bytes() != before]
    assert sorted(kept) == sorted(work[path] for path in updated)
    assert not list(stored.glob("my-lessons/*_v2.ipynb"))
    for path, before in work.items():
        notebook = nbformat.read(path, as_version=4)
        answers = {
            slug: cell.source
            for cell in nbformat.reads(before.decode(), as_version=4).cells
            if (slug := sources.exercise_in(cell))
        }
        blank = extra_notebooks.linked(sources.blank(path.stem)).cells
        cells = notebook.cells[1:] if path in updated else notebook.cells  # without the notice
        assert [cell.source for cell in cells if not notices.is_label(cell)] == [
            answers.get(sources.exercise_in(cell), cell.source) for cell in blank
        ]
        NotebookClient(notebook).execute()
        verdicts = [
            c.outputs[0].data["text/plain"] for c in notebook.cells if sources.exercise_in(c)
        ]
        assert {verdict.split()[0] for verdict in verdicts} == {"Right."}, path.name


def test_an_old_copy_is_brought_back_into_one_that_has_other_work(stored, tmp_path):
    folder, lesson = tmp_path / "today", "05_cancer_screening.ipynb"
    updating.copy_course(folder, lessons=["05"])
    notebook = nbformat.read(folder / lesson, as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("Today."))
    nbformat.write(notebook, folder / lesson)
    archive = shutil.make_archive(tmp_path / "work", "zip", stored / "my-lessons")
    assert any(lesson in line and "added" in line for line in work_zip.unpack(archive, folder))

    def answers(path):
        return {c.source for c in nbformat.read(path, as_version=4).cells if sources.exercise_in(c)}

    for path in stored.glob("my-lessons/*.ipynb"):
        assert answers(path) <= answers(folder / path.name)
    assert b"Today." in (folder / lesson).read_bytes()
    assert work_zip.unpack(archive, folder) == []


def test_grading_never_parses_in_two_threads_at_once(stored, monkeypatch):
    parse, inside, counts = ast.parse, [], []

    def slow_parse(*arguments, **named):
        inside.append(None)
        counts.append(len(inside))
        time.sleep(0.002)  # lets another thread in
        inside.pop()
        return parse(*arguments, **named)

    monkeypatch.setattr(ast, "parse", slow_parse)
    monkeypatch.setattr("lessons_lib.tools.teaching.run.worker_pool.workers", lambda: 2)
    assert cli.main(["grade", str(stored / "hw"), str(stored / "hw" / "keys")]) == 0
    assert max(counts) == 1


def test_an_assignments_keys_still_get_full_marks(stored):
    assert cli.main(["grade", str(stored / "hw"), str(stored / "hw" / "keys")]) == 0
    with (stored / "hw" / "grades.csv").open(encoding="utf-8-sig") as file:
        marks = [(row["student"], row["score"], row["note"]) for row in csv.DictReader(file)]
    full = {"format-1": "4", "format-2": "7"}[stored.name]  # the second has a teacher's own file
    assert marks == [("ada", full, ""), ("Zoë Ng", full, "")]


def test_a_record_still_reads(tmp_path):
    record = Record(unpacked("format-2", tmp_path) / "my-lessons" / "my-record")
    assert [(e.slug, e.answer, e.status, e.mistake) for e in record.entries()] == [
        ("first-surprise", "a", "wrong", "All 6"),
        ("first-surprise", "d", "right", None),
        ("first-share", "0.015", "wrong", "share-wrong"),
        ("first-share", "0.985", "right", None),
    ]


def test_graded_short_homework_keeps_its_marks_and_a_correction_when_a_batch_is_added(tmp_path):
    stored = unpacked("short-homework", tmp_path)
    assert cli.main(["grade", str(stored / "hw"), str(stored / "late")]) == 0
    assert scores_in(stored) == ["11", "10.5", "11"]
    assert "answer = 0.5" in (stored / "hw" / "feedback" / "two.html").read_text(encoding="utf-8")


def scores_in(stored):
    with (stored / "hw" / "grades.csv").open(encoding="utf-8-sig") as file:
        return [row["score"] for row in csv.DictReader(file)]


def test_a_sheet_from_before_marks_had_versions_does_not_correct_a_second_try(tmp_path):
    stored = unpacked("short-homework", tmp_path)
    sheet = (stored / "hw" / "grades.csv").read_bytes()  # 10.5 is a correction
    shutil.copy(stored / "hw/keys/two/homework_05_06.ipynb", stored / "late/two_102_905_hw.ipynb")
    for _ in range(2):
        (stored / "hw" / "grades.csv").write_bytes(sheet)
        assert cli.main(["grade", str(stored / "hw"), str(stored / "late")]) == 0
        assert scores_in(stored) == ["11", "11", "11"]


def test_marks_in_format_2_keep_each_correction_with_its_notebook(tmp_path):
    stored = unpacked("marks-2", tmp_path)
    sheet = stored / "hw" / "grades.csv"
    shutil.copy(stored / "left-open.csv", sheet)  # it has 11 and 10.5
    assert cli.main(["grade", str(stored / "hw"), str(stored / "late")]) == 0
    assert scores_in(stored) == ["9.5", "11", "11"]

    sheet.write_bytes(sheet.read_bytes().replace(b",score,", b",Score,").replace(b",9.5,", b",9,"))
    assert cli.main(["grade", str(stored / "hw"), str(stored / "late")]) == 0
    assert scores_in(stored) == ["9", "11", "11"]


def test_a_chosen_set_of_lessons_stays_as_chosen(tmp_path):
    folder = unpacked("short-homework", tmp_path) / "class"
    assert cli.main(["copy", str(folder)]) == 0
    assert sorted(path.name[:2] for path in folder.glob("[0-9]*.ipynb")) == ["00", "05"]


def test_a_project_keeps_its_marks_and_its_readings_when_it_is_graded_again(tmp_path):
    stored = unpacked("project-3", tmp_path)
    assert scores_in(stored) == ["9.5", "4", "7"]
    assert cli.main(["grade", str(stored / "hw"), str(stored / "handed-in")]) == 0
    assert scores_in(stored) == ["9.5", "4", "7"]


def test_a_projects_students_keep_their_samples(tmp_path, monkeypatch):
    stored = unpacked("project-3", tmp_path)
    monkeypatch.chdir(stored / "hw" / "release")
    assert (
        Project("ada").table.to_csv(index=False).split() == (stored / "ada.csv").read_text().split()
    )


def test_homework_keeps_its_data_and_its_shares_of_a_mark(tmp_path):
    stored = unpacked("shares-3", tmp_path)
    assert cli.main(["grade", str(stored / "hw"), str(stored / "submissions")]) == 0
    assert scores_in(stored) == ["1.67", "", ""]
