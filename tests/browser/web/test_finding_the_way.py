"""The front page, a lesson's outline, search, and links into a lesson."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lessons_lib.exercises import Question, catalogue
from lessons_lib.tools import sources

from ..lab import serious_faults
from .visiting import PHONE

LAPTOP = {"viewport": {"width": 1366, "height": 657}}
SCREENS = pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
LESSON = "05_cancer_screening"
RELEASED = json.loads(Path(__file__).with_name("released_anchors.json").read_text("utf-8"))
OVERFLOWING = """() => {
    const found = [];
    for (const panel of document.querySelectorAll('.lesson-question')) {
        panel.querySelector('.lesson-project').click();
        for (const option of panel.querySelectorAll('.lesson-options button')) {
            option.click();
            if (panel.scrollHeight > panel.clientHeight) found.push(`${panel.id} ${option.value}`);
        }
        panel.querySelector('.lesson-project').click();
    }
    return found;
}"""


def questions(lesson):
    return [each for each in catalogue.of_lesson(lesson) if isinstance(each, Question)]


def choose(visitor, slug):
    visitor.question(slug).locator(".lesson-options button").first.click()


def outline_of(page):
    if (opener := page.get_by_role("button", name="Outline")).is_visible():
        opener.click()
    return page.get_by_role("navigation", name="This lesson")


@SCREENS
def test_the_front_page_opens_with_a_surprise_to_try(visit, screen):
    visitor = visit(**screen, predicts=True)
    page = visitor.open("index")
    expect(page.get_by_role("button", name="0 of the 6")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Start the course")).to_be_in_viewport()
    expect(page.get_by_text("looks at nobody").first).to_be_hidden()
    page.get_by_role("button", name="0 of the 6").click()
    expect(visitor.explorer("always_no").get_by_role("slider").first).to_be_visible()
    page.get_by_role("link", name="Start the course").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("00 Start here")
    expect(page.locator(".site-welcome span")).to_contain_text("1 of 2")
    expect(page.get_by_role("link", name="Carry on")).to_be_hidden()


@SCREENS
def test_carry_on_leads_to_the_next_step_of_the_lesson_last_worked_on(visit, screen):
    visitor = visit(**screen, predicts=True)
    visitor.open("08_roc_curve")
    choose(visitor, questions("08_roc_curve")[0].slug)
    visitor.open(LESSON)
    for question in questions(LESSON)[:3]:
        choose(visitor, question.slug)
    visitor.page.close()
    visitor.page = visitor.context.new_page()
    for start in ("index", LESSON):
        page = visitor.open(start)
        expect(page.get_by_role("link", name="Carry on")).to_be_in_viewport()
        page.get_by_role("link", name="Carry on").click()
        step = visitor.exercise("precision-and-recall-by-hand")
        expect(step.get_by_role("button", name="Check")).to_be_in_viewport()

    page.once("dialog", lambda asked: asked.accept())
    page.get_by_role("button", name="Your answers").click()
    page.get_by_role("button", name="Forget all my answers").click()
    expect(visitor.open("index").get_by_role("link", name="Start the course")).to_be_visible()


@SCREENS
def test_a_lesson_opens_with_its_puzzle_and_goes_on_as_its_questions_are_answered(visit, screen):
    visitor = visit(**screen, predicts=True)
    page = visitor.open(LESSON)
    first, second, *_ = questions(LESSON)
    before_the_question = page.locator("article").inner_text().partition("Predict")[0]
    assert "A clinic screens" in before_the_question
    assert not re.search("Download|imports", before_the_question)
    assert "What each outcome means" not in page.locator("body").aria_snapshot()

    choose(visitor, first.slug)
    expect(visitor.question(second.slug)).to_be_visible()
    expect(page.locator(f".after-{second.slug}:visible")).to_have_count(0)
    outline = outline_of(page)
    expect(outline).to_contain_text("1 of 9 steps done")
    assert serious_faults(page, "#outline", "color-contrast") == []
    expect(outline.get_by_role("link", name="What each outcome means")).to_be_visible()
    outline.get_by_role("link", name="Summary").click()
    expect(page.get_by_role("heading", name="Summary")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Search")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="How good is this model?")).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Read on anyway").first.press("Enter")
    expect(page.locator(f".after-{second.slug}:not(:visible)")).to_have_count(0)
    outline_of(page).get_by_label("Show the whole lesson").check()
    expect(page.locator(".lesson-veiled, article .site-held")).to_have_count(0)


@SCREENS
@pytest.mark.parametrize(("word", "lesson"), [("specificity", "05 "), ("Calibration", "10 ")])
def test_search_lands_on_the_words_where_they_are_taught(visit, screen, word, lesson):
    page = visit(**screen, predicts=True).open("index")
    page.get_by_role("button", name="Search").click()
    page.keyboard.type(word)
    result = page.get_by_role("dialog").get_by_role("link", name=lesson).first
    expect(result).to_be_in_viewport()
    assert serious_faults(page, ".site-search", "color-contrast") == []
    result.press("Enter")
    expect(page.locator(".site-found")).to_contain_text(word, ignore_case=True)
    expect(page.locator(".site-found")).to_be_in_viewport(ratio=0.99)


def test_search_has_its_old_address_and_knows_no_replies(visit):
    visitor = visit()
    page = visitor.page
    page.goto(f"{visitor.address}search.html?q=specificity")
    expect(page.locator(".site-search a").first).to_contain_text("Cancer screening")
    reply = catalogue.find("first-surprise").options[1].feedback
    page.get_by_role("searchbox").fill(reply)
    expect(page.get_by_text("No section has those words.")).to_be_visible()


@SCREENS
def test_a_link_to_a_question_shows_its_picture_and_not_its_answer(visit, screen):
    visitor = visit(**screen, predicts=True)
    page = visitor.open("04_confusion_matrix", "question-read-the-digits")
    panel = visitor.question("read-the-digits")
    expect(panel.locator("img").last).to_be_in_viewport(ratio=1)
    expect(panel.locator(".lesson-options")).to_be_in_viewport(ratio=1)
    expect(page.locator(".after-read-the-digits:visible")).to_have_count(0)


def test_a_reload_keeps_the_place_and_not_that_of_the_last_link(visit):
    page = visit().open(LESSON, "predict")
    summary = page.get_by_role("heading", name="Summary")
    summary.scroll_into_view_if_needed()
    page.reload()
    expect(summary).to_be_in_viewport()


@pytest.mark.parametrize("leave", ["button", "key"])
def test_a_question_is_still_in_view_after_full_screen(visit, leave):
    visitor = visit(**LAPTOP, predicts=True)
    slug = questions(LESSON)[3].slug
    page = visitor.open(LESSON, f"question-{slug}")
    panel = visitor.question(slug)
    panel.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    choose(visitor, slug)
    panel.get_by_role("button", name="Clear my choice").click()
    if leave == "key":
        page.keyboard.press("Escape")
    else:
        panel.get_by_role("button", name="Leave full screen").click()
    page.wait_for_function("!document.fullscreenElement")
    expect(panel).not_to_contain_class("lesson-projected")
    expect(panel).to_be_in_viewport(ratio=0.99)


def test_the_longest_questions_fit_full_screen_with_their_replies(visit):
    def longest_in(lesson):
        return max((len(repr(each)) for each in questions(lesson)), default=0)

    visitor, overflowing = visit(**LAPTOP), []
    visitor.context.add_init_script("delete Element.prototype.requestFullscreen")  # as on an iPhone
    for lesson in sorted(sources.lessons(), key=longest_in)[-3:]:
        overflowing += visitor.open(lesson).evaluate(OVERFLOWING)
    assert overflowing == []


def test_every_released_address_still_leads_somewhere(site):
    for file, anchors in RELEASED.items():
        ids = re.findall(r' id="([^"]+)"', (site / file).read_text(encoding="utf-8"))
        assert set(anchors.split()) - set(ids) == set(), file


def test_every_page_has_a_preview_of_its_own(site):
    found = re.compile(r'"og:title" content="(.+)">\n.*"og:description" content="(.+)">')
    previews = [found.search(page.read_text("utf-8")) for page in site.glob("*.html")]
    assert len({each.groups() for each in previews}) == len(previews) >= len(RELEASED)


def test_every_question_holds_back_the_next_even_in_an_optional_section(site):
    for lesson in sources.lessons():
        html = (site / f"{lesson}.html").read_text(encoding="utf-8")
        slugs = re.findall(r'id="question-([^"]+)"', html)
        held = re.findall(r'lesson-part-question lesson-veiled after-([^" ]+)', html)
        assert held == slugs[:-1], lesson
