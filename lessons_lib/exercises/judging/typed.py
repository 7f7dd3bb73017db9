"""Judge arithmetic that is typed into a box, such as `5 / (5 + 3)`, without running it as code.

tools/site/static/exercises/arithmetic.js reads it in the same way, and a test compares the two.
"""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from ..cards import Result
from ..content import ByHand
from ..values import plain
from . import judge

_LONGEST = 300
_SIGNS = str.maketrans({"÷": "/", "−": "-", "–": "-", "^": "**"})
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_NUMBER = r"(?<![\w.])((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)"
_TIMES = r"×|(?<![a-z])x(?![a-z])|(?<!\d)·|·(?!\d)"  # 0·5 may be a half
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])")  # as the prompts write them
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "exp": math.exp,
    "abs": abs,
}
ADVICE = {
    "unknown": (
        "Type a number, or arithmetic such as `5 / (5 + 3)`. You can use `+`, `-`, `*`, `/`, `**` "
        "for a power, brackets, `sqrt(...)` and `log(...)`."
    ),
    "side-by-side": (
        "Two numbers need one of `+`, `-`, `*` or `/` between them. Here `%` means per cent, and a "
        "number has no spaces in it."
    ),
    "too-long": "It is too long. Work out a part of it first.",
    "comma": "Give one number, with a point for a decimal: `0.375`.",
    "brackets": "The brackets do not pair up.",
    "no-times": "Put a `*` between a number and a bracket.",
    "zero": "It divides by zero.",
    "too-large": "It gives a number that is too large.",
    "undefined": "It takes a root or a logarithm that does not exist.",
}


class _Unreadable(ValueError):
    """Its argument is a key of `ADVICE`."""


def unreadable(reason: str, details: str = "") -> Result:
    result = Result("not attempted", ADVICE[reason], details)
    result.heading = "That could not be worked out."
    return result


def boxes_for(exercise: ByHand) -> list[str]:
    """A label for each value that is wanted. A single value's label is empty."""
    expected = exercise.reference(**exercise.numbers)
    if isinstance(expected, Mapping):
        return [str(key) for key in expected]
    if isinstance(expected := plain(expected), list):
        return [f"value {n}" for n in range(1, len(expected) + 1)]
    return [""]


def judge_typed(exercise: ByHand, typed: Mapping[str, str]) -> Result:
    """`typed` has the text of each of `boxes_for`. Text that cannot be read is "not attempted"."""
    boxes = boxes_for(exercise)
    if not all(typed.get(box, "").strip() for box in boxes):
        return Result("not attempted", f"Fill in {'each box' if boxes[1:] else 'the box'} first.")
    code, values = {}, {}
    for box in boxes:
        try:
            if len(typed[box]) > _LONGEST:
                raise _Unreadable("too-long")
            code[box] = as_python(typed[box])
            values[box] = _value_of(code[box])
        except _Unreadable as error:
            return unreadable(str(error), f"you typed: {typed[box][:_LONGEST]}")
    expected = exercise.reference(**exercise.numbers)
    answer: Any
    if isinstance(expected, Mapping):
        answer = values
        source = "{" + ", ".join(f'"{box}": {text}' for box, text in code.items()) + "}"
    elif boxes == [""]:
        answer, source = values[""], code[""]
    else:
        answer, source = list(values.values()), f"[{', '.join(code.values())}]"
    return judge(exercise, answer, [source])


def as_python(text: str) -> str:
    """What a calculator's notation is in Python.

    A sign that is taken out leaves a space, so that its neighbours cannot join into one number.

    >>> as_python("= 2 × 0.5^2 − 37.5% + ln(3)²")
    '2 * 0.5**2 - 0.375 + log(3)**2'
    """
    wide_or_base = "[\\uff01-\\uff5e]|(?<=log)[₀-₉]+"
    text = re.sub(wide_or_base, lambda found: unicodedata.normalize("NFKC", found[0]), text.lower())
    text = re.sub(r"[£$€]|\b(math|np)\.", " ", text.translate(_SIGNS))
    text = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), re.sub(_TIMES, " * ", text))
    text = re.sub(rf"√\s*{_NUMBER}", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(rf"{_NUMBER}\s*%", lambda found: f"{float(found[1]) / 100:.12g} ", text)
    text = re.sub("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda found: f"**{found[0].translate(_RAISED)} ", text)
    text = re.sub(r"^\s*(answer)?\s*=", "", re.sub(r"\bln\b", "log", text))
    return " ".join(text.split()).replace("( ", "(").replace(" )", ")")


def _value_of(code: str) -> float:
    if "," in code or "·" in code:
        raise _Unreadable("comma")
    if not code.isprintable() or "#" in code:  # Python would skip what follows a #
        raise _Unreadable("unknown")
    if code.count("(") != code.count(")"):
        raise _Unreadable("brackets")
    if re.search(r"(?<![a-z\d])[\d.]+\s*\(|\)\s*[\d(]", code):
        raise _Unreadable("no-times")
    if re.search(r"[\d.] [\d.]", code):
        raise _Unreadable("side-by-side")
    try:
        value = _worked_out(ast.parse(code, mode="eval").body)
        if not math.isfinite(value):
            raise OverflowError
        return value
    except _Unreadable:
        raise
    except ZeroDivisionError as error:
        raise _Unreadable("zero") from error
    except OverflowError as error:
        raise _Unreadable("too-large") from error
    except ValueError as error:
        raise _Unreadable("undefined") from error
    except (SyntaxError, RecursionError) as error:
        raise _Unreadable("unknown") from error


def _worked_out(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_worked_out(left), _worked_out(right))
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_worked_out(operand))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_worked_out(argument))
    raise _Unreadable("unknown")
