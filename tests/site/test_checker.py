"""What the browser's Python does with a visitor's code, tried here on the ordinary one."""

import json

import pytest

from lessons_lib.site import checker, loop_limits


def check(code, earlier=(), slug="first-share"):
    return json.loads(checker.check(json.dumps({"slug": slug, "code": code, "earlier": earlier})))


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
        ("import no_such_library", "crashed", "open the lesson as a notebook"),
    ],
)
def test_verdicts(code, status, says):
    reply = check(code)
    assert reply["status"] == status
    assert says in reply["html"]


def test_an_earlier_exercises_answer_is_never_marked():
    assert check("answer", ["answer = 0.985"])["status"] != "right"


def test_earlier_code_runs_only_if_it_is_used_and_prints_nothing():
    earlier = ["def share(a, b):\n    return a / b", "well = print('noise') or 1970", "1 / 0"]
    reply = check("answer = share(well, 2000)\nanswer", earlier)
    assert (reply["status"], reply["printed"]) == ("right", "0.985\n")


def test_one_check_leaves_nothing_for_the_next():
    assert check("well = 1970\nanswer = well / 2000")["status"] == "right"
    assert check("answer = well / 2000")["status"] == "crashed"


def test_an_endless_loop_is_stopped_and_its_printing_cut_short(monkeypatch):
    monkeypatch.setattr(loop_limits, "SECONDS", 0.2)
    reply = check("while True:\n    print('again')")
    assert "did not finish" in reply["html"]
    assert reply["printed"].endswith("(No more is shown.)")
    assert len(reply["printed"]) < 5100


@pytest.mark.parametrize(
    ("code", "needs"), [("answer = 1", False), ("import numpy", True), ("np.mean([1])", True)]
)
def test_numpy_is_needed_only_by_code_that_uses_it(code, needs):
    request = {"slug": "first-share", "code": code, "earlier": ["import numpy as np"]}
    assert checker.needs_numpy(json.dumps(request)) == needs
