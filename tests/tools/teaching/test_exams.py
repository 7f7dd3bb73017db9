"""`lessons list`, and papers with a title, a length and marks."""

import itertools
import re
import shlex
import zipfile
from xml.etree import ElementTree

import pytest

from lessons_lib.exercises import TableExercise, catalogue
from lessons_lib.tools import cli
from lessons_lib.tools.teaching import exports
from lessons_lib.tools.teaching.exports import effort, exam_notes

from .test_export_paper import ITEMS, OWN, inside, pages, words

SIX = catalogue.lessons()[4:10]


def run(capsys, *arguments, status=0):
    assert cli.main(list(map(str, arguments))) == status
    return capsys.readouterr()[status]


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.glob("[!.]*")}


def test_the_list_has_every_problem_and_marks_those_that_paper_leaves_out(capsys):
    rows = {row.split()[0]: row for row in run(capsys, "list").splitlines() if row[:2] == "  "}
    items = [item for lesson in catalogue.lessons() for item in catalogue.of_lesson(lesson)]
    assert rows.keys() == {"Slug", *(item.slug for item in items)}
    for item in items:
        needs_more = isinstance(item, TableExercise) or getattr(item, "needs_lesson", False)
        assert ("NOT ON PAPER" in rows[item.slug]) == needs_more
        assert item.title in rows[item.slug]
    assert "before-01" in run(capsys, "list", "before")


def test_the_notes_are_about_problems_and_words_that_exist():
    notes = exam_notes.NOTES
    named = {*notes["guesses"], *notes["given_away_by"]}.union(*notes["given_away_by"].values())
    assert named <= {item.slug for item in ITEMS}
    texts = " ".join(" ".join(item.text.split()) for item in ITEMS)
    assert [old for old in notes["on_paper"] if old not in texts] == []
    by_hand = [item.text for item in ITEMS if effort.kind(item) == effort.BY_HAND]
    assert [text for text in by_hand if "Python" in exam_notes.on_paper(text)] == []


@pytest.mark.parametrize(
    ("lessons", "medium", "minutes", "kinds"),
    [(SIX, "paper", 60, 4), (SIX, "canvas", 45, 3), (catalogue.lessons(), "paper", 90, 4)],
)
def test_a_chosen_paper_fits_and_is_balanced(lessons, medium, minutes, kinds):
    made = exports.export(lessons, medium, minutes=minutes)
    items = list(map(catalogue.find, made.chosen))
    assert 0.9 * minutes <= sum(map(effort.minutes, items)) <= minutes
    assert set(map(catalogue.course_map.lesson_with, made.chosen)) == set(lessons)
    assert len(set(map(effort.kind, items))) == kinds
    assert not any(map(exam_notes.drawback, items))
    assert not any(itertools.starmap(exam_notes.clash, itertools.combinations(items, 2)))


@pytest.mark.parametrize("medium", ["paper", "moodle"])
def test_the_printed_line_makes_the_same_files_with_your_own_problems(medium, tmp_path, capsys):
    options = ["--format", medium, "--minutes", 30, "--variants", 2, "--title=-It's $5"]
    said = run(
        capsys, "export", "05", "06", "07", *options, "--extra", OWN, "--out", tmp_path / "a"
    )
    (line,) = [each for each in said.splitlines() if "--exercises" in each]
    assert "seeds-precision" in line
    again = shlex.split(line[line.index("export") :])
    run(capsys, *again, "--out", tmp_path / "b")
    assert files_in(tmp_path / "a") == files_in(tmp_path / "b") != {}


def test_named_problems_are_all_kept_if_they_fit_and_are_otherwise_chosen_from():
    named = ["no-alarms", "write-recall", "write-precision"]
    roomy, tight = (exports.export(SIX, "paper", 1, named, minutes=n) for n in (60, 8))
    assert roomy.chosen == named
    assert "One may give the other away: write-recall and write-precision." in roomy.notes
    assert set() < set(tight.chosen) < set(named)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["05", "--minutes", 0], "must be from 1"),
        (["09", "--minutes", 1], "No problem fits"),
        (["05", "--minutes", 120], "not enough for 120 minutes"),
        (["before", "--minutes", 10], "set whole"),
        (["05", "--title", " "], "--title must be"),
    ],
)
def test_an_impossible_paper_is_refused(arguments, message, tmp_path, capsys):
    options = ["--format", "paper", "--out", tmp_path]
    said = run(capsys, "export", *arguments, *options, status=1)
    assert message in said
    assert not files_in(tmp_path)
    if advice := re.search(r"--minutes (\d+) or fewer", said):
        run(capsys, "export", arguments[0], "--minutes", advice[1], *options)


def test_a_title_stays_text(tmp_path, capsys):
    title = '../<b>R&D</b> "résumé" {{ 1 }}'
    for medium in ("paper", "moodle", "canvas"):
        options = ["--format", medium, "--title", title, "--out", tmp_path]
        run(capsys, "export", "05", "--exercises", "no-alarms", *options)
    files = {name.removeprefix("b-r-d-b-résumé-1-"): it for name, it in files_in(tmp_path).items()}
    assert files.keys() == {"sheets.html", "key.html", "moodle.xml", "canvas.zip"}
    assert words(inside(files["sheets.html"].decode(), "h1")[0]).startswith(title)
    category = ElementTree.fromstring(files["moodle.xml"]).findtext(".//category/text")
    assert len(re.split("(?<!/)/(?!/)", category)) == 4
    assert "<" not in category
    archive = zipfile.ZipFile(next(tmp_path.glob("*.zip")))
    assert ElementTree.fromstring(archive.read(archive.namelist()[1]))[0].get("title") == title


def marks_in(page):
    return [int(words(each)[1:].split()[0]) for each in inside(page, "span", "marks")]


def test_each_variant_and_the_key_have_the_same_marks_and_they_add_up():
    sheets, key = pages(*ITEMS[:80], variants=2)
    first, second = map(marks_in, inside(sheets, "article"))
    assert first == second
    assert set(re.findall(r"Total: (\d+)", sheets + key)) == {str(sum(first))}
    assert sheets.count("Student number") == 2
    problems = inside(sheets, "section")
    for solved in inside(key, "section"):
        number = int(words(solved).partition(".")[0])
        assert marks_in(solved) == [first[number - 1]]
        scheme = words(inside(solved, "p", "scheme")[0]).partition("Of those")[0]
        parts = len(inside(problems[number - 1], "p", "line")) if "each" in scheme else 1
        assert parts * sum(map(int, re.findall(r"(\d+) for", scheme))) == first[number - 1]


def test_a_matched_test_has_its_own_name_and_a_mark_for_each_question():
    marks = marks_in(exports.export(["after"], "paper").files["after-sheets.html"].decode())
    assert set(marks) == {1}
