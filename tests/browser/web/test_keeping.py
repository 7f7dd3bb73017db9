"""A visitor's answers are kept: apart from another site's, from older formats, and in a file."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..lab import serious_faults
from . import visiting

LESSON, QUESTION, EXERCISE = "00_start_here", "first-surprise", "first-share"
STORED = Path(__file__).parents[2] / "stored_work"
FILE = STORED / "answers-file-1.json"
STORED_CODE = "answer = 1970 / 2000  # Zoë's"
LAPTOP = {"viewport": {"width": 1366, "height": 657}}
FILL_THE_STORE = """room => {
    for (let size = 2 ** 23, kept = ''; size >= 1; size /= 2) {
        try { localStorage.other = kept + 'x'.repeat(size); kept = localStorage.other; } catch {}
    }
    localStorage.other = localStorage.other.slice(room);
}"""
TURN_STORAGE_OFF = """Object.defineProperty(window, 'localStorage', {
    get() { throw new DOMException('Access is denied', 'SecurityError'); }
})"""
UNVEIL = """exercise => {
    while (exercise.closest('.lesson-veiled')) exercise.closest('.lesson-veiled').className = '';
}"""
COUNT_REQUESTS = "window.asked = 0; navigator.storage.persist = async () => { asked++; }"


class SeveralSites(visiting.Handler):
    """The one build at /, /a/, /b/ and /~c/."""

    def translate_path(self, path):
        return super().translate_path(re.sub(r"^/(a|b|~c|%7Ec)/", "/", path))


@pytest.fixture(scope="module")
def served(site):
    with visiting.served(site, SeveralSites, at_root=True) as host, visiting.chromium() as browser:
        yield browser, host


def box(page):
    return page.locator(f"#answer-{EXERCISE} input:visible")


def code(page):
    """The editor's text, if the editor is what the exercise shows."""
    return page.locator(f"#answer-{EXERCISE} .lesson-code:visible textarea")


def choose(page, letter):
    page.locator(f"#question-{QUESTION} button[value={letter}]").click()


def chosen(page):
    return page.locator(f"#question-{QUESTION} [aria-pressed=true]")


def storage(page):
    return page.evaluate("({...localStorage})")


def with_stored(visitor, format_):
    """Leaves the visitor on a page with no scripts, and gives what was stored."""
    kept = json.loads((STORED / f"browser-storage-{format_}.json").read_bytes())
    visitor.page.goto(f"{visitor.address}_static/maths/")
    visitor.page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    return kept


def opened(page):
    page.get_by_role("button", name="Your answers", exact=True).click()
    return page.get_by_role("dialog")


def press(page, name):
    """A button under "Your answers", which is opened anew."""
    page.keyboard.press("Escape")
    opened(page).get_by_role("button", name=name).click()


def outcome(page):
    return page.locator(".lesson-outcome:not(:empty)").inner_text()


def forget(page):
    page.once("dialog", lambda question: question.accept())
    press(page, "Forget all my answers")
    return outcome(page)


def save(page):
    with page.expect_download() as download:
        press(page, "Save to a file")
    return Path(download.value.path()).read_bytes()


def bring_back(page, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Bring back from a file")
    chooser.value.set_files({"name": "<b>mine.json", "mimeType": "text/plain", "buffer": content})
    said = outcome(page)
    page.get_by_role("button", name="Close", exact=True).click()
    return said


def file_with(**changes):
    return json.dumps(json.loads(FILE.read_bytes()) | changes).encode()


@pytest.mark.parametrize(("one", "other"), [("a/", "b/"), ("", "a/"), ("a/", "")])
def test_two_sites_on_one_host_keep_apart(visit, one, other):
    visitor = visit()
    page = visitor.open(one + LESSON)
    choose(page, "a")
    box(page).fill("one")
    visitor.open(other + LESSON)
    expect(box(page)).to_have_value("")
    expect(chosen(page)).to_have_count(0)
    box(page).fill("other")
    expect(box(visitor.open(one + LESSON))).to_have_value("one")
    forget(page)
    expect(box(page)).to_have_value("")
    expect(box(visitor.open(other + LESSON))).to_have_value("other")


def test_a_site_is_the_same_however_its_address_is_spelt(visit):
    visitor = visit()
    choose(visitor.open(f"~c/{LESSON}"), "a")
    visitor.page.goto(f"{visitor.address}%7Ec/?from=class")
    expect(visitor.page.locator(".lesson-done")).to_have_count(1)


@pytest.mark.parametrize("format_", [1, 2])
def test_stored_answers_open(visit, format_):
    visitor = visit()
    with_stored(visitor, format_)
    page = visitor.open(f"a/{LESSON}")
    expect(visitor.question(QUESTION)).to_contain_text("Your first choice was a)")
    expect(code(page)).to_have_value(STORED_CODE)
    expect(visitor.exercise(EXERCISE).locator(".lesson-verdict")).to_contain_text("Right")
    expect(page.locator(".lesson-map li", has_text="Start here")).to_contain_text("finished")
    visitor.editor(EXERCISE).fill("answer = 0.985")
    kept = json.loads(save(page))["answers"][EXERCISE]
    assert (kept["code"], kept["tries"], kept["isDone"]) == ("answer = 0.985", 2, True)
    assert kept.get("others") == (["answer = 30 / 2000"] if format_ == 2 else None)


@pytest.mark.parametrize("is_a_file", [False, True], ids=["storage", "file"])
def test_stored_boxes_and_tasks_open_and_are_saved_and_forgotten(visit, is_a_file):
    visitor, file = visit(), (STORED / "answers-file-2.json").read_bytes()
    if is_a_file:
        bring_back(visitor.open(f"a/{LESSON}"), file)
    else:
        with_stored(visitor, 3)
    page = visitor.open(f"a/{LESSON}")
    expect(box(page)).to_have_value("1,970 ÷ 2,000")
    expect(page.locator(".lesson-other-code")).to_have_text(STORED_CODE)
    saved, stored = json.loads(save(page)), json.loads(file)
    assert (saved["format"], saved["answers"].keys()) == (2, stored["answers"].keys())
    for slug, entry in stored["answers"].items():
        assert entry.items() <= saved["answers"][slug].items()
    forget(page)
    assert not [key for key in storage(page) if "#" in key]


def test_older_code_goes_into_the_box_or_stays_in_sight(visit):
    visitor, key = visit(), f"metrics-lessons/2/a/#{EXERCISE}"
    page = visitor.open(f"a/{LESSON}")

    def store_as_an_older_page(text):
        entry = json.dumps({"code": text, "isDone": True, "tries": 1})
        page.evaluate("([key, entry]) => localStorage.setItem(key, entry)", [key, entry])
        page.reload()

    store_as_an_older_page("answer = 1970 / 2000\n")
    expect(box(page)).to_have_value("1970 / 2000")
    store_as_an_older_page(STORED_CODE)
    page.get_by_role("button", name="Use the box").click()
    box(page).fill("0.9")
    assert key not in storage(page)
    store_as_an_older_page("in a tab left open")
    expect(box(page)).to_have_value("0.9")
    others = [STORED_CODE, "in a tab left open"]
    kept = {"boxes": {"": "0.9"}, "others": others, "isDone": True, "tries": 1}
    assert json.loads(save(page))["answers"] == {EXERCISE: kept}
    forget(page)
    expect(box(page)).to_have_value("")


def test_each_site_keeps_what_they_shared_until_it_is_forgotten_there(visit):
    visitor = visit()
    shared = with_stored(visitor, 1)
    page = visitor.open(f"a/{LESSON}")
    visitor.editor(EXERCISE).fill("changed on a")
    forget(page)
    page.reload()
    expect(box(page)).to_have_value("")
    assert "has 0 answers" in opened(page).inner_text()
    expect(page.get_by_text("Bring them here")).to_be_hidden()
    assert shared.items() <= storage(page).items()  # for a site that is still old

    expect(code(visitor.open(f"b/{LESSON}"))).to_have_value(STORED_CODE)
    page.evaluate("keys => keys.forEach(key => delete localStorage[key])", list(shared))
    page.reload()  # after Forget on a site that is still old
    expect(code(page)).to_have_value(STORED_CODE)


def test_later_answers_in_format_1_stay_apart_but_can_be_brought_here(visit):
    visitor = visit()
    with_stored(visitor, 1)
    page = visitor.open(f"a/{LESSON}")
    expect(opened(page).get_by_text("Bring them here")).to_be_hidden()
    page.evaluate(f"""localStorage['metrics-lessons/1/{EXERCISE}'] = '{{"code": "old tab"}}'""")
    page.reload()
    expect(code(page)).to_have_value(STORED_CODE)
    press(page, "Bring them here")
    expect(page.get_by_text("Bring them here")).to_be_hidden()
    page.reload()
    expect(code(page)).to_have_value(STORED_CODE)
    expect(page.locator(".lesson-other-code")).to_have_text("old tab")


def test_format_1_opens_in_a_full_store_and_is_copied_once_there_is_room(visit):
    visitor = visit()
    visitor.open("index")
    shared = with_stored(visitor, 1)
    visitor.page.evaluate(FILL_THE_STORE, 0)
    page = visitor.open(f"a/{LESSON}")
    assert "could not be forgotten" in forget(page)
    expect(code(page)).to_have_value(STORED_CODE)
    page.evaluate("delete localStorage.other")
    page.reload()
    page.evaluate("keys => keys.forEach(key => delete localStorage[key])", list(shared))
    page.reload()
    expect(code(page)).to_have_value(STORED_CODE)


@pytest.mark.parametrize("is_full", [True, False], ids=["full", "turned off"])
def test_answers_that_cannot_be_stored_can_be_saved_to_a_file(visit, is_full):
    visitor = visit()
    if not is_full:
        visitor.context.add_init_script(TURN_STORAGE_OFF)
    page = visitor.open(LESSON)
    if is_full:
        page.evaluate(FILL_THE_STORE, 0)
    else:
        visitor.faults.clear()  # the theme's own script throws
    warning = page.get_by_text("your answers will be lost")
    expect(warning).to_be_hidden()
    box(page).fill("mine")
    expect(warning).to_be_in_viewport()
    warning.get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_contain_text("has 1 answer ")
    assert json.loads(save(page))["answers"] == {EXERCISE: {"boxes": {"": "mine"}}}
    assert "Nothing was changed" in bring_back(page, FILE.read_bytes())
    assert "are forgotten" in forget(page)
    expect(warning).to_be_hidden()


def test_another_tab_follows_what_is_brought_back_and_forgotten(visit):
    visitor = visit()
    with_stored(visitor, 1)
    first, second = visitor.open(LESSON), visitor.context.new_page()
    second.goto(first.url)
    forget(second)
    expect(box(first)).to_have_value("")
    bring_back(second, FILE.read_bytes())
    expect(code(first)).to_have_value(STORED_CODE)


def test_typing_before_the_scripts_arrive_keeps_the_stored_answer(visit):
    visitor, held = visit(), []
    box(visitor.open(LESSON)).fill("yesterday's")
    page = visitor.page
    page.route("**/page.js*", lambda route: held.append(route))
    with page.expect_request("**/page.js*"):
        page.reload(wait_until="commit")
    # As in a lesson that has no question to hold the exercise back.
    page.locator(f"#answer-{EXERCISE}").evaluate(UNVEIL)
    box(page).fill("today's")
    page.unroute("**/page.js*")  # which lets the held request go on
    expect(page.locator(".lesson-other-code")).to_have_text("yesterday's")
    expect(box(page)).to_have_value("today's")


@pytest.mark.parametrize("screen", [LAPTOP, visiting.PHONE], ids=["laptop", "phone"])
def test_answers_go_to_another_browser_in_a_file(visit, screen):
    visitor = visit(**screen)
    page = visitor.open(LESSON)
    press(page, "Save to a file")
    assert outcome(page) == "There is no answer to save yet."
    page.keyboard.press("Escape")
    choose(page, "a")
    choose(page, "b")
    assert visitor.check(EXERCISE, STORED_CODE).startswith("Right")
    expect(page.get_by_role("button", name="Your answers", exact=True)).to_be_in_viewport(ratio=1)
    saved = save(page)

    elsewhere = visit(**screen)
    page = elsewhere.open("b/index")
    assert bring_back(page, saved) == "Brought back 2 answers."
    expect(page.locator(".lesson-map li", has_text="Start here")).to_contain_text("finished")
    expect(code(elsewhere.open(f"b/{LESSON}"))).to_have_value(STORED_CODE)
    expect(elsewhere.question(QUESTION)).to_contain_text("Your first choice was a)")
    assert bring_back(page, saved) == (
        "There was nothing new to bring back. This browser had 2 answers already."
    )


def test_bringing_back_keeps_both_sides(visit):
    visitor = visit()
    visitor.open("05_cancer_screening")
    visitor.editor("write-recall").fill("only here")
    page = visitor.open(LESSON)
    choose(page, "c")
    box(page).fill("mine")
    assert bring_back(page, FILE.read_bytes()) == (
        "2 answers differed from this browser's, so both versions are kept."
    )
    assert "nothing new" in bring_back(page, FILE.read_bytes())
    expect(chosen(page)).to_have_attribute("value", "c")
    expect(visitor.question(QUESTION)).to_contain_text("Elsewhere you chose a) and b).")
    kept = json.loads(save(page))["answers"]
    assert kept["write-recall"] == {"code": "only here"}
    others = ["answer = 30 / 2000", STORED_CODE]
    assert kept[EXERCISE] == {"boxes": {"": "mine"}, "others": others, "isDone": True, "tries": 2}

    links = opened(visitor.open("index")).get_by_role("link")
    expect(links).to_have_count(2)
    links.last.click()
    page.wait_for_url(f"**/{LESSON}.html#answer-{EXERCISE}")
    for place, text in [(box, "30 / 2000"), (code, STORED_CODE), (box, "mine")]:
        page.get_by_role("button", name="Swap with the box").click()
        expect(place(page)).to_have_value(text)
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Remove it").click()
    expect(page.locator(".lesson-other-code")).to_have_text(STORED_CODE)
    expect(box(page)).to_have_value("mine")


def test_a_byte_order_mark_and_windows_line_ends_make_no_difference(visit):
    page = visit().open(LESSON)
    content = b"\xef\xbb\xbf" + FILE.read_bytes().replace(b"\n", b"\r\n")
    assert bring_back(page, content) == "Brought back 2 answers."
    expect(code(page)).to_have_value(STORED_CODE)


def test_a_file_that_cannot_be_used_is_explained_and_changes_nothing(visit):
    page = visit().open(LESSON)
    box(page).fill("mine")
    before, sound = storage(page), {"write-recall": {"code": "sound"}}
    damaged = [None, [], {"code": 1}, {"latest": '"]'}, {"others": [[]]}, {"tries": "2"}]
    damaged += [{"boxes": "1"}, {"boxes": {"": 1}}]
    for content, reason in [
        (b"", "is damaged"),
        (FILE.read_bytes()[:-20], "is damaged"),
        (FILE.read_text("utf-8").encode("cp1252"), "is damaged"),
        ((STORED / "format-2.zip").read_bytes(), "another kind of file"),
        (b"null", "was not saved from this course"),
        (b'{"format": 1, "cells": []}', "was not saved from this course"),
        (file_with(format=3), "newer version"),
        (file_with(format=None), "is damaged"),
        (file_with(answers=[]), "is damaged"),
        (file_with(answers=sound | {"no slug": {"code": ""}}), "is damaged"),
        *[(file_with(answers=sound | {EXERCISE: each}), "is damaged") for each in damaged],
        (file_with(answers={EXERCISE: {"code": "x" * 5_000_000}}), "too large"),
    ]:
        said = bring_back(page, content)
        assert said.startswith("Nothing was changed. <b>mine.json ")
        assert reason in said
        assert storage(page) == before


def test_a_file_that_only_partly_fits_changes_nothing(visit):
    page = visit().open(LESSON)
    box(page).fill("mine")
    page.evaluate(FILL_THE_STORE, 1000)
    before = storage(page)
    answers = {EXERCISE: {"code": "a"}, QUESTION: {"latest": "a"}, "long": {"code": "x" * 2000}}
    assert "storage is full" in bring_back(page, file_with(answers=answers))
    assert storage(page) == before


def test_a_files_text_stays_text(visit):
    page = visit().open(LESSON)
    html = "</textarea><i class='from-the-file'>text</i>"
    verdict = {"status": "right", "html": html, "printed": html, "code": html}
    entry = {"code": html, "others": [f"{html}!"], "checked": verdict}
    bring_back(page, file_with(answers={EXERCISE: entry}))
    expect(code(page)).to_have_value(html)
    expect(page.locator(".lesson-other-code")).to_have_text(f"{html}!")
    expect(page.locator(".from-the-file")).to_have_count(0)


def test_the_browser_is_asked_once_to_keep_answers_when_there_is_one(visit):
    visitor = visit()
    visitor.context.add_init_script(COUNT_REQUESTS)
    page = visitor.open(LESSON)
    box(page).fill("still typing")
    assert page.evaluate("asked") == 0
    choose(page, "a")
    choose(page, "b")
    assert page.evaluate("asked") == 1
    page.reload()
    bring_back(page, FILE.read_bytes())
    assert page.evaluate("asked") == 1


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_your_answers_fit_a_phone_and_are_accessible(visit, colours):
    page = visit(**visiting.PHONE, color_scheme=colours, reduced_motion="reduce").open(LESSON)
    box(page).fill("mine")
    bring_back(page, file_with(answers={EXERCISE: {"code": "x" * 200}}))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_faults(page, ".lesson-exercise", "color-contrast") == []
    save(page)
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    assert serious_faults(page, ".lesson-answers", "color-contrast") == []
    page.get_by_role("dialog").get_by_role("heading").tap()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
