"""Choose what the room sees of a lesson's blocks, in the lesson's own order."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode

from ....display.formulas import with_mathml
from ....exercises import PointToLine
from ...authoring.definitions import entries_in
from ...authoring.headers import Header
from . import parts, steps
from .blocks import Block, blocks_in
from .parts import Part
from .sentences import Paragraph
from .steps import Slide

_EXHIBITS = ("code", "fence", "table")
_INTRODUCED = (*_EXHIBITS, "formula", "list")
_AIM = "By the end"
_SHORT_CODE, _SHORT_FUNCTION, _LONGEST_CODE = 4, 12, 16  # lines
_IMPORT = re.compile(r"^(import \S+.*|from \S+ import (\([^)]*\)|.*))\n", re.MULTILINE)


def slides_of(header: Header, notebook: NotebookNode, site: Path) -> list[Slide]:
    glossary = " ".join(entry.definition for entry in entries_in(header, notebook))
    blocks = list(blocks_in(notebook))
    starts = [place for place, block in enumerate(blocks) if block.kind == "heading"]
    slides = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        level, _, title = blocks[start].text.partition(" ")
        own = blocks[start + 1 : end]
        if level == "#":
            slides.append(_puzzle(header, own))
        else:
            slides += _Section(parts.inline(title), glossary, site).slides_of(own)
    return slides


def _puzzle(header: Header, blocks: list[Block]) -> Slide:
    """The opening, whole, as far as the sentence that gives the lesson's aim."""
    slide = Slide("puzzle", parts.inline(header.question))
    for block in blocks:
        if block.kind == "how-to" or block.text.startswith("*About "):
            continue
        puzzle, aim, rest = block.text.partition(_AIM)
        shown = puzzle + (Paragraph(aim + rest).sentences[0] if aim else "")
        kind = "table" if block.kind == "table" else "text"
        slide.parts.append(Part(kind, with_mathml(shown), notes=[with_mathml(block.text)]))
    return slide


@dataclass
class _Section:
    """What is under one heading. Each paragraph's notes go with the part that is nearest to it."""

    heading: Markup
    glossary: str
    site: Path
    _slides: list[Slide] = field(default_factory=list)
    _waiting: list[Markup] = field(default_factory=list)  # notes for the next part
    _is_open: bool = False  # whether the last slide can take more

    def slides_of(self, blocks: list[Block]) -> list[Slide]:
        for place, block in enumerate(blocks):
            before, after = _nearest(blocks[:place][::-1]), _nearest(blocks[place + 1 :])
            match block.kind:
                case "paragraph" if self.heading == "Discuss":
                    self._add([Slide("puzzle", self.heading, [parts.text(block.text)])])
                case "paragraph" if _sets_up_an_explorer(blocks[place + 1 :]):
                    self._waiting.append(with_mathml(block.text))
                    self._place([parts.text(block.text)])
                case "paragraph" if after.kind != "explorer":
                    self._paragraph(before, block, after)
                case "how-to":
                    self._note(block.text)
                case "list":
                    self._place(parts.items(block.text))
                case "formula" | "table":
                    self._place([Part(block.kind, with_mathml(block.text))])
                case "fence":
                    self._place([parts.code(block.text.partition("\n")[2].rstrip("`\n"))])
                case "code":
                    self._code(before, block, after)
                case "question":
                    self._add(steps.question(block.item, self._last_exhibit(blocks[:place])))
                case "exercise":
                    self._add(steps.exercise(block.item))
                case "explorer":
                    self._explorer(before, block)
        return self._slides

    def _paragraph(self, before: Block, block: Block, after: Block) -> None:
        paragraph = Paragraph(block.text, self.glossary)
        if not (shown := paragraph.text_of(_places_to_show(before, paragraph, after))):
            self._note(block.text)
            return
        asks = shown.rstrip("*").endswith("?")
        reads_the_last = before.kind in _EXHIBITS and not (
            paragraph.caption() or paragraph.is_aside
        )
        leads = after.kind == "formula" or (after.kind in _INTRODUCED and not reads_the_last)
        self._waiting.append(with_mathml(block.text))
        self._place([parts.text(shown, leads and not asks)])
        self._is_open = not asks  # since what comes next is the answer

    def _code(self, before: Block, block: Block, after: Block) -> None:
        shown = list(parts.outputs(block.cell, self.site))
        source = _IMPORT.sub("", block.text).strip().replace("\n\n\n", "\n\n")
        has_picture = any("picture" in part.kind for part in shown)
        for part, following in pairwise(shown):  # or it could be left beside an earlier picture
            part.leads = part.kind == "printed" and "picture" in following.kind
        is_asked_about = isinstance(after.item, PointToLine)  # and so is on the question's slide
        does_something = bool(shown) or source.startswith("def ")
        if (
            does_something
            and not (has_picture or is_asked_about)
            and _carries_the_point(source, before.text)
        ):
            self._place([parts.code(source, leads=bool(shown)), *shown])
        else:
            self._place(shown)
            if not has_picture:
                self._note(f"```\n{source}\n```")

    def _explorer(self, before: Block, block: Block) -> None:
        words = before.text if before.kind == "paragraph" else ""
        self._add(steps.explorer(block, self.heading, Paragraph(words, self.glossary), self.site))

    def _last_exhibit(self, blocks: list[Block]) -> list[Part]:
        """The last picture or output, unless another question has come since."""
        for block in reversed(blocks):
            if block.kind == "question":
                break
            if block.kind == "code":
                return list(parts.outputs(block.cell, self.site))[-1:]
        return []

    def _place(self, new: list[Part]) -> None:
        if new and self._is_open:
            self._give_notes_to(new[0])
            self._slides[-1].parts += new
        elif new:
            self._add([Slide("points", self.heading, new)])
            self._is_open = True

    def _add(self, slides: list[Slide]) -> None:
        self._give_notes_to(slides[0].parts[0])
        self._slides += slides
        self._is_open = False

    def _give_notes_to(self, part: Part) -> None:
        part.notes[:0], self._waiting = self._waiting, []

    def _note(self, markdown: str) -> None:
        notes = self._slides[-1].parts[-1].notes if self._slides else self._waiting
        notes.append(with_mathml(markdown))


def _nearest(blocks: list[Block]) -> Block:
    return next((block for block in blocks if block.kind != "how-to"), Block("edge"))


def _sets_up_an_explorer(following: list[Block]) -> bool:
    """The last paragraph goes on the explorer's own slide, and often relies on the one before."""
    return [block.kind for block in following[:2]] == ["paragraph", "explorer"]


def _places_to_show(before: Block, paragraph: Paragraph, after: Block) -> set[int]:
    """A paragraph is on a slide if the room needs it to follow what is before or after it."""
    key = paragraph.key()
    if after.kind == "own-work":
        return set()  # it is about a cell that a slide cannot have
    if after.kind in _INTRODUCED:
        return paragraph.briefly() | paragraph.caption()
    if after.kind == "question" and not paragraph.is_aside:
        return paragraph.whole()
    if before.kind in _INTRODUCED:
        return paragraph.briefly()
    if before.kind != "paragraph" and not paragraph.is_aside:
        return paragraph.at_more_length()
    return paragraph.opening() | key if key else set()


def _carries_the_point(source: str, words_before: str) -> bool:
    """Code is shown if it is short, or a short function, or the lesson talks about a name in it."""
    if "need not follow" in words_before:
        return False
    lines = source.count("\n") + 1
    names = re.findall(r"`([\w.]{3,})", words_before)
    return (
        (lines <= _SHORT_CODE and not re.search(r'f"|\*\[', source))
        or (lines <= _SHORT_FUNCTION and source.startswith("def "))
        or (lines <= _LONGEST_CODE and any(name in source for name in names))
    )
