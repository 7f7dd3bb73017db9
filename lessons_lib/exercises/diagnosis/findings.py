"""What a diagnosis says."""

import ast
import re
from dataclasses import dataclass

from ..content import ByHand, Exercise, Mistake
from ..mistake_names import MistakeName, Written
from ..text import filled_in, places_in, without_comments
from ..values import is_number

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


def stated(exercise: Exercise, value: object) -> str:
    """The prompt's own words for one of its numbers, in brackets, unless it could be another."""
    numbers = exercise.numbers if isinstance(exercise, ByHand) else {}
    names = [name for name, each in numbers.items() if is_number(each) and each == value]
    if len(names) != 1 or value in (0, 1, 2):
        return ""
    prompt = " ".join(without_comments(exercise.prompt).split())
    for clause in re.split(r"[,.:;?](?: |$)(?:and |but )?| and ", prompt):
        is_plain = len(clause) < _LONGEST_QUOTE and not re.search(r'[$*`"]', clause)
        if is_plain and names[0] in places_in(clause):
            return f' ("{filled_in(clause, numbers)}")'
    return ""
