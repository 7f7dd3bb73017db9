"""Still pictures, tables and formulas on a phone, and the pages to print."""

import re

import pytest
from playwright.sync_api import expect

from lessons_lib.tools import sources
from lessons_lib.tools.authoring import pages_to_print

from .visiting import PHONE

SHEETS = {file.stem: heading for file, heading in pages_to_print.HEADINGS.items()}
PARTS = """async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const all = selector => [...document.querySelectorAll(selector)];
    const isCut = part => part.scrollWidth > part.clientWidth + 1;
    const isUnsigned = part => isCut(part) && !part.nextElementSibling?.matches(".lesson-more");
    const isSmall = part => parseFloat(getComputedStyle(part).fontSize) < 11;
    const drawnWidth = picture => picture.firstElementChild.getAttribute("width");
    const isShrunk = picture => picture.lastElementChild.width < drawnWidth(picture) * 352 / 390;
    return [
        ...all(".lesson-table:not(.lesson-page *), .lesson-formula").filter(isCut),
        ...all(".text_html, .cell_output pre").filter(isUnsigned),
        ...all("td, td code, .cell_output pre").filter(isSmall),
        ...all("article .lesson-picture").filter(isShrunk),
        ...all("a[href$='.png']"),
    ].map(part => part.outerHTML.slice(0, 300));
}"""


def test_nothing_is_too_small_or_lost_on_a_phone(visit):
    """Only what code prints may scroll, and then it says so."""
    visitor = visit(**PHONE)
    names = [*sources.lessons(), "glossary", *SHEETS]
    assert {name: found for name in names if (found := visitor.open(name).evaluate(PARTS))} == {}


def test_a_table_and_a_picture_follow_the_window_and_the_theme(visit):
    page = visit(**PHONE, color_scheme="dark").open("05_cancer_screening")
    table = page.locator(".lesson-table", has_text="Flag one sure case")
    picture = page.locator(".lesson-picture img").first
    picture.scroll_into_view_if_needed()
    expect(table).to_have_attribute("data-layout", "names-above")
    expect(picture).not_to_have_css("filter", "none")
    page.wait_for_function(
        "img => img.currentSrc && img.currentSrc != img.src", arg=picture.element_handle()
    )
    page.set_viewport_size({"width": 900, "height": 750})
    expect(table.locator("table")).to_have_css("display", "table")
    page.wait_for_function("img => img.currentSrc == img.src", arg=picture.element_handle())


@pytest.mark.parametrize("name", SHEETS)
def test_a_page_to_print_has_the_menu_and_fits_one_sheet(visit, name):
    page = visit(color_scheme="dark").open("index")
    page.locator("footer").get_by_role("link", name=SHEETS[name]).click()
    expect(page.locator("h1")).to_have_text(SHEETS[name])
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    expect(page.locator("tbody tr:not(:has(a))")).to_have_count(0)
    page.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
    page.get_by_role("button", name="Print this page").click()
    expect(page).to_have_title("printed")
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) == 1, size
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
