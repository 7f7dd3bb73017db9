import copy
import json

import pytest
from markupsafe import escape

from lessons_lib.display.formulas import with_mathml
from lessons_lib.exercises import catalogue, stub_cell
from lessons_lib.exercises.catalogue import course_map
from lessons_lib.exercises.personal import personal
from lessons_lib.tools import sources
from lessons_lib.tools.teaching.run import submissions, worker_pool

from .classroom import LESSON, Classroom, answered, cell_of, with_cell

pytestmark = pytest.mark.slow

BAYES = "def expected_precision(prevalence, sensitivity, specificity):\n    "


def bayes(body):
    return lambda n: answered(n, "write-bayes", BAYES + body, "expected_precision")


def reordered(notebook):
    code = "answer = later"
    cell = cell_of(notebook, "count-a-crowd")
    helper = "".join(cell["source"]).split("\n\n\ncheck")[0].replace("answer =", "later =")
    with_cell(answered(notebook, "count-a-crowd", code), helper)
    return notebook | {"cells": notebook["cells"][::-1]}


def duplicated(notebook):
    blank = answered(copy.deepcopy(notebook), "count-a-crowd", "answer = ...")
    return notebook | {"cells": [*notebook["cells"] * 2, cell_of(blank, "count-a-crowd")]}


def without_check_lines(notebook):
    for slug in ("write-mcc", "count-a-crowd"):
        cell_of(notebook, slug)["source"].pop()
    return notebook


def only_answers(notebook):
    code = "return metrics.counts.ratio(prevalence * sensitivity, prevalence * sensitivity + "
    bayes(code + "(1 - prevalence) * (1 - specificity)) * eight.total / 1000")(notebook)
    return {"cells": [c for c in notebook["cells"] if "check" in "".join(c["source"])]}


def without_metadata(notebook):
    return {"cells": [{k: c[k] for k in ("cell_type", "source")} for c in notebook["cells"]]}


def before_check(slug, code):
    return lambda n: cell_of(n, slug)["source"].insert(-1, f"{code}\n") or n


def using(line):
    """An answer that needs the second line of a cell of the student's own."""
    body = "return mine.prod([prevalence, sensitivity]) / (prevalence * sensitivity + "
    rest = "(1 - prevalence) * (1 - specificity))"
    return lambda n: with_cell(bayes(body + rest)(n), f"{line}\nimport math as mine")


def as_markdown(notebook):
    cell_of(notebook, "write-mcc")["cell_type"] = "markdown"
    return notebook


def run_out_of_order(notebook):
    """Right as it was run, but from the top down `scale` would be 0."""
    before_check("count-a-crowd", "answer *= scale")(notebook)
    place = notebook["cells"].index(cell := cell_of(notebook, "count-a-crowd"))
    cell["execution_count"] = 2
    for source, turn in (("scale = 0", 3), ("scale = 1", 1)):
        notebook["cells"].insert(place, {"cell_type": "code", "source": source})
        notebook["cells"][place]["execution_count"] = turn
    return notebook


def second_thoughts(notebook):
    return with_cell(notebook, 'check("count-a-crowd", 0.5)', len(notebook["cells"]))


def lessons_numbers(notebook):
    exercise = catalogue.find("count-a-crowd")
    return answered(notebook, exercise.slug, f"answer = {exercise.reference(**exercise.numbers)}")


def written_apart(notebook):
    for slug in ("write-mcc", "count-a-crowd"):
        cell = cell_of(notebook, slug)
        with_cell(notebook, "".join(cell["source"][:-1]), notebook["cells"].index(cell) + 1)
        cell["source"] = stub_cell(catalogue.find(slug))
    return notebook


# What each student does to their own key, then the score out of 4 and the status.
CLASS = {
    "right": (lambda n: n, "4", "graded"),
    "reordered": (reordered, "4", "graded"),
    "duplicated": (duplicated, "4", "graded"),
    "no-checks": (without_check_lines, "4", "graded"),
    "deleted-lesson": (only_answers, "4", "graded"),
    "no-metadata": (without_metadata, "4", "graded"),
    "own-import": (lambda n: with_cell(n, "from lessons_lib.practice import *"), "4", "graded"),
    "magic": (lambda n: with_cell(n, "%time 1\nname = input()"), "4", "graded"),
    "flood": (lambda n: with_cell(n, "for i in range(9999): print('x' * 9999)"), "4", "graded"),
    "inline": (using("%matplotlib inline"), "4", "graded"),
    "colab": (using("import google.colab"), "4", "graded"),
    "input": (before_check("write-mcc", "tp = int(input())"), "4", "graded"),
    "exits": (lambda n: with_cell(n, "exit()\nimport sys\nsys.exit()"), "4", "graded"),
    "markdown": (as_markdown, "4", "graded"),
    "out-of-order": (run_out_of_order, "4", "graded"),
    "sleeps": (using("import time; time.sleep(999)"), "4", "timeout"),
    "fails-late": (before_check("count-a-crowd", "answer = answer / 0"), "3", "graded"),
    "lacks": (lambda n: answered(n, "count-a-crowd", "from mine import answer"), "3", "graded"),
    "apart": (written_apart, "4", "graded"),
    "misspelt": (lambda n: answered(n, "count-a-crowd", "Answer = 0.5"), "3", "graded"),
    "second-thoughts": (second_thoughts, "3", "graded"),
    "practice": (lessons_numbers, "3", "graded"),
    "deleted": (lambda n: n["cells"].remove(cell_of(n, "write-mcc")) or n, "3", "graded"),
    "syntax": (lambda n: answered(n, "count-a-crowd", "answer = (("), "3", "graded"),
    "spoils": (
        lambda n: answered(n, "balanced-accuracy-by-hand", "float = answer = 0"),
        "3",
        "graded",
    ),
    "begun": (bayes("return sensitivity * ..."), "3", "graded"),
    "mistaken": (bayes("return sensitivity"), "3", "graded"),
    "mistaken-too": (bayes("return sensitivity"), "3", "graded"),
    "markup": (lambda n: answered(n, "count-a-crowd", "answer = '<img src=x>'"), "3", "graded"),
    "loop": (bayes("while True: print('x')"), "3", "timeout"),
    "dies": (bayes("import os; os._exit(1)"), "3", "crashed"),
    "hoards": (bayes("x = b'x' * 700_000_000\n    while True: pass"), "3", "memory"),
    "truncated": (lambda n: json.dumps(n).encode()[:999], "", "unreadable"),
    "other": (lambda n: with_cell({"cells": []}, "print(1)"), "", "unreadable"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("class"))
    room.assign("\n".join(["student", *CLASS, "absent", "copier", "blank", "=1+1", "twice"]))
    for student, (damage, *_) in CLASS.items():
        room.hand_in(student, damage(room.key(student)))
    release = (room.hw / "release" / f"{LESSON}.ipynb").read_bytes()
    room.hand_in("copier", room.key("right"))
    room.hand_in("blank", release)
    room.hand_in("twice", room.key("twice"), "mine (1).ipynb.txt")
    room.hand_in("twice", release)
    room.hand_in("stranger", room.key("right"))
    before = {path: path.read_bytes() for path in room.submissions.rglob("*.*")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker_pool, "SECONDS_PER_CELL", 3)
        patch.setattr(worker_pool, "MOST_MEMORY", 500_000_000)
        room.marks = room.grade()
    assert {path: path.read_bytes() for path in room.submissions.rglob("*.*")} == before
    return room


@pytest.mark.parametrize("student", CLASS)
def test_damage_costs_only_the_answer_that_it_touches(graded, student):
    mark = graded.marks[student]
    assert (mark["score"], mark["status"]) == CLASS[student][1:]


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("right", ""),
        ("mistaken", ""),
        ("colab", ""),
        ("misspelt", "the cell of count-a-crowd never sets `answer`"),
        ("deleted", "no cell answers write-mcc"),
        ("markdown", "the cell of write-mcc had become Markdown or raw text, and was run as code"),
        ("sleeps", "a cell ran for too long at `import time; time.sleep(999)`"),
        ("loop", 'write-bayes ran for too long at `check("write-bayes", expected_precision)`'),
        (
            "lacks",
            "count-a-crowd failed at `from mine import answer` with ModuleNotFoundError: "
            "No module named 'mine'",
        ),
        (
            "second-thoughts",
            "count-a-crowd is answered more than once: "
            "an earlier cell is right, but the last counts",
        ),
    ],
)
def test_a_note_says_what_happened_beyond_a_wrong_answer(graded, student, note):
    assert graded.marks[student]["note"] == note
    assert str(escape(note)) in graded.page("class.html")


def test_feedback_has_the_students_numbers_their_answer_and_the_right_one(graded):
    exercise, page = personal(catalogue.find("count-a-crowd"), "practice"), "feedback/practice.html"
    wanted = [
        "You scored <b>3 of 4</b>",
        with_mathml(exercise.text),
        "<p>0.246154</p>",
        "That equals the answer for the numbers in the lesson",
        f"<p>{exercise.reference(**exercise.numbers):.6g}</p>",
        f"{escape(exercise.section)}&#34;, in lesson 06",
    ]
    assert [words for words in wanted if words not in graded.page(page)] == []
    assert "You typed the ID right, but yours is copier" in graded.page("feedback/copier.html")
    assert "uploader" not in graded.page("feedback/copier.html")


def test_missing_work_has_no_score_and_blank_work_has_zero(graded):
    assert list(graded.marks["absent"].values())[:6] == ["absent", LESSON, "", "4", "missing", ""]
    assert list(graded.marks["blank"].values())[2:6] == ["0", "4", "graded", "no ID was typed"]


def test_feedback_tells_a_half_filled_answer_from_a_blank_one(graded):
    begun, blank = (graded.page(f"feedback/{student}.html") for student in ("begun", "blank"))
    assert ("Not finished yet." in begun, "Not attempted." in begun) == (True, False)
    assert ("Not finished yet." in blank, "Not attempted." in blank) == (False, True)


def test_a_copied_notebook_is_graded_on_the_uploaders_numbers_and_flagged(graded):
    assert graded.marks["copier"]["score"] == "2"
    assert "'right' is not the uploader's" in graded.marks["copier"]["note"]
    assert graded.marks["copier"]["note"].endswith("would be 4")


def test_of_two_notebooks_the_one_with_answers_counts(graded):
    assert graded.marks["twice"]["score"] == "4"
    assert "mine (1)" in graded.marks["twice"]["note"]


def test_the_spreadsheet_suits_excel(graded):
    text = (graded.hw / "grades.csv").read_bytes()
    assert text.startswith(b"\xef\xbb\xbfstudent,lesson,score,max_score,status,note,version\r\n")
    assert "'=1+1" in graded.marks


def test_the_pages_name_mistakes_and_sections(graded):
    sentence, section = "That is the sensitivity", "From counts to Bayes&#39; rule"
    assert sentence in graded.page("feedback/mistaken.html")
    assert "&lt;img src=x&gt;" in graded.page("feedback/markup.html")
    commonest = graded.page("class.html").split("<li>")[1]
    assert [words for words in ("2 of 35", sentence, section) if words not in commonest] == []
    assert "stranger/work.ipynb" in graded.page("class.html")


@pytest.mark.parametrize("lesson", sources.lessons())
def test_a_lessons_key_gets_full_marks_questions_included(room, lesson):
    slugs = course_map.lessons()[lesson].slugs
    room.assign("student\nada\n", "--exercises", *slugs, lesson=lesson)
    room.hand_in("ada", room.key("ada", lesson))
    row = room.grade()["ada"]
    assert (row["lesson"], row["score"], row["note"]) == (lesson, str(len(slugs)), "")


def test_a_zip_writes_nothing_and_is_read_only_so_far(room, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_BYTES", 1_000)
    room.assign("student\nada\n")
    marks = room.grade(room.zipped({"../escaped.ipynb": "{}", "ada/big.ipynb": " " * 100_000}))
    assert (marks["ada"]["status"], marks["ada"]["score"]) == ("unreadable", "")
    assert "over 1,000 bytes" in marks["ada"]["note"]
    assert list(room.root.parent.rglob("escaped.ipynb")) == []


def test_printing_beyond_the_teachers_locale_costs_no_mark(room, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # what Windows often gives a process
    room.assign("student\nada\n")
    key = room.key("ada")
    cell_of(key, "count-a-crowd")["source"].insert(0, "print('β ≥ 1')\n")
    room.hand_in("ada", key)
    assert room.grade()["ada"]["score"] == "4"


def test_dots_in_a_comment_do_not_make_the_newer_notebook_a_draft(room):
    room.assign("student\nada\n", "--short")
    key = room.key("ada", "homework_06")
    room.hand_in("ada", bayes("return 0")(copy.deepcopy(key)), "z-draft.ipynb")
    room.hand_in("ada", before_check("write-mcc", "# second try...")(key), "a-final.ipynb")
    assert room.grade()["ada"]["score"] == "4"


def test_a_zip_inside_the_download_is_opened(room):
    room.assign("student\nada\nbo\n", "--short")
    inner = room.zipped({"work/hw.ipynb": room.key("ada", "homework_06"), "notes.txt": "hello"})
    marks = room.grade(
        room.zipped({"ada.zip": inner.read_bytes(), "bo/hw.zip": b"PK, and no more"})
    )
    assert [(mark["score"], mark["status"]) for mark in marks.values()] == [
        ("4", "graded"),
        ("", "unreadable"),
    ]
