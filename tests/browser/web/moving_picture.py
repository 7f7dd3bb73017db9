"""Film the README's picture: python -m tests.browser.web.moving_picture SITE docs/lesson.gif"""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from .. import dragging
from . import visiting

EXERCISE = "precision-at-a-roc-point"


def scenes(visitor):
    """Act, and after each act give the milliseconds for which to show it."""
    page = visitor.open("08_roc_curve")
    page.add_style_tag(content=".site-bar { display: none !important }")

    def scroll_to(part, above):
        part.evaluate("(n, above) => scrollBy(0, n.getBoundingClientRect().top - above)", above)

    visitor.check(EXERCISE, ["0.123"])  # so that Python has loaded
    page.evaluate("localStorage.clear(); dispatchEvent(new Event('storage'))")
    question = visitor.question("rarer-knives")
    scroll_to(question, 16)
    yield 2500
    question.get_by_role("button", name="Only the ROC curve").click()
    yield 3000

    panel = visitor.explorer("one_threshold")
    scroll_to(panel, 8)
    start = dragging.middle_of(dragging.grip_of(panel, "threshold"))
    page.mouse.move(*start)
    yield 1800
    page.mouse.down()
    threshold = panel.locator("[data-name=threshold] option:checked")
    for pixels in [*range(6, 50, 6), *range(42, -100, -6)]:
        if float(threshold.inner_text()) < 0.39:  # where the first task is done
            break
        page.mouse.move(start[0] + pixels, start[1])
        page.wait_for_timeout(60)
        visiting.shown_by(panel)
        yield 140
    page.mouse.up()
    expect(panel.locator("[data-note=shows]").first).to_be_visible()
    page.wait_for_timeout(500)
    yield 4500

    box = visitor.exercise(EXERCISE).locator("input")
    scroll_to(box, 170)
    box.focus()
    yield 1500
    for word in ["0.9", " /", " (0.9", " +", " 0.02)"]:
        page.keyboard.type(word)
        yield 250
    visitor.check(EXERCISE)
    yield 4500


if __name__ == "__main__":
    site, picture = map(Path, sys.argv[1:])
    frames, durations = [], []
    with visiting.served(site.resolve()) as address, visiting.chromium() as browser:
        size = {"width": 950, "height": 600}
        visitor = visiting.Visitor(browser, address, viewport=size, reduced_motion="reduce")
        for duration in scenes(visitor):
            frames.append(Image.open(io.BytesIO(visitor.page.screenshot())))
            durations.append(duration)
    frames[0].save(picture, save_all=True, append_images=frames[1:], duration=durations, loop=0)
