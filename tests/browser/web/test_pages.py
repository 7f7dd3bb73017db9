"""Every page of the built site: its links, its weight, and who can read it."""

import gzip
import re
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from lessons_lib.paths import NOTEBOOKS
from lessons_lib.tools import sources

from ..lab import serious_faults
from .visiting import PHONE

PAGES = ["index", *sources.lessons(), "glossary", "metrics-on-one-page", "review-checklist"]
LEFT_RAW = re.compile(r"\$\$|\\frac|\\text|<!--|(?<!\{)\*\*[A-Za-z]|\b(?:ask|hint)\(\"")
OF_COLOUR = ["color-contrast", "link-in-text-block"]  # the rules that a theme can break
CUT_OFF = "all => all.filter(n => n.scrollWidth > n.clientWidth).map(n => n.textContent)"


class Markup(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.addresses = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.addresses += [(tag, value) for name, value in attributes if name in ("href", "src")]


def test_every_link_leads_somewhere_and_nothing_comes_from_another_host(site):
    read, broken, count = cache(Markup), [], 0
    for page in site.glob("*.html"):
        for tag, address in read(page).addresses:
            if scheme := urlsplit(address).scheme:
                assert tag == "a" or scheme == "data", (page.name, address)
                continue
            file, anchor = map(unquote, urldefrag(address))
            target = site / file.partition("?")[0] if file else page
            count += 1
            if not target.is_file() or (anchor and anchor not in read(target).ids):
                broken.append((page.name, address))
    assert count > 1000
    assert broken == []


def test_the_site_is_under_100_megabytes_and_names_no_folder_of_its_builder(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 100e6
    for page in site.glob("*.html"):
        assert str(NOTEBOOKS.parent) not in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_fits_a_phone_and_is_accessible(visit, site, name):
    visitor = visit(**PHONE, reduced_motion="reduce", loads_python=True)
    page = visitor.open(name)
    page.wait_for_load_state("networkidle")
    first_view = {site / unquote(urlsplit(each).path) for each in visitor.fetched}
    assert sum(len(gzip.compress(path.read_bytes())) for path in first_view) < 1e6

    page.evaluate("document.querySelectorAll('.lesson-options > *').forEach(b => b.click())")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    text = page.locator("article").inner_text()
    assert not LEFT_RAW.findall(text)
    wrapping = ".cell_output pre:not(.lesson-unbroken)"
    assert page.locator(wrapping).evaluate_all(CUT_OFF) == []
    assert serious_faults(page, "body", "color-contrast") == []
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert serious_faults(page, "body", "color-contrast", only=OF_COLOUR) == []


def test_a_table_that_is_wider_than_a_phone_says_so(visit):
    page = visit(**PHONE).open("23_after_launch")
    expect(page.locator(".text_html:has(.dataframe) + p").first).to_contain_text("Scroll sideways")
    page.set_viewport_size({"width": 900, "height": 750})
    expect(page.get_by_text("Scroll sideways")).to_have_count(0)


def test_formulas_have_a_font_whose_root_sign_stretches(visit):
    visitor = visit()
    page = visitor.open("13_how_sure")
    page.locator("msqrt:has(mfrac)").first.scroll_into_view_if_needed()
    page.wait_for_function(
        "[...document.fonts].some(font => font.family.includes('STIX') && font.status == 'loaded')"
    )
    expect(page.locator("math").first).to_have_css("font-family", re.compile("STIX Two Math"))


def test_verdicts_and_hints_are_accessible_in_the_dark(visit):
    visitor = visit(color_scheme="dark", reduced_motion="reduce")
    page = visitor.open("05_cancer_screening")
    visitor.check("write-recall", "def recall(y_true, y_pred):\n    print(1)\n    return 0.5")
    visitor.check("write-precision", "1 / 0")
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.wait_for_function("document.getAnimations().every(fade => fade.playState != 'running')")
    assert serious_faults(page, "body", "color-contrast") == []


@pytest.mark.parametrize("name", ["05_cancer_screening", "glossary"])
def test_a_page_leads_to_the_blank_notebook(visit, name):
    page = visit().open(name)
    expect(page.get_by_role("link", name="Open in Binder")).to_have_attribute(
        "href",
        f"https://mybinder.org/v2/gh/you/course/HEAD?urlpath=lab%2Ftree%2Fmy-lessons%2F{name}.ipynb",
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    assert notebook.metadata.metrics_lessons.lesson == name
    assert not any(cell.get("outputs") for cell in notebook.cells)


def test_the_upload_says_that_it_needs_the_notebook(visit):
    note = visit().open("14_your_own_model").locator(".lesson-note", has_text="needs the notebook")
    expect(note.get_by_role("link", name="Binder")).to_have_attribute("href", re.compile("14_your"))


def test_with_scripts_off_there_are_text_and_stills_and_no_answer_on_show(visit):
    page = visit(java_script_enabled=False).open("08_roc_curve")
    still = page.locator("#explorer-one_threshold .lesson-still")
    expect(still).to_be_visible()
    expect(still).to_have_attribute("alt", re.compile("Precision: 1,511/2,274"))
    expect(page.locator("article math:visible").first).to_be_visible()
    expect(page.locator("article button:visible, article input:visible")).to_have_count(0)
    question = page.locator("#question-rarer-knives")
    expect(question.locator(".lesson-card:visible")).to_have_count(0)
    question.locator("summary").first.click()
    expect(question.locator(".lesson-card:visible")).to_have_count(1)


def test_every_script_is_asked_for_without_waiting_for_another(visit):
    visitor = visit(loads_python=True)
    page = visitor.open("08_roc_curve")
    named = page.locator("script[src], [rel=modulepreload]").evaluate_all(
        "tags => tags.map(tag => tag.src ?? tag.href)"
    )
    scripts = {visitor.address + each for each in visitor.fetched if ".js" in each}
    assert scripts == set(named)
