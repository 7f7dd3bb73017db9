"""A task is ticked where a visitor comes to rest, and stays ticked."""

from playwright.sync_api import expect

from ..lab import serious_faults
from .visiting import PHONE, shown_by

DONE = ".lesson-task.lesson-task-done"
# A page's timers end in order, so a task's would have ended before this does.
LONGER_THAN_A_REST = "new Promise(resume => setTimeout(resume, 1000))"


def done_in(panel):
    return panel.locator(DONE).evaluate_all("tasks => tasks.map(task => task.dataset.task)")


def test_a_task_is_ticked_at_rest_and_not_in_passing(visit):
    visitor = visit(viewport={"width": 1366, "height": 657})
    page = visitor.open("00_start_here")
    panel = visitor.explorer("always_no")
    slider, first = panel.get_by_role("slider"), panel.locator("[data-task]").first
    expect(first).to_be_in_viewport(ratio=1)
    first.get_by_role("button", name="Nudge").click()
    expect(first.get_by_text("wrong about every ill person")).to_be_visible()

    picture, track = panel.locator(".lesson-stage").bounding_box(), slider.bounding_box()
    slider.hover()
    page.mouse.down()
    for x in (track["x"], track["x"] + track["width"]):  # the first end does the second task
        page.mouse.move(x, track["y"] + track["height"] / 2)
        shown_by(panel)
        page.evaluate(LONGER_THAN_A_REST)
    page.mouse.up()
    page.evaluate(LONGER_THAN_A_REST)
    assert (shown_by(panel)[1]["Right answers"], done_in(panel)) == ("100/1,000 = 10%", [])

    for _ in range(2):
        slider.press("ArrowLeft")
    expect(first.get_by_text("same model in a different crowd")).to_be_visible()
    expect(panel.locator(".lesson-task-news")).to_contain_text("Task done: Find the setting")
    assert done_in(panel) == ["right-half-the-time"]
    assert panel.locator(".lesson-stage").bounding_box() == picture
    assert serious_faults(page, "#explorer-always_no", "button-name") == []

    page.reload()
    panel = visitor.explorer("always_no")
    expect(panel.get_by_role("button", name="Task 1, done")).to_be_visible()
    expect(panel.locator("[data-task]:visible")).to_contain_text("look as good as you can")


def test_another_task_can_be_done_without_losing_sight_of_ones_own(visit):
    visitor = visit(**PHONE)
    visitor.open("00_start_here")
    panel = visitor.explorer("always_no")
    panel.locator(".lesson-layout").evaluate("part => part.scrollIntoView({block: 'end'})")
    panel.get_by_role("combobox").select_option("1")
    panel.get_by_text("Task done. See why").tap()
    expect(panel.locator(DONE)).to_be_in_viewport(ratio=0.9)
    expect(panel.locator(DONE).get_by_text("this useless model looks")).to_be_visible()
    expect(panel.locator(".lesson-task:visible")).to_have_count(2)
    assert done_in(panel) == ["right-nearly-always"]


def test_a_link_to_a_setting_ticks_nothing(visit):
    sender, reader = visit(), visit()
    sender.open("00_start_here")
    panel = sender.explorer("always_no")
    panel.get_by_role("combobox").select_option("500")
    expect(panel.locator(DONE)).to_have_count(1)
    anchor = panel.locator(".lesson-link").get_attribute("href").partition("#")[2]
    page = reader.open("00_start_here", anchor)
    panel = reader.explorer("always_no")
    expect(panel).to_contain_text("500/1,000")
    page.evaluate(LONGER_THAN_A_REST)
    assert done_in(panel) == []


def test_a_typed_name_that_is_in_no_frame_counts_as_in_a_notebook(visit):
    visitor = visit(loads_python=True)
    visitor.open("05_cancer_screening")
    panel = visitor.explorer("names_game")
    panel.get_by_role("textbox").fill("Ingrid Priya Amara Lucia Hannah Stranger")
    panel.get_by_role("radio", name="Mark it").check()
    assert shown_by(panel)[1]["Precision"] == "5/6 = 83.3%"
    expect(panel.locator(DONE)).to_have_count(2)


def test_a_phone_has_a_tall_explorers_task_over_its_picture(visit):
    visitor = visit(**PHONE)
    visitor.open("08_roc_curve")
    panel = visitor.explorer("roc_walk")
    copy, picture = panel.locator(".lesson-task-ahead > :visible"), panel.locator(".lesson-stage")
    places = set()
    for choice in panel.locator(".lesson-task-choices button").all():
        choice.tap()
        sentence = panel.locator(".lesson-task-sentence:visible").inner_text().strip()
        expect(copy).to_have_attribute("data-sentence", sentence)
        assert copy.bounding_box()["y"] < picture.bounding_box()["y"]
        places.add(round(picture.bounding_box()["y"] - panel.bounding_box()["y"]))
    assert len(places) == 1
