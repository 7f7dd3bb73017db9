import io
import shutil
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

from lessons_lib.exercises import Question, catalogue
from lessons_lib.exercises.catalogue import course_map
from lessons_lib.tools import sources

from ..lab import missing, serious_faults
from .lecturing import PROJECTOR, faults_in, go_to, open_deck

_PLACE = "Reveal.getIndices().h"
_STORED = "JSON.stringify(Object.entries(localStorage).sort())"
# Each question's slide: whether it gives the answer, and how much of one the next slide has.
_QUESTIONS = """slides => slides.map(slide => [
    Boolean(slide.querySelector('.right, .reply')),
    slide.nextElementSibling.querySelectorAll('.right, .reply').length,
])"""


@pytest.mark.parametrize("lesson", sources.lessons())
def test_every_slide_fits_and_each_answer_waits_for_the_next(visit, site, lesson):
    page = open_deck(visit(**PROJECTOR), lesson)
    assert faults_in(page, site) == []
    items = [catalogue.find(slug) for slug in course_map.lessons()[lesson].slugs]
    asked = sum(isinstance(item, Question) for item in items)
    assert page.locator("section.question").evaluate_all(_QUESTIONS) == [[False, 2]] * asked
    assert page.locator("[data-sets]").count() == len(catalogue.tasks_of(lesson))


def test_words_are_on_a_slide_with_what_they_point_at(visit):
    page = open_deck(visit(**PROJECTOR), "08_roc_curve")
    for words, part in [
        ("The dotted line marks", ".picture"),
        ("near the dotted diagonal", ".layers"),
        ("which is what on_the_list does", ".code"),
    ]:
        expect(page.locator(".body", has_text=words).locator(part)).to_have_count(1)


def test_a_clicker_turns_the_slide_and_arrows_move_a_focused_slider(visit):
    page = open_deck(visit(**PROJECTOR), "00_start_here")
    page.keyboard.press("ArrowRight")
    assert page.evaluate(_PLACE) == 1

    slide = go_to(page, "[data-sets]")
    place, slider = page.evaluate(_PLACE), page.locator("[type=range]")
    slider.click()
    before = int(slider.input_value())
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value(str(before + 1))
    expect(slide.locator(".shows")).to_be_hidden()

    page.keyboard.press("PageDown")
    expect(slide.locator(".shows")).to_be_visible()
    expect(slide.locator(".lesson-numbers")).to_contain_text("500/1,000")  # the task's own setting
    solved = slider.input_value()
    assert page.evaluate(_PLACE) == place
    for key, expected in [("PageDown", place + 1), ("PageUp", place)]:
        slider.focus()
        page.keyboard.press(key)
        assert page.evaluate(_PLACE) == expected
        expect(slide.locator("[type=range]")).to_have_value(solved)

    slider.focus()
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert (page.evaluate(_PLACE), slider.input_value()) == (place + 1, solved)


def test_an_explanation_keeps_a_setting_that_the_room_found(visit):
    page = open_deck(visit(**PROJECTOR), "05_cancer_screening")
    slide = go_to(page, "[data-sets=specific-and-useless]")
    for name in ("tp", "fp"):  # the deck's own setting has 4 false alarms
        slide.locator(f"[data-name={name}] [type=range]").fill("2" if name == "fp" else "0")
    expect(slide).to_contain_class("done")
    page.keyboard.press("PageDown")
    expect(slide.locator(".shows")).to_be_visible()
    expect(slide.locator("[data-name=fp] [type=range]")).to_have_value("2")


def test_z_gives_a_picture_the_whole_slide(visit):
    page = open_deck(visit(**PROJECTOR), "00_start_here")
    stage = go_to(page, "[data-sets]").locator(".lesson-stage")
    page.keyboard.press("z")
    assert stage.bounding_box()["width"] == pytest.approx(1280)
    page.keyboard.press("z")
    assert stage.bounding_box()["width"] < 1000


def test_a_lecture_ticks_tasks_apart_from_the_visitors_own(visit):
    def do_tasks(panel, ticked):
        panel.locator("[type=range]").fill("0")  # one ill person, which does a task
        page.wait_for_function(ticked)

    lecturer = visit(**PROJECTOR)
    page = lecturer.open("00_start_here")
    do_tasks(lecturer.explorer("always_no"), f"{_STORED}.includes('isDone')")
    open_deck(lecturer, "00_start_here")
    expect(go_to(page, "[data-sets]").locator(".lesson-frame")).to_be_visible()
    assert page.locator("section.done").count() == 0

    page.evaluate("localStorage.clear()")
    do_tasks(page.locator(".lesson-explorer"), "document.querySelector('section.done')")
    assert page.evaluate(_STORED) == "[]"


def test_the_speaker_has_the_prose_that_the_room_does_not(visit):
    page = open_deck(visit(**PROJECTOR), "05_cancer_screening")
    prose = "The clinic and its numbers are made up."
    assert prose not in go_to(page, ".puzzle").inner_text()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text(prose, timeout=60_000)


def test_a_deck_prints_a_light_page_for_each_slide_with_its_pictures(visit):
    if not shutil.which("pdftotext"):
        missing("pdftotext, from poppler-utils, is not on PATH.")
    page = open_deck(visit(color_scheme="dark", **PROJECTOR), "05_cancer_screening")
    go_to(page, "[data-sets]")
    pdf = page.pdf(prefer_css_page_size=True, print_background=True)

    def read(*command):
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout

    pages = read("pdftotext", "-", "-").decode().split("\f")[:-1]
    assert len(pages) == page.evaluate("Reveal.getTotalSlides()")
    assert "Summary" in pages[-1]
    explained = next(each for each in pages if "91 / 95" in each)
    assert "91/95" in explained  # the explorer's own number, at the setting that is explained
    assert "89/95" not in explained
    assert "Kenji" in next(each for each in pages if "the lazy way" in each)  # in its picture
    drawn = {int(row.split()[0]) for row in read("pdfimages", "-list", "-").splitlines()[2:]}
    have_one = "Reveal.getSlides().flatMap((s, i) => s.querySelector('.part img') ? [i + 1] : [])"
    assert drawn == set(page.evaluate(have_one)) != set()
    first = Image.open(io.BytesIO(read("pdftoppm", "-singlefile", "-png", "-r", "10", "-")))
    assert first.convert("RGB").getpixel((5, 5)) == (255, 255, 255)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_any_kind_of_slide(visit, scheme):
    page = open_deck(visit(color_scheme=scheme, **PROJECTOR), "00_start_here")
    for kind in (".title", ".answer", "[data-sets]", ".solution"):
        go_to(page, kind)
        assert serious_faults(page, "section.present", "color-contrast") == []


def test_from_a_file_an_explorer_is_a_picture_that_says_why(served, site):
    with served[0].new_context(**PROJECTOR) as context:
        page = context.new_page()
        page.goto((site / "slides/00_start_here.html").as_uri())
        page.wait_for_selector(".reveal.ready")
        expect(go_to(page, ".explorer").get_by_text("from a web server")).to_be_visible()
        assert faults_in(page, site) == []
