"""What goes on a slide. static/fitting.js decides how much of it goes on each."""

import base64
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode
from PIL import Image, ImageOps
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ....display.formulas import with_mathml
from ..drawing import pictures

_IN_AN_OUTPUT = re.compile(r"<img [^>]*>|<(table|h3|ul|p)\b.*?</\1>", re.DOTALL)
_OWN_STYLE = re.compile(r' (style|class|border)="[^"]*"')
_EDGE = 4  # pixels
_NARROW = 520  # pixels: such a picture, enlarged, still leaves room for words beside it


@dataclass
class Part:
    """`kind` is its classes in deck.css. One that `leads` stays with the next, if both fit.

    One that `reads` is about the last picture, table or output, which is repeated if need be.
    """

    kind: str
    html: Markup
    leads: bool = False
    reads: bool = False
    notes: list[Markup] = field(default_factory=list)
    style: str = ""


def text(markdown: str, leads: bool = False, reads: bool = False) -> Part:
    return Part("text", with_mathml(markdown), leads, reads)


def inline(markdown: str) -> Markup:
    return Markup(with_mathml(markdown).strip().removeprefix("<p>").removesuffix("</p>"))


def items(markdown: str) -> list[Part]:
    """A list, as a part for each item, so that a long one can go on to the next slide."""
    return [Part("item", with_mathml(each)) for each in re.split(r"\n(?=- |\d+\. )", markdown)]


def code(source: str, leads: bool = False) -> Part:
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return Part("code", Markup(f'<pre class="highlight">{coloured.rstrip()}</pre>'), leads)


def printed(words: str) -> Part:
    longest = max(map(len, words.splitlines()))
    return Part("printed", Markup('<pre style="--letters: {}">{}</pre>').format(longest, words))


def outputs(cell: NotebookNode, site: Path) -> Iterator[Part]:
    for output in cell.outputs:
        data = output.get("data", {})
        if html := data.get("text/html"):
            yield from _in_html(html, site)
        elif words := (output.get("text") or data.get("text/plain", "")).strip("\n"):
            yield printed(words)


@cache
def _trimmed(png: str, site: Path) -> tuple[str, float, float]:
    """Without its blank edges, to show it larger: its address, shape and share of the width."""
    whole, file = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), io.BytesIO()
    inked = ImageOps.expand(whole.crop(ImageOps.invert(whole).getbbox()), _EDGE, "white")
    inked.save(file, "png")
    address, across, down = pictures.saved(base64.b64encode(file.getvalue()).decode(), site)
    return address, across / down, across / whole.width


def _picture(tag: str, site: Path) -> Part:
    """`--width` is what it has in a notebook, where its lettering is of the usual size."""
    given = dict(re.findall(r'(\w+)="([^"]*)"', tag))
    address, shape, share = _trimmed(given["src"].partition(",")[2], site)
    width = round(share * int(given["width"]))
    html = Markup('<img class="{}" alt="{}" src="{}">').format(
        given.get("class", ""), Markup(given["alt"]), address
    )
    kind = "picture narrow" if width <= _NARROW else "picture"
    return Part(kind, html, style=f"--width: {width}px; --shape: {shape:.4f}")


def _in_html(html: str, site: Path) -> Iterator[Part]:
    """A report's heading is one with what follows it, so that it is never left behind."""
    heading = Markup()
    for piece in _IN_AN_OUTPUT.finditer(html):
        if piece[1] == "h3":
            heading = Markup(piece[0])
            continue
        for part in _in_an_output(piece[1], piece[0], site):
            yield replace(part, html=heading + part.html) if piece[1] else part
            heading = Markup()


def _in_an_output(tag: str | None, html: str, site: Path) -> list[Part]:
    if tag is None:
        return [_picture(html, site)]
    plain = _OWN_STYLE.sub("", html)
    if tag == "ul":
        listed = re.findall(r"<li>.*?</li>", plain, re.DOTALL)
        return [Part("item", Markup(f"<ul>{each}</ul>")) for each in listed]
    return [Part("table" if tag == "table" else "text", Markup(plain))]
