"""A visitor answers questions and exercises, leaves, and comes back."""

import zipfile

import pytest
from playwright.sync_api import expect

from lessons_lib.exercises import Exercise, Question, Repair, TableExercise, catalogue
from lessons_lib.exercises.solutions import solution_code

from .visiting import PHONE, Visitor

LESSON = "05_cancer_screening"
RECALL = "def recall(y_true, y_pred):\n"
USE_THE_OPENERS_PYTHON = """if (opener) window.Worker = function (address, options) {
    return opener.python ??= new opener.Worker(address, options);
}"""


def own(lesson, kind):
    return [item for item in catalogue.of_lesson(lesson) if isinstance(item, kind)]


def test_a_lesson_on_a_phone_from_start_to_finish(visit):
    visitor = visit(**PHONE, loads_python=True, predicts=True)
    page = visitor.open("index")
    page.locator(".lesson-map").get_by_role("link", name="Cancer screening").tap()
    page.wait_for_load_state()
    assert not [each for each in visitor.fetched if each.startswith("_python")]

    for question in own(LESSON, Question):
        panel, after = visitor.question(question.slug), page.locator(f".after-{question.slug}")
        expect(after.first).to_be_hidden()
        expect(panel.locator(".lesson-card:visible")).to_have_count(0)
        replies = set()
        for letter in question.lettered:
            panel.locator(f"button[value='{letter}']").tap()
            reply = panel.locator(".lesson-feedback").inner_text()
            assert reply.startswith("Right") == (letter == question.right_letter)
            replies.add(reply)
        assert len(replies) == len(question.lettered)
        expect(after.first).to_be_visible()

    by_hand = catalogue.find("precision-and-recall-by-hand")
    assert "Not attempted" in visitor.check(by_hand.slug)
    swapped = 'answer = {"precision": 15 / 20, "recall": 15 / 50}'
    assert by_hand.mistakes[0].sentence in visitor.check(by_hand.slug, swapped)
    verdict = visitor.exercise(by_hand.slug).locator(".lesson-verdict")
    expect(verdict.get_by_text(by_hand.hints[0][:20])).to_be_hidden()
    verdict.get_by_text("Show a hint").tap()
    expect(verdict.get_by_text(by_hand.hints[0][:20])).to_be_visible()
    assert "Brackets" in visitor.check("specificity-by-hand", "answer = 204 / 204 + 36")

    for exercise in own(LESSON, Exercise):
        assert visitor.check(exercise.slug, solution_code(exercise)).startswith("Right")
    visitor.exercise("write-recall").locator("textarea").fill("# half a thought")

    page.reload()
    expect(visitor.exercise("write-recall").locator("textarea")).to_have_value("# half a thought")
    expect(visitor.exercise("write-recall")).to_contain_text("You have changed your answer")
    expect(visitor.exercise(by_hand.slug).locator(".lesson-verdict")).to_contain_text("Right")
    expect(page.locator(".lesson-veiled")).to_have_count(0)
    expect(page.locator(".lesson-steps")).to_contain_text("right in 2 tries")
    visitor.open("index")
    expect(page.locator(".lesson-map li", has_text="Cancer screening")).to_contain_text("finished")
    expect(page.locator(".lesson-state", has_text="not started")).to_have_count(
        len(catalogue.lessons()) - 1
    )


@pytest.fixture(scope="module")
def in_a_second_tab(served):
    """A visitor whose pages share one Python, which belongs to the tab that opened theirs."""
    visitor = Visitor(*served, loads_python=True)
    visitor.context.add_init_script(USE_THE_OPENERS_PYTHON)
    first = visitor.open("glossary")
    with first.expect_popup() as second:
        first.evaluate("void open(location.href)")
    visitor.page = second.value
    yield visitor
    visitor.context.close()


@pytest.fixture
def with_python(in_a_second_tab):
    """Python is loaded anew only after numpy, which each lesson must ask for itself."""
    yield (visitor := in_a_second_tab)
    faults, fetched = visitor.faults.copy(), visitor.fetched.copy()
    visitor.faults.clear()
    visitor.fetched.clear()
    if any("numpy" in each for each in fetched):
        visitor.page.evaluate("opener.python.terminate(); delete opener.python")
    assert faults == []


@pytest.mark.parametrize("lesson", catalogue.lessons())
def test_every_reference_passes(with_python, lesson):
    visitor = with_python
    page = visitor.open(lesson)
    with_a_box = [each for each in own(lesson, Exercise) if not isinstance(each, TableExercise)]
    expect(page.locator(".lesson-exercise")).to_have_count(len(with_a_box))
    expect(page.locator(".lesson-table-exercise")).to_have_count(len(own(lesson, TableExercise)))
    expect(page.locator(".lesson-question")).to_have_count(len(own(lesson, Question)))
    for exercise in with_a_box:
        assert visitor.check(exercise.slug).startswith("Not attempted"), exercise.slug
        assert visitor.check(exercise.slug, solution_code(exercise)).startswith("Right")


def test_a_repair_can_be_read_and_does_not_stop_a_visitor_from_finishing(visit):
    lesson, visitor = "21_too_good_to_be_true", visit(**PHONE)
    page = visitor.open(lesson)
    for question in own(lesson, Question):
        visitor.question(question.slug).locator(f"button[value='{question.right_letter}']").tap()
    for exercise in own(lesson, Exercise):
        if not isinstance(exercise, TableExercise):
            visitor.check(exercise.slug, solution_code(exercise))
    expect(page.locator(".lesson-steps .lesson-state")).to_have_text("finished")

    repair = visitor.exercise(own(lesson, Repair)[0].slug)
    expect(repair.get_by_role("img", name="Labels shuffled")).to_be_visible()
    expect(repair.locator(".lesson-solution pre")).to_be_hidden()
    repair.get_by_text("Show the solution").tap()
    expect(repair.locator(".lesson-solution pre")).to_be_visible()
    assert lesson in repair.get_by_role("link", name="Binder").get_attribute("href")

    visitor.open("20_a_whole_evaluation")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download its data").tap()
    with zipfile.ZipFile(download.value.path()) as data:
        assert {"data/flights.csv", "data/README.md"} <= set(data.namelist())


def test_python_loads_when_an_exercise_comes_near_and_numpy_when_it_is_imported(visit):
    visitor = visit(loads_python=True)
    visitor.open("00_start_here")
    exercise = visitor.exercise("first-share")
    exercise.scroll_into_view_if_needed()
    expect(exercise.get_by_role("status")).to_have_text("Loading Python…")
    assert visitor.check("first-share", "answer = 1970 / 2000").startswith("Right")
    assert not [each for each in visitor.fetched if "numpy" in each]
    code = "import numpy as np\nanswer = np.mean([0] * 30 + [1] * 1970)\nprint('<b>', answer)"
    assert visitor.check("first-share", code).startswith("Right")
    expect(exercise.get_by_role("log")).to_have_text("<b> 0.985")
    assert "open the lesson as a notebook" in visitor.check("first-share", "import sklearn")


def test_an_answer_can_use_the_cells_above_it(visit):
    visitor = visit()
    visitor.open("08_roc_curve")
    helper = "def rate():\n    return sum(d['a']) / total\nd = {'a': [1]}\ntotal = sum = 4"
    visitor.exercise("roc-rates-by-hand").locator("textarea").fill(helper)
    visitor.exercise("precision-at-a-roc-point").locator("textarea").fill("d['a'].append(5)")
    right = solution_code(catalogue.find("write-roc-point"))
    code = f"{right}\nprint(rate(), len(y_score), north.total)"
    assert visitor.check("write-roc-point", code).startswith("Right")
    expect(visitor.exercise("write-roc-point").get_by_role("log")).to_have_text("1.5 10 10")
    said = visitor.check("write-roc-point", "def roc_point(a, b, c):\n    return sum(y), 0")
    assert ("own y exists only in a notebook" in said, "pandas" in said) == (True, False)


def test_the_checker_survives_code_that_never_ends(visit):
    visitor = visit()
    visitor.open(LESSON)
    for endless in (f"{RECALL}    while True:\n        pass", "sum(range(10**14))"):
        assert "did not finish" in visitor.check("write-recall", endless)
        expect(visitor.exercise("write-recall").locator("textarea")).to_have_value(endless)
    right = solution_code(catalogue.find("write-recall"))
    assert visitor.check("write-recall", right).startswith("Right")


def test_a_lost_connection_is_reported_and_the_next_check_works(visit):
    visitor = visit()
    visitor.open(LESSON)
    visitor.context.route("**/python_stdlib.zip", lambda route: route.abort())
    assert visitor.check("specificity-by-hand", "answer = 204 / 240") == ""
    expect(visitor.exercise("specificity-by-hand")).to_contain_text("could not be loaded")
    visitor.context.unroute("**/python_stdlib.zip")
    assert visitor.check("specificity-by-hand").startswith("Right")


def test_the_box_indents_and_the_keyboard_can_leave_it(visit):
    visitor = visit()
    page = visitor.open(LESSON)
    box = visitor.exercise("write-recall").locator("textarea")
    box.fill("")
    page.keyboard.type(f"{RECALL}if y_true:\npass\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return 1")
    expect(box).to_have_value(f"{RECALL}    if y_true:\n        pass\n    return 1")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(visitor.exercise("write-recall").get_by_role("button", name="Check")).to_be_focused()


def test_two_tabs_keep_each_others_answers(visit):
    visitor = visit()
    first, second = visitor.open(LESSON), visitor.context.new_page()
    second.goto(first.url)
    first.locator("#answer-write-recall textarea").fill("one")
    second.locator("#answer-write-precision textarea").fill("two")
    for page in (first, second):
        expect(page.locator("#answer-write-recall textarea")).to_have_value("one")
        expect(page.locator("#answer-write-precision textarea")).to_have_value("two")
