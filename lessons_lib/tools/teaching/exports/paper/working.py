"""A by-hand exercise's reference, written out as arithmetic on its numbers."""

import ast
import inspect
import math
import statistics
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

from .....exercises import ByHand
from .....exercises.values import TooLargeError, is_number, plain, same
from .written_numbers import rounded, shortened, tidy, written

_DIGITS = 6
_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # how tightly a piece of arithmetic holds together
_OPERATORS: dict[type, tuple[str, int]] = {
    ast.Add: ("+", _SUM),
    ast.Sub: ("−", _SUM),
    ast.Mult: ("×", _PRODUCT),
    ast.Div: ("/", _PRODUCT),
}
_COMPARISONS: dict[type, str] = {
    ast.Gt: ">",
    ast.GtE: "≥",
    ast.Lt: "<",
    ast.LtE: "≤",
    ast.Eq: "=",
    ast.NotEq: "≠",
}
_FUNCTIONS: dict[object, str] = {max: "max", min: "min", math.log: "ln", math.exp: "exp"}
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Step(NamedTuple):
    """`arithmetic` starts with = or ≈, and ends in the value."""

    name: str
    arithmetic: str


class _NotArithmetic(Exception):
    pass


def working(exercise: ByHand) -> list[Step]:
    """A step for each assignment and each value returned, or none if it needs more than sums."""
    reference = exercise.reference
    definition = ast.parse(textwrap.dedent(inspect.getsource(reference))).body[0]
    assert isinstance(definition, ast.FunctionDef)
    arguments = inspect.signature(reference).bind(**exercise.numbers)
    arguments.apply_defaults()
    names = {**reference.__globals__, **inspect.getclosurevars(reference).nonlocals}
    names |= arguments.arguments
    steps = []
    try:
        for statement in definition.body[ast.get_docstring(definition) is not None :]:
            match statement:
                case ast.Assign([ast.Name(name)], node):
                    steps.append(_step(name.replace("_", " "), node, names))
                    names[name] = _value(node, names)
                case ast.Return(ast.expr() as node):
                    if not same(plain(_value(node, names)), plain(reference(**exercise.numbers))):
                        break  # a decorator has had its say
                    last = [_step(name, part, names) for name, part in _parts(node, names)]
                    return steps + [step for step in last if not _repeats(step, steps)]
                case _:
                    break
    except (_NotArithmetic, TooLargeError):
        pass
    return []


def _repeats(step: Step, earlier: list[Step]) -> bool:
    return any(step.name == name and sums.endswith(step.arithmetic) for name, sums in earlier)


def _parts(node: ast.expr, names: dict[str, Any]) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case ast.Dict(keys, values) if all(keys):
            labels = (str(_value(key, names)) for key in keys if key)
            yield from zip(labels, values, strict=True)
        case ast.Tuple(items):
            yield from ((f"value {i}", item) for i, item in enumerate(items, start=1))
        case _:
            yield "answer", node


def _step(name: str, node: ast.expr, names: dict[str, Any]) -> Step:
    """The arithmetic, then a fraction's top and bottom if they took work, and then the value."""
    forms = [node]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        top, bottom = (ast.Constant(_value(side, names)) for side in (node.left, node.right))
        forms.append(ast.BinOp(top, ast.Div(), bottom))
    forms.append(ast.Constant(_value(node, names)))
    signs: dict[str, str] = {}
    writer = _Writer()
    for form in forms:
        text = writer.text(form, names)
        signs.setdefault(text, "≈" if writer.has_rounded else "=")
    return Step(name, " ".join(f"{sign} {text}" for text, sign in signs.items()))


def _value(node: ast.expr, names: dict[str, Any]) -> Any:
    if isinstance(node, ast.Constant):
        return node.value
    code = compile(ast.fix_missing_locations(ast.Expression(node)), "<working>", "eval")
    return eval(code, dict(names))


def _items(node: ast.expr, names: dict[str, Any]) -> list[tuple[ast.expr, dict[str, Any]]]:
    """Each item of a list or comprehension, with the names that it is worked out from."""
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        targets = (part for loop in node.generators for part in ast.walk(loop.target))
        variables = [target.id for target in targets if isinstance(target, ast.Name)]
        snapshot = ast.Tuple([ast.Name(name, ast.Load()) for name in variables], ast.Load())
        rounds = _value(ast.ListComp(snapshot, node.generators), names)
        return [(node.elt, names | dict(zip(variables, each, strict=True))) for each in rounds]
    is_listed = isinstance(node, ast.List | ast.Tuple)
    parts: list[ast.expr] = getattr(node, "elts", [])
    if is_listed and not any(isinstance(item, ast.Starred) for item in parts):
        return [(item, names) for item in parts]
    if is_listed or isinstance(node, ast.Name):
        return [(ast.Constant(item), names) for item in _value(node, names)]
    raise _NotArithmetic


class _Writer:
    """Writes expressions with numbers in place of names, and notes whether it had to round any."""

    has_rounded = False

    def text(self, node: ast.expr, names: dict[str, Any], least: int = _SUM) -> str:
        """In brackets, unless it holds together at least as tightly as `least`."""
        text, tightness = self._piece(node, names)
        needs_brackets = tightness < least or (least > _SUM and text.startswith("−"))
        return f"({text})" if needs_brackets else text

    def _piece(self, node: ast.expr, names: dict[str, Any]) -> tuple[str, int]:
        match node:
            case ast.Name() | ast.Constant() | ast.Subscript() | ast.Attribute():
                return self._number(_value(node, names)), _ATOM
            case ast.UnaryOp(ast.USub(), operand):
                return f"−{self.text(operand, names, _POWER)}", _PRODUCT
            case ast.BinOp(base, ast.Pow(), exponent):
                return self._power(base, exponent, names), _POWER
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                sign, tightness = _OPERATORS[type(operator)]
                first, holds = self._piece(left, names)
                first = f"({first})" if holds < tightness else first
                return f"{first} {sign} {self.text(right, names, tightness + 1)}", tightness
            case ast.ListComp() | ast.List():
                return shortened(_items(node, names), lambda item: self.text(*item)), _SUM
            case ast.Call(function, arguments, []):
                return self._call(_value(function, names), arguments, names)
        raise _NotArithmetic

    def _number(self, value: Any) -> str:
        if isinstance(value, list):
            return shortened(value, self._number)
        if isinstance(value, bool) or not is_number(value := plain(value)):
            raise _NotArithmetic
        self.has_rounded |= rounded(value, _DIGITS) != tidy(value)
        return written(rounded(value, _DIGITS))

    def _power(self, base: ast.expr, exponent: ast.expr, names: dict[str, Any]) -> str:
        below, above = self.text(base, names, _ATOM), self.text(exponent, names, _ATOM)
        if above == "0.5":
            return f"√{below}"
        return below + (above.translate(_SUPERSCRIPTS) if above.isdigit() else f"^{above}")

    def _call(
        self, function: object, arguments: list[ast.expr], names: dict[str, Any]
    ) -> tuple[str, int]:
        if function in (max, min) or (function in _FUNCTIONS and len(arguments) == 1):
            inside = ", ".join(self.text(argument, names) for argument in arguments)
            return f"{_FUNCTIONS[function]}({inside})", _ATOM
        if len(arguments) != 1:
            raise _NotArithmetic
        only = arguments[0]
        if function is len:
            return written(len(_value(only, names))), _ATOM
        if function is abs:
            return f"|{self.text(only, names)}|", _ATOM
        if function is math.sqrt:
            return self._power(only, ast.Constant(0.5), names), _POWER
        if function is sum:
            return self._sum(only, names)
        if function is math.prod:
            return shortened(_items(only, names), lambda e: self.text(*e, _POWER), " × "), _PRODUCT
        if function in (statistics.mean, statistics.fmean):
            return f"({self._sum(only, names)[0]}) / {len(_items(only, names))}", _PRODUCT
        raise _NotArithmetic

    def _sum(self, node: ast.expr, names: dict[str, Any]) -> tuple[str, int]:
        items = _items(node, names)
        if items and all(isinstance(item, ast.Compare) for item, _ in items):
            true = shortened([e for e in items if _value(*e)], lambda e: self._comparison(*e))
            return f"count({true})" if true else "0", _ATOM
        return shortened(items, lambda item: self.text(*item, _PRODUCT), " + ") or "0", _SUM

    def _comparison(self, node: ast.expr, names: dict[str, Any]) -> str:
        match node:
            case ast.Compare(left, [operator], [right]) if type(operator) in _COMPARISONS:
                sides = (self.text(side, names) for side in (left, right))
                return f"\xa0{_COMPARISONS[type(operator)]}\xa0".join(sides)
        raise _NotArithmetic
