import json
import os
import shutil

import nbformat
import pytest

from lessons_lib import cli
from lessons_lib.course import copies, lab, sources

LESSON = "05_cancer_screening"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A learner's copy, of a two-lesson course that a test may correct."""
    originals = tmp_path / "course"
    originals.mkdir()
    for lesson in ("00_start_here", LESSON):
        shutil.copy(sources.FOLDER / f"{lesson}.ipynb", originals)
    monkeypatch.setattr(sources, "FOLDER", originals)
    copy = tmp_path / os.fsdecode("my lessons é".encode())  # a name that any locale can hold
    copies.copy_course(copy)
    return copy


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook)
    nbformat.write(notebook, path)


def add_note(path, text):
    edit(path, lambda notebook: notebook.cells.append(nbformat.v4.new_markdown_cell(text)))


def correct_the_course(text="A correction."):
    add_note(sources.FOLDER / f"{LESSON}.ipynb", text)


def copy_again(folder):
    return [(change.action, change.path.name) for change in copies.copy_course(folder)]


def test_a_copy_has_no_outputs_comments_or_pairing(folder):
    notebook = nbformat.read(folder / f"{LESSON}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or "<!--" in cell.source for cell in notebook.cells)
    assert set(notebook.metadata) == {"kernelspec", "metrics_lessons"}
    assert notebook.metadata.metrics_lessons.format == 1
    assert sorted(os.listdir(folder)) == ["00_start_here.ipynb", f"{LESSON}.ipynb"]


def test_an_edited_lesson_is_left_alone_while_the_course_is_unchanged(folder):
    add_note(folder / f"{LESSON}.ipynb", "Mine.")
    assert copy_again(folder) == []


def test_a_missing_lesson_comes_back(folder):
    (folder / f"{LESSON}.ipynb").unlink()
    assert copy_again(folder) == [("added", f"{LESSON}.ipynb")]


def test_a_lesson_that_was_only_run_gets_the_correction(folder):
    def run(notebook):
        notebook.cells[1].execution_count = 1
        notebook.cells.append(nbformat.v4.new_code_cell(""))

    edit(folder / f"{LESSON}.ipynb", run)
    correct_the_course()
    assert copy_again(folder) == [("refreshed", f"{LESSON}.ipynb")]
    assert b"A correction." in (folder / f"{LESSON}.ipynb").read_bytes()


def test_corrections_go_beside_edited_work_once_each(folder):
    mine = folder / f"{LESSON}.ipynb"
    add_note(mine, "Mine.")
    work = mine.read_bytes()
    correct_the_course()
    assert copy_again(folder) == [("put beside", f"{LESSON}_v2.ipynb")]
    assert copy_again(folder) == []
    correct_the_course("Another.")
    assert copy_again(folder) == [("refreshed", f"{LESSON}_v2.ipynb")]
    add_note(folder / f"{LESSON}_v2.ipynb", "Mine too.")
    correct_the_course("A third.")
    assert copy_again(folder) == [("put beside", f"{LESSON}_v3.ipynb")]
    assert mine.read_bytes() == work


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: b"",
        lambda text: text[: len(text) // 2],
        lambda text: b"\xff\xfe\x00",
        lambda text: b"[]",
        lambda text: text.replace(b"metrics_lessons", b"other"),
        lambda text: text.replace(b'"format": 1', b'"format": 2'),
        lambda text: json.dumps(json.loads(text) | {"cells": [3]}).encode(),
    ],
)
def test_a_file_that_we_cannot_vouch_for_is_kept(folder, damage):
    path = folder / f"{LESSON}.ipynb"
    path.write_bytes(damaged := damage(path.read_bytes()))
    correct_the_course()
    assert copy_again(folder) == [("put beside", f"{LESSON}_v2.ipynb")]
    assert path.read_bytes() == damaged


def test_a_returning_learner_resumes_the_lesson_saved_last(folder, monkeypatch):
    opened = []
    monkeypatch.setattr(lab, "open_lab", lambda path, options: opened.append((path.name, options)))
    cli.main(["--folder", str(folder), "--port", "9"])
    add_note(folder / f"{LESSON}.ipynb", "Mine.")
    (folder / "00_start_here.ipynb").unlink()  # so that a fresh copy is the newest file
    cli.main(["--folder", str(folder)])
    assert opened == [("00_start_here.ipynb", ["--port", "9"]), (f"{LESSON}.ipynb", [])]


def test_bad_folders_get_a_message(folder, tmp_path, capsys):
    assert cli.main(["copy", str(sources.FOLDER)]) == 1
    assert "holds the course's originals" in capsys.readouterr().err
    (tmp_path / "notes").touch()
    assert cli.main(["copy", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err


def test_the_users_options_replace_ours(folder):
    notebook = folder / f"{LESSON}.ipynb"
    assert "--ServerApp.ip=127.0.0.1" in lab.lab_arguments(notebook, [])
    arguments = lab.lab_arguments(notebook, ["--ip", "localhost"])
    assert [a for a in arguments if a.split("=")[0].endswith("ip")] == ["--ip"]
