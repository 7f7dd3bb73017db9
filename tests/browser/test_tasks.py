"""An explorer's tasks in JupyterLab, by mouse, by keyboard and from code."""

from playwright.sync_api import expect

from lessons_lib.practice.record import Record

from . import lab
from .learner import at_a_laptop

# A page's timers end in order, so a task's would have ended before this does.
LONGER_THAN_A_REST = "new Promise(resume => setTimeout(resume, 1000))"


def test_a_task_is_ticked_at_rest_and_is_still_ticked_in_a_new_kernel(tmp_path):
    record = Record(tmp_path / "my-lessons" / "my-record")
    with lab.server(tmp_path) as address, at_a_laptop(address) as me:
        me.begin()
        cell = me.step_past("explorers.always_no()")
        first, mouse = cell.locator("[data-task]").first, me.page.mouse
        me.expect_in_view(first)
        picture = cell.locator(".lesson-live img").bounding_box()

        track = cell.locator(".slider-container").bounding_box()
        cell.locator(".noUi-handle").hover()
        mouse.down()
        for x, shown in ((0, "999/1,000"), (track["width"], "100/1,000")):  # the first does a task
            mouse.move(track["x"] + x, track["y"])
            expect(cell).to_contain_text(shown)
            me.page.evaluate(LONGER_THAN_A_REST)
        mouse.up()

        cell.get_by_role("textbox", name="typed").click()
        me.keys.type("500\n")
        expect(first.get_by_text("same model in a different crowd")).to_be_visible()
        expect(cell.locator(".lesson-task-news")).to_contain_text("Task done: Find the setting")
        assert [entry.slug for entry in record.entries()] == ["right-half-the-time"]
        assert cell.locator(".lesson-live img").bounding_box() == picture
        assert lab.serious_faults(me.page, ".lesson-explorer", "button-name") == []
        first.get_by_role("button", name="Next task").press("Enter")
        expect(cell.locator("[data-task]:visible")).to_contain_text("look as good as you can")

        me.menu("Kernel", "Restart Kernel…")
        me.page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(cell.locator(".lesson-panel")).to_contain_class("jupyter-widgets-disconnected")
        me.write(cell, "from lessons_lib import explorers", "explorers.always_no().set(ill=1)")
        me.step()
        expect(cell.get_by_role("button", name="Task 2, done")).to_be_attached()
        expect(cell.get_by_role("button", name="Task 1, done")).to_be_attached()
