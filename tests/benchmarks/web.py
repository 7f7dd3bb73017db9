"""The web edition's speed in Chromium: python -m tests.benchmarks.web SITE [EXPLORER ...]

With `verdicts` in place of the explorers, it times only the by-hand exercises.
"""

import functools
import gzip
import json
import random
import statistics
import sys
import time
from pathlib import Path

from lessons_lib.exercises import ByHand, catalogue
from lessons_lib.exercises.values import parts_of
from tests.browser.web import visiting
from tests.tools.site.recipes import RECIPES

from .timing import report_within

RECTANGLE = Path(__file__).with_name("one_rectangle.html").read_text(encoding="utf-8")
PRESSES = 20
LOAD_ENDED = "performance.getEntriesByType('navigation')[0].loadEventEnd"
# A fair mobile connection, in milliseconds and bytes a second.
MOBILE = {"latency": 100, "downloadThroughput": 9e6 / 8, "uploadThroughput": 1.5e6 / 8}


class Compressing(visiting.Handler):
    """Answers as a usual host does."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        path = self.translate_path(self.path)
        body = compressed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(body))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(body)


@functools.cache
def compressed(path):
    return gzip.compress(Path(path).read_bytes(), 6)


def jumps(slider):
    """From end to end, which changes the most."""
    return ["Home", "End"][:: -1 if slider.input_value() == "0" else 1] * (PRESSES // 2)


def key_to_paint(browser, page, slider):
    """The mean seconds from a key to its frame on the screen, by Chromium's own trace."""
    page.bring_to_front()
    slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
    slider.focus()
    keys = jumps(slider)
    page.wait_for_timeout(500)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(random.uniform(80, 97))  # at any point between two refreshes
    events = json.loads(browser.stop_tracing())["traceEvents"]
    timings = [e["args"]["data"] for e in events if (e["name"], e["ph"]) == ("EventTiming", "b")]
    spans = [timing["duration"] for timing in timings if timing["type"] == "keydown"]
    assert len(spans) == PRESSES, len(spans)
    return statistics.mean(spans) / 1000


def race(browser, address, name):
    visitor = visiting.Visitor(browser, address)
    page = visitor.open(RECIPES[name][0], f"explorer-{name}")
    slider = visitor.explorer(name).get_by_role("slider").first
    for exercise in page.locator(".lesson-exercise").all():  # Python may be loading for one
        visiting.expect(exercise.locator(".lesson-status")).to_have_text("")
    empty = visitor.context.new_page()
    empty.set_content(f"<!doctype html>{RECTANGLE}")
    sides = [(page, slider), (empty, empty.get_by_role("slider"))]
    ours, floor = (key_to_paint(browser, *side) for side in sides)
    report_within(f"{name}, jumps", ours, floor, aim=2)
    visitor.context.close()


def on_a_phone(browser, address, **options):
    visitor = visiting.Visitor(browser, address, **visiting.PHONE, **options)
    network = visitor.context.new_cdp_session(visitor.page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", MOBILE | {"offline": False})
    return visitor


def link_to_verdict(browser, address, lesson, exercise):
    """Follow a link with nothing cached, type the answer as soon as can be, and press Check."""
    visitor = on_a_phone(browser, address, loads_python=True, predicts=True)
    page, panel = visitor.page, visitor.exercise(exercise.slug)
    page.goto(f"{address}{lesson}.html#answer-{exercise.slug}", wait_until="commit")
    for place, value in enumerate(parts_of(exercise.reference(**exercise.numbers)).values()):
        panel.locator("input").nth(place).fill(f"{value:.6g}")
    panel.get_by_role("button", name="Check").tap()
    panel.locator(".lesson-verdict").get_by_text("Right.").wait_for()
    verdict = page.evaluate("performance.now()")
    load = page.wait_for_function(LOAD_ENDED).json_value()
    report_within(f"{exercise.slug}, link to verdict", verdict / 1000, load / 1000, aim=2)
    visitor.context.close()


def first_by_hand_exercises(site):
    for lesson in catalogue.lessons():
        by_hand = [each for each in catalogue.of_lesson(lesson) if isinstance(each, ByHand)]
        if by_hand and (site / f"{lesson}.html").exists():
            yield lesson, by_hand[0]


def link_to_explorer(browser, address, name):
    """Seconds until its first frame is drawn, with nothing cached."""
    visitor = on_a_phone(browser, address)
    start = time.perf_counter()
    visitor.page.goto(f"{address}{RECIPES[name][0]}.html#explorer-{name}", wait_until="commit")
    visitor.page.wait_for_function(
        "id => document.querySelector(id)?.shadowRoot?.querySelector('g')",
        arg=f"#explorer-{name} {visiting.LIVE}",
    )
    seconds = time.perf_counter() - start
    visitor.context.close()
    return seconds


if __name__ == "__main__":
    site, names = Path(sys.argv[1]).resolve(), sys.argv[2:] or list(RECIPES)
    with visiting.served(site, Compressing) as address, visiting.chromium() as browser:
        if sys.argv[2:] in ([], ["verdicts"]):
            for lesson, exercise in first_by_hand_exercises(site):
                link_to_verdict(browser, address, lesson, exercise)
        if names == ["verdicts"]:
            sys.exit()
        for name in names:
            race(browser, address, name)
        waits = sorted((link_to_explorer(browser, address, name), name) for name in names)
    middle, (longest, slowest) = statistics.median(wait for wait, _ in waits), waits[-1]
    print(f"From a link to a live explorer: {middle:.1f} s, and {longest:.1f} s for {slowest}.")
