"""The page's quick verdict, run by Node.js, against Python's and against a notebook's."""

import json
import random
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from lessons_lib.exercises import ByHand, catalogue, judge
from lessons_lib.exercises.diagnosis import by_hand
from lessons_lib.exercises.judging.typed import boxes_for, judge_typed
from lessons_lib.exercises.values import is_finite, parts_of, plain
from lessons_lib.tools.site.checking import boxes

BY_HAND = {slug: each for slug, each in catalogue.by_slug().items() if isinstance(each, ByHand)}
ONE, TWO = "specificity-by-hand", "precision-and-recall-by-hand"
BARE = [
    *(f"{{0:.{digits}g}}" for digits in (1, 2, 3, 4, 17)),
    *("{0:.2f}", "{0:.3f}", "{0:,.6f}", "= £{0:,.0f}", "{1:.4g} %", "{1:.4g}", "{2}", "{3}"),
]
WORKED = ["{0} × 7 ÷ 7", "({0} − 2²) + √16", "ln(exp(1)) x {1}% ", "-2^2 + 4 + {0}"]
RUBBISH = ["", " ", "0,625", "1 000", "tp / 8", "<b>", "1/0", "(1", "2(3)", "9^9^9", "٣", "0b1"]
NUMBERS = ["2", "3", "12", "0.5", ".5", "5.", "0", "1,000", "007", "1e3", "50%", "(1 + 2)", "√4"]
SIGNS = [*"+-*/^" * 3, *"().,% x×÷−√²£e#=_·", "**", "//", "*-", "ln(", "log2(", "math.exp(", "abs("]


@pytest.fixture(scope="module")
def on_the_page(tmp_path_factory):
    if not (node := shutil.which("node")):
        pytest.skip("This needs Node.js.")
    folder = tmp_path_factory.mktemp("scripts")
    shutil.copytree(Path(boxes.__file__).parents[1] / "static/exercises", folder / "exercises")
    script = shutil.copy(Path(__file__).with_name("quick_verdicts.js"), folder)
    (folder / "package.json").write_text('{"type": "module"}')

    def run(answers=(), codes=(), texts=()):
        keys = {slug: boxes.answer_key(BY_HAND[slug]) for slug in dict([*answers, *codes])}
        asked = {"keys": keys, "answers": answers, "codes": codes, "texts": texts}
        asked = json.dumps(asked, default=repr)
        done = subprocess.run([node, script], input=asked.encode(), capture_output=True, check=True)
        return json.loads(done.stdout)

    return run


def written(form, value):
    """The forms may give the value, its percentage, or a value just either side of it."""
    return form.format(value, 100 * value, value * (1 + 9e-7), value * (1 - 2e-6))


def answers_to(exercise, rng):
    names = boxes_for(exercise)
    versions = [exercise.reference, *(mistake.compute for mistake in exercise.mistakes)]
    values = [plain(version(**exercise.numbers)) for version in versions]
    right, *wrong = [
        [parts_of(value)[key] for key in parts_of(values[0])]
        for value in values
        if is_finite(value)
    ]
    rows = [[written(form, part) for part in row] for row in [right, *wrong] for form in BARE]
    rows += [[written(form, part) for part in right] for form in WORKED]
    rows.append([written(rng.choice(WORKED), part) for part in rng.choice(wrong)])
    for other in [*RUBBISH, *(repr(rng.choice(row)) for row in wrong), f"{rng.random():.3f}"]:
        rows.append([*map(repr, right)])
        rows[-1][rng.randrange(len(names))] = other
    return [dict(zip(names, row, strict=True)) for row in rows]


def jumble(rng):
    """Mostly numbers and signs in turn."""
    kinds = [NUMBERS, SIGNS] * rng.randint(0, 3) + [NUMBERS]
    return "".join(rng.choice(kind if rng.random() < 0.85 else SIGNS) for kind in kinds)


def in_a_notebook(exercise, code):
    exec(code, names := {})
    return judge(exercise, names["answer"], [f'{code}\n\ncheck("{exercise.slug}", answer)'])


def assert_it_follows(quick, full):
    """Python's verdict is the quick one, or adds to it if that was not final."""
    assert full.status == quick["status"]
    assert repr(full) == quick["html"] if quick["isFinal"] else repr(full).startswith(quick["html"])


def test_both_verdicts_agree_with_the_notebooks(on_the_page, monkeypatch):
    # The search for a cause that no one wrote down is slow, and changes no mark.
    monkeypatch.setattr(by_hand, "diagnose", lambda *_: None)
    rng, seen, named = random.Random(0), Counter(), set()
    answers = [(slug, typed) for slug, each in BY_HAND.items() for typed in answers_to(each, rng)]
    for (slug, typed), quick in zip(answers, on_the_page(answers)["verdicts"], strict=True):
        exercise = BY_HAND[slug]
        seen[quick.get("status"), quick["isFinal"]] += 1
        if "status" not in quick:
            assert {"9^9^9", "٣", "0b1"} & {*typed.values()}, typed
            continue
        full = boxes.diagnosis(exercise, typed, quick.get("likely"))
        assert_it_follows(quick, full)
        if full.status == "not attempted":
            continue
        notebooks = in_a_notebook(exercise, quick["code"])
        assert notebooks.status == full.status, (slug, typed)
        assert full.message.endswith(notebooks.message), (slug, typed)
        if quick["isFinal"] and not full.passed:
            named.add((slug, notebooks.mistake))
        elif "You have `" in full.message:
            said = full.message.partition(" right, so")[0].split("`")[1::2]
            assert [*quick["marks"]] == said
            seen["partly right"] += 1
    assert named >= {(slug, m.name) for slug, each in BY_HAND.items() for m in each.mistakes}
    assert len(seen) == 6
    assert min(seen.values()) > 50, seen


def test_any_text_is_read_as_python_reads_it(on_the_page, monkeypatch):
    monkeypatch.setattr("lessons_lib.exercises.judging.typed.judge", lambda _, value, __: value)
    rng, seen = random.Random(0), Counter()
    texts = sorted({jumble(rng) for _ in range(10_000)} - {" "})
    for text, read in zip(texts, on_the_page(texts=texts)["read"], strict=True):
        ours = judge_typed(BY_HAND[ONE], {"": text})
        seen.update(read.keys() - {"hasWorking"})
        if "value" in read:
            assert read["value"] == pytest.approx(ours, rel=1e-9), text
        elif "fault" in read:
            assert ours.status == "not attempted", text
    assert min(seen["value"], seen["fault"]) > 1000, seen


def test_a_mistakes_value_that_is_reached_by_chance_is_not_blamed_on_it(on_the_page):
    exercise, typed = BY_HAND["noisy-labels-by-hand"], {"": "(450 * .8 + 50 * .8) / 500"}
    (quick,) = on_the_page([(exercise.slug, typed)])["verdicts"]
    full = boxes.diagnosis(exercise, typed, quick["likely"])
    assert (quick["likely"], full.mistake) == ("ceiling", "wrong-number")
    assert "gives the same value" in quick["html"]
    assert_it_follows(quick, full)


@pytest.mark.parametrize(("text", "mistake"), [("50.9", "100 times too large"), ("0.51", "digits")])
def test_the_usual_slips_need_no_python(on_the_page, text, mistake):
    (quick,) = on_the_page([("f1-by-hand", {"": text})])["verdicts"]
    assert quick["isFinal"]
    assert mistake in quick["html"]


def test_the_diagnosis_speaks_of_boxes():
    full = boxes.diagnosis(BY_HAND[TWO], {"precision": "15 / 50", "recall": "15 / 15 + 5"}, None)
    assert full.mended == "Precision = 15 / 50\nRecall = 15 / (15 + 5)"
    full = boxes.diagnosis(BY_HAND[TWO], {"precision": "0.3", "recall": "0.123"}, None)
    assert (full.expected, full.details) == ("Recall = 0.75", "")


def test_stored_code_goes_into_boxes_only_if_nothing_is_lost(on_the_page):
    halves = {"precision": "15 / 50", "recall": ""}
    cases = [
        (ONE, "answer = 204 / (204 + 36)\n", {"": "204 / (204 + 36)"}),
        (ONE, "answer=...", {"": ""}),
        (TWO, 'answer = {"precision": 15 / 50, "recall": ...}', halves),
        (TWO, "answer = {\n    'recall': ...,\n    'precision': 15 / 50,\n}", halves),
        *((ONE, f"answer = {e}", None) for e in ("2^3", "1,000", "5%3", "1  # why", "(1", "n / 2")),
        (ONE, "n = 204\nanswer = 0.85", None),
        (ONE, "answer = 0.85\nn = 204", None),
        (ONE, "", None),
        (TWO, 'answer = {"precision": 1}', None),
        (TWO, 'answer = {"precision": 1, "recall": 2, "recall": 3}', None),
        (TWO, "answer = (0.3, 0.75)", None),
    ]
    split = on_the_page(codes=[case[:2] for case in cases])["split"]
    assert split == [case[2] for case in cases]
