"""What the browser's Python does with a visitor's code, tried here on the ordinary one."""

import json
import sys

import pytest

from lessons_lib.tools import sources
from lessons_lib.tools.site import cells
from lessons_lib.tools.site.checking import checker, loop_limits


def request(code, earlier, slug):
    """Text in `earlier` is the box of another exercise."""
    above = [{"slug": "mae-by-hand", "code": e} if isinstance(e, str) else e for e in earlier]
    return json.dumps({"slug": slug, "code": code, "earlier": above})


def check(code, earlier=(), slug="first-share"):
    return json.loads(checker.check(request(code, earlier, slug)))


def lesson_above(lesson, slug):
    code = cells.code_in(sources.read(lesson))
    return [each for each in code[: code.index({"slug": slug})] if "code" in each]


@pytest.fixture
def as_text(monkeypatch):
    monkeypatch.setattr(checker, "html", repr)


@pytest.fixture
def without_sklearn(monkeypatch):
    for name in ["sklearn", *(name for name in sys.modules if name.startswith("sklearn."))]:
        monkeypatch.setitem(sys.modules, name, None)


@pytest.mark.parametrize(
    ("code", "status", "says"),
    [
        ("answer = 1970 / 2000", "right", "Right"),
        ('answer = 0.985\ncheck("first-share", answer)', "right", "Right"),
        ('check("first-share", 0.985)', "right", "Right"),
        ("answer = 30 / 2000", "wrong", "Show a hint"),
        ("answer = ...", "not attempted", "Replace each"),
        ("answer = ... / 2000", "not attempted", "Replace each"),
        ("0.985", "wrong", "never sets"),
        ("answer = (1970 / 2000", "crashed", "line 1"),
        ("answer = 98.5%", "crashed", "Leave out the % sign"),
        ("answer = ...0.985", "crashed", "three dots are still there"),
        ("answer = {\u201cshare\u201d: 1}", "crashed", "quotes are curly"),
        ("answer = 1970 ÷ 2000  # Zoë\u2019s", "crashed", "does not know that sign"),
        ("answer = log2(3)", "crashed", "math.log2"),
        ("answer = input()", "crashed", "cannot be used here"),
        ("raise SystemExit", "crashed", "SystemExit"),
        ("raise ValueError('<img src=x>')", "crashed", "&lt;img"),
        ("import no_such_library", "crashed", "There is no module called"),
    ],
)
def test_verdicts(code, status, says):
    reply = check(code)
    assert reply["status"] == status
    assert says in reply["html"]


def test_an_earlier_exercises_answer_is_not_taken_for_a_try_at_this_one():
    assert "never sets" in check("anwser = 0.985", ["answer = 0.5"])["html"]


def test_earlier_code_runs_only_if_it_is_linked_and_prints_nothing(tmp_path):
    unlinked = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    earlier = ["def share(a, b):\n    return a / b", "well = print('noise') or 1970", unlinked]
    reply = check("answer = share(well, 2000)\nanswer", earlier)
    assert (reply["status"], reply["printed"]) == ("right", "0.985\n")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "earlier",
    [
        ["def well():\n    return 2000 - ill", "ill = 30"],
        ["d = {'a': [1965]}", "d['a'].append(5)", "well = lambda: sum(d['a'])"],
        ["def well():\n    return 1970\nwhile True:\n    pass"],
    ],
)
def test_a_right_answer_may_lean_on_earlier_cells(earlier, monkeypatch):
    monkeypatch.setattr(loop_limits, "SECONDS", 0.05)
    assert check("answer = well() / 2000", earlier)["status"] == "right"


def test_an_unset_name_is_not_blamed_on_a_library(without_sklearn, as_text):
    above = lesson_above("08_roc_curve", "write-roc-point")
    code = "def roc_point(y_true, y_score, threshold):\n    return sum(y), 0"
    said = check(code, above, "write-roc-point")["html"]
    assert "own `y` exists only in a notebook" in said
    assert "pandas" not in said

    said = check(code.replace("sum(y)", "fit_and_predict([1])"), above, "write-roc-point")["html"]
    assert "`make_pipeline` works only in a notebook" in said
    said = check(code.replace("sum(y)", "1 / 0 + y"), above, "write-roc-point")["html"]
    assert "notebook" not in said


def test_what_the_lesson_could_not_finish_is_not_left_half_made(without_sklearn, as_text):
    above = lesson_above("09_auc", "average-precision-by-hand")
    said = check("answer = len(scores)", above)["html"]
    assert "own `scores` exists only in a notebook" in said


def test_one_check_leaves_nothing_for_the_next():
    assert check("well = 1970\nanswer = well / 2000")["status"] == "right"
    assert check("answer = well / 2000")["status"] == "crashed"


def test_an_endless_loop_is_stopped_and_its_printing_cut_short(monkeypatch):
    monkeypatch.setattr(loop_limits, "SECONDS", 0.2)
    reply = check("while True:\n    print('again')")
    assert "did not finish" in reply["html"]
    assert reply["printed"].endswith("(No more is shown.)\n")
    assert len(reply["printed"]) < 5100


@pytest.mark.parametrize(
    ("code", "needs"),
    [
        ("answer = 1", False),
        ("answer = (", False),
        ("rained = 3\nanswer = math.log(rained)", False),
        ("import numpy", True),
        ("np.mean([1])", True),
    ],
)
def test_numpy_is_needed_only_by_code_that_uses_it(code, needs):
    above = lesson_above("10_log_loss", "log-loss-by-hand")
    assert checker.needs_numpy(request(code, above, "first-share")) == needs
