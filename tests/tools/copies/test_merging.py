"""What becomes of each kind of cell when a lesson that was worked on is updated."""

import copy
import itertools
import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lessons_lib.tools import sources
from lessons_lib.tools.copies.cells import cell_hashes
from lessons_lib.tools.copies.cells.merging import merge

from .changes import TAGS, revise, work_on

pytestmark = pytest.mark.slow

STUB = 'def half(x):\n    return ...\n\n\ncheck("write-half", half)'
ANSWER = STUB.replace("...", "x / 2")


def old_lesson():
    return [
        new_markdown_cell("# Title\n\nA first paragraph.\n\nA second one.", id="text"),
        new_code_cell("from math import floor", id="imports"),
        new_code_cell("rate = 0.5\ncases = 10", id="numbers"),
        new_markdown_cell("Write `half`.", id="prompt"),
        new_code_cell(STUB, id="stub", metadata={"tags": ["exercise"]}),
        new_markdown_cell("## Summary", id="summary"),
    ]


def new_lesson():
    return [
        new_markdown_cell("# Title\n\nA first paragraph."),
        new_markdown_cell("A second one, reworded."),
        new_code_cell("from math import ceil, floor"),
        new_code_cell("rate = 0.25\ncases = 10"),
        new_markdown_cell("Write `half`.", id="prompt"),
        new_code_cell(STUB, id="stub", metadata={"tags": TAGS}),
        new_code_cell("progress()"),
        new_markdown_cell("## Summary", id="summary"),
    ]


def texts(cells):
    return [cell.source for cell in cells]


def described(cells):
    return [cell_hashes.of_course(cell) for cell in cells]


def run_all(cells):
    names = {"check": lambda *_: None, "progress": lambda: None}
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


@pytest.fixture
def mine():
    return old_lesson()


@pytest.fixture(params=["ids kept", "ids stripped", "ids regenerated", "CRLF"])
def update(request):
    """Merge, after an editor has had its way with the learner's file."""

    def merged(cells, old=None, new=None):
        cells = copy.deepcopy(cells)
        for n, cell in enumerate(cells):
            if request.param == "ids stripped":
                del cell["id"]
            elif request.param == "ids regenerated":
                cell.id = str(n)
            elif request.param == "CRLF":
                cell.source = cell.source.replace("\n", "\r\n")
        result = merge(described(old or old_lesson()), cells, new or new_lesson())
        assert len({cell.id for cell in result}) == len(result)
        nbformat.validate(new_notebook(cells=result))
        for cell in result:
            cell.source = cell.source.replace("\r", "")
        return result

    return merged


def test_an_answer_keeps_its_output_and_gains_the_new_tags(mine, update):
    right = [new_output("stream", text="Right.")]
    mine[4].update(source=ANSWER, outputs=right, execution_count=3)
    merged = update(mine)
    assert texts(merged) == [text.replace(STUB, ANSWER) for text in texts(new_lesson())]
    assert (merged[5].outputs, merged[5].execution_count) == (right, 3)
    assert merged[5].metadata.tags == TAGS


@pytest.mark.parametrize(
    ("mishap", "answer"),
    [
        ("no check line", ["def half(y):\n    return y / 2"]),
        ("moved", [ANSWER]),
        ("retyped", ["half = lambda x: x / 2\ncheck('write-half', half)"]),
        ("raw", [ANSWER]),
        ("markdown", [ANSWER]),
        ("split", ANSWER.split("\n\n\n")),
        ("duplicated", [ANSWER, ANSWER.replace("/ 2", "* 0.5")]),
    ],
)
def test_an_answer_is_found_after_a_mishap(mine, update, mishap, answer):
    stub = mine.pop(4)
    cells = [new_code_cell(text, metadata=copy.deepcopy(stub.metadata)) for text in answer]
    if mishap == "retyped":
        cells[0].metadata.clear()
    elif mishap != "split":
        cells[0].id = stub.id
    if mishap in ("raw", "markdown"):
        cells[0].cell_type = mishap
        del cells[0]["outputs"], cells[0]["execution_count"]
    place = 1 if mishap == "moved" else 4
    mine[place:place] = cells

    merged = update(mine)
    assert texts(merged) == texts(new_lesson()[:5]) + answer + texts(new_lesson()[6:])
    assert all(cell.metadata.tags == TAGS for cell in merged[5 : 5 + len(answer)])
    assert run_all(merged)["half"](3) == 1.5


def test_a_corrected_stub_is_shown_below_the_answer(mine, update):
    mine[4].source = ANSWER
    new = new_lesson()
    new[5].source = STUB.replace("(x)", "(number)")
    answer, label = update(mine, new=new)[5:7]
    assert answer.source == ANSWER
    assert label.cell_type == "markdown"
    assert new[5].source in label.source


def test_own_cells_stay_after_what_they_followed(mine, update):
    picture = {"a.png": {"image/png": "AAAA"}}
    mine.insert(5, new_code_cell("half(4)"))
    mine.insert(1, new_markdown_cell("![mine](attachment:a.png)", attachments=picture))
    mine.insert(0, new_markdown_cell("My name"))
    merged = update(mine)
    expected = texts(new_lesson())
    expected.insert(6, "half(4)")
    expected.insert(2, mine[2].source)
    assert texts(merged) == ["My name", *expected]
    assert merged[3].attachments == picture


def test_an_edit_stays_where_the_course_changed_nothing(mine, update):
    mine[5].source += "\n\nIn my own words."
    assert texts(update(mine)) == [*texts(new_lesson())[:-1], mine[5].source]


def test_deleted_cells_come_back(mine, update):
    assert texts(update(mine[:1])) == texts(new_lesson())


@pytest.mark.parametrize("how", ["edited", "split", "copied", "joined"])
def test_an_old_cell_cannot_undo_a_correction(mine, update, how):
    if how == "edited":
        mine[2].source = theirs = "rate = 0.5\ncases = 99  # ```"
    elif how == "split":
        mine[2].source = "cases = 10"
        mine.insert(3, new_code_cell(theirs := "rate = 0.5"))
    elif how == "copied":
        mine.append(new_code_cell(theirs := mine[2].source))
    else:
        mine[1].source = theirs = f"{mine[1].source}\n\n{mine.pop(2).source}"
    merged = update(mine)
    assert (run_all(merged)["rate"], run_all(merged)["cases"]) == (0.25, 10)
    assert any(text.startswith("**Your version") and theirs in text for text in texts(merged))


def test_an_import_added_to_a_corrected_cell_still_serves_their_answer(mine, update):
    mine[1].source += "\nfrom operator import truediv"
    mine[4].source = STUB.replace("...", "truediv(x, 2)")
    names = run_all(update(mine))
    assert (names["half"](3), names["ceil"](0.5)) == (1.5, 1)


def test_a_version_that_was_set_aside_is_labelled_only_once(mine, update):
    mine[0].source += "\n\nMy note."
    second, third = new_lesson(), new_lesson()
    third[0].source = "# A new title"
    once = update(mine, new=second)
    assert texts(update(once, second, third)) == ["# A new title", *texts(once)[1:]]


def test_a_corrected_cell_shows_that_it_was_run_but_not_its_old_output(mine, update):
    mine[2].update(outputs=[new_output("stream", text="5.0")], execution_count=2)
    corrected = update(mine)[3]
    assert (corrected.outputs, corrected.execution_count) == ([], 2)


@pytest.mark.parametrize("lesson", sources.lessons())
def test_random_updates_lose_no_text_and_bring_every_cell_in_order(lesson):
    blank = sources.blank(lesson).cells
    for seed in range(10):
        rng = random.Random(f"{lesson}/{seed}")
        by_author, by_learner = (map(f"{w}_{{}}_".format, itertools.count()) for w in "AL")
        old = saved = blank
        for _ in range(2):
            saved, new = work_on(saved, rng, by_learner), revise(old, rng, by_author)
            merged = merge(described(old), saved, new)
            nbformat.validate(new_notebook(cells=merged))

            for text in texts(saved):
                assert "L_" not in text or any(text in each for each in texts(merged)), seed
            course = [cell for cell in merged if cell.id in {each.id for each in new}]
            assert [cell.id for cell in course] == [cell.id for cell in new], seed
            for got, wanted in zip(course, new, strict=True):
                if got.source != wanted.source:  # only an answer, or an edit to an unchanged cell
                    assert got.source in texts(saved), seed
                    unchanged = cell_hashes.hashes(wanted.source) in {
                        each.lines for each in described(old)
                    }
                    assert unchanged or sources.exercise_in(wanted), seed
            old, saved = new, merged
