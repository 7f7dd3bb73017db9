"""Numbers as people write them: 0,95 and 95% and 1 234.5."""

import re
from collections.abc import Iterable

MISSING = ["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"]

_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_ORNAMENTS = str.maketrans({"−": "-", **dict.fromkeys("$€£%")})
_ONE_IN_A_LIST = re.compile(r"^\[ *([^\s,]+) *\]$")
_GROUPING = " '\u00a0\u202f\u2019"


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{other}{_GROUPING}]\d{{3}})+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def bare(text: str) -> str:
    """Without units, or the brackets that a column of shape (n, 1) is saved with.

    >>> bare("[0.57]"), bare("$ 12"), bare("[0,1]")
    ('0.57', '12', '[0,1]')
    """
    return _ONE_IN_A_LIST.sub(r"\1", text.translate(_ORNAMENTS).strip())


def is_number(text: str) -> bool:
    """With either decimal mark."""
    return any(number.fullmatch(bare(text)) for number in _NUMBER.values())


def is_ambiguous(text: str) -> bool:
    """1,234 is about one in some countries, and over a thousand in others."""
    return bool(_EITHER_WAY.fullmatch(bare(text)))


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The marks that these cells prove to be decimal.

    >>> decimal_marks(["0,5", "7"]), decimal_marks(["1,234.5"]), decimal_marks(["1,234", "a.b"])
    ({','}, {'.'}, set())
    """
    fits = ([m for m, number in _NUMBER.items() if number.fullmatch(bare(t))] for t in texts)
    return {marks[0] for marks in fits if len(marks) == 1}


def parse(text: str, mark: str) -> float | None:
    """The number, or None if the text is not one.

    >>> parse("1.234,5", ","), parse("−95 %", "."), parse("0,5", ".")
    (1234.5, -0.95, None)
    """
    digits = bare(text)
    if not _NUMBER[mark].fullmatch(digits):
        return None
    plain = re.sub(rf"[^-+\deE{mark}]", "", digits).replace(",", ".")
    if "%" not in text:
        return float(plain)
    # By the exponent, so that 57% is exactly 0.57 and ties with a threshold of 0.57.
    mantissa, _, exponent = plain.lower().partition("e")
    return float(f"{mantissa}e{int(exponent[:6] or 0) - 2}")
