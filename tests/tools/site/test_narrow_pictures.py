"""Every still picture of every lesson, as a phone gets it."""

from itertools import combinations

import nbformat
import pytest
from matplotlib.text import Text

from lessons_lib.plots import Picture, canvas
from lessons_lib.tools import sources
from lessons_lib.tools.site.drawing import narrow_pictures, pictures

pytestmark = pytest.mark.slow

ROOM = 352  # pixels that a picture has, on a phone of 390


def drawn_texts(figure, monkeypatch):
    """Not all that it holds: an axis keeps numbers that are beyond its ends."""
    found, draw = [], Text.draw
    figure.draw_without_rendering()
    with monkeypatch.context() as patched:
        patched.setattr(Text, "draw", lambda text, on: (found.append(text), draw(text, on)))
        figure.draw_without_rendering()
    return [text for text in dict.fromkeys(found) if text.get_visible() and text.get_text().strip()]


def faults_in(figure, monkeypatch):
    texts = drawn_texts(figure, monkeypatch)
    pixels_a_point = min(100, ROOM / figure.get_figwidth()) / 72
    for text in texts:
        if text.get_fontsize() * pixels_a_point < 11:
            yield "too small", text.get_text()
        if not all(
            figure.bbox.padded(1).contains(*at) for at in text.get_window_extent().corners()
        ):
            yield "cut off", text.get_text()
    for one, other in combinations(texts, 2):
        if one.get_window_extent().padded(-0.5).overlaps(other.get_window_extent()):
            yield "overlapping", one.get_text(), other.get_text()
    for one, other in combinations(figure.axes, 2):
        if one.bbox.y0 < other.bbox.y1 and other.bbox.y0 < one.bbox.y1:
            yield "side by side", one.get_title(), other.get_title()


@pytest.mark.parametrize("lesson", sources.lessons())
def test_each_picture_can_be_read_on_a_phone(lesson, monkeypatch):
    shown, as_html = [], Picture._repr_html_
    monkeypatch.setattr(Picture, "_repr_html_", lambda one: shown.append(one) or as_html(one))
    monkeypatch.setattr(canvas, "encoded", lambda *_, **__: "unused")  # which takes the longest
    # So that those which are narrow already are drawn, and looked at too.
    monkeypatch.setattr(pictures, "has_a_wide_one", lambda html: "<img alt=" in html)
    notebook, warnings = narrow_pictures.added_to(sources.read(lesson))
    assert warnings == []
    text = nbformat.writes(notebook)
    assert text.count("<img alt=") == text.count(" data-narrow=") <= len(shown)
    assert [fault for each in shown for fault in faults_in(each.ax.figure, monkeypatch)] == []


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ("plots.cases(Counts(tp=1, fn=2, fp=3, tn=4))", "no longer draws"),
        ("plots.nothing()", "nothing"),
    ],
)
def test_a_cell_that_has_changed_keeps_its_picture_with_a_warning(changed, said):
    notebook = sources.read("05_cancer_screening")
    cell = next(each for each in notebook.cells if "<img alt=" in str(each.get("outputs")))
    stored = cell.outputs[-1].data["text/html"]
    cell.source = f"from lessons_lib.metrics import Counts\n{changed}"
    _, [warning] = narrow_pictures.added_to(notebook)
    assert said in warning
    assert cell.outputs[-1].data["text/html"] == stored
