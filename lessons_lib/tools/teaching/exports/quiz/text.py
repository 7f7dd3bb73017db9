"""What a quiz says, as HTML. Moodle and Canvas both draw TeX with MathJax."""

import re
from collections.abc import Mapping
from typing import Any

import mistune
from markupsafe import Markup, escape

from .....display.templating import renderer
from .....exercises import ByHand
from .....exercises.text import without_comments
from .....exercises.values import plain
from .tolerances import for_answer, written
from .variants import WrongAnswer, values_in

_render = renderer(__package__)
_markdown = mistune.create_markdown(escape=True, plugins=["math", "table"])
assert _markdown.renderer
_markdown.renderer.register("inline_math", lambda _, tex: rf"\({escape(tex)}\)")
_markdown.renderer.register("block_math", lambda _, tex: f"$${escape(tex)}$$")

_ASKS_FOR_A_PERCENTAGE = re.compile(r"per ?cent|(?<![\d ])%|(?<!\d) %", re.IGNORECASE)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def html(markdown: str) -> Markup:
    r"""
    >>> print(html("Is $a<b$ for *<b>*?<!-- no -->"))
    <p>Is \(a&lt;b\) for <em>&lt;b&gt;</em>?</p>
    """
    return Markup(str(_markdown(without_comments(markdown))).strip())


def inline(markdown: str) -> Markup:
    """For a place where paragraphs may not go."""
    text = re.sub(r"</p>\s*<p>", "<br>", html(markdown))
    return Markup(text.replace("<p>", "").replace("</p>", ""))


def xml_file(template: str, **values: object) -> bytes:
    """One stray control character would make an importer refuse the whole file."""
    return _NOT_IN_XML.sub("", _render(template, **values)).encode() + b"\n"


def labels(exercise: ByHand) -> dict[Any, str]:
    """A name for each box: its key, in capitals if the prompt has it so, or else its place."""
    answer = exercise.reference(**exercise.numbers)
    keys = values_in(answer) or {}
    if not isinstance(plain(answer), dict):
        return {place: f"value {place + 1}" for place in keys}
    names = map(str, answer if isinstance(answer, Mapping) else keys)
    words = re.findall(r"\w+", exercise.text)
    return {
        key: name.upper() if len(name) > 1 and name.upper() in words else name
        for key, name in zip(keys, names, strict=False)
    }


def how_to_type(exercise: ByHand) -> str:
    """A notebook takes arithmetic, and explains a percentage. A quiz does neither."""
    answer = exercise.reference(**exercise.numbers)
    values = list((values_in(answer) or {}).values())
    counts = [value for value in values if isinstance(value, int)]
    shares = any(isinstance(value, float) and abs(value) <= 1 for value in values)
    if shares and not _ASKS_FOR_A_PERCENTAGE.search(exercise.text):
        sentences = ["Type a decimal number, and not a fraction or a percentage."]
    else:
        sentences = ["Type just a number, with no working, units or thousands separators."]
    if len(counts) < len(values):
        sentences.append("If you round, keep at least three significant digits.")
    if counts:
        sentences.append("Do not round a whole number.")
    if len(values) > 1 and isinstance(plain(answer), list):
        sentences.append("The values are numbered in the order in which they are asked for.")
    return " ".join(sentences)


def if_you_got(wrong: WrongAnswer, names: dict[Any, str]) -> Markup:
    """A mistake's sentence may speak of every box, and so is true only of all its values."""
    got = [
        f"{name} = {_shown(wrong.values[key])}" if len(names) > 1 else _shown(wrong.values[key])
        for key, name in names.items()
    ]
    return Markup("<strong>If you got {}:</strong> {}").format(
        ", ".join(got), inline(wrong.sentence)
    )


def _shown(number: float) -> str:
    """Four digits, so that it is recognised whether the student rounded or cut off."""
    whole = isinstance(number, int) or abs(number) >= 1000
    return written(for_answer(round(number) if whole else float(f"{number:.4g}")).value)
