"""Run a copy of a learner's code with names of its own, and with limits, since an edit may loop."""

import ast
import builtins
import contextlib
import math
import operator
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from numbers import Real
from types import CodeType
from typing import Any

from ..attempts import fresh
from .programs import Program

Trace = dict[ast.AST, list[Any]]  # the values that each expression took
Steps = dict[ast.AST, Hashable]  # those values, in a form that can be compared between programs
_MOST_STEPS = 3000
_LARGEST_WHOLE = 10**7
_BUILT_IN = """abs all any bool dict divmod enumerate filter float frozenset int isinstance iter len
    list map max min next pow range reversed round set slice sorted str sum tuple type zip print
    display Exception ValueError TypeError ZeroDivisionError IndexError KeyError"""
BUILT_IN = frozenset(_BUILT_IN.split())
_IN_PLACE = {ast.Add: "_add_to", ast.Mult: "_multiply", ast.Pow: "_power"}
_GUARDED = {ast.Add: "_add", ast.Mult: "_multiply", ast.Pow: "_power"}


class TooMuchError(BaseException):
    """Not an Exception, so that the learner's own `except` does not catch it."""


class Runner:
    """Edited copies share most of their nodes, so each node is guarded only once."""

    def __init__(self) -> None:
        self._guarded: dict[ast.AST, ast.AST] = {}
        self._steps = 0
        self._tools = {name: getattr(builtins, name, None) for name in BUILT_IN} | {
            "__import__": __import__,
            "math": math,  # for an edit that needs it
            "np": sys.modules.get("numpy"),
            "print": lambda *_, **__: None,
            "display": lambda *_, **__: None,
            "range": _short_range,
            "pow": _power,
            "_add": lambda a, b: _small(a + b),
            "_add_to": lambda a, b: _small(operator.iadd(a, b)),
            "_multiply": _multiply,
            "_power": _power,
            "_counted": self._counted,
            "_step": self._step,
        }

    def compiled(self, program: Program) -> CodeType:
        return compile(self._guard(program.tree, self._guarded, None), "<a copy>", "exec")

    def run(self, program: Program, code: CodeType | None = None, **names: Any) -> Any:
        """Its result. That of a function gets a fresh allowance of steps at each call."""
        names |= {**{k: fresh(v) for k, v in program.given.items()}, "__builtins__": self._tools}
        self._steps = 0
        exec(code or self.compiled(program), names)
        result = names[program.result]

        def call(*arguments: Any, **named: Any) -> Any:
            self._steps = 0
            return result(*arguments, **named)

        return call if callable(result) else result

    def traces(self, program: Program, cases: Sequence[Any] = ((),)) -> list[Trace]:
        """One for each call of the program's function, with a tuple or dictionary of arguments."""
        watched: list[ast.AST] = []
        traces: list[Trace] = [defaultdict(list) for _ in cases]

        def seen(number: int, value: Any) -> Any:
            trace[watched[number]].append(value)
            return value

        code = None
        for trace, case in zip(traces, fresh(cases), strict=True):  # noqa: B007
            with contextlib.suppress(Exception, TooMuchError):  # what came first is still wanted
                code = code or compile(self._guard(program.tree, {}, watched), "<a copy>", "exec")
                if callable(work := self.run(program, code, _seen=seen)):
                    work(**case) if isinstance(case, dict) else work(*case)
        return [dict(trace) for trace in traces]

    def _guard(self, node: Any, done: dict[ast.AST, ast.AST], watched: list[ast.AST] | None) -> Any:
        if isinstance(node, list):
            return [self._guard(item, done, watched) for item in node]
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        if node not in done:
            inner = None if isinstance(node, ast.JoinedStr | ast.pattern) else watched
            fields = {k: self._guard(v, done, inner) for k, v in ast.iter_fields(node)}
            copy = _with_limits(ast.copy_location(type(node)(**fields), node))
            if watched is not None and _has_a_value(node):
                watched.append(node)
                number = ast.copy_location(ast.Constant(len(watched) - 1), node)
                copy = _call("_seen", node, number, copy)
            done[node] = copy
        return done[node]

    def _step(self, condition: Any = True) -> Any:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooMuchError
        return condition

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        return (item for item in items if self._step())


def steps_in(traces: list[Trace]) -> Steps:
    """What was worked out, as against written down, on each case."""
    nodes = {node for trace in traces for node in trace if not isinstance(node, ast.Constant)}
    steps = {node: tuple(as_step(trace.get(node, [])) for trace in traces) for node in nodes}
    return {node: step for node, step in steps.items() if any(step)}


def as_step(values: Sequence[Any]) -> frozenset[Any]:
    """The same, whether the values came one by one in any order or all at once in an array."""
    values = [e for v in values for e in (v.ravel().tolist() if hasattr(v, "flat") else [v])]
    if values and all(isinstance(each, bool) for each in values):
        return frozenset([("true", sum(values))])
    numbers = (f"{float(v) + 0:.6g}" for v in values if isinstance(v, Real))
    return frozenset([*numbers, *(tuple(v) for v in values if _is_flat_list(v))])


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, Real | str) for each in value)


def _with_limits(node: Any) -> Any:
    match node:
        case ast.BinOp(left, sign, right) if type(sign) in _GUARDED:
            return _call(_GUARDED[type(sign)], node, left, right)
        case ast.AugAssign(ast.Name(name) as target, sign, value) if type(sign) in _IN_PLACE:
            before = ast.copy_location(ast.Name(name, ast.Load()), node)
            after = _call(_IN_PLACE[type(sign)], node, before, value)
            return ast.copy_location(ast.Assign([target], after), node)
        case ast.For() | ast.comprehension():
            node.iter = _call("_counted", node.iter, node.iter)
        case ast.While():
            node.test = _call("_step", node.test, node.test)
    return node


def _call(name: str, place: ast.AST, *arguments: ast.expr) -> ast.Call:
    function = ast.copy_location(ast.Name(name, ast.Load()), place)
    return ast.copy_location(ast.Call(function, list(arguments), []), place)


def _has_a_value(node: ast.AST) -> bool:
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_whole = not isinstance(node, ast.Starred | ast.Slice) and not (
        isinstance(node, ast.Tuple) and any(isinstance(each, ast.Slice) for each in node.elts)
    )
    return isinstance(node, ast.expr) and is_read and is_whole


def _small(value: Any) -> Any:
    if isinstance(value, list | tuple | str) and len(value) > _MOST_STEPS:
        raise TooMuchError
    return value


def _short_range(*ends: int) -> range:
    if (numbers := range(*ends))[_MOST_STEPS:]:
        raise TooMuchError
    return numbers


def _multiply(left: Any, right: Any) -> Any:
    for items, times in ((left, right), (right, left)):
        if isinstance(items, list | tuple | str) and len(items) * times > _MOST_STEPS:
            raise TooMuchError
    product = left * right
    return float(product) if type(product) is int and product.bit_length() > 200 else product


def _power(base: Any, exponent: Any) -> Any:
    if type(base) is int and type(exponent) is int:
        size = math.pow(base, exponent)
        return size if abs(size) > _LARGEST_WHOLE else base**exponent
    if type(exponent) is not float and not hasattr(exponent, "dtype") and abs(exponent) > 100:
        return math.pow(base, exponent)  # an exact fraction would grow without limit
    return base**exponent
