"""A small picture for each lesson: one of its own, with no words, so that it gives nothing away."""

import base64
import io
import re
from pathlib import Path

import matplotlib.image
import numpy as np
from matplotlib.figure import Figure
from matplotlib.text import Text
from nbformat import NotebookNode

from ..files import write_bytes
from . import cells, frames

_INCHES, _DPI = (3.2, 1.68), 200  # the shape of a link's preview
_AREA = (0.05, 0.08, 0.9, 0.84)
_STILL = re.compile(r'data:image/png;base64,([^"]+)"')
# Where the first panel of the first explorer is not the best: which explorer, and which panel.
_PANELS = {
    "01": (1, 0),
    "02": (0, 1),
    "04": (0, 1),
    "08": (1, 0),
    "09": (0, 1),
    "12": (0, 1),
    "15": (1, 0),
    "18": (1, 0),
    "19": (0, 1),
}
# For a lesson with no explorer, where its first still picture is not the best.
_STILLS = {"22": 2, "24": 1}


def address(lesson: str) -> str:
    return f"_images/{lesson}.png"


def write(lesson: str, notebook: NotebookNode, site: Path) -> None:
    if recipes := cells.recipes_in(notebook):
        explorer, panel = _PANELS.get(lesson[:2], (0, 0))
        figure = _panel_of(recipes[explorer], panel)
    else:
        figure = _still_of(notebook, _STILLS.get(lesson[:2], 0))
    figure.set_size_inches(_INCHES)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=_DPI, facecolor="white")
    write_bytes(png.getvalue(), site / address(lesson))


def _panel_of(recipe: frames.Recipe, panel: int) -> Figure:
    figure = frames.made.__wrapped__(recipe)[0].figure  # not the one that frames are drawn from
    kept = figure.axes[panel]
    legends = [*figure.legends, kept.get_legend()]
    for artist in [*figure.axes, *figure.findobj(Text), *filter(None, legends)]:
        artist.set_visible(artist is kept)
    kept.set_axis_off()
    kept.set_anchor("C")
    kept.set_position(_AREA)
    return figure


def _still_of(notebook: NotebookNode, place: int) -> Figure:
    """Words and axes are in black or grey, so only what is in colour is kept."""
    shown = [each.get("data", {}) for cell in notebook.cells for each in cell.get("outputs", [])]
    stills = _STILL.findall("".join(each.get("text/html", "") for each in shown))
    figure = Figure()
    if stills:
        pixels = matplotlib.image.imread(io.BytesIO(base64.b64decode(stills[place])))[..., :3]
        is_coloured = np.ptp(pixels, axis=2) > 0.1
        pixels[~is_coloured] = 1
        rows, columns = np.nonzero(is_coloured)
        ax = figure.add_axes(_AREA)
        ax.imshow(pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1])
        ax.set_axis_off()
    return figure
