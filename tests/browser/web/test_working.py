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
    swapped = ["15 / 20", "15 / 50"]
    assert by_hand.mistakes[0].sentence in visitor.check(by_hand.slug, swapped)
    panel = visitor.exercise(by_hand.slug)
    expect(panel.get_by_text(by_hand.hints[0][:20])).to_be_hidden()
    panel.get_by_text("Show a hint").tap()
    expect(panel.get_by_text(by_hand.hints[0][:20])).to_be_visible()
    assert "Brackets" in visitor.check("specificity-by-hand", ["204 / 204 + 36"])

    for exercise in own(LESSON, Exercise):
        assert visitor.check(exercise.slug, solution_code(exercise)).startswith("Right")
    visitor.editor("write-recall").fill("# half a thought")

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


def test_boxes_are_judged_with_no_python_which_then_only_adds_to_the_verdict(visit):
    visitor, slug = visit(**PHONE), "precision-and-recall-by-hand"
    page, panel = visitor.open(LESSON), visitor.exercise(slug)
    verdict, check = panel.locator(".lesson-verdict"), panel.get_by_role("button", name="Check")
    panel.get_by_label("Precision", exact=True).tap()
    page.keyboard.type("15")
    panel.get_by_role("button", name="divided by").tap()
    page.keyboard.type("50\n0.3")
    check.evaluate("button => button.scrollIntoView({block: 'end'})")
    check.tap()
    expect(verdict).to_be_in_viewport(ratio=1)
    expect(verdict).to_have_text("Not yet.")
    expect(panel.locator(".lesson-right input")).to_have_value("15/50")

    recall = panel.get_by_label("Recall", exact=True)
    for text, words in [("0,75", "a point"), ("75%", "Right."), ("15 / 15 + 5", "Not yet.")]:
        recall.fill(text)
        recall.press("Enter")
        expect(verdict).to_contain_text(words)
    assert not [each for each in visitor.fetched if each.startswith("_python")]
    panel.get_by_text("Show a hint").tap()
    page.evaluate("startPython()")
    expect(verdict).to_contain_text("Brackets are missing", timeout=120_000)
    expect(panel.get_by_text("Hint 1 of")).to_be_visible()
    expect(page.locator(".lesson-steps")).to_contain_text("right in 2 tries")


def test_python_loads_when_a_box_for_code_comes_near_and_numpy_when_it_is_imported(visit):
    visitor = visit(loads_python=True)
    visitor.open("00_start_here", "answer-first-share").wait_for_load_state("networkidle")
    assert not [each for each in visitor.fetched if "_python" in each or "codemirror" in each]
    exercise = visitor.exercise("first-share")
    visitor.editor("first-share")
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
    visitor.editor("roc-rates-by-hand").fill(helper)
    visitor.editor("precision-at-a-roc-point").fill("d['a'].append(5)")
    right = solution_code(catalogue.find("write-roc-point"))
    code = f"{right}\nprint(rate(), len(y_score), north.total)"
    assert visitor.check("write-roc-point", code).startswith("Right")
    expect(visitor.exercise("write-roc-point").get_by_role("log")).to_have_text("1.5 10 10")
    said = visitor.check("write-roc-point", "def roc_point(a, b, c):\n    return sum(y), 0")
    assert ("own y exists only in a notebook" in said, "pandas" in said) == (True, False)


def test_code_can_use_the_answer_in_the_boxes_above_it(visit):
    visitor = visit()
    visitor.open(LESSON)
    visitor.exercise("specificity-by-hand").get_by_label("Your answer").fill("√16 + 50%")
    visitor.check("write-recall", "print(answer)")
    expect(visitor.exercise("write-recall").get_by_role("log")).to_have_text("4.5")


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


def test_the_editor_takes_over_what_was_typed_indents_and_lets_the_keyboard_leave(visit):
    visitor, held = visit(), []
    page, panel = visitor.open(LESSON), visitor.exercise("write-recall")
    page.route("**/codemirror-view/*", lambda route: held.append(route))
    with page.expect_request("**/codemirror-view/*"):
        panel.scroll_into_view_if_needed()
    panel.locator("textarea").fill("def recall(y_true, y_pred)")
    page.unroute("**/codemirror-view/*")  # which lets the held request go on
    expect(editor := visitor.editor("write-recall")).to_be_focused()
    page.keyboard.type(":\nif y_true:\nx = 1\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return 1")
    typed = f"{RECALL}    if y_true:\n        x = 1\n    "
    expect(panel.locator("textarea")).to_have_value(f"{typed}return 1")
    page.keyboard.press("Tab")
    expect(panel.locator("textarea")).to_have_value(f"{typed}    return 1")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(check := panel.get_by_role("button", name="Check")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(editor).to_be_focused()
    page.keyboard.press("Tab")  # they are only passing through
    expect(check).to_be_focused()


def test_two_tabs_keep_each_others_answers(visit):
    visitor = visit()
    first, second = visitor.open(LESSON), visitor.context.new_page()
    second.goto(first.url)
    second.locator("#answer-specificity-by-hand input").fill("two")
    visitor.editor("write-recall").fill("one")
    for page in (first, second):
        expect(page.locator("#answer-write-recall textarea")).to_have_value("one")
        expect(page.locator("#answer-specificity-by-hand input")).to_have_value("two")
