"""From a drag's pointer move to paint: python -m tests.benchmarks.drags SITE [EXPLORER ...]"""

import itertools
import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

import nbformat

from lessons_lib import explorers
from lessons_lib.explorers.readouts import shown, steps
from lessons_lib.tools import sources
from tests.browser import dragging, lab
from tests.browser.web import visiting
from tests.tools.site.recipes import RECIPES

from .browser import WATCH

AIM = 33  # milliseconds
MOVES = 24


def hold(page, panel, picture, drag, start):
    """Press on its handle, and give points to and fro across its range, each at a new step."""
    picture.evaluate("picture => picture.scrollIntoView({block: 'center', behavior: 'instant'})")
    page.wait_for_timeout(300)
    grip = dragging.middle_of(dragging.grip_of(panel, drag["control"]))
    page.mouse.move(*grip)
    page.mouse.down()
    page.wait_for_timeout(700)  # for the web's frames to arrive
    box, places = picture.bounding_box(), drag["places"]
    whole = [box["width"], 0] if drag["along"] == "x" else [0, box["height"]]
    stops = [at for at in range(0, len(places), max(1, len(places) // 12)) if at != start]
    to_and_fro = itertools.islice(itertools.cycle(stops + stops[-2:0:-1]), MOVES)
    return [grip + [(places[at] - places[start]) * each for each in whole] for at in to_and_fro]


def on_the_web(browser, address, name, **options):
    """Until the frame is on the screen, by Chromium's own trace."""
    visitor = visiting.Visitor(browser, address, **options)
    page = visitor.open(RECIPES[name][0], f"explorer-{name}")
    panel = visitor.explorer(name)
    drag = json.loads(panel.get_attribute("data-grid"))["pictures"]["wide"]["drags"][0]
    start = int(panel.locator(f"[data-name='{drag['control']}'] input").input_value())
    points = hold(page, panel, panel.locator(".lesson-handles"), drag, start)
    browser.start_tracing(page=page, categories=["input"])
    for point in points:
        page.mouse.move(*point)
        page.wait_for_timeout(random.uniform(80, 97))  # at any point between two refreshes
    events = json.loads(browser.stop_tracing())["traceEvents"]
    visitor.context.close()
    spans = list(latencies(events))
    assert len(spans) >= MOVES / 2, len(spans)
    return statistics.median(spans)


def latencies(events):
    begun = {}
    for event in sorted(events, key=lambda each: each["ts"]):
        if event["name"] != "EventLatency":
            continue
        key = str(event["id2"])
        if event["ph"] == "b" and "MOUSE" in event["args"]["event_latency"]["event_type"]:
            begun[key] = event["ts"]
        elif event["ph"] == "e" and key in begun:
            yield (event["ts"] - begun.pop(key)) / 1000


def in_jupyterlab(session, name, explorer):
    """Until the frame after the kernel's picture has been decoded."""
    page, cell = session.page, session.cell(f"explorers.{name}()")
    slider = explorer.inputs[explorer.drags[0].control]
    drag = explorer.drags[0].geometry(steps(slider).values())
    start, spans = list(steps(slider)).index(shown(slider)), []
    for point in hold(page, cell, cell.locator(".lesson-handles"), drag, start):
        cell.evaluate(WATCH, "pointermove")
        page.mouse.move(*point)
        spans.append(page.evaluate("window.painted"))
        page.wait_for_timeout(random.uniform(80, 97))
    page.mouse.up()
    return statistics.median(spans)


def report(name, where, milliseconds):
    verdict = "" if milliseconds <= AIM else "  OVER THE AIM"
    print(f"{name:<24}{where:<16}{milliseconds:6.1f} ms (aim {AIM}){verdict}", flush=True)


if __name__ == "__main__":
    made = {name: getattr(explorers, name)() for name in sys.argv[2:] or explorers.__all__}
    made = {name: explorer for name, explorer in made.items() if explorer.drags}
    with visiting.served(Path(sys.argv[1]).resolve()) as address, visiting.chromium() as browser:
        for name, theme in itertools.product(made, ["light", "dark"]):
            report(name, f"web, {theme}", on_the_web(browser, address, name, color_scheme=theme))
    with tempfile.TemporaryDirectory() as scratch, lab.server(Path(scratch)) as address:
        lines = [f"from lessons_lib import explorers\nexplorers.{name}()" for name in made]
        cells = [nbformat.v4.new_code_cell(each) for each in lines]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": sources.KERNEL})
        nbformat.write(notebook, Path(scratch, "my-lessons", "race.ipynb"))
        with lab.browser(address) as session:
            session.wait_for_kernel()
            session.open("race")
            assert session.run_all()
            for name, explorer in made.items():
                report(name, "JupyterLab", in_jupyterlab(session, name, explorer))
