"""Run an answer's cell as a notebook would, and judge it."""

import contextlib
import io
import itertools
import linecache
import warnings

from lessons_lib.exercises import answer_name, catalogue

IMPORTS = """\
import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
import numpy as np
import pandas as pd
"""
_numbers = itertools.count()


def run(code, names=None):
    """The names that the cell leaves. Its source can be read, as a kernel's cell can."""
    names, file = names if names is not None else {}, f"<cell {next(_numbers)}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    exec(IMPORTS, names)
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(compile(code, file, "exec"), names)
    return names


def answer_to(slug, code, name=None):
    """The exercise, the answer and its cells: the arguments of `judge`."""
    exercise = catalogue.find(slug)
    name = name or answer_name(exercise)
    return exercise, run(code)[name], [f'{code}\ncheck("{slug}", {name})']
