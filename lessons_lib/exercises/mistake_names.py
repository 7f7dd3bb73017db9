"""Every name that a wrong answer can be given, and whether it is a slip or a misconception.

mypy refuses a name that is not listed here. Stored marks hold these names, so keep each one.
"""

from enum import Enum
from typing import Literal, NewType, get_args


class Slip(Enum):
    """A way to lose a mark that calls for no reteaching. Each value is for the teacher to read."""

    ID = "Had the numbers for another ID"
    LESSONS_NUMBERS = "Used the lesson's numbers, and not their own"
    PERCENTAGE = "Mixed up percentages and shares, or was out by a factor of 100"
    ROUNDING = "Rounded too much, or was close but not close enough"
    ARITHMETIC = "Miscounted, or misplaced a decimal point"
    RANGE = "Gave a value that the answer cannot have"
    FORM = "Used the wrong form, such as text for a number or values in another order"
    BRACKETS = "Left out brackets, or put them in the wrong place"
    PYTHON = "Made a mistake in Python itself"


Written = NewType("Written", str)  # by an exercise's author: a `Mistake`, or an option's text
_Id = Literal["other-numbers"]
_LessonsNumbers = Literal["lessons-numbers"]
_Percentage = Literal["percentage", "hundredth"]
_Rounding = Literal["rounded"]
_Arithmetic = Literal["decimal-point", "miscounted"]
_Range = Literal["impossible"]
_Form = Literal["text", "several", "single", "keys", "set", "too-large"]
_Brackets = Literal["missing-brackets", "extra-brackets", "misplaced-brackets", "unpaired-brackets"]
# fmt: off
_Python = Literal[
    "added-up", "and-for-pair", "answer-not-set", "arguments", "calls-itself", "caret",
    "changes-input", "compared-once", "compares-with-nan", "divides-by-zero", "elif-for-if",
    "gives-none", "halved-for-root", "if-for-elif", "indented-too-far", "is-for-equals",
    "list-arithmetic", "list-for-pair", "missing-step", "needless-else", "negative-square",
    "never-ends", "never-reset", "never-updated", "no-axis", "no-key", "no-return", "no-such-key",
    "no-such-column", "gaps-in-features", "text-in-features", "unseen-category", "lengths-differ",
    "no-zip", "none", "not-a-list", "not-a-position", "not-added-up", "not-callable", "not-called",
    "not-indented", "not-python", "not-set", "past-the-end", "plain-lists", "position",
    "reset-in-loop", "return-in-loop", "returns-early", "rounds-down", "same-row", "sorted-apart",
    "stops-early", "thrown-away", "unknown-name", "unpacking", "used-up", "whole-lists",
    "wrong-option", "wrong-position", "zip-for-pairs",
]
Misconception = Literal[
    "and-or", "argument-left-out", "argument-not-needed", "complement", "count", "extra-step",
    "extra-term", "missing-condition", "missing-factor", "missing-term", "needless-case",
    "needless-condition", "no-clipping", "no-logarithm", "no-root", "not-divided", "not-doubled",
    "not-halved", "not-squared", "number-left-out", "number-not-needed", "off-by-one",
    "opposite-condition", "sign-lost", "signs-kept", "special-case", "stopped-early", "undefined",
    "undefined-too-often", "upside-down", "wrong-base", "wrong-comparison", "wrong-function",
    "wrong-name", "wrong-number", "wrong-operator", "wrong-order", "wrong-part", "wrong-sign",
    "wrong-way-round",
]
# What is still wrong with a repair: mostly the names that `audit.placebo` gives.
Flaw = Literal[
    "labels", "known-later", "copies", "groups", "ignores-table", "no-signal", "too-good",
]
MistakeName = Literal[
    _Id, _LessonsNumbers, _Percentage, _Rounding, _Arithmetic, _Range, _Form, _Brackets, _Python,
    Misconception, Flaw,
]
# fmt: on
SLIPS: dict[str, Slip] = {
    name: slip
    for slip, names in {
        Slip.ID: _Id,
        Slip.LESSONS_NUMBERS: _LessonsNumbers,
        Slip.PERCENTAGE: _Percentage,
        Slip.ROUNDING: _Rounding,
        Slip.ARITHMETIC: _Arithmetic,
        Slip.RANGE: _Range,
        Slip.FORM: _Form,
        Slip.BRACKETS: _Brackets,
        Slip.PYTHON: _Python,
    }.items()
    for name in get_args(names)
}
