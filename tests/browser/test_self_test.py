"""A learner takes the first test in JupyterLab, with real clicks and keys."""

from playwright.sync_api import expect

from lessons_lib.exercises.catalogue import matched_tests

from . import lab
from .learner import at_a_laptop


def test_from_the_first_question_to_the_lesson_to_start_with(tmp_path):
    with lab.server(tmp_path) as address, at_a_laptop(address) as me:
        me.open("where_to_start")
        me.step_past("take_test(")
        form = me.notebook.locator(".lesson-form")
        me.expect_in_view(form.get_by_role("button", name="I don't know"))
        form.get_by_role("button", name="I don't know").click()
        form.get_by_role("button", name="Back").click()
        expect(form.get_by_role("button", pressed=True)).to_contain_text("I don't know")
        assert lab.serious_faults(me.page, ".lesson-review", "button-name") == []
        for number, question in enumerate(matched_tests.questions("before"), 1):
            expect(form).to_contain_text(f"Question {number} of 20")
            me.keys.press("e" if question.lesson[:2] in ("03", "12") else question.right_letter)
        form.get_by_role("button", name="Finish").click()
        me.expect_in_view(form.get_by_text("You got 16 of 20."))
        expect(me.cells).to_have_count(3)  # A and B are also JupyterLab's keys for a new cell
        assert lab.serious_faults(me.page, ".lesson-review", "link-name") == []
        form.get_by_role("link", name="03 Cross-validation").click()
        expect(me.notebook.get_by_role("heading", name="03 Cross-validation")).to_be_visible()
