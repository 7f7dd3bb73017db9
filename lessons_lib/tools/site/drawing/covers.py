"""A small picture for each lesson: one of its own, without the axes and labels that explain it."""

import base64
import io
import re
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from nbformat import NotebookNode
from PIL import Image, ImageOps

from ...files import write_bytes
from .. import cells
from . import frames

_SIZE, _MARGIN = (640, 336), 28  # pixels, in the shape of a link's preview
_INSIDE = (_SIZE[0] - 2 * _MARGIN, _SIZE[1] - 2 * _MARGIN)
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
# A thousand marks would be a grey slab, so only the top left corner is shown.
_CLOSE_UP = {"00", "06"}


def address(lesson: str) -> str:
    return f"_images/{lesson}.png"


def write(lesson: str, notebook: NotebookNode, site: Path) -> None:
    number = lesson[:2]
    if recipes := cells.recipes_in(notebook):
        explorer, panel = _PANELS.get(number, (0, 0))
        picture = _panel_of(recipes[explorer], panel)
    else:
        picture = _still_of(notebook, _STILLS.get(number, 0))
    picture = picture.crop(ImageOps.invert(picture).getbbox())
    if number in _CLOSE_UP:
        picture = picture.crop((0, 0, picture.width * 2 // 5, picture.height * 2 // 5))
    inside = ImageOps.pad(picture, _INSIDE, Image.Resampling.LANCZOS, "white")
    png = io.BytesIO()
    cover = ImageOps.expand(inside, _MARGIN, "white")
    cover.quantize().save(png, "png", optimize=True)  # the front page has them all
    write_bytes(png.getvalue(), site / address(lesson))


def _panel_of(recipe: frames.Recipe, panel: int) -> Image.Image:
    figure = frames.made.__wrapped__(recipe)[0].figure  # not the one that frames are drawn from
    kept = figure.axes[panel]
    legends = [*figure.legends, kept.get_legend()]
    for artist in [*figure.axes, *figure.findobj(Text), *filter(None, legends)]:
        artist.set_visible(artist is kept)
    # The panel only grows to the cover's shape, since its marks would overlap in a smaller one.
    width, height = kept.get_position().size * figure.get_size_inches()
    figure.set_size_inches(max(width, 2 * height), max(height, width / 2))
    figure.set(dpi=200, facecolor="white")
    kept.set_axis_off()
    kept.set_position((0.02, 0.04, 0.96, 0.92))
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _still_of(notebook: NotebookNode, place: int) -> Image.Image:
    """Labels and axes are in black or grey, so only what is in colour is kept."""
    shown = [each.get("data", {}) for cell in notebook.cells for each in cell.get("outputs", [])]
    stills = _STILL.findall("".join(each.get("text/html", "") for each in shown))
    if not stills:
        return Image.new("RGB", _INSIDE, "white")
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(stills[place]))).convert("RGB"))
    pixels[np.ptp(pixels, axis=2) < 25] = 255
    return Image.fromarray(pixels)
