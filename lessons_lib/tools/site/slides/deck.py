"""Choose what the room sees of a lesson's blocks, in the lesson's own order."""

import ast
import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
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
_POINTS_AT_THE_CODE = re.compile(r"\b(Each list|Below,|[Tt]he (cell|code|loop)\b)")
_THE_CELL = re.compile(r"(?<=\b[Tt]he )(next )?cell\b")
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
            section = _Section(parts.inline(title), glossary, site, blocks[:start])
            slides += section.slides_of(own)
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
    earlier: list[Block]  # in the sections above
    _slides: list[Slide] = field(default_factory=list)
    _waiting: list[Markup] = field(default_factory=list)  # notes for the next part
    _is_open: bool = False  # whether the last slide can take more

    def slides_of(self, blocks: list[Block]) -> list[Slide]:
        for place, block in enumerate(blocks):
            before, after = _nearest(blocks[:place][::-1]), _nearest(blocks[place + 1 :])
            match block.kind:
                case "paragraph" if self.heading == "Discuss":
                    self._add([Slide("puzzle", self.heading, [parts.text(block.text)])])
                case "paragraph" if after.kind == "explorer":
                    pass  # it goes on the explorer's own slide
                case "paragraph" if explorer := _explorer_described(blocks, place):
                    self._add([steps.beside(explorer, self.heading, block.text)])
                case "paragraph" if self._is_shown(blocks, place):
                    if explorer := _explorer_recalled(self.earlier, blocks, place):
                        self._add([steps.beside(explorer, self.heading, block.text)])
                    else:
                        self._paragraph(before, block, after)
                case "how-to" | "paragraph":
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

    def _is_shown(self, blocks: list[Block], place: int) -> bool:
        """Each paragraph builds on the last, so only the end of a run is left to the speaker."""
        run = list(takewhile(lambda block: block.kind in ("paragraph", "how-to"), blocks[place:]))
        if Paragraph(blocks[place].text).is_aside:
            run = run[:1]
        return any(
            _is_needed(
                _nearest(blocks[:each][::-1]),
                Paragraph(block.text, self.glossary),
                _nearest(blocks[each + 1 :]),
            )
            for each, block in enumerate(run, place)
            if block.kind == "paragraph"
        )

    def _paragraph(self, before: Block, block: Block, after: Block) -> None:
        """It is shown whole, since its point is often in its last sentence."""
        paragraph, shown = Paragraph(block.text, self.glossary), block.text
        if after.kind == "code" and not self._shows_its_code(block, after):
            shown = paragraph.without_its_code()
        if after.kind == "code":
            shown = _THE_CELL.sub("code", shown)
        if not shown:
            self._note(block.text)
            return
        asks = shown.rstrip("*").endswith("?")
        reads_the_last = before.kind in _EXHIBITS and not (
            paragraph.has_a_caption() or paragraph.is_aside
        )
        leads = after.kind == "formula" or (after.kind in _INTRODUCED and not reads_the_last)
        self._waiting.append(with_mathml(block.text))
        reads = (reads_the_last and not leads) or (
            paragraph.points_at_something() and not (leads and after.kind in _EXHIBITS)
        )
        self._place([parts.text(shown, leads and not asks, reads)])
        self._is_open = not asks  # since what comes next is the answer

    def _code(self, before: Block, block: Block, after: Block) -> None:
        shown = list(parts.outputs(block.cell, self.site))
        source = _without_imports(block.text)
        for part, following in pairwise(shown):  # or it could be left beside an earlier picture
            part.leads = part.kind == "printed" and "picture" in following.kind
            following.reads = following.kind == "text" and "picture" in part.kind
        is_asked_about = isinstance(after.item, PointToLine)  # and so is on the question's slide
        if self._shows_its_code(before, block) and not is_asked_about:
            self._place([parts.code(source, leads=bool(shown)), *shown])
        else:
            named = _functions_named(source, Paragraph(before.text).without_its_code())
            self._place([*map(parts.code, named), *shown])
            if not _has_a_picture(shown):
                self._note(f"```\n{source}\n```")

    def _shows_its_code(self, before: Block, block: Block) -> bool:
        shown, source = list(parts.outputs(block.cell, self.site)), _without_imports(block.text)
        does_something = bool(shown) or source.startswith("def ")
        return (
            does_something and not _has_a_picture(shown) and _carries_the_point(source, before.text)
        )

    def _explorer(self, before: Block, block: Block) -> None:
        words = before.text if before.kind == "paragraph" else ""
        first = steps.beside(block, self.heading, words)
        self._add([first, *steps.tasks(block)])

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


def _explorer_described(blocks: list[Block], place: int) -> Block | None:
    """The explorer that a paragraph sums up or begins to introduce, and so must be seen with."""
    before = _nearest(blocks[:place][::-1])
    following = [block for block in blocks[place + 1 :] if block.kind != "how-to"]
    if blocks[place].text.rstrip("*").endswith("?"):
        return None
    if before.kind == "explorer" and _nearest(following).kind not in _INTRODUCED:
        return before
    kinds = [block.kind for block in following[:3]]
    if kinds[:2] == ["paragraph", "explorer"]:
        is_begun = before.kind in ("edge", "question") or _names_an_explorer(before)
        return following[1] if is_begun or _names_an_explorer(blocks[place]) else None
    if kinds == ["paragraph", "paragraph", "explorer"] and _names_an_explorer(blocks[place]):
        return following[2]
    return None


def _explorer_recalled(earlier: list[Block], blocks: list[Block], place: int) -> Block | None:
    """The explorer that a paragraph further on goes back to, by name or by pointing at it."""
    text = blocks[place].text
    if any(block.kind == "explorer" for block in blocks[place:]):
        return None
    seen = [block for block in blocks[:place] if block.kind in (*_EXHIBITS, "explorer")]
    if seen and seen[-1].kind == "explorer" and Paragraph(text).points_at_something():
        return seen[-1]
    above = [*earlier, *blocks[:place]]
    # It may say which, as in: the explorer in "Repair the probabilities".
    titles = [i for i, each in enumerate(above) if f'"{each.text.lstrip("# ")}"' in text]
    searched = above[titles[0] :] if titles else above[::-1]
    found = (block for block in searched if block.kind == "explorer")
    return next(found, None) if "the explorer" in text else None


def _names_an_explorer(block: Block) -> bool:
    return block.kind == "paragraph" and "explorer" in block.text


def _is_needed(before: Block, paragraph: Paragraph, after: Block) -> bool:
    """Whether the room needs a paragraph, for itself or to follow what is before or after it."""
    if after.kind == "own-work":
        return False  # it is about a cell that a slide cannot have
    if after.kind in (*_INTRODUCED, "explorer") or before.kind in _INTRODUCED:
        return True
    opens_or_sets_up = before.kind != "paragraph" or after.kind == "question"
    return paragraph.has_a_key_sentence() or (opens_or_sets_up and not paragraph.is_aside)


def _without_imports(source: str) -> str:
    return _IMPORT.sub("", source).strip().replace("\n\n\n", "\n\n")


def _functions_named(source: str, words: str) -> list[str]:
    """The code of each short function that the words name, or whose parameter they name."""
    named = set(re.findall(r"`(\w{3,})", words))
    return [
        ast.get_source_segment(source, node) or ""
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef)
        and len(ast.unparse(node).splitlines()) <= _SHORT_FUNCTION
        and named & {node.name, *(each.arg for each in node.args.args)}
    ]


def _has_a_picture(shown: list[Part]) -> bool:
    return any("picture" in part.kind for part in shown)


def _carries_the_point(source: str, words_before: str) -> bool:
    """Code is shown if it is short, or a short function, or the lesson talks about it."""
    if "need not follow" in words_before:
        return False
    lines = source.count("\n") + 1
    names = re.findall(r"`([\w.]{3,})", words_before)
    is_talked_about = any(name in source for name in names) or bool(
        _POINTS_AT_THE_CODE.search(words_before)
    )
    return (
        (lines <= _SHORT_CODE and not re.search(r'f"|\*\[', source))
        or (lines <= _SHORT_FUNCTION and source.startswith("def "))
        or (lines <= _LONGEST_CODE and is_talked_about)
    )
