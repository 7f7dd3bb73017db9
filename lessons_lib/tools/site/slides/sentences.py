"""Which of a paragraph's sentences the room sees. The speaker's notes have them all."""

import re
from collections.abc import Iterable

from ...authoring.definitions import SENTENCE

_IN_BOLD_OR_A_SUM = re.compile(r"\*\*|`[^`]*[\d)] = [−-]?\d[^`]*`")
_LEANS_ON_THE_LAST = re.compile(
    r"(That|Th[eo]se|This|It|Its|They|Their|He|She|Her|His|So|But|And|Then|Both|Each|Neither"
    r"|Otherwise|Yet|Of th[eo]se|For (her|his|that)|Here (it|they|that)|(First|Second|Third),"
    r"|The (first|second|third|last|other|rest|same))(?!\w)"
)
_AN_INITIAL = re.compile(r" [A-Z]\.$")
_SHORT, _ASIDE, _BRIEF = 50, 90, 220  # letters


class Paragraph:
    """Its methods give places in `sentences`. `glossary` is the text of the lesson's entries."""

    def __init__(self, text: str, glossary: str = "") -> None:
        self.sentences: list[str] = []
        for piece in SENTENCE.findall(text):
            if self.sentences and _AN_INITIAL.search(self.sentences[-1]):
                self.sentences[-1] += f" {piece}"
            else:
                self.sentences.append(piece)
        self.is_aside = len(text) < _ASIDE  # such as "Now let Python count."
        self._length = len(text)
        self._glossary = glossary

    def key(self) -> set[int]:
        """Definitions, worked sums, and whatever the author put in bold."""
        return self._with_what_they_lean_on(
            place
            for place, sentence in enumerate(self.sentences)
            if _IN_BOLD_OR_A_SUM.search(sentence) or sentence in self._glossary
        )

    def whole(self) -> set[int]:
        return set(range(len(self.sentences)))

    def briefly(self) -> set[int]:
        return self.whole() if self._length <= _BRIEF else self.opening() | self.key()

    def at_more_length(self) -> set[int]:
        """For one that may have a slide to itself."""
        return self.whole() if self._length <= 2 * _BRIEF else self.briefly()

    def opening(self) -> set[int]:
        """What the paragraph is about."""
        first = self.sentences[0]
        goes_on = len(first) < _SHORT or first.endswith("?")
        return {0, 1} if goes_on and len(self.sentences) > 1 else {0}

    def caption(self) -> set[int]:
        """What introduces the picture, table or code that comes next, or runs on into it."""
        here = [i for i, each in enumerate(self.sentences) if each.startswith("Here ")]
        runs_on = not self.sentences[-1].rstrip('*")').endswith(".")
        return self._with_what_they_lean_on([len(self.sentences) - 1] if runs_on else here[-1:])

    def text_of(self, places: set[int]) -> str:
        return " ".join(self.sentences[place] for place in sorted(places))

    def _with_what_they_lean_on(self, places: Iterable[int]) -> set[int]:
        found = set(places)
        for place in range(len(self.sentences) - 1, 0, -1):
            if place in found and _LEANS_ON_THE_LAST.match(self.sentences[place]):
                found.add(place - 1)
        return found
