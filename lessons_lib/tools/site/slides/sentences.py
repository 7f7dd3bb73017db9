"""A paragraph's sentences, and what they tell a deck about it."""

import re
from itertools import pairwise

from ...authoring.definitions import SENTENCE

_IN_BOLD_OR_A_SUM = re.compile(r"\*\*|`[^`]*[\d)] = [−-]?\d[^`]*`")
_LEANS_ON_THE_LAST = re.compile(
    r"(That|Th[eo]se|This|It|Its|They|Their|He|She|Her|His|So|But|And|Then|Both|Each|Neither"
    r"|Otherwise|Yet|Of th[eo]se|For (her|his|that)|Here (it|they|that)|(First|Second|Third),"
    r"|The (first|second|third|last|other|rest|same))(?!\w)"
)
_ABOUT_THE_CODE = re.compile(r"`[^`\d]|.*\b(need not follow|skim)\b")
_POINTS = re.compile(
    r"\b([Tt]he|[Ee]ach|[Tt]hose) (\w+ )?(dots?|marks|bars?|panels?)\b|\b(dotted|dashed|shaded)\b"
    r"|\b[Tt]he (first|last|top|bottom) (row|column)\b|\brow of the table\b"
)
_AN_INITIAL = re.compile(r" [A-Z]\.$")
_ASIDE = 90  # letters


class Paragraph:
    """`glossary` is the text of the lesson's entries."""

    def __init__(self, text: str, glossary: str = "") -> None:
        self.sentences: list[str] = []
        for piece in SENTENCE.findall(text):
            if self.sentences and _AN_INITIAL.search(self.sentences[-1]):
                self.sentences[-1] += f" {piece}"
            else:
                self.sentences.append(piece)
        self.is_aside = len(text) < _ASIDE  # such as "Now let Python count."
        self._glossary = glossary

    def has_a_key_sentence(self) -> bool:
        return any(map(self._is_key, self.sentences))

    def has_a_caption(self) -> bool:
        """Whether it introduces the picture, table or code that comes next, or runs on into it."""
        runs_on = not self.sentences[-1].rstrip('*")').endswith(".")
        return runs_on or any(sentence.startswith("Here ") for sentence in self.sentences)

    def points_at_something(self) -> bool:
        """Whether it names a part of a picture or table, such as "the dotted line"."""
        return any(map(_POINTS.search, self.sentences))

    def without_its_code(self) -> str:
        """For when the code that follows it is not shown.

        >>> Paragraph("Here is a tree. `fit` trains it. Watch the errors.").without_its_code()
        'Here is a tree. Watch the errors.'
        """
        return " ".join(
            sentence
            for sentence, following in pairwise([*self.sentences, ""])
            if not _ABOUT_THE_CODE.match(sentence)
            or self._is_key(sentence)
            or _LEANS_ON_THE_LAST.match(following)
        )

    def _is_key(self, sentence: str) -> bool:
        """A definition, a worked sum, or whatever the author put in bold."""
        return bool(_IN_BOLD_OR_A_SUM.search(sentence)) or sentence in self._glossary
