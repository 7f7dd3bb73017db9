"""Run a learner's function on one case, and survive whatever it does."""

import ast
import copy
import dis
import inspect
import textwrap
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .values import is_finite, plain, same


@dataclass(frozen=True)
class Attempt:
    """What a call returned, or the error that stopped it."""

    value: Any = None
    error: BaseException | None = None
    changed_its_input: bool = False

    @property
    def is_ordinary(self) -> bool:
        return self.error is None and is_finite(self.value)

    def agrees_with(self, other: "Attempt") -> bool:
        return type(self.error) is type(other.error) and same(self.value, other.value)


def attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Attempt:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # numpy warns of the 0/0 that a case asks for
            own = copy.deepcopy(arguments)
            return Attempt(plain(function(*own)), None, not same(plain(own), plain(arguments)))
    except (Exception, SystemExit) as error:
        return Attempt(error=error)


def failing_line(error: BaseException, function: Callable[..., Any]) -> str:
    """The last line of the learner's own cell that ran before the error."""
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == own_file]
    return (frames[-1].line or "") if frames else ""


def has_blank(function: Callable[..., Any], returned_nothing: bool) -> bool:
    """Whether `...` still stands in for something. One left beside working code does not."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):
        return _has_ellipsis(getattr(function, "__code__", None))
    harmless = (
        (ast.Subscript, ast.Tuple) if returned_nothing else (ast.Subscript, ast.Tuple, ast.Expr)
    )
    return any(
        isinstance(child, ast.Constant) and child.value is ... and not isinstance(node, harmless)
        for node in ast.walk(tree)
        for child in ast.iter_child_nodes(node)
    )


def uses_caret(function: Callable[..., Any]) -> bool:
    """With whole numbers `^` raises no error, and quietly gives something that is no power."""
    steps = dis.get_instructions(function) if inspect.isfunction(function) else ()
    return any(step.opname == "BINARY_OP" and step.argrepr == "^" for step in steps)


def _has_ellipsis(code: object) -> bool:
    return code is ... or any(map(_has_ellipsis, getattr(code, "co_consts", ())))
