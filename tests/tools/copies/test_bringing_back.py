"""Work on one lesson in two places ends up in one file, whatever the files' times."""

import errno
import itertools
import os
import random
import shutil
import time
from datetime import UTC, datetime, timedelta

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lessons_lib.practice import record
from lessons_lib.tools import sources
from lessons_lib.tools.copies import backups, bringing_back, updating, work_zip
from lessons_lib.tools.copies.cells import notices

from .changes import revise, work_on

LESSON = "06_six_in_a_thousand"
FILE = f"{LESSON}.ipynb"
FIRST, SECOND = "balanced-accuracy-by-hand", "count-a-crowd"


class Place:
    """A learner's copy on one machine."""

    def __init__(self, folder):
        updating.copy_course(folder)
        self.folder, self.path = folder, folder / FILE

    @property
    def cells(self):
        notebook = nbformat.read(self.path, as_version=4)
        nbformat.validate(notebook)
        return notebook.cells

    @property
    def texts(self):
        return [cell.source for cell in self.cells]

    def save(self, cells):
        notebook = nbformat.read(self.path, as_version=4)
        notebook.cells = cells
        nbformat.write(notebook, self.path)

    def index(self, slug):
        return [sources.exercise_in(cell) for cell in self.cells].index(slug)

    def answer(self, slug, value, status=None):
        cells = self.cells
        cells[self.index(slug)].source = f'answer = {value}\n\ncheck("{slug}", answer)'
        self.save(cells)
        if status:
            record.Record(self.folder / record.FOLDER).add(slug, str(value), status)

    def in_use(self, slug):
        return self.texts[self.index(slug)].split()[2]

    def insert(self, index, cell):
        self.save([*self.cells[:index], cell, *self.cells[index:]])

    def run(self, count):
        cells = self.cells
        for n, cell in enumerate([cell for cell in cells if cell.cell_type == "code"][:count]):
            cell.update(execution_count=n + 1, outputs=[new_output("stream", text="Ran.")])
        self.save(cells)

    def get(self, other):
        archive = self.folder.parent / "work.zip"
        work_zip.pack(other.folder, archive)
        return " ".join(work_zip.unpack(archive, self.folder))

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@pytest.fixture
def places(tmp_path, monkeypatch):
    """Two copies of a course that a test may correct. Each try is a minute after the last."""
    originals = tmp_path / "course"
    originals.mkdir()
    for name in ("00_start_here.ipynb", FILE):
        shutil.copy(sources.NOTEBOOKS / name, originals)
    monkeypatch.setattr(sources, "NOTEBOOKS", originals)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    times = (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=n) for n in itertools.count())
    monkeypatch.setattr(record, "now", lambda: next(times))
    return Place(tmp_path / "a"), Place(tmp_path / "b")


def change_the_course(change):
    notebook = sources.read(LESSON)
    notebook.cells = change(notebook.cells)
    for cell in filter(sources.exercise_in, notebook.cells):
        cell.metadata.tags = [sources.EXERCISE_TAG]  # as in an original
    nbformat.write(notebook, sources.NOTEBOOKS / FILE)


@pytest.mark.parametrize("hours", [-13, 0, 13], ids="the zip seems {} hours newer".format)
def test_a_finished_lesson_wins_over_a_half_done_one_that_was_run_again(places, hours):
    a, b = places
    a.answer(FIRST, 0.9, "right")
    b.get(a)
    b.answer(SECOND, 0.1, "right")
    b.run(20)
    a.run(5)  # Carry on, with nothing typed
    os.utime(b.path, (time.time() + 3600 * hours,) * 2)
    news = a.get(b)
    assert a.texts == b.texts
    assert all(cell.execution_count for cell in a.cells if cell.cell_type == "code")
    assert f"added to what was here, in {FILE}" in news
    assert "other version" not in news
    assert news.endswith(f"Open {FILE}, and press Carry on.")


def test_an_old_zip_changes_nothing_however_new_it_seems(places):
    a, b = places
    b.answer(FIRST, 0.9, "right")
    a.get(b)
    a.answer(SECOND, 0.1, "right")
    os.utime(a.path, (1e9, 1e9))
    before = a.files()
    assert a.get(b) == ""
    assert a.files() == before


def test_answers_and_notes_from_both_places_are_in_one_lesson(places):
    a, b = places
    a.answer(FIRST, 0.9, "right")
    b.answer(SECOND, 0.1, "right")
    expected = a.texts
    expected[a.index(SECOND)] = b.texts[b.index(SECOND)]
    expected[3:3] = ["From B.", "From A."]
    a.insert(3, new_markdown_cell("From A."))
    b.insert(3, new_markdown_cell("From B."))
    both = {a.path.read_bytes(), b.path.read_bytes()}
    a.get(b)
    assert a.texts == expected
    assert len(record.Record(a.folder / record.FOLDER).entries()) == 2
    assert {path.read_bytes() for path in a.folder.glob("earlier-versions/*")} == both


@pytest.mark.slow
@pytest.mark.parametrize("winner_is_here", [True, False])
@pytest.mark.parametrize(
    "tries",
    [
        [("loser", "wrong"), ("winner", "right")],
        [("winner", "right"), ("loser", "wrong")],
        [("loser", "wrong"), ("winner", "wrong")],
        [("loser", "right"), ("winner", "right")],
        [("winner", "wrong"), ("loser", None)],
    ],
)
def test_of_two_answers_a_right_one_is_used_or_else_the_later(places, tries, winner_is_here):
    a, b = places
    for name, status in tries:
        (a if (name == "winner") == winner_is_here else b).answer(FIRST, name, status)
    assert '"Your other version"' in a.get(b)
    before = a.files()
    assert a.get(b) == ""
    assert a.files() == before
    b.get(a)
    for place in places:
        (label,) = filter(notices.is_label, place.cells)
        assert (place.in_use(FIRST), "answer = loser" in label.source) == ("winner", True)
        assert label == place.cells[place.index(FIRST) + 1]


def test_a_right_answer_outlasts_wrong_ones_from_zip_after_zip(places):
    a, b = places
    a.answer(FIRST, 0.9, "right")
    for value in (1, 2):
        b.answer(FIRST, value, "wrong")
        a.get(b)
    assert a.in_use(FIRST) == "0.9"


@pytest.mark.parametrize("winner", [0, 1])
def test_an_answer_runs_after_its_own_working(places, winner):
    for n, place in enumerate(places):
        place.answer(FIRST, "share", "right" if n == winner else "wrong")
        cells = place.cells
        cells[place.index(FIRST)].source += f"  # {n}"
        place.save(cells)
        place.insert(place.index(FIRST), new_code_cell(f"share = {n}"))
    a, b = places
    a.get(b)
    assert a.texts[a.index(FIRST) - 2 : a.index(FIRST)] == [
        f"share = {1 - winner}",
        f"share = {winner}",
    ]


def test_a_note_that_was_continued_appears_once(places):
    a, b = places
    a.insert(0, new_markdown_cell("A start."))
    b.get(a)
    cells = b.cells
    cells[0].source += " And more."
    b.save(cells)
    a.answer(FIRST, 0.9, "right")
    a.get(b)
    assert [text for text in a.texts if "A start." in text] == ["A start. And more."]


def test_code_that_only_starts_alike_is_another_version(places):
    a, b = places
    for place, code in zip(places, ("cases = 1", "cases = 10"), strict=True):
        place.insert(0, new_code_cell(code, id="added-before-they-parted"))
    a.get(b)
    assert a.texts[0] == "cases = 1"
    assert "\ncases = 10\n" in a.texts[1]


def test_a_zip_of_an_older_course_undoes_no_correction(places):
    a, b = places
    a.answer(FIRST, 0.9)
    b.answer(SECOND, 0.1)
    change_the_course(lambda cells: [new_markdown_cell("# Corrected"), *cells[1:]])
    a.get(b)
    notice, title, *_ = a.texts
    assert ("has been updated" in notice, title) == (True, "# Corrected")
    assert (a.in_use(FIRST), a.in_use(SECOND)) == ("0.9", "0.1")
    assert len(a.texts) == len(b.texts) + 1


@pytest.mark.parametrize("damaged", [0, 1])
def test_work_goes_from_and_to_a_file_that_stands_in(places, damaged):
    a, b = places
    places[damaged].path.write_text("{")
    updating.copy_course(places[damaged].folder)
    places[damaged].path = places[damaged].folder / f"{LESSON}_v2.ipynb"
    a.answer(FIRST, 0.9)
    b.answer(SECOND, 0.1)
    assert f"Open {a.path.name}" in a.get(b)
    assert (a.in_use(FIRST), a.in_use(SECOND)) == ("0.9", "0.1")
    assert b"{" in a.files().values()


def test_a_zip_of_earlier_versions_alone_goes_into_the_lessons(places):
    """Download my work used to give one, if it was pressed there."""
    a, b = places
    for slug in (FIRST, SECOND):
        b.answer(slug, 0.5)
        kept = backups.keep(b.path)
    b.folder = kept.parent
    a.get(b)
    assert (a.in_use(FIRST), a.in_use(SECOND)) == ("0.5", "0.5")
    assert list(a.folder.glob("06*")) == [a.path]


def test_a_second_record_in_a_zip_is_kept_but_not_counted(places):
    a, b = places
    (b.folder / record.EARLIER).mkdir()
    record.Record(b.folder / record.EARLIER / record.FOLDER).add(FIRST, "1", "wrong")
    assert a.get(b) == ""
    assert [path.parent.name for path in a.folder.rglob(record.FOLDER)] == [record.EARLIER]


def test_other_files_that_differ_are_both_kept_and_do_not_multiply(places):
    a, b = places
    for place in places:
        (place.folder / "data.csv").write_text(place.folder.name)
    assert "kept as earlier-versions/data_1.csv." in a.get(b)
    for _ in range(3):
        b.get(a)
        a.get(b)
    assert (a.folder / "data.csv").read_text() == "a"
    assert {path.name: path.read_text() for path in a.folder.glob("earlier-versions/*")} == {
        "data_1.csv": "b",
        "data_2.csv": "a",
    }


def test_outputs_from_a_zip_do_not_become_trusted(places):
    a, b = places
    a.answer(FIRST, 0.9)
    b.run(3)
    with NotebookNotary() as notary:
        notary.sign(nbformat.read(a.path, as_version=4))
        a.get(b)
        assert b"Ran." in a.path.read_bytes()
        assert not notary.check_signature(nbformat.read(a.path, as_version=4))


def test_after_a_full_disk_a_second_attempt_decides_alike(places, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    a, b = places
    a.answer(FIRST, 1, "wrong")
    b.get(a)
    b.answer(FIRST, 2, "right")
    with monkeypatch.context() as full:
        full.setattr(bringing_back, "write_notebook", fail)
        with pytest.raises(OSError, match="No space"):
            a.get(b)
    a.get(b)
    assert a.in_use(FIRST) == "2"


def without_gaps(text):
    """Cells that differ only in their blank lines are the same cell."""
    return "\n".join(filter(None, text.splitlines()))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::nbformat.warnings.MissingIDFieldWarning")
@pytest.mark.filterwarnings("ignore::nbformat.warnings.DuplicateCellId")
@pytest.mark.parametrize("seed", [*range(8), 92])  # the last moves cells that have lost their ids
def test_random_work_updates_and_zips_lose_no_typed_text(places, seed):
    rng = random.Random(seed)
    by_author, by_learner = (map(f"{w}_{{}}_".format, itertools.count()) for w in "AL")
    for _ in range(3):
        for place in places:
            place.save(work_on(place.cells, rng, by_learner))
            status = rng.choice(["right", "wrong"])
            record.Record(place.folder / record.FOLDER).add(FIRST, next(by_author), status)
        if rng.random() < 0.4:
            change_the_course(lambda cells: revise(cells, rng, by_author))
        here, there = rng.sample(places, 2)
        typed = [without_gaps(text) for text in here.texts + there.texts if "L_" in text]
        news = here.get(there)
        texts = here.texts
        kept = [without_gaps(text) for text in texts]
        assert [text for text in typed if not any(text in each for each in kept)] == []
        if "added to what was here" in news:
            course = [cell.id for cell in sources.blank(LESSON).cells]
            assert [cell.id for cell in here.cells if cell.id in course] == course
        here.get(there)
        assert here.texts == texts
