"""The web's checker and a real kernel are given the same cells, and must say the same."""

import json
import random
from collections import Counter

import nbformat
import pytest
from nbclient import NotebookClient

from lessons_lib.exercises import catalogue, solution_code
from lessons_lib.tools.site import cells
from lessons_lib.tools.site.checking import checker

SETUP = "import math\nfrom lessons_lib import metrics\nfrom lessons_lib.practice import check"
LESSON = "clinic = metrics.Counts(tp=4, fn=1, fp=6, tn=89)\nn = 7"
EARLIER = ["precision-and-recall-by-hand", "write-precision"]
BY_HAND, FUNCTION = "specificity-by-hand", "write-recall"
# Each sets up a value, changes it in some way, and then reads it.
STORIES = [
    ("n = 2", "n += 3", "n"),
    ("def f():\n    return g", "g = 5", "f()"),
    ("d = {'a': [1]}", "d['a'].append(5)", "sum(d['a'])"),
    ("a = [1]\nb = a", "b.append(2)", "len(a)"),
    ("a = [3, 1]", "last = a.pop()", "a[-1]"),
    ("k = 1\ndef bump():\n    global k\n    k += 1", "bump()", "k"),
    ("a = []\ndef add(to):\n    to.append(1)", "add(a)", "len(a)"),
    ("class Box:\n    size = 1", "Box.size = 6", "Box.size"),
    ("it = iter([4, 5, 6])", "next(it)", "next(it)"),
    ("g = 1", "if g > 1:\n    g = 9", "g"),
    ("k = 3", "for k in range(9):\n    pass", "k"),
    ("g = 2", "[g := x for x in (7, 8)]", "g"),
    ("k = 4", "del k", "k"),
    ("from math import *", "pi = 3", "floor(pi * 10)"),
    ("sum = 12", "metrics = {}", "sum([1, 2]) + metrics.accuracy_score([1], [1])"),
    ("def len(x):\n    return 8", "math = 2", "len([]) + math.floor(1.5)"),
    ("clinic = None", "g = clinic.tp", "g"),
    ("answer = 3", "answer = answer + 1", "answer"),
]
SLIPS = ["1 / 0", "answer = (", "answer = ... + 1", "nothing_has_this_name"]


def generated(rng):
    """The code of three boxes. Two stories are dealt among them, sometimes with a slip."""
    stories, boxes = rng.sample(STORIES, 2), [[], [], []]
    for *steps, _ in stories:
        for place, step in zip(sorted(rng.choices([0, 0, 1, 1, 2], k=2)), steps, strict=True):
            boxes[place].append(step)
    if rng.random() < 0.3:
        box = rng.choice(boxes)
        box.insert(rng.randint(0, len(box)), rng.choice(SLIPS))
    value = " + 100 * ".join(f"({story[-1]})" for story in stories)
    slug, ending = rng.choice(
        [
            (BY_HAND, f"answer = {value}"),
            (BY_HAND, "answer = 204 / (204 + 36)"),
            (BY_HAND, "anwser = 1"),
            (FUNCTION, solution_code(catalogue.find(FUNCTION))),
        ]
    )
    boxes[2] += [ending, f"print('value:', {value})"]
    first, second, own = map("\n".join, boxes)
    return [
        checker.Cell(first, EARLIER[0]),
        checker.Cell(second, EARLIER[1]),
        checker.Cell(own, slug),
    ]


def told_in_order(story):
    """Each step has a box, so that no story depends on the luck of the draw."""
    codes = [*story[:2], f"print({story[2]})\nanswer = 204 / 240"]
    return list(map(checker.Cell, codes, [*EARLIER, BY_HAND]))


def on_the_web(first, second, own):
    setup, lesson = (
        [{"code": code} for code in cells.statements(nbformat.v4.new_code_cell(source))]
        for source in (SETUP, LESSON)
    )
    earlier = [*setup, first._asdict(), *lesson, second._asdict()]
    reply = json.loads(checker.check(json.dumps(own._asdict() | {"earlier": earlier})))
    if reply["status"] in ("crashed", "not attempted"):
        return "error", reply["printed"]
    return "not set" if "never sets" in reply["html"] else reply["html"], reply["printed"]


def in_a_notebook(cell):
    printed = "".join(output.text for output in cell.outputs if output.get("name") == "stdout")
    if any(output.output_type == "error" for output in cell.outputs):
        return "not set" if printed else "error", printed  # only `check` comes after the print
    card = next(output.data["text/plain"] for output in cell.outputs if "data" in output)
    return "not set" if "never sets" in card else card, printed


@pytest.mark.slow
def test_generated_answers_get_the_same_verdict_and_print_the_same(monkeypatch):
    monkeypatch.setattr(checker, "html", repr)
    rng, notebook, last_cells = random.Random(0), nbformat.v4.new_notebook(), []
    tries = [*map(told_in_order, STORIES), *(generated(rng) for _ in range(32))]
    for boxes in tries:
        first, second, own = (box.as_in_a_notebook for box in boxes)
        afresh = "get_ipython().reset()\nget_ipython().InteractiveTB.set_mode('Minimal')"
        sources = [afresh, SETUP, first, LESSON, second, own]
        notebook.cells += map(nbformat.v4.new_code_cell, sources)
        last_cells.append(notebook.cells[-1])
    NotebookClient(notebook, allow_errors=True, timeout=120).execute()

    ordered = zip(STORIES, last_cells, strict=False)
    assert [story[1] for story, cell in ordered if in_a_notebook(cell)[0] == "error"] == ["del k"]
    kinds = Counter()
    for boxes, cell in zip(tries, last_cells, strict=True):
        verdict, printed = in_a_notebook(cell)
        assert on_the_web(*boxes) == (verdict, printed), boxes
        kinds[verdict.partition(".")[0]] += 1
    assert all(kinds[kind] >= 3 for kind in ("Right", "Not yet", "error", "not set")), kinds
