"""What an edit is, and what is known of the code that it is made in."""

import ast
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Number
from typing import Any

from ...content import ByHand, Exercise
from ...mistake_names import MistakeName
from ..findings import Finding, quoted, stated
from ..programs import Program, Swaps, names_in, nodes_of, written
from ..running import BUILT_IN, Trace

# Habits of newcomers, which few edits undo. One that helps is unlikely to do so by chance.
_EVIDENT = {
    *("missing-brackets", "halved-for-root", "rounds-down", "negative-square", "percentage"),
    *("rounded", "compares-with-nan", "used-up", "list-for-pair", "no-zip", "return-in-loop"),
    *("reset-in-loop", "no-return", "thrown-away", "is-for-equals", "text"),
}


@dataclass(frozen=True)
class Edit:
    """`template` has a place for each of `parts`: `{0}` quotes one, and `{0:what}` says what it is.

    Edits with the same name and `alike` are also tried together. One that `is_certain` undoes
    something that is wrong wherever it stands. `cost` counts against an unlikely one.
    """

    name: MistakeName
    swaps: Swaps
    template: str
    parts: Sequence[Any] = ()
    alike: object = None
    is_certain: bool = False
    cost: float = 0
    adds_a_step: bool = False
    is_borrowed: bool = False  # a step of the reference's, so having that step proves nothing

    @property
    def is_evident(self) -> bool:
        return self.is_certain or self.name in _EVIDENT

    @property
    def at(self) -> ast.AST:
        first: ast.AST = next(iter(self.swaps))
        return first

    def finding(self, setting: "Setting") -> Finding:
        sentence = self.template.format(*(_Quoted(part, setting) for part in self.parts))
        return Finding(self.name, sentence, setting.program.quote(self.at))

    @staticmethod
    def together(edits: list["Edit"]) -> "Edit":
        swaps = {old: new for edit in edits for old, new in edit.swaps.items()}
        template = f"{edits[0].template} The same slip is in more than one place."
        return replace(edits[0], swaps=swaps, template=template)


@dataclass(frozen=True)
class Part:
    """Something that a right answer might use. One that `is_worked_out` is a bare number."""

    code: ast.expr
    kind: str
    is_worked_out: bool = False
    is_given: bool = False  # one of the problem's own numbers
    value: float | None = None

    @cached_property
    def size(self) -> int:
        return size_of(self.code)


@dataclass(frozen=True)
class Setting:
    """`values` are those that each expression took on a failing case.

    `parts` are from the reference. No edit may blame what is `fixed`: the stub's own code, or a
    value with no working.
    """

    exercise: Exercise
    program: Program
    values: Trace
    parts: list[Part]
    fixed: Collection[ast.AST]
    is_stray: Callable[[ast.Constant], bool] = lambda node: False  # it stands for nothing
    _names: dict[ast.AST, dict[str, str]] = field(default_factory=dict)
    _texts: dict[ast.AST, str] = field(default_factory=dict)
    _parts: dict[int, list[Part]] = field(default_factory=dict)

    @property
    def is_by_hand(self) -> bool:
        return isinstance(self.exercise, ByHand)

    def kind(self, node: ast.AST) -> str:
        """Empty if it never had a value."""
        return kind_of(self.values[node][0]) if node in self.values else ""

    def expressions(self, *kinds: str) -> Iterator[ast.expr]:
        """Those of some kinds, from the inside out, since a smaller change says more."""
        found = [n for n in self.program.nodes if self.kind(n) in kinds and isinstance(n, ast.expr)]
        signed = [n for n in found if not self._is_digits_of_a_negative(n)]
        return iter(sorted(signed, key=lambda node: sum(1 for _ in nodes_of(node))))

    def names_at(self, node: ast.AST) -> dict[str, str]:
        """The learner's names that could be used there, each with its kind."""
        scopes = (
            n for n in self.program.above(node) if isinstance(n, ast.FunctionDef | ast.Module)
        )
        if (scope := next(scopes)) not in self._names:
            given = [each.arg for each in nodes_of(scope) if isinstance(each, ast.arg)]
            kinds = dict.fromkeys([*given, *names_in(scope, ast.Store)], "")
            for each in nodes_of(scope):
                match each:
                    case ast.Name(name) if name in kinds and not kinds[name]:
                        kinds[name] = self.kind(each)
                    case ast.Assign([ast.Name(name)], value) if not kinds[name]:
                        kinds[name] = self.kind(value)
            self._names[scope] = kinds
        return self._names[scope]

    def varies(self, node: ast.AST) -> bool:
        return any(name in self.names_at(node) for name in names_in(node))

    def parts_at(self, node: ast.AST) -> list[Part]:
        """The learner's own parts, and those of the reference that need no other names."""
        if id(names := self.names_at(node)) not in self._parts:
            known = {*names, *BUILT_IN, "math"}
            ours = [
                p
                for p in self.parts
                if {*names_in(p.code)} <= {*known, *names_in(p.code, ast.Store)}
            ]
            own = [Part(ast.Name(name, ast.Load()), kind) for name, kind in names.items()]
            self._parts[id(names)] = [*own, *([] if self.is_by_hand else self._made()), *ours]
        return self._parts[id(names)]

    def _made(self) -> Iterator[Part]:
        """The lengths of the learner's lists, and tests of what they compare."""
        texts = {}
        for node in self.program.nodes:
            if isinstance(node, ast.Name | ast.Subscript) and self.kind(node) in ("list", "array"):
                texts[f"len({ast.unparse(node)})"] = "number"
            elif isinstance(self.program.parents.get(node), ast.Compare) and names_in(node):
                texts |= {f"{ast.unparse(node)} == {label}": "truth" for label in (1, 0)}
        return (Part(written(text), kind) for text, kind in texts.items())

    def sum_with(self, node: ast.AST) -> ast.AST | None:
        """The sum that it is in."""
        sums = (each for each in self.program.above(node) if is_sum(each))
        return next((each for each in sums if not is_sum(self.parent(each))), None)

    def text_of(self, node: ast.AST) -> str:
        if node not in self._texts:
            self._texts[node] = ast.dump(node)
        return self._texts[node]

    def parent(self, node: ast.AST) -> ast.AST:
        return self.program.parents[node]

    def _is_digits_of_a_negative(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Constant) and isinstance(self.parent(node), ast.UnaryOp)


def size_of(code: ast.AST) -> int:
    """Its names and numbers, without those of the functions that it calls. A loop counts 3."""
    nodes = list(nodes_of(code))
    calls = sum(isinstance(n, ast.Call) - 3 * isinstance(n, ast.comprehension) for n in nodes)
    return max(1, sum(isinstance(n, ast.Name | ast.Constant) for n in nodes) - calls)


def clutter(program: Program) -> int:
    """How much of it nobody would write on purpose, such as `x * 1` or `x == x`."""
    count = 0
    for node in program.nodes:
        match node:
            case (
                ast.Compare(a, _, [b])
                | ast.BinOp(a, ast.Sub() | ast.Div(), b)
                | ast.Call(_, [a, b])
                | ast.BinOp(ast.Name() as a, ast.Add(), b)
                | ast.Assign([a], b)
            ) if ast.unparse(a) == ast.unparse(b):
                count += 1
            case (
                ast.BinOp(_, ast.Mult() | ast.Div() | ast.FloorDiv() | ast.Pow(), ast.Constant(1))
                | ast.BinOp(ast.Constant(0 | 1), ast.Mult())
                | ast.BinOp(right=ast.Constant(0))
                | ast.BinOp(ast.Constant(1), ast.Sub(), ast.BinOp(ast.Constant(1), ast.Sub()))
                | ast.BinOp(_, ast.Add() | ast.Sub(), ast.UnaryOp())
                | ast.UnaryOp(operand=ast.UnaryOp() | ast.Compare())
                | ast.Compare(ast.Constant(), _, [ast.Constant()])
                | ast.Call(ast.Name("abs"), [ast.BinOp(op=ast.Pow())])
                | ast.BinOp(ast.BinOp(op=ast.Pow()), ast.Pow())
            ):
                count += 1
    return count


def kind_of(value: Any) -> str:
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_"):
        return "truth"
    if isinstance(value, Number):
        return "number"
    if hasattr(value, "dtype"):
        return "array"
    if isinstance(value, Iterator):
        return "iterator"
    if isinstance(value, list | tuple | set | range):
        return "list"
    return "function" if callable(value) else type(value).__name__


def is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def called(node: ast.AST) -> str:
    """The last name of the function that a node calls, or ""."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


@dataclass(frozen=True)
class _Quoted:
    part: Any
    setting: Setting

    def __format__(self, how: str) -> str:
        if callable(self.part):
            return str(self.part())
        is_number = how and isinstance(self.part, ast.Constant)
        text = quoted(self.setting.program.as_written(self.part))
        return text + (stated(self.setting.exercise, self.part.value) if is_number else "")
