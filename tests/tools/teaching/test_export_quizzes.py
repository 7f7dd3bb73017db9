"""Quizzes for Moodle and Canvas, judged by reading the files as each platform would."""

import contextlib
import math
import os
import random
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from io import BytesIO
from pathlib import Path

import pytest

from lessons_lib.display.option_labels import program_html
from lessons_lib.exercises import ByHand, Mistake, Option, Question, catalogue
from lessons_lib.exercises.text import without_comments
from lessons_lib.exercises.values import exactly, plain, to_digits
from lessons_lib.tools.teaching import exports
from lessons_lib.tools.teaching.exports.quiz import canvas, moodle
from lessons_lib.tools.teaching.exports.quiz.text import html
from lessons_lib.tools.teaching.exports.sheet import Sheet

from .quiz_importers import from_canvas, from_moodle, matching, seen, typed_in_canvas

EXAMPLE = Path(__file__).parents[3] / "docs" / "own_exercises.py"
ITEMS = [item for lesson in catalogue.lessons() for item in catalogue.of_lesson(lesson)]
BY_HAND = [item for item in ITEMS if isinstance(item, ByHand)]
QUESTIONS = [item for item in ITEMS if isinstance(item, Question) and not item.needs_lesson]
AWKWARD = """1 < 2 & <b>x</b> ]]> } # ~ = {1:NM:=5} {#1} "Zoë's" 5% / Größe"""
platforms = pytest.mark.parametrize("platform", [moodle, canvas], ids=["moodle", "canvas"])


def exported(platform, items, variants=1):
    return platform.export(Sheet("quiz", "Right/wrong", items, variants))


def imported(platform, items, variants=1):
    """The questions of each category or group."""
    (content,) = exported(platform, items, variants).files.values()
    if platform is moodle:
        return list(from_moodle(content).values())
    return [questions for _, _, questions in from_canvas(content)]


def boxes_of(platform, exercise, variants=1):
    """For each variant, its text and its boxes, however the platform spreads them."""
    return [
        (parts[0].text, [box for part in parts for box in part.boxes])
        for parts in zip(*imported(platform, [exercise], variants), strict=True)
    ]


def earns(platform, box, number):
    answer = matching(box, typed_in_canvas(number) if platform is canvas else number)
    return bool(answer and answer.right)


def giving(answer, *wrong, **changes):
    """An exercise with that answer, and a mistake for each wrong one."""
    mistakes = [Mistake(str(w), lambda w=w: w, f"Mistake {i}.") for i, w in enumerate(wrong)]
    fields = {"slug": "mine", "prompt": "What is it?", "numbers": {}, "mistakes": mistakes}
    return ByHand(reference=lambda: answer, **fields | changes)


def ways_to_write(number):
    """In full, and rounded or cut off at each length from three digits."""
    exact = Decimal(f"{number:.12g}")
    return {number} | {
        float(exact.quantize(Decimal(1).scaleb(exact.adjusted() + 1 - digits), rounding))
        for digits in range(3, 9)
        for rounding in (ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP)
    }


def watched(exercise):
    """The exercise, and the numbers behind each prompt that it comes to draw."""
    drawn = {}

    def draw(rng):
        numbers = exercise.draw(rng)
        drawn[replace(exercise, numbers=numbers).text] = numbers
        return numbers

    return replace(exercise, draw=draw), drawn


def variants_of(platform, exercise, count):
    """Each variant's numbers, found from its text, and its boxes."""
    exercise, drawn = watched(exercise)
    variants = boxes_of(platform, exercise, count)
    prompts = {seen(html(text)): numbers for text, numbers in drawn.items()}
    return [
        (prompts[re.split(" ?(?:Type|In this box,) ", seen(text))[0]], boxes)
        for text, boxes in variants
    ]


def in_boxes(exercise, version, numbers):
    value, right = plain(version(**numbers)), plain(exercise.reference(**numbers))
    return [value[key] for key in right] if isinstance(right, dict) else [value]


def mistakes_on(exercise, numbers):
    for mistake in exercise.mistakes:
        with contextlib.suppress(ArithmeticError):
            yield mistake, in_boxes(exercise, mistake.compute, numbers)


@pytest.mark.slow
@platforms
@pytest.mark.parametrize("exercise", BY_HAND, ids=lambda exercise: exercise.slug)
def test_every_variant_takes_the_right_answer_and_no_mistake(platform, exercise):
    variants = variants_of(platform, exercise, 30)
    assert len({repr(numbers) for numbers, _ in variants}) == len(variants) == 30
    for numbers, boxes in variants:
        right = in_boxes(exercise, exercise.reference, numbers)
        for box, value in zip(boxes, right, strict=True):
            ways = [way for way in ways_to_write(value) if to_digits(3)(way, value)]
            assert all(earns(platform, box, way) for way in ways), (numbers, value)
        for mistake, values in mistakes_on(exercise, numbers):
            changed = [
                (b, v) for b, v, r in zip(boxes, values, right, strict=True) if not exactly(v, r)
            ]
            assert changed, (numbers, mistake.name)
            for box, value in changed:
                assert not any(earns(platform, box, way) for way in ways_to_write(value))
                if platform is moodle:
                    said = {matching(box, way).feedback for way in ways_to_write(value)}
                    assert all(seen(html(mistake.sentence)) in seen(each) for each in said)


@platforms
def test_a_tolerance_takes_no_other_three_digit_number(platform):
    rng = random.Random(0)
    numbers = [rng.choice([-1, 1]) * 10 ** rng.uniform(-2, 7) for _ in range(150)]
    numbers += [0.0625, 0.06455, 0.1, 0.09996, 0.9995, 0.7999999999999999, 999.7, 1000.0, 0.005]
    items = [giving(number, slug=f"n{i}") for i, number in enumerate(numbers)]
    for number, (question,) in zip(numbers, imported(platform, items), strict=True):
        (box,) = question.boxes
        assert all(earns(platform, box, way) for way in ways_to_write(number)), number
        unit = max(1e-4, 10 ** (math.floor(math.log10(abs(number))) - 2))
        assert not any(earns(platform, box, number + off * unit) for off in (-1.6, 1.6)), number


@platforms
@pytest.mark.parametrize(
    ("answer", "taken", "refused"), [(1234, 1234, 1230), (0, 0, 0.001), (-1e-17, 0, 0.001)]
)
def test_counts_and_zero_are_exact(platform, answer, taken, refused):
    ((_, (box,)),) = boxes_of(platform, giving(answer))
    assert earns(platform, box, taken)
    assert not earns(platform, box, refused)


@platforms
def test_choices_keep_their_marks_and_feedback(platform):
    questions = [question for group in imported(platform, QUESTIONS) for question in group]
    for ours, theirs in zip(QUESTIONS, questions, strict=True):
        assert seen(theirs.text) == seen(html(ours.text) + program_html(ours))
        for option, answer in zip(ours.options, theirs.boxes[0], strict=True):
            text = seen(answer.text) if platform is moodle else answer.text
            assert (text, answer.right) == (without_comments(option.text), option.right)
            assert seen(answer.feedback) == seen(html(option.feedback)) != ""
            assert "<!--" not in seen(theirs.text + answer.feedback)


def test_moodle_has_a_category_for_each_exercise():
    items = [catalogue.find(slug) for slug in ("f1-by-hand", "no-alarms", "fill-the-matrix")]
    categories = from_moodle(exported(moodle, items, 10).files["quiz-moodle.xml"])
    top = ("$course$", "top", "Right/wrong")
    assert {path: [q.kind for q in questions] for path, questions in categories.items()} == {
        (*top, "f1-by-hand"): ["numerical"] * 10,
        (*top, "fill-the-matrix"): ["cloze"] * 10,
        (*top, "Choice questions"): ["multichoice"],
    }
    first = categories[*top, "fill-the-matrix"][0]
    assert first.name == "Fill in a matrix, variant 01"
    assert seen(first.text).endswith("TP: [box] FN: [box] FP: [box] TN: [box]")
    assert (len(first.hints), seen(first.general)) == (2, items[2].reasoning)


def test_a_box_speaks_of_the_others_only_with_an_if():
    exercise = replace(catalogue.find("precision-and-recall-by-hand"), draw=None)
    ((_, (precision, recall)),) = boxes_of(moodle, exercise)
    said = seen(matching(precision, 0.0375).feedback)
    assert said.startswith("If you got precision = 0.0375, recall = 0.75: Recall is right.")
    assert "If you got precision = 0.0375, recall = 0.0375: You divided by everyone" in said
    assert "Recall is right" not in seen(matching(recall, 0.0375).feedback)


def test_canvas_asks_for_each_value_as_a_number_and_lists_its_mistakes():
    exercise = catalogue.find("precision-and-recall-by-hand")
    groups = from_canvas(exported(canvas, [exercise], 3).files["quiz-canvas.zip"])
    assert [(title, points, len(questions)) for title, points, questions in groups] == [
        ("Precision and recall by hand: precision", 0.5, 3),
        ("Precision and recall by hand: recall", 0.5, 3),
    ]
    precision, recall = (questions[0] for _, _, questions in groups)
    assert "give only: recall." in seen(recall.text)
    assert "the numbers may be different" in seen(recall.text)
    assert seen(recall.general) == exercise.reasoning
    assert [each.if_wrong.count("If you got") for each in (precision, recall)] == [5, 3]


@platforms
def test_a_tuple_has_a_numbered_box_for_each_value(platform):
    ((text, boxes),) = boxes_of(platform, giving((3, 0.25), (0.25, 3), "neither", (3, math.nan)))
    assert "value 1" in seen(text)
    assert "in the order in which they are asked for" in seen(text)
    assert [earns(platform, box, 3) for box in boxes] == [True, False]


@platforms
@pytest.mark.parametrize(
    ("exercise", "said", "not_said"),
    [
        (giving(0.5, prompt="Of 20%, what is F1?"), "not a fraction or a percentage", "whole"),
        (giving(0.5, prompt="What percentage?"), "three significant digits", "or a percentage"),
        (giving(0.5, prompt="How many, in %?"), "three significant digits", "or a percentage"),
        (giving(1500), "not round a whole number", "significant"),
    ],
)
def test_the_student_is_told_what_to_type(platform, exercise, said, not_said):
    ((text, _),) = boxes_of(platform, exercise)
    assert said in text
    assert not_said not in text


@platforms
@pytest.mark.parametrize(
    ("exercise", "reason"),
    [
        *((giving(a), "only a number") for a in ("recall", True, {1}, [], [[1, 2]], {"a": "b"})),
        (giving(0.5004, 0.5006), "told apart"),
        (giving({"a": 1, "b": 0.5}, {"a": 2, "b": 0.5001}), "told apart"),
        (giving(0.5, mistakes=[Mistake("late", lambda: 0.5, "", added_later=True)]), "told apart"),
    ],
)
def test_what_cannot_be_marked_is_left_out(platform, exercise, reason):
    assert reason in exported(platform, [exercise]).left_out["mine"]


def test_only_canvas_is_short_of_decimal_places():
    tiny = giving(0.00123)
    assert "four decimal places" in exported(canvas, [tiny]).left_out["mine"]
    assert not exported(moodle, [tiny]).left_out


@platforms
def test_no_box_is_right_by_coincidence(platform):
    exercise = ByHand(
        slug="mine",
        prompt="Double {{n}}, and add 1 to it.",
        reference=lambda n: {"double": 2 * n, "next": n + 1},
        numbers={"n": 5},
        draw=lambda rng: {"n": rng.randint(2, 4)},
        mistakes=[Mistake("square", lambda n: {"double": n * n, "next": n}, "No.")],
    )
    assert sorted(numbers["n"] for numbers, _ in variants_of(platform, exercise, 5)) == [3, 4]
    assert "mine has 2 of the 5 variants" in exported(platform, [exercise], 5).notes[0]


@platforms
def test_an_exercise_with_no_draw_comes_once(platform):
    assert len(boxes_of(platform, giving(0.5), 3)) == 1
    assert exported(platform, [giving(0.5)], 3).notes[0].endswith("it has no draw.")


@platforms
@pytest.mark.parametrize("answer", [0.5, {AWKWARD: 0.5, "b": 2}], ids=["one", "several"])
def test_an_exercise_s_text_stays_text(platform, answer):
    wrong = {AWKWARD: 0.25, "b": 2} if isinstance(answer, dict) else 0.25
    sentence = AWKWARD + r" `\} \# &lt;` $\{x\}$ \\"
    mistakes = [Mistake("odd", lambda: wrong, sentence)]
    texts = dict.fromkeys(("title", "prompt", "reasoning"), AWKWARD + "\x07")
    question = imported(platform, [giving(answer, mistakes=mistakes, **texts)])[0][0]
    assert seen(question.text).count(AWKWARD) == (2 if isinstance(answer, dict) else 1)
    assert seen(question.general) == AWKWARD
    assert re.match(r"1 . 2 & .b.x./b. \]\]. \} # ~ .*Größe", question.name)
    said = matching(question.boxes[0], 0.25).feedback if platform is moodle else question.if_wrong
    assert seen(said).endswith(AWKWARD + r" \} \# &lt; \(\{x\}\) " + "\\")


@platforms
def test_a_question_s_text_stays_text(platform):
    ours = Question("mine", AWKWARD, [Option(AWKWARD, AWKWARD, True), Option("*no*", "a < b")])
    ((theirs,),) = imported(platform, [ours])
    shown = seen if platform is moodle else str
    assert seen(theirs.text) == AWKWARD
    assert [(shown(a.text), seen(a.feedback)) for a in theirs.boxes[0]] == [
        (AWKWARD, AWKWARD),
        ("*no*", "a < b"),
    ]


@platforms
def test_formulas_are_left_for_mathjax_and_prices_are_not(platform):
    prompt = "Pay $5 or $10.\n\nIs $\\frac{a}{b} < 1$?\n\n$$\nx^2\n$$"
    ((text, _),) = boxes_of(platform, giving((1, 2), prompt=prompt))
    assert seen(text).startswith(r"Pay $5 or $10. Is \(\frac{a}{b} < 1\)? $$x^2$$")


def test_moodle_shuffles_options_unless_one_refers_to_their_order():
    def content(text):
        question = Question("mine", "Which?", [Option("This", "Yes.", True), Option(text, "No.")])
        return exported(moodle, [question]).files["quiz-moodle.xml"]

    assert b"<shuffleanswers>true<" in content("That")
    assert b"<shuffleanswers>false<" in content("None of the above")


@pytest.mark.parametrize("medium", ["moodle", "canvas"])
def test_of_the_whole_course_only_code_and_explorers_are_left_out(medium):
    made = exports.export(catalogue.lessons(), medium, extra_file=EXAMPLE)
    kept = {item.slug for item in [*BY_HAND, *QUESTIONS]}
    assert made.left_out.keys() == {item.slug for item in ITEMS} - kept | {"seeds-wasted"}
    assert "cannot run code" in made.left_out["seeds-wasted"]
    assert len(made.notes) == 1


def test_the_zip_has_no_date_and_other_content_has_other_identifiers():
    one, other = (
        zipfile.ZipFile(BytesIO(exported(canvas, [giving(answer)]).files["quiz-canvas.zip"]))
        for answer in (1, 2)
    )
    assert {entry.date_time for entry in one.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert one.namelist() != other.namelist()


@pytest.mark.slow
@pytest.mark.parametrize("medium", ["moodle", "canvas"])
def test_the_same_command_gives_the_same_bytes(medium, tmp_path):
    for seed in "12":
        command = ["export", "04", "09", "--format", medium, "--variants", "3"]
        command += ["--extra", str(EXAMPLE), "--out", str(tmp_path / seed)]
        subprocess.run(
            [sys.executable, "-c", "from lessons_lib.tools.cli import main; main()", *command],
            env=os.environ | {"PYTHONHASHSEED": seed},
            check=True,
            capture_output=True,
        )
    (first,), (second,) = ((tmp_path / seed).iterdir() for seed in "12")
    assert first.read_bytes() == second.read_bytes()
