"""The test `before` or `after` as a notebook, for someone who may know no Python."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ....exercises.catalogue.matched_tests import AFTER, BEFORE, TITLES
from . import handouts

_PURPOSES = {
    BEFORE: "This test shows where you are starting from. Nobody expects you to know it all yet.",
    AFTER: "This test shows where you are now, and what is worth going over again.",
}
_INSTRUCTIONS = """\
# {title}

{purpose} It takes about {count} minutes, at a minute for each question. Work alone, and look \
nothing up. Paper and a calculator are fine.

1. Click in the grey cell below, and press **Shift+Enter**.
2. Under each question, type one letter between the quotes, and press **Shift+Enter**. Leave the \
`check` line as it is. It does not say whether you are right.
3. Answer every question, and if you are not sure, choose what seems most likely.
4. Save the notebook, and hand it in."""
_SETUP = """\
from lessons_lib.homework import check_letter as check

a, b, c, d = A, B, C, D = "abcd"  # so that a letter without its quotes counts too"""
_ENDING = "That is the end. **Save the notebook**, and hand it in."


def cells(name: str, slugs: list[str], key_for: str) -> list[NotebookNode]:
    """It asks for no ID, since everyone has the same questions."""
    opening = _INSTRUCTIONS.format(title=TITLES[name], purpose=_PURPOSES[name], count=len(slugs))
    return [
        new_markdown_cell(opening),
        new_code_cell(_SETUP),
        *(cell for slug in slugs for cell in handouts.problem(slug, key_for)),
        new_markdown_cell(_ENDING),
    ]
