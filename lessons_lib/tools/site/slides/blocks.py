"""A lesson as a row of blocks: its headings, paragraphs, outputs, questions and so on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from nbformat import NotebookNode

from ....exercises import Question, catalogue
from ....exercises.text import without_comments
from ... import sources
from .. import cells
from .sentences import Paragraph

_BLOCK = re.compile(r"```.*?```|\S.*?(?=\n\s*\n|\Z)", re.DOTALL)
_LINK = re.compile(r"\[([^\]]+)\]\([^)\s]+\)")
_STARTS = {
    "heading": r"#",
    "fence": r"```",
    "formula": r"\$\$",
    "table": r"\|",
    "list": r"- |\d+\. |>",
    "paragraph": r"",
}
_A_BUTTON_OF_THE_PAGE = "**Nudge**"
_A_READERS_BREAK = re.compile(r" ?This is a good place for a break\.")
_NEEDS_A_LEARNER = ("upload", "review", "another", "hint", "solution", "progress")


@dataclass(frozen=True)
class Block:
    """`text` is Markdown or code. A "how-to" is a paragraph about using a notebook or page.

    "own-work" is a cell that shows a learner's own file, hints or progress.
    """

    kind: str
    text: str = ""
    item: Any = None
    cell: Any = None


def blocks_in(notebook: NotebookNode) -> Iterator[Block]:
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "code":
            if not sources.is_generated(cell) or sources.has_tag(cell, sources.MAP_TAG):
                yield from _in_markdown(_A_READERS_BREAK.sub("", cell.source))
        elif slug := sources.question_in(cell) or sources.exercise_in(cell):
            item = catalogue.find(slug)
            yield Block("question" if isinstance(item, Question) else "exercise", item=item)
        elif recipe := cells.recipe_at(notebook, index):
            yield Block("explorer", item=recipe, cell=cell)
        elif cells.called(cell) in _NEEDS_A_LEARNER:
            yield Block("own-work")
        elif not cells.is_setup(cell):
            yield Block("code", cell.source, cell=cell)


def _in_markdown(source: str) -> Iterator[Block]:
    in_a_notebook = without_comments(source)
    for text in _BLOCK.findall(cells.for_the_web(source)):
        kind = next(kind for kind, start in _STARTS.items() if re.match(start, text))
        if _A_BUTTON_OF_THE_PAGE in text:
            yield Block("how-to", text)
        elif text in in_a_notebook:
            yield Block(kind, _LINK.sub(r"\1", text))
        else:
            yield from _with_two_wordings(text, in_a_notebook)


def _with_two_wordings(text: str, in_a_notebook: str) -> Iterator[Block]:
    """It is about the page from where the wordings part, and perhaps from its start."""
    sentences = Paragraph(text).sentences
    shared = " ".join(takewhile(lambda sentence: sentence in in_a_notebook, sentences))
    if not Paragraph(shared).is_aside:
        yield Block("paragraph", _LINK.sub(r"\1", shared))
        text = text.removeprefix(shared)
    yield Block("how-to", _LINK.sub(r"\1", text))
