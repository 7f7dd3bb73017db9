"""A program keeps its order, its indentation and every character, wherever it is asked."""

import html
import re

import mistune
import numpy as np
import pytest

from lessons_lib.display.questions import QuestionPanel
from lessons_lib.exercises import Line, PointToLine, catalogue, judge_choice, judge_form
from lessons_lib.exercises.catalogue.validation import faults_in
from lessons_lib.exercises.shuffling import shuffled
from lessons_lib.practice import record
from lessons_lib.practice.reviewing.problems import Problem
from lessons_lib.practice.reviewing.review_panel import Pause, ReviewPanel
from lessons_lib.tools.teaching.exports.paper import pages as paper
from lessons_lib.tools.teaching.exports.quiz import canvas, moodle
from lessons_lib.tools.teaching.exports.sheet import Sheet

from ..tools.teaching.test_export_quizzes import imported

AWKWARD = 'note = "<b>1</b> &amp; $x$ ``` {{y}} <!-- z --> ]]>"'
LINES = [
    Line(AWKWARD, "Only text."),
    Line("for row in rows:\n    if row < 2:\n        print(row)", "The loop.", at_fault=True),
    Line("total = 0", "A start."),
]
PROGRAM = PointToLine("program", "Which?", LINES, if_none="One is.")
LISTING = f"""1  {AWKWARD}
2  for row in rows:
       if row < 2:
           print(row)
3  total = 0"""
OPTIONS = ["Line 1", "Line 2", "Line 3", "No line is at fault"]


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", str(markup)))


def sound(count):
    return PointToLine("sound", "Which?", [Line("x = 1", "Sound.")] * count, if_none="All sound.")


def review_of(question):
    return ReviewPanel(record.current(), [Problem(question, None)], lambda _: Pause(""))


@pytest.mark.parametrize("answer", [2, "2", " Line 2. ", np.int64(2)])
def test_a_line_is_given_by_its_number(answer):
    assert judge_choice(PROGRAM, answer).passed


@pytest.mark.parametrize("answer", ["none", "None", None, "No line is at fault"])
def test_none_is_right_only_for_a_sound_program(answer):
    assert judge_choice(sound(3), answer).passed
    assert (judge_choice(PROGRAM, answer).status, judge_form(PROGRAM, answer).status) == (
        "wrong",
        "well formed",
    )


@pytest.mark.parametrize("answer", [0, 4, -2, True, "b", "", [2], 2.5, 10**5000], ids=range(9))
def test_anything_else_is_told_how_to_answer_even_in_homework(answer):
    assert "a line's number, from 1 to 3" in judge_form(PROGRAM, answer).message


@pytest.mark.parametrize(
    ("lines", "if_none", "fault"),
    [
        (LINES[:2], "No.", "3 to 12 lines, and has 2"),
        ([*LINES, Line("x = 1", "Too.", True)], "No.", "lines 2 and 4 have"),
        ([*LINES, Line("x = 1")], "No.", "line 4 needs a reply"),
        ([*LINES, Line(" ", "Blank.")], "No.", "line 4 needs its code"),
        ([*LINES, Line("x = (1", "Open.")], "No.", "line 4 is not valid Python"),
        ([*LINES, Line("  x = 1", "Indented.")], "No.", "line 4 is not valid Python"),
        (LINES, "", "it needs if_none"),
    ],
)
def test_its_author_is_told_of_a_fault(lines, if_none, fault):
    assert faults_in(PROGRAM) == []
    (found,) = faults_in(PointToLine("q", "Which?", lines, if_none))
    assert fault in found


def test_bare_code_in_place_of_lines_is_refused():
    source = "from lessons_lib.exercises import *\nq = PointToLine('q', '?', ['x = 1'])"
    with pytest.raises(catalogue.ContentError, match=r"line 2: .* must be a list of Line"):
        catalogue.add_own(source, "mine.py")


def test_the_panel_shows_the_program_and_names_an_earlier_choice():
    panel = QuestionPanel(PROGRAM, earlier=["none", "2"])
    assert panel.still()["text/plain"] == f"Which?\n{LISTING}\nNo line is at fault"
    assert LISTING in text_of(panel.still()["text/html"])
    assert panel.result.passed
    assert "Your first choice was no line." in panel.feedback.value


def test_homework_shows_the_program():
    assert LISTING in text_of(mistune.html(PROGRAM.markdown))


def test_review_keeps_the_order_and_takes_a_key_only_where_one_is_enough():
    assert all(shuffled(PROGRAM, variant) is PROGRAM for variant in range(10))
    short, long = review_of(PROGRAM), review_of(sound(10))
    assert re.findall(r'data-key="(\w+)"', short.form.page["html"]) == ["1", "2", "3", "n"]
    assert re.findall(r'data-key="(\w+)"', long.form.page["html"]) == []
    short.press("2", {})
    assert short.turn.result.passed


@pytest.mark.parametrize("platform", [moodle, canvas], ids=["moodle", "canvas"])
def test_a_quiz_has_the_program_and_an_option_for_each_line(platform):
    ((theirs,),) = imported(platform, [PROGRAM])
    assert LISTING in text_of(re.search(r"(?s)<pre.*</pre>", theirs.text)[0])
    assert [(each.text, each.right) for each in theirs.boxes[0]] == [
        (option, option == "Line 2") for option in OPTIONS
    ]


def test_moodle_neither_shuffles_nor_letters_the_lines():
    (content,) = moodle.export(Sheet("x", "A title", [PROGRAM], 1)).files.values()
    assert b"<shuffleanswers>false<" in content
    assert b"<answernumbering>none<" in content


def test_paper_has_the_program_in_every_variant_and_replies_only_in_the_key():
    made = paper.export(Sheet("x", "A title", [PROGRAM], 3))
    sheets, key = (made.files[f"x-{name}.html"].decode() for name in ("sheets", "key"))
    assert text_of(sheets).count(LISTING) == text_of(key).count(LISTING) == 3
    assert key.count('<p class="answer">Line 2</p>') == 3
    assert not any(option.feedback in sheets for option in PROGRAM.options)
    assert all(option.feedback in key for option in PROGRAM.options)
    assert not any("shuffled" in note for note in made.notes)
