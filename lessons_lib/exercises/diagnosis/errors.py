"""What Python's messages mean, for the errors that beginners' formulas bring."""

import difflib
import inspect
import re
from collections.abc import Callable, Iterable
from typing import Any

from ..mistake_names import MistakeName
from .findings import Finding, quoted

_ONE_BY_ONE = "Go through the items with `zip` and a loop, or make arrays with `np.array`."
CARET = Finding("caret", "Python writes a power with `**`, not `^`, which means something else.")
_MEANINGS: dict[str, tuple[MistakeName, str]] = {
    r"'(float|int)' object is not callable": (
        "not-callable",
        "A number is being called like a function. Python needs a `*` between a number and a "
        "bracket. Or you may have given a name such as `sum` or `len` to a number of your own.",
    ),
    r"'(list|tuple|dict)' object is not callable": (
        "not-callable",
        "A list is being called like a function. To pick an item, use square brackets.",
    ),
    r"for \^|'bitwise_xor'": ("caret", CARET.sentence),
    r"for [-/%]: '(list|tuple)' and '(list|tuple)'|multiply sequence by non-int of type 'list'": (
        "list-arithmetic",
        f"Python cannot subtract, multiply or divide one list by another. {_ONE_BY_ONE}",
    ),
    r"operand type.*'(list|tuple)'|multiply sequence|concatenate list|real number, not list": (
        "list-arithmetic",
        f"A whole list is being used where one number is needed. {_ONE_BY_ONE}",
    ),
    r"not supported between.*'(list|tuple)'": (
        "list-arithmetic",
        f"A whole list is being compared with one number. {_ONE_BY_ONE}",
    ),
    r"list indices must be integers or slices, not (list|tuple)|only integer scalar arrays": (
        "plain-lists",
        "These are plain lists. To pick several items, use a loop, or turn the list into an array "
        "with `np.array`.",
    ),
    r"indices must be integers.*'?str|invalid literal for int": (
        "not-a-position",
        "A word is being used as a position in a list. `index` finds where it is.",
    ),
    r"indices must be integers|'float' object cannot be interpreted as an integer": (
        "not-a-position",
        "A decimal is being used as a position or a count, which must be a whole number. `/` "
        "always gives a decimal, and `//` a whole number.",
    ),
    r"'list' object cannot be interpreted as an integer": (
        "not-a-position",
        "`range` needs a number, and was given a list. Is `len` missing?",
    ),
    r"'(zip|generator|map|filter)'.* (has no|is not subscriptable)": (
        "used-up",
        "What `zip` or a generator gives is not a list: it has no length, `count` or positions. "
        "Put `list(...)` round it.",
    ),
    r"'bool' object (is not iterable|has no attribute)": (
        "whole-lists",
        f"Comparing plain lists gives just one `True` or `False`. {_ONE_BY_ONE}",
    ),
    r"argument of type '(int|float|numpy\.\w+)' is not": (
        "not-a-list",
        "`in` looks inside a list, and here it has one number. To compare two values, use `==`.",
    ),
    r"'(int|float|numpy\.\w+)'.* (is not iterable|has no len|is not subscriptable)|non-iterable": (
        "not-a-list",
        "One number is being used where a list is needed. To go through the numbers below it, use "
        "`range`. `sum`, `len` and `max` need a list.",
    ),
    r"'builtin_function_or_method'|'method'|'function' (object|and)": (
        "not-called",
        "A function is named but never called. It needs round brackets after it.",
    ),
    r"'list' object has no attribute '(mean|sum|max|min|argmax|shape|size|all|any)'": (
        "plain-lists",
        "These are plain lists, which lack the methods of an array. Use `sum`, `len` and `max`, or "
        "make an array with `np.array`.",
    ),
    r"'numpy.ndarray' object has no attribute '(count|index|append)'": (
        "not-a-list",
        "That is an array, which lacks the `count`, `index` and `append` of a list.",
    ),
    r"truth value of an? (array|Series)": (
        "whole-lists",
        "`and`, `or`, `if` and `max` need a single value, and were given a whole array. Between "
        "arrays, use `&`, `|` and `np.maximum`.",
    ),
    r"arrays can be converted to Python scalars": (
        "whole-lists",
        "The functions of `math` take one number, and this was given an array. Use numpy's.",
    ),
    r"'NoneType'": (
        "none",
        "Something is `None`, which is what `print`, `sort`, `append` and a function with no "
        "`return` give back.",
    ),
    r"'str'": ("text", "Text is being used as a number. Numbers take no quotes."),
    r"values to unpack": (
        "unpacking",
        "The number of names before `in` or `=` is not the number of values. To go through two "
        "lists side by side, use `zip`.",
    ),
    r"^IndexError": (
        "past-the-end",
        "A position is past the end of its list. Python counts from 0, so the last position is "
        "one less than the length.",
    ),
    r"^KeyError": ("no-such-key", "A dictionary is asked for a key that it does not have."),
    r"math domain error|expected a (positive|nonnegative) input": (
        "no-logarithm",
        "It takes the logarithm of 0 or less, or the square root of a negative number.",
    ),
    r"^ZeroDivisionError": (
        "divides-by-zero",
        "It divides by zero. Find which denominator is 0.",
    ),
    r"^UnboundLocalError": (
        "not-set",
        "A name is used before it has a value. Give a total its first value before the loop, and "
        "set a name in every branch of an `if`.",
    ),
    r"^RecursionError": ("calls-itself", "Your function calls itself, and never stops."),
    r"^SyntaxError.*(never closed|unmatched|does not match)": (
        "unpaired-brackets",
        "The brackets do not pair up. Count the opening and the closing ones.",
    ),
    r"^SyntaxError.*invalid character": (
        "not-python",
        "Python does not know that sign. Use `*` to multiply, `/` to divide, `-` to subtract and "
        "`**` for a power.",
    ),
    r"^SyntaxError.*invalid decimal literal": (
        "not-python",
        "Python needs a `*` between a number and a name: `2 * tp`.",
    ),
    r"^SyntaxError.*meant '=='": ("not-python", "A single `=` sets a name. To compare, use `==`."),
}
# For a line that Python cannot read, where its own message would not help.
_IN_THE_LINE = {
    r"^[^#]*[\u201c\u201d\u2018\u2019]": 'Those quotes are curly. Python needs straight ones: `"`.',
    r"\d\s*%\s*($|[,)}\]#*/])": "Leave out the % sign, and write a share: `0.25` for 25%.",
    r"\.\.\.\s*\w*\d|\d\s*\.\.\.": "The three dots are still there. Delete them.",
}
_IMPORTS = {"math": "import math", "np": "import numpy as np", "pd": "import pandas as pd"}
_MEANT = {"nan": 'float("nan")', "inf": 'float("inf")', "true": "True", "false": "False"}
_MEANT |= {"ln": "math.log", "log": "math.log", "sqrt": "math.sqrt", "isnan": "math.isnan"}
_MEANT |= {name: f"math.{name}" for name in ("log2", "log10", "exp", "floor", "ceil")}
_MEANT |= {"mean": "sum(values) / len(values)", "length": "len"}


def explain(
    error: BaseException, function: Callable[..., Any] | None = None, names: Iterable[str] = ()
) -> Finding | None:
    """`names` are those that the learner could have meant, beside the function's own."""
    text = f"{type(error).__name__}: {error}"
    if type(error) is NameError and error.name:
        own = function.__code__.co_varnames if inspect.isfunction(function) else ()
        return Finding("unknown-name", _unknown(error.name, [*own, *names]))
    if isinstance(error, SyntaxError):
        for sign, sentence in _IN_THE_LINE.items():
            if re.search(sign, error.text or ""):
                return Finding("not-python", sentence)
    own_name = getattr(function, "__name__", "?")
    if re.search(rf"\b{re.escape(own_name)}\(\) (missing \d|takes \d)", text):
        sentence = "Your function must take the same arguments as the one that you were given."
        return Finding("arguments", sentence)
    return meaning_of(text)


def meaning_of(error: str) -> Finding | None:
    """For an error's name and message."""
    return next(
        (Finding(*said) for sign, said in _MEANINGS.items() if re.search(sign, error)), None
    )


def _unknown(name: str, known: list[str]) -> str:
    if name in _IMPORTS:
        return f"`{name}` has not been imported. Put `{_IMPORTS[name]}` at the top of the cell."
    if meant := _MEANT.get(name.lower()):
        needs = ", after `import math`" * meant.startswith("math")
        return f"Python does not know {quoted(name)}. Write `{meant}`{needs}."
    nearest = difflib.get_close_matches(name, known, n=1)
    advice = f"Did you mean {quoted(nearest[0])}?" if nearest else "Give it a value first."
    return f"Nothing is called {quoted(name)} at that point. {advice}"
