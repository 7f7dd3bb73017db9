"""Key press to paint in JupyterLab and Chromium: python -m tests.benchmarks.browser"""

import statistics
import tempfile
from pathlib import Path

import nbformat

from tests.browser import lab

from .timing import report_within

# The least that any explorer can take: the kernel answers with an empty picture.
FLOOR = """
import ipywidgets
slider, live = ipywidgets.IntSlider(50), ipywidgets.HTML().add_class("lesson-live")
def draw(_):
    svg = f"%3Csvg xmlns='http://www.w3.org/2000/svg' width='{slider.value}' height='9'/%3E"
    live.value = f'<img src="data:image/svg+xml,{svg}">'
draw(slider.observe(draw, "value"))
ipywidgets.VBox([slider, live])
"""
NAMES = ["four_cells", "one_threshold", "thousand_cases"]
WAYS = [*(f"from lessons_lib import explorers\nexplorers.{name}()" for name in NAMES), FLOOR]
# From an event until the frame after a new picture has been decoded.
WATCH = """(cell, event) => {
    const pictures = () => [...cell.querySelectorAll('.lesson-live img')];
    const before = pictures().at(-1).src;
    window.painted = new Promise(resolve => {
        let start;
        addEventListener(event, () => start = performance.now(), {once: true, capture: true});
        const observer = new MutationObserver(async () => {
            const picture = pictures().at(-1);
            if (!picture || picture.src === before) return;
            observer.disconnect();
            await picture.decode();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(cell, {subtree: true, childList: true, attributes: true});
    });
}"""


def press(session, source, key):
    cell = session.cell(source)
    cell.locator(".noUi-handle").first.focus()
    session.page.wait_for_timeout(300)
    cell.evaluate(WATCH, "keydown")
    session.page.keyboard.press(key)
    return session.page.evaluate("window.painted") / 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, lab.server(Path(scratch)) as address:
        cells = [nbformat.v4.new_code_cell(source) for source in WAYS]
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, Path(scratch, "my-lessons", "race.ipynb"))
        with lab.browser(address) as session:
            session.wait_for_kernel()
            session.open("race")
            assert session.run_all()
            session.cell(FLOOR).locator(".lesson-live img").wait_for()
            keys = (["ArrowRight"] * 3 + ["ArrowLeft"] * 3) * 8
            moves = [[press(session, way, key) for way in WAYS] for key in keys]
    *medians, floor = map(statistics.median, zip(*moves, strict=True))
    for name, ours in zip(NAMES, medians, strict=True):
        report_within(name, ours, floor, aim=1.25)
