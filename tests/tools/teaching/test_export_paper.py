"""The printed pages are read as a student and a marker would, and checked by the course's judge."""

import html
import math
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from lessons_lib.display.formulas import with_mathml
from lessons_lib.exercises import (
    ByHand,
    Mistake,
    Option,
    PointToLine,
    Question,
    TableExercise,
    WriteFunction,
    answer_name,
    catalogue,
    judge,
    judge_choice,
    stub_cell,
)
from lessons_lib.exercises.shuffling import shuffled
from lessons_lib.exercises.text import without_comments
from lessons_lib.tools import cli
from lessons_lib.tools.teaching.exports.exam_notes import on_paper
from lessons_lib.tools.teaching.exports.paper import pages as paper
from lessons_lib.tools.teaching.exports.sheet import Sheet

OWN = Path(__file__).parents[3] / "docs" / "own_exercises.py"
ITEMS = [item for lesson in catalogue.lessons() for item in catalogue.of_lesson(lesson)]
ITEMS = [item for item in ITEMS if not isinstance(item, TableExercise)]  # which are left out
VARIANTS = 30
NUMBER = r"−?\d+(?:,\d{3})*(?:\.\d+)?"


def each(kind):
    items = [i for i in ITEMS if isinstance(i, kind) and not getattr(i, "needs_lesson", False)]
    items = [item for item in items if not isinstance(item, PointToLine)]  # see test_point_to_line
    return pytest.mark.parametrize("item", items, ids=lambda item: item.slug)


def pages(*items, variants=1):
    made = paper.export(Sheet("x", "A title", list(items), variants))
    assert not made.left_out
    files = (made.files[f"x-{name}.html"] for name in ("sheets", "key"))
    return [file.decode().partition("<body>")[2] for file in files]


def by_variant(item):
    return zip(*(inside(page, "article") for page in pages(item, variants=VARIANTS)), strict=True)


def inside(page, tag, kind=""):
    start = f'<{tag} class="{kind}">' if kind else rf"<{tag}\b[^>]*>"
    return re.findall(f"{start}(.*?)</{tag}>", page, re.DOTALL)


def words(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup)).strip()


def numbers_in(text):
    return [float(n.replace(",", "").replace("−", "-")) for n in re.findall(NUMBER, text)]


def as_given(text, exercise):
    expected, values = exercise.reference(**exercise.numbers), numbers_in(words(text))
    if isinstance(expected, dict):
        labels = re.findall(r"([A-Za-z][A-Za-z ]*) [=≈]", words(text))
        return dict(zip(labels, values, strict=True))
    (value,) = values
    return value


def calculated(arithmetic):
    """What a calculator makes of a piece of the working."""
    code = re.sub(r"(?<=\d),(?=\d)", "", arithmetic)
    code = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"**\g<0>", code)
    code = code.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹−×\xa0", "0123456789-* "))
    code = re.sub(r"\|(.*?)\|", r"abs(\1)", re.sub(r"√([\d.]+)", r"√(\1)", code))
    for sign, python in {"=": "==", "≥": ">=", "√": "sqrt", "^": "**"}.items():
        code = code.replace(sign, python)
    return eval(code, {"sqrt": math.sqrt, "ln": math.log, "count": lambda *true: sum(true)})


def check_working(key):
    steps = inside(key, "p", "step")
    for step in steps:
        _, _, *rest = re.split(r" ([=≈]) ", words(step))
        for sign, left, right in zip(rest[1::2], rest[::2], rest[2::2], strict=False):
            tolerance = 1e-9 if sign == "=" else 1e-4
            assert calculated(left) == pytest.approx(calculated(right), rel=tolerance), step
    return [calculated(re.split(r" [=≈] ", words(step))[-1]) for step in steps]


@pytest.mark.slow
@each(ByHand)
def test_the_key_is_true_of_the_numbers_on_the_sheet(item):
    texts = set()
    exercises = paper.versions(item, VARIANTS)
    for exercise, (sheet, key) in zip(exercises, by_variant(item), strict=True):
        (problem,) = inside(sheet, "section")
        text = words(inside(problem, "p")[0])
        texts.add(text)
        assert numbers_in(text) == numbers_in(on_paper(exercise.text).replace("-", "−"))
        assert not re.search(r"[\[{]|[1-9]\d{6}|\de-", text + " ".join(inside(key, "p", "step")))

        answer = as_given(inside(key, "p", "answer")[0], exercise)
        assert judge(exercise, answer).passed
        labels = list(answer) if isinstance(answer, dict) else ["Answer"]
        assert inside(problem, "p", "line") == labels
        results = check_working(key)
        for value in answer.values() if isinstance(answer, dict) else [answer]:
            assert pytest.approx(value, rel=6e-3) in results

        rows = [inside(row, "td") for row in inside(key, "tr")[1:]]
        assert len(rows) == len(item.mistakes)
        for value, meaning in rows:
            assert with_mathml(judge(exercise, as_given(value, exercise)).message) == meaning
    assert len(texts) >= VARIANTS - 3


@each(Question)
def test_the_keys_letter_is_the_right_option_on_the_sheet(item):
    letters = {without_comments(option.text): letter for letter, option in item.lettered.items()}
    orders = set()
    for sheet, key in by_variant(item):
        offered = dict(words(li).split(") ", 1) for li in inside(sheet, "li") if "<b>" in li)
        orders.add(tuple(offered.values()))
        assert sorted(offered.values()) == sorted(letters)
        right = words(inside(key, "p", "answer")[0])[0]
        assert judge_choice(item, letters[offered[right]]).passed
        for option, meaning in (inside(row, "td") for row in inside(key, "tr")[1:]):
            verdict = judge_choice(item, letters[offered[words(option)[0]]])
            assert (verdict.passed, with_mathml(verdict.message)) == (False, meaning)
    assert len(orders) > 1 or item.slug == "two-scanners-one-auc"


@each(WriteFunction)
def test_a_function_has_its_stub_on_the_sheet_and_once_in_the_key_a_solution(item):
    sheets, key = pages(item, variants=2)
    stub = inside(sheets, "pre")[0]
    blanks = inside(stub, "b", "blank")
    assert inside(inside(sheets, "section")[0], "p", "line") == [f"Blank {n}" for n in blanks]
    dotted = words(re.sub(r'<b class="blank">[A-Z]</b>', "...", stub))
    assert "..." in dotted
    assert stub_cell(item).startswith(dotted)
    assert "check(" not in dotted
    (code,) = [each for each in inside(key, "pre") if each != stub]
    names = {}
    exec(words(code), names)
    assert judge(item, names[answer_name(item)]).passed
    rows = [inside(inside(row, "td")[0], "span") for row in inside(key, "tr")[1:]]
    assert len(rows) == len({mistake.sentence for mistake in item.mistakes})
    for _, gives, should in rows:
        assert gives.removeprefix("gives ") != should.removeprefix("should give ")


def test_the_sheets_hold_nothing_of_the_key_and_need_no_network():
    sheets, key = pages(*ITEMS)
    assert not re.search(r"<!--|<script|src=|href=|url\(|\{\{|\$", sheets + key)
    for item in ITEMS:
        assert item.slug not in sheets or item.slug in item.text + item.title.lower()
        if isinstance(item, Question):
            secrets = [option.feedback for option in item.options]
        else:
            secrets = [item.reasoning, *item.hints, *(m.sentence for m in item.mistakes)]
        assert not any(with_mathml(secret) in sheets for secret in secrets if secret)


def asking(*texts, feedback="Why.", right=0):
    return Question("q", "Which?", [Option(t, feedback, i == right) for i, t in enumerate(texts)])


def orders_of(question):
    return {tuple(o.text for o in shuffled(question, v).options) for v in range(60)}


def test_a_sheet_is_the_same_whichever_option_is_right():
    first, second = (pages(asking("x", "y", "z", right=i), variants=5) for i in (0, 1))
    assert first[0] == second[0]
    assert first[1] != second[1]


@pytest.mark.parametrize(
    "question",
    [
        asking("Cats", "Dogs", "Mice", "Both a and b"),
        asking("Cats", "Dogs", "A and B", "Mice"),
        asking("Cats", "Dogs", "All of the above", "Mice"),
        asking("Cats", "Dogs", "Mice", feedback="Compare it with (b)."),
        asking("Cats", "Dogs", "Mice", feedback="Option C is closer."),
        asking("Cats", "Dogs", "Mice", feedback="The first option is closer."),
    ],
)
def test_options_that_are_referred_to_stay_put_and_the_teacher_is_told(question):
    assert orders_of(question) == {tuple(option.text for option in question.options)}
    assert "Not shuffled" in paper.export(Sheet("x", "X", [question], 2)).notes[-1]


def test_a_scale_runs_up_or_down_and_a_summary_stays_last():
    scale = ("About −5", "0.5", "About 1,000")
    assert orders_of(asking(*scale)) == {scale, scale[::-1]}
    orders = orders_of(asking("Cats", "Dogs", "Mice", "None of the above"))
    assert len(orders) == 6
    assert {order[-1] for order in orders} == {"None of the above"}
    words = ("None", "Some", "Most")
    assert orders_of(replace(asking(*words), ordered=True)) == {words, words[::-1]}


def share(part, whole):
    return part / whole


def awkward(part, whole):
    gap = part - (whole - 1)
    return -(gap**2) / (whole / 2) - -gap, (-part) ** 2 * whole**-1


def looping(part, whole):
    for _ in range(2):
        part /= whole
    return part


def by_hand(reference=share, part=5, whole=16, **more):
    numbers = {"part": part, "whole": whole}
    return ByHand(
        slug="s", prompt="{{part}} of {{whole}}", reference=reference, numbers=numbers, **more
    )


@pytest.mark.parametrize(
    ("part", "whole", "answer"),
    [(5, 16, "0.3125"), (2, 3, "≈ 0.667"), (24689, 2, "≈ 12,345"), (0.1 + 0.7, 4e-5, "20,000")],
)
def test_numbers_have_no_noise_and_a_half_rounds_up(part, whole, answer):
    sheets, key = pages(by_hand(part=part, whole=whole))
    assert inside(key, "p", "answer") == [answer]
    assert "9999" not in sheets + key


def test_the_working_keeps_its_brackets_and_each_value_has_a_line():
    sheets, key = pages(by_hand(awkward))
    assert check_working(key) == [-10, *awkward(5, 16)]
    assert inside(sheets, "p", "line")[-2:] == ["Value 1", "Value 2"]


def test_working_that_is_more_than_arithmetic_is_shown_as_code():
    names = {}
    exec(words(inside(pages(by_hand(looping, part=0.123456))[1], "pre")[0]), names)
    assert names["answer"] == looping(0.123456, 16)


def test_a_mistake_that_has_no_value_or_is_right_is_not_listed():
    mistakes = [
        Mistake("none", lambda part, whole: part / 0, "No value.", added_later=True),
        Mistake("same", share, "Right.", added_later=True),
        Mistake("upside-down", lambda part, whole: whole / part, "Upside down."),
    ]
    rows = inside(pages(by_hand(mistakes=mistakes))[1], "tr")[1:]
    assert [words(row) for row in rows] == ["3.2 Upside down."]


def test_an_exercise_whose_draw_fails_is_left_out_with_the_reason():
    broken = by_hand(draw=lambda rng: {"part": 1, "whole": 0})
    made = paper.export(Sheet("x", "X", [broken, asking("x", "y")], 2))
    assert "never well posed" in made.left_out["s"]
    assert b"There is 1 problem." in made.files["x-sheets.html"]


def test_a_teachers_text_stays_text():
    tag = "<script>x</script>"
    prose = rf"{tag} and $\text{{{tag}}}$"
    question = Question("q", prose, [Option(tag, prose, True), Option("y", prose)], title=tag)
    mistake = Mistake("m", lambda part, whole: tag, prose)
    exercise = replace(by_hand(), title=tag, prompt=prose, reasoning=prose, mistakes=[mistake])
    for page in pages(question, exercise):
        assert "<script" not in page
        assert words(page).count(tag) >= 7


@pytest.mark.parametrize("tex", ["x^", r"\frac{1}", r"\left( <b>", r"\begin{matrix} a", "x_1_2"])
def test_broken_tex_is_shown_as_it_was_typed(tex):
    assert with_mathml(f"${tex}$") == f"<p><code>{html.escape(tex)}</code></p>\n"


def test_a_formula_has_its_symbols_and_no_links_or_styles():
    formula = with_mathml(r"$\href{page}{a} < \style{color:red}{\beta} \text{R&D}$")
    assert words(formula) == "a<βR&D"
    assert not re.search("href|style=|R&D", formula)


def test_fewer_variants_replace_the_files_and_keep_their_numbers(tmp_path, capsys):
    command = ["export", "05", "--format", "paper", "--out", str(tmp_path), "--variants"]
    printed = []
    for count in (3, 2):
        assert cli.main([*command, str(count)]) == 0
        files = sorted(set(tmp_path.iterdir()) - {tmp_path / ".lessons-lock"})
        assert [file.name for file in files] == ["lessons-05-key.html", "lessons-05-sheets.html"]
        printed.append(inside(files[1].read_text(encoding="utf-8"), "article"))
    assert printed[1] == printed[0][:2]
    assert "Open lessons-05-sheets.html" in capsys.readouterr().out


@pytest.mark.slow
def test_the_same_command_gives_the_same_bytes(tmp_path):
    lessons = [lesson[:2] for lesson in catalogue.lessons()]
    script = "import sys; from lessons_lib.tools import cli; sys.exit(cli.main(sys.argv[1:]))"
    made = []
    for seed in "12":
        options = ["--format", "paper", "--variants", "2", "--extra", OWN, "--out", tmp_path / seed]
        command = [sys.executable, "-c", script, "export", *lessons, *options]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
        made.append([file.read_bytes() for file in sorted((tmp_path / seed).iterdir())])
    assert len(made[0]) == 2
    assert made[0] == made[1]
