"""Every explorer's lettering can be read, on a wide screen and on a phone."""

import contextlib
import itertools
from unittest import mock

import pytest
from matplotlib.text import Text

from lessons_lib import explorers
from lessons_lib.plots import canvas

from .settings import values_of

SMALLEST = 9  # points
TALLEST = 5.2  # inches, which leaves a phone room for the controls
GAP = 1  # points between texts on a line, or they read as one word
SUBSCRIPT = 0.7  # of its line's size


def extremes(explorer):
    """The start, and every corner. A row of buttons has no middle that could be left out."""
    values = [values_of(control) for control in explorer.inputs.values()]
    ends = [[each[0], each[-1]] if len(each) > 4 else each for each in values]
    yield explorer.values
    for corner in itertools.product(*ends):
        yield dict(zip(explorer.inputs, corner, strict=True))


def lettering(figure):
    """The texts that are drawn. A figure also holds ticks that are beyond the ends of an axis."""
    with mock.patch.object(Text, "draw", autospec=True, side_effect=Text.draw) as draw:
        figure.draw_without_rendering()
    return list(dict.fromkeys(call.args[0] for call in draw.call_args_list))


def faults(figure, texts):
    boxes = [(t.get_text(), t.get_window_extent()) for t in texts if t.get_visible()]
    boxes = [(words, box) for words, box in boxes if words]
    for words, box in boxes:
        if not (figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)):
            yield f"{words!r} is cut off"
    for (words, box), (other_words, other_box) in itertools.combinations(boxes, 2):
        if box.padded(GAP, -0.5).overlaps(other_box):
            yield f"{words!r} is over {other_words!r}"


@pytest.mark.parametrize("layout", [contextlib.nullcontext, canvas.narrow], ids=["wide", "narrow"])
@pytest.mark.parametrize("name", explorers.__all__)
def test_no_lettering_is_cut_off_or_over_other_lettering(name, layout):
    with layout():
        explorer = getattr(explorers, name)()
    texts = lettering(explorer.figure)
    assert texts
    moves_text = any(isinstance(artist, Text) for artist in explorer.moving)
    for setting in extremes(explorer) if moves_text else [explorer.values]:
        explorer.set(**setting)
        assert list(faults(explorer.figure, texts)) == [], setting

    if layout is canvas.narrow:
        width, height = explorer.figure.get_size_inches()
        assert width == canvas.NARROW_WIDTH
        assert round(height, 2) <= TALLEST
        assert [text for text in texts if smallest_letter(text) < SMALLEST] == []


def smallest_letter(text):
    has_subscript = text.get_text().count("$") > 1 and {"_", "^"} & set(text.get_text())
    return text.get_fontsize() * (SUBSCRIPT if has_subscript else 1)
