"""The site's explorers show what the notebook's do."""

import base64
import io
import itertools
import random
import re

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from lessons_lib import explorers
from lessons_lib.explorers import readouts
from lessons_lib.tools.site.drawing import frames
from lessons_lib.tools.site.drawing.grids import TYPED
from tests.tools.site.recipes import RECIPES

from .visiting import LIVE, NUMBERS, PHONE, shown_by

# What is drawn, in order. Names differ from one drawing to the next, so each is given by number.
SHAPES = """(live, svg) => {
    const root = svg ? new DOMParser().parseFromString(svg, 'image/svg+xml') : live.shadowRoot;
    const names = [];
    const number = name => names.includes(name) ? names.indexOf(name) : names.push(name) - 1;
    const plain = text => text.replace(/\\s/g, ' ').replace(/\\b[mp][0-9a-f]{10}\\b/g, number);
    return [...root.querySelectorAll('path, use, rect, text, image')].map(shape => [
        shape.localName,
        shape.textContent.trim(),
        ...[...shape.attributes].map(a => plain(a.value)),
    ]);
}"""


def notebooks_own(name):
    return frames.made.__wrapped__(RECIPES[name][1])  # a new one, whose controls may be moved


def svg_of(explorer):
    return base64.b64decode(re.search(r"base64,([^\"]+)", explorer.live.value)[1]).decode()


def assert_alike(panel, explorer):
    assert shown_by(panel)[1] == explorer.numbers
    for name in explorer.readouts:
        row, label = control(panel, name), readouts.shown(explorer.inputs[name])
        expect(row.locator("select + span")).to_have_text(label)
        expect(row.get_by_role("slider")).to_have_attribute("aria-valuetext", label)
        expect(row.get_by_role("combobox")).to_have_value(label)
    live = panel.locator(LIVE)
    assert (
        live.evaluate(SHAPES, None)
        == live.evaluate(SHAPES, frames.shortened(svg_of(explorer)))
        != []
    )


def control(panel, name):
    return panel.locator(f".lesson-control[data-name='{name}']")


def test_every_explorer_is_on_the_site():
    assert set(explorers.__all__) - {"Explorer"} <= set(RECIPES)


@pytest.mark.parametrize("name", RECIPES)
def test_a_frame_equals_the_notebooks(visit, name):
    explorer, grid = notebooks_own(name)
    visitor, rng = visit(loads_python=name in TYPED), random.Random(name)
    visitor.open(RECIPES[name][0])
    panel = visitor.explorer(name)
    assert_alike(panel, explorer)
    expect(panel.get_by_role("img", name=explorer.description)).to_be_visible()

    first = next((axis for axis in grid.axes if axis.kind == "slider"), grid.axes[0])
    before, step = shown_by(panel), -1 if first.start else 1
    keyed = control(panel, first.name).get_by_role("slider" if first.kind == "slider" else "radio")
    keyed.nth(0 if first.kind == "slider" else first.start).press(
        "ArrowLeft" if first.start else "ArrowRight"
    )
    assert_alike(panel, explorer.set(**{first.name: first.values[first.start + step]}))
    assert shown_by(panel) != before

    for axis in [axis for axis in grid.axes * 2 if axis.kind != "text"]:
        at = rng.randrange(len(axis.values))
        if axis.kind == "slider":
            control(panel, axis.name).locator("select").select_option(index=at)
        else:
            control(panel, axis.name).get_by_role("radio").nth(at).check()
        assert_alike(panel, explorer.set(**{axis.name: axis.values[at]}))

    for label, values in explorer.presets.items():
        panel.get_by_role("button", name=label, exact=True).click()
        assert_alike(panel, explorer.set(**values))


def test_a_high_contrast_theme_leaves_the_picture_alone(visit):
    def picture(**theme):
        visitor = visit(color_scheme="dark", **theme)
        visitor.open("08_roc_curve", "explorer-one_threshold")
        stage = visitor.explorer("one_threshold").locator(".lesson-stage")
        visitor.page.wait_for_load_state("networkidle")
        return imread(io.BytesIO(stage.screenshot()))[5:390, 5:635]  # the page shows at the corners

    contrasting = picture(forced_colors="active")
    assert np.abs(contrasting - picture()).mean() < 0.001


def test_a_slider_shows_its_track_from_end_to_end(visit):
    visitor = visit()
    visitor.open("08_roc_curve", "explorer-one_threshold")
    slider = visitor.explorer("one_threshold").get_by_role("slider").first
    is_inked = imread(io.BytesIO(slider.screenshot()))[..., :3].min(axis=2) < 0.9
    assert is_inked.any(axis=0).mean() > 0.9


def test_numbers_that_wrap_do_not_shake_the_page(visit):
    visitor = visit()
    visitor.open("12_regression_errors", "explorer-one_number_poster")
    panel = visitor.explorer("one_number_poster")
    needed, given = [], []

    def measure():
        shown_by(panel)
        visitor.page.evaluate("new Promise(go => requestAnimationFrame(() => setTimeout(go)))")
        needed.append(panel.locator(NUMBERS).bounding_box()["height"])
        given.append(panel.locator(".lesson-readings > div").bounding_box()["height"])

    measure()
    for key in ["Home", *["ArrowRight"] * 7]:
        panel.get_by_role("slider").first.press(key)
        measure()
    assert needed != sorted(needed)
    assert given == pytest.approx(list(itertools.accumulate(needed, max)), abs=0.1)
    visitor.page.set_viewport_size({"width": 800, "height": 768})
    measure()
    assert given[-1] == pytest.approx(needed[-1], abs=0.1)
    assert given[-1] < given[-2]


def test_what_is_typed_is_marked_as_in_the_notebook(visit):
    visitor, typed = visit(loads_python=True), "Ingrid, omar <b>Zoë</b> and Lucía"
    visitor.open("05_cancer_screening")
    panel = visitor.explorer("names_game")
    panel.get_by_label("2. Hide and type").check()
    visitor.page.keyboard.type(typed)
    panel.get_by_label("3. Mark it").check()
    assert_alike(panel, explorers.names_game().set(stage="3. Mark it", typed=typed))
    assert shown_by(panel)[1]["Recall"] == "2/5 = 40%"

    visitor.page.evaluate("Worker.prototype.postMessage = () => {}; 0")  # as if Python were busy
    panel.get_by_role("textbox").fill("Priya")
    expect(panel.locator(f"{NUMBERS} dd").first).to_be_hidden()


def test_a_finger_drags_a_slider(visit):
    visitor = visit(**PHONE)
    page = visitor.open("04_confusion_matrix", "explorer-four_cells")
    panel = visitor.explorer("four_cells")
    box = panel.get_by_role("slider").bounding_box()
    screen = visitor.context.new_cdp_session(page)
    for kind, share in [("Start", 0.5), ("Move", 0.6), ("Move", 0.8), ("Move", 1)]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(panel.locator(NUMBERS)).to_contain_text("TP 0, FN 20, FP 0, TN 80")


def test_frames_are_fetched_as_needed_and_a_lost_one_shows_no_old_numbers(visit):
    visitor = visit()
    visitor.open("08_roc_curve")
    assert not [each for each in visitor.fetched if "one_threshold" in each]
    panel = visitor.explorer("one_threshold")
    assert len([each for each in visitor.fetched if re.search(r"one_threshold/.*bin", each)]) == 1
    visitor.context.set_offline(True)
    panel.get_by_role("slider").first.press("End")
    expect(panel.get_by_role("status")).to_contain_text("could not be fetched")
    expect(panel.locator(NUMBERS)).to_be_hidden()
    visitor.context.route("**/one_threshold/*.bin", lambda route: route.abort(), times=1)
    visitor.context.set_offline(False)  # and the first try still fails
    assert_alike(panel, explorers.one_threshold().set(threshold=1.0))


def test_python_is_not_fetched_until_a_nearby_explorer_has_its_frames(visit):
    visitor, held = visit(**PHONE, loads_python=True), []
    visitor.context.route("**/always_no/*.bin", lambda route: held.append(route))
    page = visitor.open("00_start_here", "explorer-always_no")
    expect(page.locator("#explorer-always_no").get_by_role("status")).to_have_text("Loading…")
    visitor.exercise("first-share").locator("input").fill("1")  # which asks for Python
    page.wait_for_timeout(500)
    assert page.workers == []
    with page.expect_worker():
        held[0].continue_()


def test_a_link_to_an_explorer_shows_its_tasks_and_not_their_answers(visit):
    page = visit(predicts=True).open("08_roc_curve", "explorer-one_threshold")
    task = page.locator("#explorer-one_threshold [data-task]").first
    expect(task).to_be_in_viewport()
    expect(task.locator("[data-note=shows]")).to_have_count(1)
    expect(task.locator("[data-note=shows]")).to_be_hidden()


def test_a_question_about_a_picture_takes_it_to_the_projector(visit):
    visitor = visit()
    visitor.open("12_regression_errors", "question-read-the-residuals")
    panel = visitor.question("read-the-residuals")
    panel.get_by_role("button", name="Full screen").click()
    panel.locator(".lesson-options button").first.click()
    expect(panel.get_by_role("img")).to_be_in_viewport(ratio=1)
    expect(panel.locator(".lesson-feedback")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("anchor", ["explorer-one_threshold", "question-rarer-knives"])
def test_a_panel_has_a_link_and_fills_a_projector(visit, anchor):
    visitor = visit(viewport={"width": 1920, "height": 1080})
    page = visitor.open("08_roc_curve", anchor)
    panel = page.locator(f"#{anchor}")
    expect(panel).to_be_in_viewport(ratio=1)
    expect(page.locator(f".lesson-veiled #{anchor}, .lesson-veiled#{anchor}")).to_have_count(0)
    link = panel.get_by_role("link", name="Link to this")
    expect(link).to_have_attribute("href", re.compile(rf"^#{anchor}(\?|$)"))
    panel.get_by_role("button", name="Full screen").click()
    assert panel.bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
    assert panel.evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    page.keyboard.press("Escape")
    expect(panel.get_by_role("button", name="Full screen", exact=True)).to_be_in_viewport()
