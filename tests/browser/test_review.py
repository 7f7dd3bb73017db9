"""A learner reviews, and asks for another like this, with real clicks and keys."""

from datetime import timedelta

from playwright.sync_api import expect

from lessons_lib.exercises import catalogue
from lessons_lib.practice import record
from lessons_lib.practice.reviewing.problems import Problem

from . import lab
from .learner import at_a_laptop

BY_HAND, QUESTION = "precision-and-recall-by-hand", "first-surprise"


def test_a_review_from_the_map_to_the_section_to_reread(tmp_path, monkeypatch):
    (tmp_path / "my-lessons").mkdir()
    kept, last_week = record.Record(tmp_path / "my-lessons" / record.FOLDER), record.now()
    monkeypatch.setattr(record, "now", lambda: last_week - timedelta(days=7))
    kept.add(BY_HAND, "0", "wrong")
    kept.add(QUESTION, "d", "right")
    drawn = Problem(catalogue.find(BY_HAND), None).varied(0)
    right = drawn.reference(**drawn.numbers)

    with lab.server(tmp_path) as address, at_a_laptop(address) as me:
        me.begin()
        me.step_past("print(")
        cell = me.answer("first-share", "answer = 2000 - 30 / 2000")
        expect(cell).to_contain_text("Python divides before it subtracts")
        mended = cell.get_by_text("(2000 - 30) / 2000").first
        expect(mended).to_be_hidden()
        cell.get_by_role("button", name="Show it mended").click()
        expect(mended).to_be_visible()
        offer = cell.get_by_role("button", name="Another like this")
        me.expect_in_view(offer)
        offer.click()
        expect(cell.get_by_label("Answer")).to_be_focused()
        cell.get_by_role("button", name="I don't know").click()
        me.expect_in_view(cell.get_by_role("button", name="Finish"))
        cell.get_by_label("Answer").click()
        me.keys.type("5%3")
        me.keys.press("Shift+Enter")
        expect(cell).to_contain_text("Two numbers need")
        expect(cell.get_by_label("Answer")).to_be_focused()
        me.keys.press("Shift+Enter")  # with nothing new to check, it goes on
        expect(me.active).to_contain_text("Get a hint")
        me.step_past("progress()")
        expect(me.notebook.locator(".lesson-progress")).to_contain_text("2 problems are due.")
        me.notebook.locator(".jp-MarkdownCell").get_by_role("link", name="Review").click()
        expect(me.cells).to_have_count(3)

        me.begin()
        me.step_past("review()")
        form = me.notebook.locator(".lesson-form")
        reply, way_on = form.locator(".lesson-card"), form.locator("button[value=next]")
        expect(form.get_by_label("Precision")).to_be_focused()
        for swapped in ("recall", "precision"):
            me.keys.type(str(right[swapped]))
            me.keys.press("Shift+Enter")
        expect(reply).to_contain_text("Not yet.")
        me.expect_in_view(way_on)
        assert lab.serious_faults(me.page, ".lesson-review", "label") == []
        reply.get_by_text("Show the solution").click()
        form.get_by_label("Precision").click(click_count=3)
        me.keys.type(f"{right['precision'] * 8} / (5 + 3)")
        me.keys.press("Tab")
        me.keys.type(f"{right['recall']}\n")
        expect(reply).to_contain_text("Right.")
        expect(way_on).to_be_focused()

        me.keys.press("Enter")
        expect(form).to_contain_text("Problem 2 of 2")
        me.keys.press("Enter")  # one too many chooses nothing
        me.keys.press("b")
        expect(reply).to_contain_text("Not this one.")
        expect(me.cells).to_have_count(3)  # B is also JupyterLab's key for a new cell
        me.keys.press("Enter")
        expect(form).to_contain_text("That is the end of this review. Nothing is due today.")

        form.get_by_role("link", name="Out of whom?").click()
        me.expect_in_view(me.notebook.get_by_role("heading", name="Out of whom?"))

    reviews = [(entry.slug, entry.status) for entry in kept.history() if entry.review]
    assert reviews == [("first-share", "wrong"), (BY_HAND, "wrong"), (QUESTION, "wrong")]
