"""The course's Markdown as HTML for a page outside Jupyter, where no MathJax draws the formulas."""

import html
import re
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

import mistune
from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from ..exercises.text import without_comments

_PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3}
# With \href, \style and the like, a formula could run a script or fetch a file.
_NOT_MATHS = ("href", "src", "style", "class", "id")


def with_mathml(markdown: str) -> Markup:
    """A browser draws MathML by itself, with no network. Broken TeX is shown as it was typed.

    >>> "<msup><mi>z</mi><mn>2</mn></msup>" in with_mathml("Add $z^2$.")
    True
    >>> print(with_mathml("Add $z^$.").strip())
    <p>Add <code>z^</code>.</p>
    """
    return Markup(_markdown(without_comments(markdown)))


def formula(tex: str, display: str) -> str:
    """`display` is "inline" or "block"."""
    try:
        # The converter lays out align*, and does not know its twin.
        root = convert_to_element(tex.replace("{aligned}", "{align*}"), display=display)
        for element in root.iter():
            _clean(element)
        for row in list(root.iter("mrow")):
            _space_out(row)
        return tostring(root, encoding="unicode")
    except Exception:  # the converter's errors have no common base
        code = f"<code>{html.escape(tex)}</code>"
        return f"<p>{code}</p>" if display == "block" else code


def _clean(element: Element) -> None:
    if len(element) != _PARTS.get(element.tag, len(element)):
        raise ValueError(f"{element.tag} lacks a part.")
    for name in _NOT_MATHS:
        element.attrib.pop(name, None)
    # The converter spells symbols as entities, and its own way to write them out unescapes < too.
    if element.text:
        element.text = re.sub(r"&#x\w+;", lambda entity: html.unescape(entity[0]), element.text)


def _space_out(row: Element) -> None:
    """Put in the gaps that TeX would, or "y ln p" is one word, and a minus sign a hyphen."""
    for place, (left, right) in reversed(list(enumerate(pairwise(row), 1))):
        ends_a_term = left.tag != "mo" or left.text == ")"
        if ends_a_term and right.tag != "mo" and (_is_function(left) or _is_function(right)):
            row.insert(place, Element("mspace", width="0.167em"))
    for part in row:
        if part.tag == "mtext":  # a browser gives no room to a sign that has only text beside it
            part.tag = "mi"
            part.attrib.setdefault("mathvariant", "normal")
        elif part.text == ":":
            part.tag = "mo"


def _is_function(part: Element) -> bool:
    return part.tag == "mi" and len(part.text or "") > 1


_markdown = mistune.create_markdown(escape=True, plugins=["math", "table"])
assert _markdown.renderer
_markdown.renderer.register("inline_math", lambda _, tex: formula(tex, "inline"))
_markdown.renderer.register("block_math", lambda _, tex: formula(tex, "block"))
