"""What goes on a slide. static/fitting.js decides how much of it goes on each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ....display.formulas import with_mathml
from ..drawing import pictures

_IN_AN_OUTPUT = re.compile(r"<img [^>]*>|<(table|h3|ul|p)\b.*?</\1>", re.DOTALL)
_OWN_STYLE = re.compile(r' (style|class|border)="[^"]*"')
_NARROW = 620  # pixels: such a picture, enlarged, still leaves room for words beside it


@dataclass
class Part:
    """`kind` is its classes in deck.css. One that `leads` stays with the next, if both fit."""

    kind: str
    html: Markup
    leads: bool = False
    notes: list[Markup] = field(default_factory=list)
    style: str = ""


def text(markdown: str, leads: bool = False) -> Part:
    return Part("text", with_mathml(markdown), leads)


def inline(markdown: str) -> Markup:
    return Markup(with_mathml(markdown).strip().removeprefix("<p>").removesuffix("</p>"))


def items(markdown: str) -> list[Part]:
    """A list, as a part for each item, so that a long one can go on to the next slide."""
    return [Part("item", with_mathml(each)) for each in re.split(r"\n(?=- |\d+\. )", markdown)]


def code(source: str, leads: bool = False) -> Part:
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return Part("code", Markup(f"<pre>{coloured.rstrip()}</pre>"), leads)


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


def picture(png: str, words: str, width: int, site: Path, classes: str = "") -> Part:
    """`width` is what it has in a notebook, where its lettering is of the usual size."""
    address, across, down = pictures.saved(png, site)
    html = Markup('<img class="{}" alt="{}" src="{}">').format(classes, words, address)
    kind = "picture narrow" if width <= _NARROW else "picture"
    return Part(kind, html, style=f"--width: {width}px; --shape: {across / down:.4f}")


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
        given = dict(re.findall(r'(\w+)="([^"]*)"', html))
        png = given["src"].partition(",")[2]
        words, width = Markup(given["alt"]), int(given["width"])
        return [picture(png, words, width, site, given.get("class", ""))]
    plain = _OWN_STYLE.sub("", html)
    if tag == "ul":
        listed = re.findall(r"<li>.*?</li>", plain, re.DOTALL)
        return [Part("item", Markup(f"<ul>{each}</ul>")) for each in listed]
    return [Part("table" if tag == "table" else "text", Markup(plain))]
