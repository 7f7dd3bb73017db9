"""A card as HTML, and in a notebook. The web edition's Python has no IPython to import."""

from collections.abc import Callable
from typing import Any, TypeVar

import mistune
from markupsafe import Markup

from .. import style
from ..exercises.cards import Card, Result
from ..exercises.text import without_comments
from .templating import renderer

_Shown = TypeVar("_Shown", bound=Card)
_render = renderer(__package__)
_COLOURS = {
    "right": style.GREEN,
    "wrong": style.AMBER,
    "crashed": style.OUTCOMES["fn"].colour,
    "not attempted": style.MUTED,
    "unknown": style.MUTED,
}
# With the math plugin, the _ and * in a formula are left for MathJax.
_markdown = mistune.create_markdown(escape=True, plugins=["math", "table"])


def as_html(markdown: str) -> Markup:
    return Markup(_markdown(without_comments(markdown)))


def card_as_html(card: Card, convert: Callable[[str], Markup] = as_html) -> str:
    usual = _COLOURS.get(card.status) if isinstance(card, Result) else None
    colour = usual or style.PURPLE
    return _render("card.html", card=card, colour=colour, words=lambda each: _words(each, convert))


def show(card: _Shown) -> _Shown:
    """Draw it at once, so that it need not be the cell's last line, and only once if it is."""
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    if shell := get_ipython():
        forms = {"text/plain": repr(card), "text/html": card_as_html(card)}
        display(forms, metadata=card.notes, raw=True)
        card.shown_in_cell = shell.execution_count
        formatters: Any = shell.display_formatter
        formatters.ipython_display_formatter.for_type(Card, _show_unless_shown)
    return card


def _show_unless_shown(card: Card) -> None:
    from IPython.core.getipython import get_ipython

    if card.shown_in_cell != getattr(get_ipython(), "execution_count", None):
        show(card)


def _words(card: Card, convert: Callable[[str], Markup]) -> Markup:
    body = str(convert(f"**{card.heading}** {card.message}")).strip()
    body = body.replace("<p>", '<p style="margin:0">', 1).replace(
        "<p>", '<p style="margin:6px 0 0">'
    )
    return Markup(body.replace("<code>", '<code style="display:inline-block;max-width:100%">'))
