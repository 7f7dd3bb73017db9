"""What a diagnosis says."""

import ast
from dataclasses import dataclass

from ..content import Mistake
from ..mistake_names import MistakeName, Written

_LONGEST_QUOTE = 70


@dataclass(frozen=True)
class Finding:
    """`sentence` is Markdown. `lines` quotes the learner's code, and `mended` is it put right."""

    name: MistakeName | Written
    sentence: str
    lines: str = ""
    mended: str = ""

    @staticmethod
    def of(mistake: Mistake, lead: str = "") -> "Finding":
        return Finding(Written(mistake.name), "\n\n".join(filter(None, [lead, mistake.sentence])))


def quoted(code: ast.AST | str) -> str:
    """A learner's code, made fit to stand in one of our sentences."""
    text = code if isinstance(code, str) else ast.unparse(code).partition("\n")[0]
    text = " ".join(text.replace("`", "'").split())
    return f"`{text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 4] + ' ...'}`"
