"""An explorer's picture under a mouse or a finger, on a phone, and from a link."""

import io
import re

import numpy as np
import pytest
from matplotlib.colors import rgb_to_hsv, to_rgb
from matplotlib.image import imread
from playwright.sync_api import expect

from lessons_lib import style
from lessons_lib.tools.site.drawing import frames
from tests.tools.site.recipes import RECIPES

from .. import dragging
from .test_explorers import assert_alike, control
from .visiting import LIVE, PHONE

DEVICES = {"wide": ({}, dragging.with_mouse), "narrow": (PHONE, dragging.with_finger)}
SIDEWAYS = {"width": 750, "height": 390}


def arrive(visit, name, layout="wide", settings="", **options):
    """The visitor, the explorer's panel, and the notebook's own explorer in that layout."""
    lesson, recipe = RECIPES[name]
    visitor = visit(**DEVICES[layout][0], **options)
    visitor.open(lesson, f"explorer-{name}{settings}")
    panel = visitor.explorer(name)
    panel.locator(LIVE).evaluate("picture => picture.scrollIntoView({block: 'center'})")
    return visitor, panel, frames.made.__wrapped__(recipe, layout)[0]


def point(panel, drag, value, across, beside=0):
    data = (drag.place(value), across)[:: 1 if drag.along == "x" else -1]
    return dragging.point_at(panel.locator(LIVE), drag.ax, *data) + np.array([beside, 0])


@pytest.mark.parametrize("layout", DEVICES)
@pytest.mark.parametrize(
    ("name", "which", "across", "value"),
    [
        ("four_cells", 0, 1, 80),
        ("one_late_bus", 0, 6, -7),
        ("draw_a_rule", 0, 200, 70),  # of two that cross
        ("draw_a_rule", 1, 85, 120),
        ("reorder_results", 1, 0.06, 1),  # the nearest of four, with knock-ons
    ],
)
def test_a_line_goes_to_where_it_is_dragged(visit, layout, name, which, across, value):
    visitor, panel, explorer = arrive(visit, name, layout)
    drag = explorer.drags[which]
    slider = explorer.inputs[drag.control]
    start, end = (point(panel, drag, each, across) for each in (slider.value, value))
    DEVICES[layout][1](visitor.page, start, end, steps=30)
    for passed in range(slider.value - 1, value, -1) if explorer.knock_on else ():
        slider.value = passed
    assert_alike(panel, explorer.set(**{drag.control: value}))
    grip, axis = dragging.middle_of(dragging.grip_of(panel, drag.control)), "xy".index(drag.along)
    assert grip[axis] == pytest.approx(point(panel, drag, value, across)[axis], abs=1.5)


def test_a_finger_has_44_pixels_to_hold_and_otherwise_scrolls(visit):
    visitor, panel, explorer = arrive(visit, "four_cells", "narrow")
    page, (drag,), colour = visitor.page, explorer.drags, explorer.values["colour"]
    for beside, way in [(0, [3, -60]), (90, [0, 60])]:
        start, before = point(panel, drag, colour, 1, beside), page.evaluate("scrollY")
        dragging.with_finger(page, start, start + way)
        page.wait_for_function("before => Math.abs(scrollY - before) > 20", arg=before)
        assert_alike(panel, explorer)
    for beside, value in [(-21, 20), (21, 70)]:
        ends = (explorer.values["colour"], value)
        dragging.with_finger(page, *(point(panel, drag, each, 1, beside) for each in ends))
        assert_alike(panel, explorer.set(colour=value))


def test_a_phone_fetches_one_layout_and_keeps_its_setting_when_turned(visit):
    visitor, panel, _ = arrive(visit, "four_cells", "narrow")
    panel.get_by_role("slider").press("End")
    fetched = {each.rpartition("/")[2] for each in visitor.fetched if "/four_cells/" in each}
    assert fetched == {"narrow.svg", "narrow-0.bin"}
    visitor.page.set_viewport_size(SIDEWAYS)
    expect(panel.locator(LIVE)).to_have_attribute("data-layout", "wide")
    assert_alike(panel, frames.made.__wrapped__(RECIPES["four_cells"][1])[0].set(colour=100))


def test_the_slider_in_use_stays_on_a_phones_screen_with_the_picture(visit):
    _, panel, _ = arrive(visit, "one_number_poster", "narrow")
    panel.page.set_viewport_size({"width": 390, "height": 600})
    slider = control(panel, "longest").get_by_role("slider")
    slider.press("Home")
    panel.evaluate("panel => panel.scrollIntoView({block: 'start'})")
    expect(slider).to_be_in_viewport(ratio=1)


def test_a_copied_link_keeps_its_settings_and_ticks_no_task(visit):
    visitor, panel, explorer = arrive(visit, "four_cells")
    (drag,), page = explorer.drags, visitor.page
    ends = (explorer.values["colour"], 95)
    dragging.with_mouse(page, *(point(panel, drag, each, 1) for each in ends))
    expect(panel.locator("[data-task].lesson-task-done").first).to_be_attached()
    panel.get_by_role("link", name="Link to this").click()
    expect(page).to_have_url(re.compile(r"#explorer-four_cells\?colour=95$"))

    friend = visit(predicts=True)
    friend.page.goto(page.url)
    panel = friend.page.locator("#explorer-four_cells")
    expect(panel.locator(".lesson-stage")).to_be_in_viewport(ratio=1)
    expect(panel.locator(LIVE)).to_be_visible()
    expect(panel.locator("[data-task]").first).to_be_in_viewport(ratio=1)
    assert_alike(panel, explorer.set(colour=95))
    friend.page.wait_for_timeout(1500)  # a task is ticked after a rest
    expect(panel.locator(".lesson-task-done")).to_have_count(0)


def test_a_link_cannot_make_a_setting_that_the_controls_cannot(visit):
    first, second = list(frames.made(RECIPES["reorder_results"][1])[0].inputs)[:2]
    settings = f"?{first}=8th&{second}=8th&k=99&constructor=1&%=<b>"
    _, panel, explorer = arrive(visit, "reorder_results", settings=settings)
    assert_alike(panel, explorer.set(**{first: 8}).set(**{second: 8}))


def test_a_dark_picture_keeps_the_hue_of_each_outcome(visit):
    def pixels(theme):
        visitor, panel, _ = arrive(visit, "four_cells", color_scheme=theme)
        visitor.page.wait_for_load_state("networkidle")
        return imread(io.BytesIO(panel.locator(LIVE).screenshot()))[..., :3]

    light, dark = pixels("light"), pixels("dark")
    assert np.median(light) > 0.9 > 0.15 > np.median(dark)
    for outcome in ("tp", "fp"):
        colour = to_rgb(style.OUTCOMES[outcome].colour)
        is_inked = np.abs(light - colour).max(axis=2) < 0.01
        hue, saturation, brightness = rgb_to_hsv(np.median(dark[is_inked], axis=0))
        assert hue == pytest.approx(rgb_to_hsv(colour)[0], abs=0.02)
        assert min(saturation, brightness) > 0.6
